"""Reads .xlsx and .ods workbooks."""

import zlib
from io import BytesIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from guildhall.packs.cells import tidy
from guildhall.packs.grid import FileFault, Grid, Line, Unreadable
from guildhall.packs.limits import MOST_FILES, MOST_UNPACKED_BYTES, megabytes
from guildhall.packs.survey import Findings, survey

_DAMAGE = (BadZipFile, CalamineError, EOFError, ExpatError, KeyError, OSError, zlib.error)
_A_DATE = Unreadable(
    "The spreadsheet turned this cell into a date or a time. Format it as text and type it again."
)


def read_workbook(file: str, data: bytes) -> list[Grid]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise FileFault(f"A workbook unpacks to {megabytes(MOST_UNPACKED_BYTES)} at most.")
            if part := archive.testzip():  # Also finds a part that is larger than it claims.
                raise BadZipFile(f"{part[:40]} is corrupt")
            found = survey(archive)
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            if len(names) > MOST_FILES:
                raise FileFault(f"A workbook holds {MOST_FILES} sheets at most.")
            return [
                Grid(name, file, _lines(book.get_sheet_by_name(name), found.get(name, Findings())))
                for name in names
            ]
    except (*_DAMAGE, RuntimeError, ValueError) as error:
        raise FileFault(
            f"The workbook is damaged or locked ({str(error)[:100]}). "
            "Open it in a spreadsheet and save it again, with no password."
        ) from None


def _lines(sheet: CalamineSheet, found: Findings) -> list[Line]:
    rows = [[_cell(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    for (row, column), fault in found.faults.items():
        if row < len(rows):
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = fault
    merged = _spread(rows, found.merges)
    return [Line(y + 1, cells, merged.get(y, {})) for y, cells in enumerate(rows) if any(cells)]


def _spread(
    rows: list[list[str | Unreadable]], merges: list[tuple[range, range]]
) -> dict[int, dict[int, tuple[int, int]]]:
    """Gives each cell of a merge the value that it shows, over any that it hides."""
    merged: dict[int, dict[int, tuple[int, int]]] = {}
    for down, across in merges:
        top, left = down[0], across[0]
        for y in range(top, min(down.stop, len(rows))):
            rows[y] += [""] * (across.stop - len(rows[y]))
            for x in across[y == top :]:
                rows[y][x] = rows[top][left]
                merged.setdefault(y, {})[x] = top, left
    return merged


def _cell(value: object) -> str | Unreadable:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:.15g}"  # A spreadsheet's own precision: 0.1 * 30 is 3.
    return tidy(value) if isinstance(value, str) else _A_DATE
