"""Reads a pack from a workbook, a folder, a zip or one sheet alone, or a stack of such packs."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from guildhall.core.errors import GuildhallError, PackError, Problem
from guildhall.core.game import Game, revision_of
from guildhall.core.pack import Pack, build_pack
from guildhall.core.text import listed
from guildhall.packs.album import Album
from guildhall.packs.extending import Overlay
from guildhall.packs.files import OnDisk
from guildhall.packs.owners import other_owner
from guildhall.packs.recognising import File as File
from guildhall.packs.recognising import sheets_among
from guildhall.packs.rows import Typed, read_rows
from guildhall.packs.schema import columns
from guildhall.packs.sheets import Sheet
from guildhall.packs.stacks import Layer, Source, Stack

PathName = str | os.PathLike[str]
Paths = PathName | Sequence[PathName] | None  # Several are stacked, the first at the bottom.


@dataclass(frozen=True)
class Reading:
    pack: Pack
    supplied: Mapping[str, str]  # Where each sheet was found. The others are the standard ones.
    warnings: Sequence[Problem]  # About the cards.
    notes: Sequence[Problem]  # About the files: what was ignored or assumed.
    sources: Sequence[Path] = ()  # Each file and folder on the disk that was looked at.


@dataclass(frozen=True)
class _Typed:
    """All that the files hold, before it is laid over a standard pack."""

    sheets: Mapping[Sheet, Sequence[Typed]]
    pictures: Mapping[str, bytes]
    problems: Sequence[Problem]


_STANDARD: dict[tuple[type[Game], int], Reading] = {}


def read_pack(game: type[Game], path: Paths = None, revision: int | None = None) -> Pack:
    """The pack at `path`, or the standard one of a revision of the rules."""
    return read_path(game, path, revision).pack


def read_path(game: type[Game], path: Paths, revision: int | None = None) -> Reading:
    """`read_pack`, with the warnings."""
    seen: dict[Path, None] = {}
    return replace(_read_paths(game, path, revision, seen), sources=tuple(seen))


def sources_of(game: type[Game], path: Paths) -> tuple[Path, ...]:
    """`Reading.sources`, as far as they are known even of a pack that is refused."""
    seen: dict[Path, None] = {}
    with suppress(GuildhallError):
        _read_paths(game, path, None, seen)
    return tuple(seen)


def is_expansion(game: type[Game], path: PathName) -> bool:
    """Whether the pack holds a sheet of changes, or extends another."""
    stack = Stack(game, [])
    with suppress(GuildhallError):
        stack.add_entries([OnDisk(Path(path), {})])
    sheets = (sheet for layer in stack.layers for sheet in sheets_among(game, layer.grids, []))
    return len(stack.layers) > 1 or not all(sheet.is_whole for sheet in sheets)


def read_files(game: type[Game], files: Sequence[File], revision: int | None = None) -> Reading:
    """The pack in these named files, which can refer to one another and to nothing else."""
    problems: list[Problem] = []
    stack = Stack(_with_cards(game), problems)
    stack.add_upload(files)
    return _read_stack(game, stack.layers, problems, revision)


def _read_paths(
    game: type[Game], path: Paths, revision: int | None, seen: dict[Path, None]
) -> Reading:
    paths = [path] if isinstance(path, str | os.PathLike) else path
    if not paths:
        return _standard(game, revision_of(game, revision))
    problems: list[Problem] = []
    stack = Stack(_with_cards(game), problems)
    stack.add_entries([OnDisk(Path(one), seen) for one in paths])
    return _read_stack(game, stack.layers, problems, revision)


def _with_cards(game: type[Game]) -> type[Game]:
    if not game.sheets:
        raise GuildhallError(f"{game.title} has no cards to change, so it takes no pack.")
    return game


def _read_stack(
    game: type[Game], layers: Sequence[Layer], problems: list[Problem], revision: int | None
) -> Reading:
    """Sheets that were saved beside an earlier standard pack may not fit today's: each is tried."""
    typed, refusals = _typed(game, layers, problems), list[PackError]()
    for earlier in range(revision := revision_of(game, revision), 0, -1):
        if refusals and not _may_date_from(game, typed, earlier):
            break
        try:
            reading = _laid_over(game, typed, _standard(game, earlier).pack, revision)
        except PackError as refusal:
            refusals.append(refusal)
            continue
        if refusals:
            note = (
                f"The sheets that it lacks are the standard ones of revision {earlier}, since it "
                f"does not fit today's. With those: {refusals[0].problems[0]}"
            )
            notes = [*reading.notes, Problem(note, warning=True, place=layers[-1].files[-1][0])]
            return replace(reading, notes=notes)
        return reading
    if strangers := [p for layer in layers if (p := other_owner(game, layer))]:
        raise PackError(strangers)
    raise min(refusals, key=lambda refusal: len(refusal.problems))


def _may_date_from(game: type[Game], typed: _Typed, revision: int) -> bool:
    """Not if it uses a sheet that came later. Sheets of changes came with the second revisions."""
    then, now = (_standard(game, number).pack for number in (revision, game.latest_revision))
    later = [kind for kind in game.sheets if now.rows(kind) and not then.rows(kind)]
    return not any(
        (rows and sheet.kind in later) or (revision == 1 and not sheet.is_whole)
        for sheet, rows in typed.sheets.items()
    )


def _standard(game: type[Game], revision: int) -> Reading:
    if (game, revision) not in _STANDARD:
        _STANDARD[game, revision] = _read_standard(game, revision)
    return _STANDARD[game, revision]


def _read_standard(game: type[Game], revision: int) -> Reading:
    """`standard/rN/` keeps the sheets of revision N that the next revision changed."""
    folder = game.folder() / "standard"
    kept = [folder / f"r{number}" for number in range(revision, game.latest_revision)]
    places = ([where / f"{kind.sheet}.csv" for where in (*kept, folder)] for kind in game.sheets)
    files = [OnDisk(next(filter(Path.exists, paths), paths[-1]), {}) for paths in places]
    problems: list[Problem] = []
    stack = Stack(game, problems)
    stack.add(Source("", OnDisk(folder, {}), files))
    reading = _laid_over(game, _typed(game, stack.layers, problems), None, revision)
    return replace(reading, notes=())  # The user did not save these.


def _typed(game: type[Game], layers: Sequence[Layer], problems: list[Problem]) -> _Typed:
    album, rows = Album(), {}
    for layer in layers:
        sheets = sheets_among(game, layer.grids, problems)
        if layer.files and not sheets and all(problem.warning for problem in problems):
            expected = "; ".join(f"{k.sheet} has {', '.join(columns(k))}" for k in game.sheets)
            message = f"No header row of a {game.title} sheet was found. Of its sheets, {expected}."
            problems.append(Problem(message, place=listed([name for name, _ in layer.files])))
        for sheet in sheets:
            problems.extend(sheet.header_problems())
            rows[sheet] = read_rows(sheet, problems)
            problems.extend(album.gather(layer.source, rows[sheet]))
    return _Typed(rows, album.develop(problems), problems)


def _laid_over(game: type[Game], typed: _Typed, standard: Pack | None, revision: int) -> Reading:
    overlay, problems = Overlay(game, standard), list(typed.problems)
    for sheet, rows in typed.sheets.items():
        problems += _not_caused_by(typed.problems, overlay.lay(sheet, rows))
    errors = [problem for problem in problems if not problem.warning]
    try:
        pack = build_pack(game, overlay.contents())
    except PackError as error:
        found = [p for p in error.problems if not errors or p.row is not None]
        errors += _not_caused_by(errors, map(overlay.as_typed, found))
    if errors:
        order = {kind.sheet: number for number, kind in enumerate(game.sheets, 1)}
        errors.sort(key=lambda p: (order.get(p.sheet, 0), -1 if p.row is None else p.row))
        raise PackError(overlay.condensed(list(dict.fromkeys(errors))))
    pictures = {**(standard.pictures if standard else {}), **typed.pictures}
    pack = replace(pack, pictures={name: pictures[name] for name in pack.picture_names()})
    warnings = list(game.check_pack(pack))
    if any(row.own_face.cells() for rows in pack.sheets.values() for row in rows):
        from guildhall.packs.own_checks import own_face_warnings  # It draws every card.

        warnings += own_face_warnings(game(pack, revision=revision))
    placed = [replace(warning, place=overlay.as_typed(warning).place) for warning in warnings]
    return Reading(pack, overlay.supplied(), placed, problems)


def _not_caused_by(known: Sequence[Problem], more: Iterable[Problem]) -> list[Problem]:
    """Leaves out echoes: a cell that could not be read is not also "empty"."""
    told = {(p.sheet if p.row is None else p.place, p.column) for p in known if not p.warning}
    return [p for p in more if p.row is None or told.isdisjoint(_covering(p))]


def _covering(problem: Problem) -> list[tuple[str, str]]:
    """The cell itself, its whole column and its whole row."""
    return [(problem.place, problem.column), (problem.sheet, problem.column), (problem.place, "")]
