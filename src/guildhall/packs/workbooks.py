"""Reads .xlsx and .ods workbooks."""

import zlib
from io import BytesIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from guildhall.packs.cells import tidy
from guildhall.packs.grid import FileFault, Grid, Line, Unreadable
from guildhall.packs.limits import MOST_FILES, MOST_UNPACKED_BYTES, megabytes
from guildhall.packs.survey import Faults, survey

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
            faults = survey(archive)
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            if len(names) > MOST_FILES:
                raise FileFault(f"A workbook holds {MOST_FILES} sheets at most.")
            return [
                Grid(name, file, _lines(book.get_sheet_by_name(name), faults.get(name, {})))
                for name in names
            ]
    except (*_DAMAGE, RuntimeError, ValueError) as error:
        raise FileFault(
            f"The workbook is damaged or locked ({str(error)[:100]}). "
            "Open it in a spreadsheet and save it again, with no password."
        ) from None


def _lines(sheet: CalamineSheet, faults: Faults) -> list[Line]:
    rows = [[_cell(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    for (row, column), fault in faults.items():
        if row < len(rows):
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = fault
    return [Line(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]


def _cell(value: object) -> str | Unreadable:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:.15g}"  # A spreadsheet's own precision: 0.1 * 30 is 3.
    return tidy(value) if isinstance(value, str) else _A_DATE
