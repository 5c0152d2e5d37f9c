"""Tells which of a game's sheets each file or worksheet is."""

from collections.abc import Sequence

from guildhall.core.errors import Problem
from guildhall.core.game import Game
from guildhall.core.pack import Row
from guildhall.core.text import listed
from guildhall.packs.delimited import read_delimited
from guildhall.packs.grid import FileFault, Grid
from guildhall.packs.schema import CHANGE, columns, loosely, own_columns
from guildhall.packs.sheets import Sheet

HELP = "Help - "  # Starts the names of the worksheets that an export adds.
HEADER_WITHIN = 50

File = tuple[str, bytes]


def grids_in(game: type[Game], name: str, data: bytes, problems: list[Problem]) -> list[Grid]:
    notes: list[str] = []
    try:
        if data.startswith(b"PK\3\4"):
            from guildhall.packs.workbooks import read_workbook  # A standard pack never needs it.

            return [grid for grid in read_workbook(name, data) if not grid.name.startswith(HELP)]
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise FileFault("This is an old .xls file or has a password. Save it as a plain .xlsx.")
        if not data:
            raise FileFault("The file is empty.")
        known = [column for kind in game.sheets for column in columns(kind) | own_columns(kind)]
        grid = read_delimited(name, data, {*map(loosely, known), CHANGE, "extends"}, notes)
    except FileFault as fault:
        problems.append(Problem(str(fault), place=name))
        return []
    problems.extend(Problem(note, warning=True, place=name) for note in notes)
    return [grid]


def sheets_among(game: type[Game], grids: Sequence[Grid], problems: list[Problem]) -> list[Sheet]:
    """Whole sheets, and then sheets of changes. Of two whole ones, that with the name wins."""
    kinds = {loosely(kind.sheet): kind for kind in game.sheets}
    found = []
    for grid in grids:
        fitting, place = recognise(grid, game.sheets), grid.place()
        if len(fitting) == 1:
            found += fitting
        elif fitting:
            names = listed([sheet.kind.sheet for sheet in fitting], "or")
            problems.append(Problem(f"This could be {names}. Name it after one.", place=place))
        elif kind := kinds.get(loosely(grid.name)):
            message = f"There is no header row. It should have: {', '.join(columns(kind))}."
            problems.append(Problem(message, place=place))
        elif grid.lines:
            message = f"Its columns fit no sheet of {game.title}, so it is ignored."
            problems.append(Problem(message, warning=True, place=place))
    chosen: dict[str, Sheet] = {}
    for sheet in sorted((s for s in found if s.is_whole), key=lambda sheet: not sheet.named):
        first = chosen.setdefault(sheet.kind.sheet, sheet)
        if first is not sheet:
            spare = first.named and not sheet.named
            message = f"{first.grid.place()} also holds {sheet.kind.sheet}"
            message += ", so this one is ignored." if spare else ". Keep one of the two."
            problems.append(Problem(message, warning=spare, place=sheet.grid.place()))
    return [*chosen.values(), *(sheet for sheet in found if not sheet.is_whole)]


def recognise(grid: Grid, kinds: Sequence[type[Row]]) -> list[Sheet]:
    """The sheet that the grid's columns fit best: none, one, or several that fit alike."""
    early = [
        {loosely(cell[:100]) for cell in line.cells if isinstance(cell, str)}
        for line in grid.lines[:HEADER_WITHIN]
    ]

    def read_as(kind: type[Row]) -> Sheet:
        headings = set(map(loosely, columns(kind)))
        matches = [len(words & headings) for words in early]
        return Sheet(kind, grid, grid.lines[matches.index(max(matches))])

    likely = [sheet for sheet in map(read_as, kinds if early else ()) if sheet.is_likely()]
    return [sheet for sheet in likely if sheet.fit() == max(map(Sheet.fit, likely))]
