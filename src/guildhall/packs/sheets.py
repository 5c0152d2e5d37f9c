"""Recognises which of a game's sheets a grid is, and reads its rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from guildhall.core.errors import Problem
from guildhall.core.pack import Row
from guildhall.core.text import listed
from guildhall.packs.cells import read_cell
from guildhall.packs.grid import Grid, Line, Unreadable
from guildhall.packs.schema import columns, loosely

_HEADER_WITHIN = 50
_RULE = re.compile(r"([-=`_*]{3,})?")


@dataclass(frozen=True)
class Sheet:
    kind: type[Row]
    grid: Grid
    header: Line

    @property
    def named(self) -> bool:
        """Whether the file or worksheet bears the sheet's name."""
        return loosely(self.grid.name) == loosely(self.kind.sheet)

    def found(self) -> list[str]:
        """The column under each heading, or "" for one that the game does not have."""
        known = {loosely(name): name for name in columns(self.kind)}
        return [known.get(loosely(heading), "") for heading in self._headings()]

    def fit(self) -> tuple[int, bool, int]:
        matched = len(set(self.found()) - {""})
        return matched, self.named, matched - len(columns(self.kind))

    def is_likely(self) -> bool:
        matched, known = set(self.found()) - {""}, columns(self.kind)
        if self.named or len(matched) == len(known):
            return bool(matched)
        complete = all(name in matched for name, column in known.items() if column.required)
        return len(matched) >= 2 and (complete or 2 * len(matched) >= len(known))

    def body(self) -> list[Line]:
        """The lines of cards: not a repeated header, a rule, or a line with only side notes."""
        found = self.found()
        return [
            line
            for line in self.grid.lines
            if line.number > self.header.number
            and line.cells != self.header.cells
            and not all(isinstance(c, str) and _RULE.fullmatch(c) for c in line.cells)
            and (
                self._spills(line) or any(c and n for c, n in zip(line.cells, found, strict=False))
            )
        ]

    def place(self, line: Line | None = None) -> str:
        place = self.grid.place()
        if not self.named:
            place += f" (read as {self.kind.sheet})"
        return f"{place}, row {line.number}" if line else place

    def header_problems(self) -> Iterator[Problem]:
        def problem(message: str, column: str = "", warning: bool = False) -> Problem:
            return Problem(message, self.kind.sheet, None, column, warning, self.place(self.header))

        found, known = self.found(), columns(self.kind)
        extra = {loosely(h): h for h, name in zip(self._headings(), found, strict=True) if not name}
        extra.pop("", None)
        for name, column in known.items():
            if found.count(name) > 1:
                yield problem("Two columns have this heading. Rename or delete one.", name)
            elif name in found:
                continue
            elif near := get_close_matches(loosely(name), extra, n=1, cutoff=0.7):
                heading = extra.pop(near[0])
                yield problem(f"There is no column {heading[:40]!r}. Did you mean {name!r}?", name)
            elif column.required:
                yield problem("This column is missing.", name)
            else:
                yield problem("This column is missing, so its cells count as empty.", name, True)
        if extra:
            headings = listed([repr(heading[:40]) for heading in extra.values()])
            yield problem(f"Not part of the pack, so ignored: {headings}.", warning=True)

    def read(self, problems: list[Problem]) -> list[dict[str, Any]]:
        """Each row's cells that are not empty, by column. Faulty cells go to `problems`."""
        found, known, sheet = self.found(), columns(self.kind), self.kind.sheet
        rows: list[dict[str, Any]] = []
        for index, line in enumerate(self.body()):
            rows.append({})
            if self._spills(line):
                message = (
                    "This row has more cells than the header. "
                    f"Put text that holds {self.grid.delimiter!r} in double quotes."
                )
                problems.append(Problem(message, sheet, index))
            for name, cell in zip(found, line.cells, strict=False):
                if name and isinstance(cell, Unreadable):
                    problems.append(Problem(cell.reason, sheet, index, name))
                elif name and isinstance(cell, str) and cell:
                    try:
                        rows[-1][name] = read_cell(known[name], cell)
                    except ValueError as error:
                        problems.append(Problem(str(error), sheet, index, name))
            if len(rows[-1]) == 1 and len(known) > 3:
                message = "This row has one cell, and counts as a card. Delete it if it is a note."
                problems.append(Problem(message, sheet, index, "", True, self.place(line)))
        return rows

    def _headings(self) -> list[str]:
        return [cell[:100] if isinstance(cell, str) else "" for cell in self.header.cells]

    def _spills(self, line: Line) -> bool:
        return bool(self.grid.delimiter) and any(line.cells[len(self.header.cells) :])


def recognise(grid: Grid, kinds: Sequence[type[Row]]) -> list[Sheet]:
    """The sheet that the grid's columns fit best: none, one, or several that fit alike."""
    best = [
        max((Sheet(kind, grid, line) for line in grid.lines[:_HEADER_WITHIN]), key=Sheet.fit)
        for kind in kinds
        if grid.lines
    ]
    likely = [sheet for sheet in best if sheet.is_likely()]
    return [sheet for sheet in likely if sheet.fit() == max(map(Sheet.fit, likely))]
