"""Errors that a user can cause and mend. Each message names the cause and the place."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


class GuildhallError(ValueError):
    """A mistake in what was asked for, as opposed to a fault in the program."""


class IllegalAction(GuildhallError):
    """The rules forbid the action. The message says which rule."""


class RecordError(GuildhallError):
    """A record is damaged, or newer than this version."""


@dataclass(frozen=True)
class Problem:
    """Something wrong in a pack. `row` counts the sheet's cards from 0."""

    message: str
    sheet: str = ""
    row: int | None = None
    column: str = ""
    warning: bool = False
    place: str = ""  # The reader's own words for the file and row, where it knows them.

    def __str__(self) -> str:
        entry = "" if self.row is None else f"entry {self.row + 1}"
        parts = [self.place] if self.place else [self.sheet, entry]
        where = ", ".join(filter(None, [*parts, self.column and f"column {self.column}"]))
        return f"{where}: {self.message}" if where else self.message


class PackError(GuildhallError):
    """A pack cannot be played. It lists every problem found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(str(problem) for problem in self.problems)


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or else lists them."""
    known = list(choices)
    folded = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(word[:100].casefold(), folded, n=1):
        return f"Did you mean {folded[near[0]]!r}?"
    if not known:
        return "There are none to choose from."
    return f"Choose from: {', '.join(known[:30])}{', …' if len(known) > 30 else '.'}"
