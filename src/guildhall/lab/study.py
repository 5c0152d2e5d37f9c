"""What a study found, in the form that the page, JSON and CSV are all made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from guildhall.core.game import Game
from guildhall.lab.batches import Method
from guildhall.lab.estimates import Estimate

Unit = Literal["rate", "rate change", "number", "number change"]


@dataclass(frozen=True)
class Figure:
    estimate: Estimate
    unit: Unit

    def value(self) -> str:
        text = self._shown(self.estimate.value)
        return f"{text} points" if self.unit == "rate change" else text

    def interval(self) -> str:
        return f"{self._shown(self.estimate.low)} to {self._shown(self.estimate.high)}"

    def __str__(self) -> str:
        return f"{self.value()} ({self.interval()})"

    def _shown(self, number: float) -> str:
        if self.unit == "rate":
            return f"{number:.1%}"
        if self.unit == "rate change":
            number *= 100
        digits = 2 if self.unit != "rate change" and abs(self.estimate.value) < 10 else 1
        sign = "+" if self.unit.endswith("change") else ""
        return f"{number:{sign}z.{digits}f}".replace("-", "\N{MINUS SIGN}")


@dataclass(frozen=True)
class Line:
    label: str
    figures: Mapping[str, Figure]  # By heading. One that could not be measured is left out.
    verdict: str = ""  # Set where the line is a finding.


@dataclass(frozen=True)
class Section:
    name: str  # For programs.
    title: str
    note: str
    lines: Sequence[Line]
    plotted: str = ""  # The heading whose figures are drawn.
    reference: float | None = None  # What those are judged against.
    histogram: Mapping[int, int] = field(default_factory=dict)

    def headings(self) -> list[str]:
        return list(dict.fromkeys(heading for line in self.lines for heading in line.figures))


Part = tuple[list[str], list[Section]]  # Findings, and the figures behind them.


def joined(parts: Sequence[Part]) -> Part:
    findings = [finding for findings, _ in parts for finding in findings]
    return findings, [section for _, sections in parts for section in sections]


@dataclass(frozen=True)
class Study:
    name: Literal["report", "compare", "tune"]
    title: str
    findings: Sequence[str]
    sections: Sequence[Section]
    settings: Mapping[str, Any]
    outcome: Mapping[str, Any] = field(default_factory=dict)  # For programs.

    def figures(self) -> list[dict[str, Any]]:
        return [
            {"section": section.name, "label": line.label, "measure": heading, "unit": figure.unit}
            | {end: round(getattr(figure.estimate, end), 6) for end in ("value", "low", "high")}
            | {"games": figure.estimate.count, "verdict": line.verdict}
            for section in self.sections
            for line in section.lines
            for heading, figure in line.figures.items()
        ]

    def data(self) -> dict[str, Any]:
        head = {"study": self.name, "settings": self.settings, "findings": self.findings}
        return {**head, **self.outcome, "figures": self.figures()}


def settings(game: Game, method: Method, games: int) -> dict[str, Any]:
    options = {name: "mixed" if name in method.mixed else v for name, v in game.options.items()}
    found = {"game": game.id, "revision": game.revision, "players": game.players}
    found |= {"options": options, "bot": str(method.bot)}
    limit = {"limit": method.limit} if method.limit else {}
    return found | {"games": games, "seed": method.seed} | limit
