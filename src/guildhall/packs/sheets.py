"""A grid that is known to be one of a game's sheets: which column lies under each heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from guildhall.core.errors import Problem
from guildhall.core.pack import PICTURE_COLUMNS, Row
from guildhall.core.text import listed
from guildhall.packs.grid import Grid, Line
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

_RULE = re.compile(r"([-=`_*]{3,})?")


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
        return bool(self.body) and not any(
            get_close_matches(loosely(word), CHANGES, cutoff=0.8) for word in words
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

    def merged_heading(self, x: int) -> str:
        """The column whose heading, from further left, is merged over this place."""
        return self.found[self.header.merged[x][1]] if self.header.continues(x) else ""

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

        extra, absent = self.ignored(), []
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
                absent.append(name)
        if absent[1:]:
            names = listed(absent)
            yield problem(f"These columns are missing, and count as empty: {names}.", warning=True)
        elif absent:
            yield problem("This column is missing, so its cells count as empty.", absent[0], True)
        if extra:
            headings = listed([repr(heading[:40]) for heading in extra.values()])
            advice = "".join(dict.fromkeys(map(self._advice, extra)))
            yield problem(f"Not part of the pack, so ignored: {headings}.{advice}", warning=True)

    def _holds_notes(self, heading: str) -> bool:
        return bool(self._beneath(heading)) and not self._names_images(heading)

    def _names_images(self, heading: str) -> bool:
        return any(c.lower().rstrip('"').endswith(IMAGE_ENDINGS) for c in self._beneath(heading))

    def _advice(self, heading: str) -> str:
        if heading == CHANGE or {*map(loosely, self._beneath(heading))} & {*CHANGES}:
            return " To keep the other rows, write add, change or remove in a column called change."
        if self._names_images(heading) or heading in map(loosely, PICTURE_COLUMNS):
            return (
                " A picture goes in the column art or back_art, by its file's name, as in fox.png."
            )
        return ""

    def _beneath(self, heading: str) -> set[str]:
        if (heading := loosely(heading)) not in self._loose_headings:
            return set()
        x = self._loose_headings.index(heading)
        cells = (cell for line in self.body for cell in line.cells[x : x + 1])
        return {cell[-100:] for cell in cells if cell and isinstance(cell, str)}

    @cached_property
    def body(self) -> list[Line]:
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
        return {name for name in columns(self.kind) if loosely(name) in self._loose_headings}

    @cached_property
    def _loose_headings(self) -> list[str]:
        return [loosely(heading) for heading in self._headings()]

    def _headings(self) -> list[str]:
        return [
            cell[:100] if isinstance(cell, str) and not self.header.continues(x) else ""
            for x, cell in enumerate(self.header.cells)
        ]
