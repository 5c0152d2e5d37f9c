"""CSV and TSV files, in the encodings and dialects that spreadsheets save."""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import PurePath

from guildhall.packs.cells import tidy
from guildhall.packs.decoding import WINDOWS, decoded
from guildhall.packs.grid import FileFault, Grid, Line
from guildhall.packs.limits import LAST_COLUMN, LAST_ROW
from guildhall.packs.schema import loosely

_DELIMITERS = ",;\t|"
_SAVE_AGAIN = "Save it again as .xlsx, or as CSV in UTF-8."


def read_delimited(file: str, data: bytes, headings: Collection[str], notes: list[str]) -> Grid:
    """The delimiter is the one that splits some early line into the most known `headings`."""
    text = re.sub(r"\r+\n|\r", "\n", _decode(data, notes).rstrip("\x1a").replace("\r\r", "\r"))
    top = list(islice((line for line in text.split("\n", LAST_ROW) if line.strip()), 50))

    def known(delimiter: str) -> int:
        split = (line[:5000].split(delimiter) for line in top)
        return max((sum(loosely(cell) in headings for cell in cells) for cells in split), default=0)

    delimiter = max(_DELIMITERS, key=known)
    return Grid(PurePath(file).stem, file, list(_lines(text, delimiter)), delimiter)


def _decode(data: bytes, notes: list[str]) -> str:
    found = decoded(data)
    if found is None:
        raise FileFault(f"This is not a spreadsheet, or text in a known encoding. {_SAVE_AGAIN}")
    text = str(found)
    if found.encoding == WINDOWS and not text.isascii():
        word = next(word for word in re.split(r"[\s,;]", text, flags=re.A) if not word.isascii())
        notes.append(f"Read as Western Windows text. If {word[:40]!r} looks wrong: {_SAVE_AGAIN}")
    return text


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    # The csv module either refuses `"a" ,b` or drops the quotes of `"Oh," she said`, and
    # takes the rest of the file for one cell after a quote that is never closed.
    cut, gap = re.escape(delimiter), "[ \xa0]*+"
    field = re.compile(rf'(?:{gap}"((?:[^"]++|"")*+)"{gap}|([^{cut}\n]*+))({cut}|\n|\Z)')
    number, width = 1, 0
    cells: list[str] = []
    for match in field.finditer(text.rstrip(f"\n {delimiter}")):
        quoted, bare, end = match.groups()
        if quoted is None and bare.lstrip().startswith('"') and bare.count('"') % 2:
            raise FileFault(f"Row {number} opens a quotation mark and does not close it.")
        cell = tidy(bare if quoted is None else quoted.replace('""', '"'))
        width += 1
        if width <= LAST_COLUMN:
            cells.append(cell)
        if number > LAST_ROW or (cell and width > LAST_COLUMN):
            raise FileFault(f"A sheet ends at row {LAST_ROW} and column {LAST_COLUMN}.")
        if end != delimiter:
            if any(cells):
                yield Line(number, cells)
            number, width, cells = number + 1, 0, []
        if not end:
            return
