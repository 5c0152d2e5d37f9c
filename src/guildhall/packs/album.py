"""Finds the pictures that cells name, and puts each one's hash in place of its path."""

from collections.abc import Hashable, Iterable, Iterator
from difflib import get_close_matches

from guildhall.core.errors import GuildhallError, PackError, Problem
from guildhall.core.pack import PICTURE_COLUMNS
from guildhall.packs import limits
from guildhall.packs.files import Entry, is_absolute, steps_of
from guildhall.packs.grid import FileFault
from guildhall.packs.rows import CLEARED, Typed
from guildhall.packs.schema import IMAGE_ENDINGS, own_columns
from guildhall.packs.stacks import Source

_Cell = tuple[Typed, str]
_OUTSIDE = "is outside the pack. Copy it into the pack's folder, and give its path from there."


class Album:
    """Every limit is checked from sizes and headers, before any picture is decoded."""

    def __init__(self) -> None:
        self._cells: dict[Hashable, tuple[Entry, list[_Cell]]] = {}
        self._faults: dict[Hashable, str] = {}
        self._bytes = self._pixels = self._missing = 0

    def gather(self, source: Source, rows: Iterable[Typed]) -> Iterator[Problem]:
        for row in rows:
            for column in PICTURE_COLUMNS:
                path = row.cells.get(column, CLEARED)
                if column in own_columns(row.sheet.kind) and path is not CLEARED:
                    try:
                        self._note(self._file_at(path, source), (row, column))
                    except FileFault as fault:
                        yield _fault((row, column), fault)

    def develop(self, problems: list[Problem]) -> dict[str, bytes]:
        if not self._cells:
            return {}
        from guildhall.packs import pictures  # Most packs never load Pillow.

        found, self._bytes = {}, 0
        for file, cells in self._cells.values():
            try:
                picture = pictures.cleaned(file.read(limits.MOST_PICTURE_BYTES))
            except FileFault as fault:
                problems.extend(_fault(cell, fault) for cell in cells)
                continue
            found[name := pictures.name_of(picture)] = picture
            self._count(cells[0], len(picture), 0)
            for row, column in cells:
                row.cells[column] = name
        return found

    def _file_at(self, path: str, source: Source) -> Entry:
        steps = steps_of(path)
        if is_absolute(path) or ".." in steps:
            raise FileFault(_OUTSIDE)
        file = source.folder.follow(steps) or source.loose.follow(steps[-1:])
        if file is None or file.is_folder:
            self._missing += 1
            advice = _advice(steps, source) if self._missing <= limits.MOST_GUESSES else ""
            raise FileFault(f"is not in the pack. {advice}".rstrip())
        if not file.is_within(source.folder):
            raise FileFault(_OUTSIDE)
        return file

    def _note(self, file: Entry, cell: _Cell) -> None:
        key = file.key()
        if key not in self._cells and key not in self._faults:
            try:
                self._measure(file, cell)
                self._cells[key] = file, []
            except FileFault as fault:
                self._faults[key] = str(fault)
        if key in self._faults:
            raise FileFault(self._faults[key])
        self._cells[key][1].append(cell)

    def _measure(self, file: Entry, cell: _Cell) -> None:
        from guildhall.packs.pictures import size_of

        try:
            data = file.read(limits.MOST_PICTURE_BYTES)
        except PackError:
            raise
        except GuildhallError as error:
            raise FileFault(f"cannot be opened. {error}") from None
        self._count(cell, len(data), 0)
        if len(data) > limits.MOST_PICTURE_BYTES:
            raise FileFault(
                f"is over {limits.megabytes(limits.MOST_PICTURE_BYTES)}. Scale it down."
            )
        width, height = size_of(data)
        self._count(cell, 0, width * height)

    def _count(self, cell: _Cell, size: int, pixels: int) -> None:
        self._bytes, self._pixels = self._bytes + size, self._pixels + pixels
        if (
            len(self._cells) + bool(pixels) > limits.MOST_PICTURES
            or self._bytes > limits.ALL_PICTURE_BYTES
            or self._pixels > limits.ALL_PIXELS
        ):
            message = (
                f"A pack is limited to {limits.MOST_PICTURES:,} pictures, of "
                f"{limits.megabytes(limits.ALL_PICTURE_BYTES)} and "
                f"{limits.megapixels(limits.ALL_PIXELS)} together. Scale them down."
            )
            raise PackError([cell[0].problem(message, cell[1])])


def _fault(cell: _Cell, fault: FileFault) -> Problem:
    """Also empties the cell, so that the rest of its row is still checked."""
    row, column = cell
    return row.problem(f"{row.cells.pop(column)[-100:]!r} {fault}", column)


def _advice(steps: list[str], source: Source) -> str:
    """Looks where the path leads, and in folders that are likely to hold pictures."""
    near: dict[str, str] = {}
    for start in (steps[:-1], [], ["art"], ["images"], ["pictures"]):
        folder = source.folder.follow(start)
        for file in folder.inside()[:1000] if folder and folder.is_folder else ():
            if file.has_ending(*IMAGE_ENDINGS):
                near.setdefault(file.name.casefold(), "/".join([*start, file.name]))
    if steps and (close := get_close_matches(steps[-1][:100].casefold(), near, n=1, cutoff=0.7)):
        return f"Did you mean {near[close[0]]!r}?"
    return "Upload it with the sheets, or upload a zip of the folder." if source.flat else ""
