"""A grid that is known to be one of a game's sheets: its header, and the rows that it holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import Any

from guildhall.core.errors import Problem
from guildhall.core.pack import PICTURE_COLUMNS, Row
from guildhall.core.text import listed
from guildhall.packs.cells import read_cell
from guildhall.packs.grid import Grid, Line, Unreadable
from guildhall.packs.schema import (
    CHANGE,
    CHANGES,
    IMAGE_ENDINGS,
    Column,
    change_column,
    columns,
    loosely,
    own_columns,
)

EVERY = "*"  # In place of a name, in a sheet of changes.
CLEARED = object()  # What `(empty)` is read as there, since an empty cell changes nothing.

HEADER_WITHIN = 50

_TOTALS = ("total", "totals", "subtotal", "sum")
_loose = lru_cache(maxsize=4096)(loosely)
_RULE = re.compile(r"([-=`_*]{3,})?")


@dataclass(frozen=True, eq=False)
class Typed:
    """A row as it was typed: its cells that are not empty, by column."""

    sheet: "Sheet"
    index: int
    line: Line
    cells: dict[str, Any] = field(default_factory=dict)

    def problem(self, message: str, column: str = "", warning: bool = False) -> Problem:
        place = self.sheet.place(self.line)
        return Problem(message, self.sheet.kind.sheet, self.index, column, warning, place)


@dataclass(frozen=True, eq=False)
class Sheet:
    kind: type[Row]
    grid: Grid
    header: Line

    @property
    def named(self) -> bool:
        """Whether the file or worksheet bears the sheet's name."""
        return loosely(self.grid.name) == loosely(self.kind.sheet)

    @cached_property
    def is_whole(self) -> bool:
        """Otherwise it holds changes. A designer's notes headed "change" do not make it so."""
        if CHANGE in columns(self.kind) or CHANGE not in self._loose_headings:
            return True
        words = self._beneath(CHANGE)
        return bool(self._body) and not any(
            get_close_matches(_loose(word), CHANGES, cutoff=0.8) for word in words
        )

    @cached_property
    def known(self) -> dict[str, Column]:
        """The columns that it may have. Notes headed "art", which name no file, are not one."""
        own = {
            name: column
            for name, column in own_columns(self.kind).items()
            if name not in PICTURE_COLUMNS or not self._holds_notes(name)
        }
        return columns(self.kind) | own | ({} if self.is_whole else {CHANGE: change_column()})

    @cached_property
    def found(self) -> list[str]:
        """The column under each heading, or "" for one that the game does not have."""
        known = {loosely(name): name for name in self.known}
        return [known.get(heading, "") for heading in self._loose_headings]

    def ignored(self) -> dict[str, str]:
        """Each heading that is no column, by its loose form."""
        headings = zip(self._loose_headings, self._headings(), self.found, strict=True)
        return {loose: heading for loose, heading, name in headings if loose and not name}

    def matches(self) -> int:
        return len(self._matched)

    def fit(self) -> tuple[int, bool, int]:
        """A sheet of changes leaves out columns at will, so those that it lacks tell nothing."""
        matched = self.matches()
        lacks = len(columns(self.kind)) - matched
        return matched, self.named, -lacks if not matched or self.is_whole else 0

    def is_likely(self) -> bool:
        matched, known = self._matched, columns(self.kind)
        if self.named or len(matched) == len(known) or not self.is_whole:
            return bool(matched)
        complete = all(name in matched for name, column in known.items() if column.required)
        return len(matched) >= 2 and (complete or 2 * len(matched) >= len(known))

    def place(self, line: Line | None = None) -> str:
        place = self.grid.place()
        if not self.named:
            place += f" (read as {self.kind.sheet})"
        return f"{place}, row {line.number}" if line else place

    def header_problems(self) -> Iterator[Problem]:
        def problem(message: str, column: str = "", warning: bool = False) -> Problem:
            return Problem(message, self.kind.sheet, None, column, warning, self.place(self.header))

        extra = self.ignored()
        for name, column in self.known.items():
            if self.found.count(name) > 1:
                yield problem("Two columns have this heading. Rename or delete one.", name)
            elif name in self.found or name not in columns(self.kind):
                continue
            elif near := get_close_matches(loosely(name), extra, n=1, cutoff=0.7):
                heading = extra.pop(near[0])
                yield problem(f"There is no column {heading[:40]!r}. Did you mean {name!r}?", name)
            elif column.required if self.is_whole else name in self.kind.unique:
                yield problem("This column is missing.", name)
            elif self.is_whole:
                yield problem("This column is missing, so its cells count as empty.", name, True)
        if extra:
            headings = listed([repr(heading[:40]) for heading in extra.values()])
            advice = "".join(dict.fromkeys(map(self._advice, extra)))
            yield problem(f"Not part of the pack, so ignored: {headings}.{advice}", warning=True)

    def read(self, problems: list[Problem]) -> list[Typed]:
        """Faulty cells are left out, and go to `problems`."""
        rows: list[Typed] = []
        for line in filter(self._is_card, self._body):
            if self._is_banner(line):
                message = "This row is one merged cell, so it is taken for a heading and skipped."
                problems.append(Problem(message, warning=True, place=self.place(line)))
                continue
            rows.append(row := Typed(self, len(rows), line))
            problems.extend(self._fill(row))
            if len(row.cells) == 1 and len(columns(self.kind)) > 3 and self.is_whole:
                message = "This row has one cell, and counts as a card. Delete it if it is a note."
                problems.append(row.problem(message, warning=True))
            elif _loose(str(row.cells.get("name"))[:100]) in _TOTALS:
                message = "This row counts as a card. Delete it if it only adds the others up."
                problems.append(row.problem(message, warning=True))
        return rows

    def _fill(self, row: Typed) -> Iterator[Problem]:
        line = row.line
        if self._spills(line):
            yield row.problem(
                "This row has more cells than the header. "
                f"Put text that holds {self.grid.delimiter!r} in double quotes."
            )
        for x, (name, cell) in enumerate(zip(self.found, line.cells, strict=False)):
            if not cell:
                continue
            if name and isinstance(cell, Unreadable):
                yield row.problem(cell.reason, name)
            elif name and isinstance(cell, str):
                try:
                    row.cells[name] = self._value(name, cell)
                except ValueError as error:
                    merged = " The cell is merged with its neighbour." * (x in line.merged)
                    yield row.problem(f"{error}{merged}", name)
            elif not line.continues(x) and (over := self._merged_heading(x)):
                yield row.problem("Two cells lie under this merged heading. Keep one.", over)

    def _merged_heading(self, x: int) -> str:
        return self.found[self.header.merged[x][1]] if self.header.continues(x) else ""

    def _value(self, name: str, text: str) -> Any:
        if not self.is_whole and name != CHANGE and text.casefold() == "(empty)":
            return CLEARED
        if not self.is_whole and name in self.kind.unique and text == EVERY:
            return EVERY
        return read_cell(self.known[name], text)

    def _is_card(self, line: Line) -> bool:
        """Not side notes alone, or the lower half of merged cells."""
        own = (
            c and n
            for x, (c, n) in enumerate(zip(line.cells, self.found, strict=False))
            if x not in line.merged
        )
        return self._spills(line) or any(own)

    def _is_banner(self, line: Line) -> bool:
        filled = [
            x for x, (c, n) in enumerate(zip(line.cells, self.found, strict=False)) if c and n
        ]
        return len(filled) > 1 and all(map(line.continues, filled[1:]))

    def _holds_notes(self, heading: str) -> bool:
        return bool(self._beneath(heading)) and not self._names_images(heading)

    def _names_images(self, heading: str) -> bool:
        return any(c.lower().rstrip('"').endswith(IMAGE_ENDINGS) for c in self._beneath(heading))

    def _advice(self, heading: str) -> str:
        if heading == CHANGE or {*map(_loose, self._beneath(heading))} & {*CHANGES}:
            return " To keep the other rows, write add, change or remove in a column called change."
        if self._names_images(heading) or heading in map(loosely, PICTURE_COLUMNS):
            return (
                " A picture goes in the column art or back_art, by its file's name, as in fox.png."
            )
        return ""

    def _beneath(self, heading: str) -> set[str]:
        if (heading := _loose(heading)) not in self._loose_headings:
            return set()
        x = self._loose_headings.index(heading)
        cells = (cell for line in self._body for cell in line.cells[x : x + 1])
        return {cell[-100:] for cell in cells if cell and isinstance(cell, str)}

    @cached_property
    def _body(self) -> list[Line]:
        """The lines beneath the header, but for repeats of it, and rules."""
        return [
            line
            for line in self.grid.lines
            if line.number > self.header.number
            and line.cells != self.header.cells
            and not all(isinstance(c, str) and _RULE.fullmatch(c) for c in line.cells)
        ]

    @cached_property
    def _matched(self) -> set[str]:
        return {name for name in columns(self.kind) if _loose(name) in self._loose_headings}

    @cached_property
    def _loose_headings(self) -> list[str]:
        return [_loose(heading) for heading in self._headings()]

    def _headings(self) -> list[str]:
        return [
            cell[:100] if isinstance(cell, str) and not self.header.continues(x) else ""
            for x, cell in enumerate(self.header.cells)
        ]

    def _spills(self, line: Line) -> bool:
        return bool(self.grid.delimiter) and any(line.cells[len(self.header.cells) :])


def recognise(grid: Grid, kinds: Sequence[type[Row]]) -> list[Sheet]:
    """The sheet that the grid's columns fit best: none, one, or several that fit alike."""
    early = [
        {_loose(cell[:100]) for cell in line.cells if isinstance(cell, str)}
        for line in grid.lines[:HEADER_WITHIN]
    ]

    def read_as(kind: type[Row]) -> Sheet:
        headings = set(map(_loose, columns(kind)))
        matches = [len(words & headings) for words in early]
        return Sheet(kind, grid, grid.lines[matches.index(max(matches))])

    likely = [sheet for sheet in map(read_as, kinds if early else ()) if sheet.is_likely()]
    return [sheet for sheet in likely if sheet.fit() == max(map(Sheet.fit, likely))]
