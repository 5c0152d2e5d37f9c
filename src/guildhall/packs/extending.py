"""Lays sheets over a pack: a whole one replaces its rows, and one of changes edits them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from guildhall.core.errors import Problem, suggest
from guildhall.core.game import Game
from guildhall.core.pack import Pack
from guildhall.core.text import count, listed
from guildhall.packs.limits import MOST_CHANGES, MOST_GUESSES
from guildhall.packs.rows import CLEARED, EVERY, Typed
from guildhall.packs.schema import CHANGE, columns, folded
from guildhall.packs.sheets import Sheet

_PUNCTUATED = re.compile(r"[^A-Za-z0-9\s,;.]")
_PART = re.compile(r"[^,;\s][^,;]*")
_STANDARD = "the standard sheet"
_MOST_IN_STANDARD = 2  # Errors told for each column of a sheet that the designer did not type.
_REPLACES = (
    "This sheet replaces the standard one. To add to that instead, "
    "give it a column called change, and write add there."
)


@dataclass(eq=False)
class Laid:
    """A row of the pack so far, and where it came from."""

    cells: dict[str, Any]
    typed: Typed | int  # The row that brought it, or its index in the standard sheet.
    changed_by: dict[str, Typed] = field(default_factory=dict)

    def typed_at(self, column: str) -> Typed | int:
        """Where to mend a fault: at the cell's last change, or else at the row's."""
        if column in self.changed_by or not self.changed_by or (column and self.is_new()):
            return self.changed_by.get(column, self.typed)
        return [*self.changed_by.values()][-1]

    def is_new(self) -> bool:
        return isinstance(self.typed, Typed)


class Overlay:
    def __init__(self, game: type[Game], standard: Pack | None) -> None:
        contents = standard.contents() if standard else {}
        self._game, self._changes = game, 0
        self.rows = {
            kind.sheet: [Laid(row, index) for index, row in enumerate(contents.get(kind.sheet, ()))]
            for kind in game.sheets
        }
        self._standard_rows = {name: len(rows) for name, rows in self.rows.items()}
        self.sheets: dict[str, list[Sheet]] = {}  # Those that each still has rows from.

    def lay(self, sheet: Sheet, typed: Sequence[Typed]) -> Iterator[Problem]:
        name = sheet.kind.sheet
        if sheet.is_whole:
            if lost := [old.grid.place() for old in self.sheets.get(name, ()) if not old.is_whole]:
                message = f"This is a whole sheet, so it undoes the changes of {listed(lost)}."
                yield Problem(message, warning=True, place=sheet.place())
            self.sheets[name] = [sheet]
            self.rows[name] = [Laid(dict(row.cells), row) for row in typed]
            return
        self.sheets.setdefault(name, []).append(sheet)
        self._changes += len(typed)
        if self._changes > MOST_CHANGES:
            message = f"The sheets of changes hold {MOST_CHANGES:,} rows together at most."
            yield Problem(message, name, place=sheet.place())
        elif set(sheet.kind.unique) <= set(sheet.found):  # Otherwise its header has an error.
            edits = _Edits(sheet, self.rows[name])
            yield from filter(None, map(edits.make, typed))

    def contents(self) -> dict[str, list[dict[str, Any]]]:
        self._match_names()
        return {name: [row.cells for row in rows] for name, rows in self.rows.items()}

    def supplied(self) -> dict[str, str]:
        """Where each sheet came from, if not from the standard pack alone."""
        return {
            name: listed(
                [
                    *([] if sheets[0].is_whole else ["the standard pack"]),
                    *(s.grid.place() for s in sheets),
                ]
            )
            for name, sheets in self.sheets.items()
        }

    def as_typed(self, problem: Problem) -> Problem:
        """A problem of the whole pack, with the file and row in which it can be mended."""
        if problem.place or problem.sheet not in self.rows:
            return problem
        rows, sheets = self.rows[problem.sheet], self.sheets.get(problem.sheet)
        if problem.row is None or not 0 <= problem.row < len(rows):
            if not sheets:
                return replace(problem, place=f"{_STANDARD} {problem.sheet}")
            short = self._is_short(problem.sheet) and not problem.warning
            message = f"{problem.message} {_REPLACES}" if short else problem.message
            return replace(problem, message=message, place=sheets[-1].place())
        typed = rows[problem.row].typed_at(problem.column)
        if isinstance(typed, int):
            return replace(problem, place=f"{_STANDARD} {problem.sheet}, row {typed + 2}")
        return replace(problem, row=typed.index, place=typed.sheet.place(typed.line))

    def condensed(self, errors: Sequence[Problem]) -> list[Problem]:
        """One mistake, such as removing an army, can spoil many rows of a standard sheet."""
        own, standard = [], defaultdict[tuple[str, str], list[Problem]](list)
        for error in errors:
            if error.place.startswith(_STANDARD):
                standard[error.sheet, error.column].append(error)
            else:
                own.append(error)
        if standard and not any(_REPLACES in error.message for error in own):
            short = filter(self._is_short, self.sheets)
            own += [Problem(_REPLACES, name, place=self.sheets[name][-1].place()) for name in short]
        for (sheet, column), found in standard.items():
            own += found[:_MOST_IN_STANDARD]
            if more := len(found[_MOST_IN_STANDARD:]):
                message = f"It has {count(more, 'more error')}. Change or remove those rows too."
                own.append(Problem(message, sheet, None, column, place=f"{_STANDARD} {sheet}"))
        return own

    def _is_short(self, name: str) -> bool:
        """Whether a whole sheet has so few rows that it was probably meant to add them."""
        return (
            self.sheets[name][-1].is_whole and len(self.rows[name]) < self._standard_rows[name] / 2
        )

    def _match_names(self) -> None:
        """A spreadsheet curls an apostrophe in one cell, and not in the cell that it refers to."""
        names = {
            name
            for kind in self._game.sheets
            for row in self.rows[kind.sheet]
            for column in kind.unique[-1:]
            if isinstance(name := row.cells.get(column), str)
        }
        exact = {name.casefold() for name in names}
        meant = {folded(name): name for name in sorted(names)}

        def mended(text: str) -> str:
            return text if text.casefold() in exact else meant.get(folded(text), text)

        for kind in self._game.sheets:
            texts = [name for name, column in columns(kind).items() if column.holds is str]
            for cells in (row.cells for row in self.rows[kind.sheet]):
                for column in texts:
                    if isinstance(cell := cells.get(column), str) and _PUNCTUATED.search(cell):
                        cells[column] = _PART.sub(lambda part: mended(part[0]), mended(cell))


class _Edits:
    """One sheet of changes. A changed row keeps its place, so the lab's deals stay paired."""

    def __init__(self, sheet: Sheet, rows: list[Laid]) -> None:
        self._sheet, self._unique, self._rows = sheet, sheet.kind.unique, rows
        self._named: set[Laid] = set()
        self._misses = 0

    def make(self, typed: Typed) -> Problem | None:
        cells = {column: cell for column, cell in typed.cells.items() if column != CHANGE}
        verb, key = typed.cells.get(CHANGE), self._unique or tuple(cells)
        if missing := [
            column for column in key if cells.get(column, CLEARED) is CLEARED and self._unique
        ]:
            return typed.problem("This cell cannot be empty.", missing[0])
        if not key:
            return typed.problem("This row has no cells to go by.", CHANGE)
        found = self._matching({column: cells[column] for column in key})
        every = EVERY in (cells[column] for column in key)
        called = " ".join(str(cells[column]) for column in key)[:80]
        verb = verb or ("change" if self._unique and (found or every) else "add")
        if verb == "change" and not self._unique:
            message = "This sheet's rows have no names. Remove the old row, and add the new one."
            return typed.problem(message, CHANGE)
        if self._unique and verb != "remove" and not every and self._named.intersection(found):
            return typed.problem(f"{called!r} is listed twice.", key[-1])
        if verb == "add":
            if self._unique and (found or every):
                message = f"{called!r} is already in the pack. To alter it, write change."
                return typed.problem(message, CHANGE)
            self._rows.append(Laid({c: v for c, v in cells.items() if v is not CLEARED}, typed))
            self._named.add(self._rows[-1])
        elif not found:
            return typed.problem(
                f"There is no {called!r} to {verb}.{self._guess(called, key)}", key[-1]
            )
        elif verb == "remove":
            gone = set(found if self._unique or every else found[:1])
            self._rows[:] = [row for row in self._rows if row not in gone]
        else:
            self._named.update(() if every else found)
            for row in found:
                _change(row, {c: cell for c, cell in cells.items() if c not in key}, typed)
        return None

    def _guess(self, called: str, key: Sequence[str]) -> str:
        self._misses += 1
        if self._misses > MOST_GUESSES:
            return ""
        names = [" ".join(str(row.cells.get(c, "")) for c in key) for row in self._rows]
        if get_close_matches(called.casefold(), [name.casefold() for name in names], n=1):
            return f" {suggest(called, names)}"
        return " If another pack adds it, stack this one on that."

    def _matching(self, key: Mapping[str, Any]) -> list[Laid]:
        """By the very name, or else by the one that has spaces for its hyphens or underscores."""
        given = {c: None if v is CLEARED else v for c, v in key.items() if v != EVERY}
        for same in (_alike, _loosely_alike):
            wanted = [same(cell) for cell in given.values()]
            if found := [r for r in self._rows if wanted == [same(r.cells.get(c)) for c in given]]:
                return found
        return []


def _change(row: Laid, cells: Mapping[str, Any], typed: Typed) -> None:
    for column, cell in cells.items():
        row.changed_by[column] = typed
        if cell is CLEARED:
            row.cells.pop(column, None)
        else:
            row.cells[column] = cell


@lru_cache(maxsize=4096)
def _alike(cell: object) -> object:
    return folded(cell) if isinstance(cell, str) else "" if cell is None else cell


def _loosely_alike(cell: object) -> object:
    return re.sub("[-_]", " ", str(_alike(cell)))
