"""A quick pass over a workbook's XML before it is loaded.

Calamine lays a sheet out in full, so one far cell in a tiny file could take all memory. It also
reads an error such as `#REF!` as an empty cell, which would change a card without a word, and
does not tell which cells of an .ods are merged.
"""

import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from guildhall.packs.grid import FileFault, Unreadable
from guildhall.packs.limits import LAST_COLUMN, LAST_ROW, MOST_MERGED, MOST_UNPACKED_BYTES

Attributes = Mapping[str, str]

_ERROR = Unreadable("This cell's formula ends in an error. Mend it, or type the value.")
_NO_VALUE = Unreadable(
    "This cell's formula has no saved result. Open the file in a spreadsheet and save it again."
)


@dataclass
class Findings:
    """Of one worksheet. Rows and columns count from 0."""

    faults: dict[tuple[int, int], Unreadable] = field(default_factory=dict)
    merges: list[tuple[range, range]] = field(default_factory=list)


class _Survey:
    def __init__(self) -> None:
        self.found: dict[str, Findings] = {}
        self.sheet = ""
        self.row = self.column = 0
        self._cells = self._merged = self._length = self._longest = 0

    def read(self, archive: ZipFile, part: str) -> None:
        _parse(archive, part, self.start, self.end, lambda text: self.count_text(len(text)))

    def start(self, tag: str, attributes: Attributes) -> None:
        raise NotImplementedError

    def end(self, tag: str) -> None:
        raise NotImplementedError

    def count_text(self, length: int) -> None:
        self._length += length
        self._longest = max(self._longest, self._length)
        # One text can fill many cells, and each gets its own copy.
        if self._longest * max(self._cells, 1) > 10 * MOST_UNPACKED_BYTES:
            raise FileFault("The workbook holds far more text than a pack can.")

    def fill(self, rows: int = 1, columns: int = 1) -> None:
        if not (0 <= self.row <= LAST_ROW - rows and 0 <= self.column <= LAST_COLUMN - columns):
            raise FileFault(
                f"Sheet {self.sheet[:40]!r} has a value in row {self.row + rows}, column "
                f"{self.column + columns}. A sheet ends at row {LAST_ROW} and column {LAST_COLUMN}."
            )
        self._cells += rows * columns
        self.count_text(0)

    def mark(self, fault: Unreadable) -> None:
        self.found.setdefault(self.sheet, Findings()).faults[self.row, self.column] = fault

    def merge(self, top: int, left: int, height: int, width: int) -> None:
        rows = range(max(top, 0), min(top + height, LAST_ROW))
        columns = range(max(left, 0), min(left + width, LAST_COLUMN))
        self._merged += max(1, len(rows) * len(columns))
        if self._merged > MOST_MERGED:
            raise FileFault(f"A workbook is limited to {MOST_MERGED:,} merged cells.")
        self._cells += len(rows) * len(columns)
        self.count_text(0)
        if rows and columns:
            self.found.setdefault(self.sheet, Findings()).merges.append((rows, columns))


class _Excel(_Survey):
    _formula = _value = _error = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
        elif tag == "c":
            self._move_to(attributes.get("r"))
            self._formula = False
            self._error, self._length = attributes.get("t") == "e", 0
            self._value = attributes.get("t") == "str"  # A formula may well give empty text.
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            (top, left), (bottom, right) = _address(first), _address(last or first)
            self.merge(top, left, bottom - top + 1, right - left + 1)
        elif tag == "si":
            self._length = 0
        elif tag in ("f", "v", "is") and self.column >= 0:
            self._formula |= tag == "f"
            self._length = 0
            self.fill()

    def end(self, tag: str) -> None:
        if tag == "v" and self._length:
            self._value = True
        elif tag == "c" and (self._error or (self._formula and not self._value)):
            self.mark(_ERROR if self._error else _NO_VALUE)
        elif tag == "row":
            self.column = -1

    def _move_to(self, reference: str | None) -> None:
        if reference is None:
            self.column += 1
        else:
            self.row, self.column = _address(reference)


class _OpenDocument(_Survey):
    _rows = _columns = 1
    _empty_formula = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            self.sheet, self.row = attributes.get("name", ""), 0
        elif tag == "table-row":
            self._rows, self.column = _repeat(attributes, "number-rows-repeated"), 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._columns, self._length = _repeat(attributes, "number-columns-repeated"), 0
            self.count_text(len(attributes.get("string-value", "")))
            if any("value" in name or name == "formula" for name in attributes):
                self.fill(self._rows, self._columns)
            self._note_merges(attributes)
            if attributes.get("value-type") == "error":
                self.mark(_ERROR)
            elif "formula" in attributes and "value-type" not in attributes:
                self._empty_formula = True
        elif tag == "p":
            self._empty_formula = False
        elif tag == "s":
            self.count_text(_repeat(attributes, "c"))

    def end(self, tag: str) -> None:
        if tag == "table-row":
            self.row += self._rows
        elif tag in ("table-cell", "covered-table-cell"):
            if self._empty_formula:
                self.mark(_NO_VALUE)
            self._empty_formula = False
            self.column += self._columns

    def _note_merges(self, attributes: Attributes) -> None:
        height, width = (_repeat(attributes, f"number-{s}-spanned") for s in ("rows", "columns"))
        if height * width > 1:
            for row in range(self.row, min(self.row + self._rows, LAST_ROW)):
                for column in range(self.column, min(self.column + self._columns, LAST_COLUMN)):
                    self.merge(row, column, height, width)


def survey(archive: ZipFile) -> dict[str, Findings]:
    """The unreadable and merged cells of each worksheet. Raises FileFault past a limit."""
    parts = archive.namelist()
    if "content.xml" in parts:
        document = _OpenDocument()
        document.read(archive, "content.xml")
        return document.found
    if "xl/workbook.xml" not in parts:
        raise FileFault("This is not an .xlsx or .ods workbook. A zip's name must end in .zip.")
    names, workbook = _sheet_names(archive), _Excel()
    for part in parts:
        file = posixpath.basename(part).lower()
        if file in names or file == "sharedstrings.xml":
            workbook.sheet, workbook.row, workbook.column = names.get(file, ""), -1, -1
            workbook.read(archive, part)
    return workbook.found


def _sheet_names(archive: ZipFile) -> dict[str, str]:
    """Each worksheet's name, by the name of its file in the archive."""
    files, names = {}, {}

    def start(tag: str, attributes: Attributes) -> None:
        if tag == "Relationship":
            files[attributes["Id"]] = posixpath.basename(attributes["Target"]).lower()
        elif tag == "sheet":
            names[files[attributes["id"]]] = attributes["name"]

    _parse(archive, "xl/_rels/workbook.xml.rels", start)
    _parse(archive, "xl/workbook.xml", start)
    return names


def _address(reference: str) -> tuple[int, int]:
    match = re.fullmatch(r"([A-Z]{1,7})([0-9]{1,10})", reference.upper())
    if match is None:
        raise ValueError(f"{reference[:20]!r} is not a cell's address")
    column = sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(match[1])))
    return int(match[2]) - 1, column - 1


def _repeat(attributes: Attributes, name: str) -> int:
    return max(1, int(attributes.get(name, 1)))


def _parse(
    archive: ZipFile,
    part: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] = lambda tag: None,
    text: Callable[[str], None] = lambda text: None,
) -> None:
    def local(name: str) -> str:
        return name.rpartition(":")[2]

    def opened(tag: str, attributes: Attributes) -> None:
        # LibreOffice gives two value types, and only the second says "error".
        start(local(tag), {local(name): value for name, value in attributes.items()})

    def refuse_entities(*_: object) -> None:
        raise ValueError("it declares XML entities")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = opened
    parser.EndElementHandler = lambda tag: end(local(tag))
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = refuse_entities
    parser.Parse(archive.read(part), True)
