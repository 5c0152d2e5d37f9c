"""Finds the packs that were named, and those that they extend, and puts them in order."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from guildhall.core.errors import GuildhallError, PackError, Problem
from guildhall.core.game import Game
from guildhall.core.text import listed
from guildhall.packs import zips
from guildhall.packs.files import Entry, Held, OnDisk, is_absolute, steps_of
from guildhall.packs.grid import Grid
from guildhall.packs.limits import MOST_BYTES, MOST_FILES, MOST_PACKS, megabytes
from guildhall.packs.recognising import HEADER_WITHIN, File, grids_in, recognise
from guildhall.packs.schema import IMAGE_ENDINGS, loosely

ENDINGS = (".xlsx", ".ods", ".csv", ".tsv")
EXTENDS = "extends"


@dataclass(frozen=True)
class Source:
    """One pack: the files of its sheets, and the folder that its pictures must be in."""

    name: str
    folder: Entry
    files: Sequence[Entry]
    flat: bool = False  # A browser sends files without their folders.

    def key(self) -> Hashable:
        return tuple(file.key() for file in self.files)

    @cached_property
    def loose(self) -> Held:
        """If it is flat, every file whose name no other has, whatever folder it is in."""
        found = Held("", None)
        if self.flat and isinstance(self.folder, Held):
            names = Counter(file.name.casefold() for file in self.folder.files())
            found.entries = [f for f in self.folder.files() if names[f.name.casefold()] == 1]
        return found


@dataclass(frozen=True)
class Layer:
    source: Source
    files: Sequence[File]
    grids: Sequence[Grid]


@dataclass(frozen=True)
class _Base:
    """A cell of the column `extends`."""

    path: str
    place: str
    file: Entry


class Stack:
    """Each pack comes after those that it extends, and comes once."""

    def __init__(self, game: type[Game], problems: list[Problem]) -> None:
        self.layers: list[Layer] = []
        self._game, self._problems = game, problems
        self._done: dict[Hashable, bool] = {}
        self._zips: dict[Hashable, Entry] = {}
        self._zipped = 0

    def add_entries(self, entries: Sequence[Entry]) -> None:
        self._add_all([source for entry in entries for source in self._sources(entry)])

    def add_upload(self, files: Sequence[File]) -> None:
        """Each zip is a pack, and the loose files are one more, on top."""
        root, sources = Held("the upload", None), []
        for name, data in files:
            root.add((steps_of(name) or [name])[-1], partial(_first, data))
        loose: list[Entry] = [
            file
            for file in root.entries
            if not self._opened(file).is_folder and not file.has_ending(*IMAGE_ENDINGS)
        ]
        for folder in map(self._opened, root.inside()):
            if found := list(_packs_in(folder)):
                sources += found
            elif isinstance(folder, Held):
                root.entries += folder.entries  # A zip of pictures alone.
        if loose:
            sources.append(Source("", root, loose, flat=True))
        if not sources:
            message = f"There is no {listed(list(ENDINGS), 'or')} file among these."
            raise PackError([Problem(message, place=listed([name for name, _ in files[:5]]))])
        self._add_all(sources)

    def add(self, source: Source, *, named: bool = False) -> None:
        """`named` puts the pack's name before each file's, to tell it from the others."""
        if source.key() in self._done:
            return
        if len(self._done) == MOST_PACKS:
            raise _too_many(source.name)
        self._done[source.key()] = False
        files = dict(zip(source.files, _contents(source, named), strict=True))
        grids = {
            entry: grids_in(self._game, *file, self._problems) for entry, file in files.items()
        }
        named_bases = [
            base
            for entry in grids
            for grid in grids[entry]
            for base in _bases(self._game, grid, entry)
        ]
        if len(named_bases) > MOST_PACKS:
            raise _too_many(named_bases[-1].place)
        bases = {base: self._sources_of(base, source) for base in named_bases}
        # A workbook that lies beside the one that extends it is a pack of its own.
        apart = {file.key() for found in bases.values() for other in found for file in other.files}
        own = [entry for entry in files if entry.key() not in apart]
        for base, found in bases.items():
            for other in found if base.file in own or not own else ():
                if self._done.get(other.key()) is False:
                    raise _refusal(base, f"{base.path[:80]!r} leads back to this pack.")
                self.add(other, named=True)
        cards = [grid for entry in own for grid in grids[entry] if not _heading(self._game, grid)]
        if cards or not bases:
            self.layers.append(Layer(source, [files[entry] for entry in own], cards))
        self._done[source.key()] = True

    def _add_all(self, sources: Sequence[Source]) -> None:
        for source in sources:
            self.add(source, named=len(sources) > 1)

    def _opened(self, entry: Entry) -> Entry:
        if entry.has_ending(".zip") and entry.key() not in self._zips:
            if len(self._zips) == MOST_PACKS:
                raise _too_many(entry.name)
            self._zips[entry.key()], self._zipped = zips.opened(entry, self._zipped)
        return self._zips.get(entry.key(), entry)

    def _sources(self, entry: Entry) -> list[Source]:
        found = self._opened(entry)
        if not found.is_folder:
            return [Source("", found.above() or found, [found])]
        if sources := list(_packs_in(found)):
            return sources
        where = entry.path if isinstance(entry, OnDisk) else entry.name
        raise GuildhallError(f"{where} holds no {listed(list(ENDINGS), 'or')} file.")

    def _sources_of(self, base: _Base, source: Source) -> list[Source]:
        if loosely(base.path) == "standard":
            return []
        if found := _found(base.path, source.folder):
            return self._sources(found)
        advice = (
            "Give its path from this pack's folder, as in ../base."
            if isinstance(source.folder, OnDisk)
            else "Put it beside this one, or upload the two together."
        )
        raise _refusal(base, f"There is no pack {base.path[:80]!r}. {advice}")


def _packs_in(folder: Entry) -> Iterator[Source]:
    """A zip usually wraps its pack in a folder, and may hold several."""
    inside = folder.inside() if folder.is_folder else []
    if files := [entry for entry in inside if entry.has_ending(*ENDINGS)]:
        yield Source(folder.name, folder, files[: MOST_FILES + 1])
    elif isinstance(folder, Held):
        for entry in inside:
            yield from _packs_in(entry)


def _contents(source: Source, named: bool) -> list[File]:
    files, room = [], MOST_BYTES
    for entry in source.files:
        name = f"{source.name}/{entry.name}" if named and source.name else entry.name
        files.append((name, entry.read(room)))
        room -= len(files[-1][1])
        if room < 0 or len(files) > MOST_FILES:
            limits = f"{megabytes(MOST_BYTES)} and {MOST_FILES} files, apart from its pictures"
            raise PackError([Problem(f"A pack is limited to {limits}.", place=name)])
    return files


def _heading(game: type[Game], grid: Grid) -> tuple[int, int] | None:
    """The line and column of `extends`, in a sheet that is none of the game's."""
    for index, line in enumerate(grid.lines[:HEADER_WITHIN]):
        for column, cell in enumerate(line.cells):
            if isinstance(cell, str) and cell.rstrip(":").casefold() == EXTENDS:
                return None if recognise(grid, game.sheets) else (index, column)
    return None


def _bases(game: type[Game], grid: Grid, file: Entry) -> Iterable[_Base]:
    if not (heading := _heading(game, grid)):
        return
    index, column = heading
    beneath = [(line, line.cells[column : column + 1]) for line in grid.lines[index + 1 :]]
    beside = [(grid.lines[index], grid.lines[index].cells[column + 1 :])]
    for line, cells in beneath or beside:
        for cell in filter(None, cells):
            base = _Base(str(cell), f"{grid.place()}, row {line.number}", file)
            if not isinstance(cell, str):
                raise _refusal(base, cell.reason)
            if loosely(cell) not in (EXTENDS, ""):
                yield base


def _found(path: str, folder: Entry) -> Entry | None:
    if isinstance(folder, OnDisk) and is_absolute(path):
        entry = folder.at(path.strip('"'))
        return entry if entry.is_folder or entry.is_within(entry.above()) else None
    steps = steps_of(path)
    if steps and not is_absolute(path) and (found := folder.follow(steps)):
        return found
    # A zip or an upload has lost the folders around it, so the last name alone is looked for.
    around: Entry | None = folder if steps and isinstance(folder, Held) else None
    while around:
        if found := around.find(steps[-1]) or around.find(f"{steps[-1]}.zip"):
            return found
        around = around.above() if isinstance(around, Held) else None
    return None


def _first(data: bytes, length: int) -> bytes:
    return data[:length]


def _refusal(base: _Base, message: str) -> PackError:
    return PackError([Problem(message, column=EXTENDS, place=base.place)])


def _too_many(place: str) -> PackError:
    return PackError([Problem(f"A stack holds {MOST_PACKS} packs at most.", place=place)])
