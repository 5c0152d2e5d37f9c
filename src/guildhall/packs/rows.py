"""The rows beneath a sheet's header, with each cell read as its column asks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from guildhall.core.errors import Problem
from guildhall.packs.cells import read_cell
from guildhall.packs.effect_cells import read_effects
from guildhall.packs.grid import Line, Unreadable
from guildhall.packs.schema import CHANGE, columns, loosely
from guildhall.packs.sheets import Sheet

EVERY = "*"  # In place of a name, in a sheet of changes.
CLEARED = object()  # What `(empty)` is read as there, since an empty cell changes nothing.

_TOTAL = re.compile(r"(sub|grand)?totals?(cards|copies|tiles)?|sum")
_NUMBER = re.compile(r"[-+−]?[0-9][0-9.,]*")
_NOTHING = ("", "none", "na", "nil")  # As `loosely` gives a dash, and n/a.


@dataclass(frozen=True, eq=False)
class Typed:
    """A row as it was typed: its cells that are not empty, by column."""

    sheet: Sheet
    index: int
    line: Line
    cells: dict[str, Any] = field(default_factory=dict)

    def problem(self, message: str, column: str = "", warning: bool = False) -> Problem:
        place = self.sheet.place(self.line)
        return Problem(message, self.sheet.kind.sheet, self.index, column, warning, place)


def read_rows(sheet: Sheet, problems: list[Problem]) -> list[Typed]:
    """Faulty cells are left out, and go to `problems`."""
    rows: list[Typed] = []
    lines = [line for line in sheet.body if _is_card(sheet, line)]
    for line in lines:
        row = Typed(sheet, len(rows), line)
        faults = list(_fill(row))
        if _is_banner(sheet, line):
            note = "This row is one merged cell, so it is taken for a heading and skipped."
        elif _is_total(row, rows, is_last=line is lines[-1], is_faulty=bool(faults)):
            note = "This row adds the others up, so it is skipped."
        else:
            rows.append(row)
            problems.extend(faults)
            if len(row.cells) == 1 and len(columns(sheet.kind)) > 3 and sheet.is_whole:
                note = "This row has one cell, and counts as a card. Delete it if it is a note."
            elif _TOTAL.fullmatch(loosely(str(row.cells.get("name"))[:100])):
                note = "This row counts as a card. Delete it if it only adds the others up."
            else:
                continue
        problems.append(row.problem(note, warning=True))
    return rows


def _fill(row: Typed) -> Iterator[Problem]:
    sheet, line = row.sheet, row.line
    if _spills(sheet, line):
        yield row.problem(
            "This row has more cells than the header. "
            f"Put text that holds {sheet.grid.delimiter!r} in double quotes."
        )
    for x, (name, cell) in enumerate(zip(sheet.found, line.cells, strict=False)):
        if not cell:
            continue
        if name and isinstance(cell, Unreadable):
            yield row.problem(cell.reason, name)
        elif name and isinstance(cell, str):
            try:
                row.cells[name] = _value(sheet, name, cell)
            except ValueError as error:
                is_blank = loosely(cell[:100]) in _NOTHING and not sheet.known[name].required
                cause = f"Leave this cell empty, in place of {cell[:40]!r}." if is_blank else error
                merged = " The cell is merged with its neighbour." * (x in line.merged)
                yield row.problem(f"{cause}{merged}", name)
        elif not line.continues(x) and (over := sheet.merged_heading(x)):
            yield row.problem("Two cells lie under this merged heading. Keep one.", over)


def _value(sheet: Sheet, name: str, text: str) -> Any:
    if not sheet.is_whole and name != CHANGE and text.casefold() == "(empty)":
        return CLEARED
    if not sheet.is_whole and name in sheet.kind.unique and text == EVERY:
        return EVERY
    value = read_cell(column := sheet.known[name], text)
    return read_effects(sheet.kind, column.vocabulary, value) if column.vocabulary else value


def _filled(sheet: Sheet, line: Line) -> list[int]:
    """The places of its cells that lie under a column."""
    pairs = zip(line.cells, sheet.found, strict=False)
    return [x for x, (cell, column) in enumerate(pairs) if cell and column]


def _is_card(sheet: Sheet, line: Line) -> bool:
    """Not side notes alone, or the lower half of merged cells."""
    return _spills(sheet, line) or any(x not in line.merged for x in _filled(sheet, line))


def _is_banner(sheet: Sheet, line: Line) -> bool:
    filled = _filled(sheet, line)
    return len(filled) > 1 and all(map(line.continues, filled[1:]))


def _spills(sheet: Sheet, line: Line) -> bool:
    return bool(sheet.grid.delimiter) and any(line.cells[len(sheet.header.cells) :])


def _is_total(row: Typed, above: list[Typed], *, is_last: bool, is_faulty: bool) -> bool:
    """Any two of these show it: it is called Total, it holds a column's sum, it is no card."""
    cells = (str(row.line.cells[x]) for x in _filled(row.sheet, row.line))
    words = [cell[:100] for cell in cells if not _NUMBER.fullmatch(cell)]
    is_called = len(words) == 1 and bool(_TOTAL.fullmatch(loosely(words[0])))
    if not (is_called or (is_last and not words and len(above) > 1)):
        return False
    sums = any(
        cell and cell == sum(n for other in above if type(n := other.cells.get(column)) is int)
        for column, cell in row.cells.items()
    )
    return is_called + sums + (is_faulty or not _could_be_a_card(row)) >= 2


def _could_be_a_card(row: Typed) -> bool:
    try:
        row.sheet.kind.model_validate(row.cells)
    except ValidationError:
        return False
    return True
