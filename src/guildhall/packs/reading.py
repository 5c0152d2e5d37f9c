"""Reads a pack from a workbook, a folder of CSV files, or one sheet alone."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from guildhall.core.errors import GuildhallError, PackError, Problem
from guildhall.core.game import Game, revision_of
from guildhall.core.pack import Pack, build_pack
from guildhall.core.text import listed
from guildhall.packs.delimited import read_delimited
from guildhall.packs.grid import FileFault, Grid
from guildhall.packs.limits import MOST_BYTES, MOST_FILES, megabytes
from guildhall.packs.schema import columns, loosely
from guildhall.packs.sheets import Sheet, recognise

ENDINGS = (".xlsx", ".ods", ".csv", ".tsv")
HELP = "Help - "  # Starts the names of the worksheets that an export adds.

File = tuple[str, bytes]


@dataclass(frozen=True)
class Reading:
    pack: Pack
    supplied: Mapping[str, str]  # Where each sheet was found. The others are the standard ones.
    warnings: Sequence[Problem]  # About the cards.
    notes: Sequence[Problem]  # About the files: what was ignored or assumed.


_STANDARD: dict[tuple[type[Game], int], Reading] = {}


def read_pack(
    game: type[Game], path: str | os.PathLike[str] | None = None, revision: int | None = None
) -> Pack:
    """The pack at `path`, or the standard one of a revision of the rules."""
    return read_path(game, path, revision).pack


def read_path(
    game: type[Game], path: str | os.PathLike[str] | None, revision: int | None = None
) -> Reading:
    """`read_pack`, with the warnings."""
    if path is None:
        return _standard(game, revision_of(game, revision))
    return read_files(game, _files_at(Path(path)), revision)


def read_files(game: type[Game], files: Sequence[File], revision: int | None = None) -> Reading:
    """The pack in these named files. The standard pack supplies the sheets that they lack.

    Sheets that were saved beside an earlier standard pack may not fit today's, so each is tried.
    """
    if not game.sheets:
        raise GuildhallError(f"{game.title} has no cards to change, so it takes no pack.")
    if len(files) > MOST_FILES or sum(len(data) for _, data in files) > MOST_BYTES:
        limits = f"{megabytes(MOST_BYTES)} and {MOST_FILES} files"
        raise PackError([Problem(f"A pack is limited to {limits}.", place=files[-1][0])])
    problems: list[Problem] = []
    sheets = _sheets(game, files, problems)
    refusals = []
    for earlier in range(revision_of(game, revision), 0, -1):
        try:
            reading = _read(game, sheets, list(problems), _standard(game, earlier).pack.contents())
        except PackError as refusal:
            refusals.append(refusal)
            continue
        if refusals:
            note = f"The sheets that it lacks are the standard ones of revision {earlier}."
            notes = [*reading.notes, Problem(note, warning=True, place=files[-1][0])]
            return replace(reading, notes=notes)
        return reading
    raise min(refusals, key=lambda refusal: len(refusal.problems))


def _standard(game: type[Game], revision: int) -> Reading:
    if (game, revision) not in _STANDARD:
        _STANDARD[game, revision] = _read_standard(game, revision)
    return _STANDARD[game, revision]


def _read_standard(game: type[Game], revision: int) -> Reading:
    """`standard/rN/` keeps the sheets of revision N that the next revision changed."""
    folder = game.folder() / "standard"
    kept = [folder / f"r{number}" for number in range(revision, game.latest_revision)]
    places = ([where / f"{kind.sheet}.csv" for where in (*kept, folder)] for kind in game.sheets)
    files = [_file(next(filter(Path.exists, paths), paths[-1])) for paths in places]
    problems: list[Problem] = []
    reading = _read(game, _sheets(game, files, problems), problems, {})
    return replace(reading, notes=())  # The user did not save these.


def _files_at(path: Path) -> list[File]:
    try:
        if not path.is_dir():
            return [_file(path)]
        found = sorted(
            file
            for file in path.iterdir()
            if file.suffix.lower() in ENDINGS and not file.name.startswith((".", "~$"))
        )
    except OSError as error:
        raise GuildhallError(f"Cannot read {path}: {error.strerror}.") from None
    if not found:
        raise GuildhallError(f"{path} holds no {listed(list(ENDINGS), 'or')} file.")
    return [_file(file) for file in found[: MOST_FILES + 1]]


def _file(path: Path) -> File:
    try:
        with path.open("rb") as file:
            return path.name, file.read(MOST_BYTES + 1)
    except OSError as error:
        raise GuildhallError(f"Cannot read {path}: {error.strerror}.") from None


def _sheets(game: type[Game], files: Sequence[File], problems: list[Problem]) -> dict[str, Sheet]:
    grids = [grid for name, data in files for grid in _grids(game, name, data, problems)]
    sheets = _choose(game, grids, problems)
    if files and not sheets and all(problem.warning for problem in problems):
        expected = "; ".join(f"{k.sheet} has {', '.join(columns(k))}" for k in game.sheets)
        message = f"No header row of a {game.title} sheet was found. Of its sheets, {expected}."
        problems.append(Problem(message, place=listed([name for name, _ in files])))
    return sheets


def _read(
    game: type[Game], sheets: Mapping[str, Sheet], problems: list[Problem], contents: dict[str, Any]
) -> Reading:
    for name, sheet in sheets.items():
        problems.extend(sheet.header_problems())
        contents[name] = sheet.read(problems)
    errors = [problem for problem in problems if not problem.warning]
    try:
        pack = build_pack(game, contents)
    except PackError as error:
        errors += _not_caused_by(errors, error.problems)
    if errors:
        order = {kind.sheet: number for number, kind in enumerate(game.sheets, 1)}
        errors.sort(key=lambda p: (order.get(p.sheet, 0), -1 if p.row is None else p.row))
        raise PackError(_placed(errors, sheets))
    supplied = {name: sheet.grid.place() for name, sheet in sheets.items()}
    return Reading(pack, supplied, _placed(game.check_pack(pack), sheets), problems)


def _grids(game: type[Game], name: str, data: bytes, problems: list[Problem]) -> list[Grid]:
    notes: list[str] = []
    try:
        if data.startswith(b"PK\3\4"):
            from guildhall.packs.workbooks import read_workbook  # A standard pack never needs it.

            return [grid for grid in read_workbook(name, data) if not grid.name.startswith(HELP)]
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise FileFault("This is an old .xls file or has a password. Save it as a plain .xlsx.")
        if not data:
            raise FileFault("The file is empty.")
        headings = {loosely(column) for kind in game.sheets for column in columns(kind)}
        grid = read_delimited(name, data, headings, notes)
    except FileFault as fault:
        problems.append(Problem(str(fault), place=name))
        return []
    problems.extend(Problem(note, warning=True, place=name) for note in notes)
    return [grid]


def _choose(game: type[Game], grids: Sequence[Grid], problems: list[Problem]) -> dict[str, Sheet]:
    """The grid to use for each sheet. Of two, the one that bears the sheet's name wins."""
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
    for sheet in sorted(found, key=lambda sheet: not sheet.named):
        first = chosen.setdefault(sheet.kind.sheet, sheet)
        if first is not sheet:
            spare = first.named and not sheet.named
            message = f"{first.grid.place()} also holds {sheet.kind.sheet}"
            message += ", so this one is ignored." if spare else ". Keep one of the two."
            problems.append(Problem(message, warning=spare, place=sheet.grid.place()))
    return chosen


def _not_caused_by(known: Sequence[Problem], more: Iterable[Problem]) -> list[Problem]:
    """Leaves out echoes: a cell that could not be read is not also "empty"."""
    told = {(problem.sheet, problem.row, problem.column) for problem in known}
    return [
        p
        for p in more
        if not known
        or (p.row is not None and not told & {(p.sheet, r, c) for r, c in _covering(p)})
    ]


def _covering(problem: Problem) -> list[tuple[int | None, str]]:
    """The cell itself, its whole column and its whole row."""
    return [(problem.row, problem.column), (None, problem.column), (problem.row, "")]


def _placed(problems: Iterable[Problem], sheets: Mapping[str, Sheet]) -> list[Problem]:
    """The problems with the file, and the row as the spreadsheet numbers it."""
    bodies = {name: dict(enumerate(sheet.body())) for name, sheet in sheets.items()}

    def place(problem: Problem) -> str:
        if problem.place or not problem.sheet:
            return problem.place
        if problem.sheet not in sheets:
            row = "" if problem.row is None else f", row {problem.row + 2}"
            return f"the standard sheet {problem.sheet}{row}"
        line = None if problem.row is None else bodies[problem.sheet].get(problem.row)
        return sheets[problem.sheet].place(line)

    return [replace(problem, place=place(problem)) for problem in problems]
