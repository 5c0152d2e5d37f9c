"""`serve --watch`: the workshop of a pack on the operator's disk, drawn again when it is saved."""

import asyncio
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter, Request, Response

from guildhall.core.errors import GuildhallError, PackError, Problem
from guildhall.core.game import Game
from guildhall.packs.preview import Preview, of_reading
from guildhall.packs.reading import read_path, sources_of
from guildhall.tables.errors import NotFound
from guildhall.web.callers import client_of
from guildhall.web.games import known_game, standard_game
from guildhall.web.pages.workshop import bench_page
from guildhall.web.settings import Watched
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)


@router.get("/watch")
async def watched_pack(request: Request) -> Response:
    watched = _watched(request)
    kind = known_game(watched.game)
    found, sources, stamp = await site_of(request).advisers.run(
        client_of(request), _look, kind, watched.packs
    )
    request.app.state.watched_files = sources
    context = {"watched": [path.name for path in watched.packs], "stamp": stamp}
    if isinstance(found, Preview):
        return await asyncio.to_thread(
            bench_page, request, found.game, shown=found, own_pack=True, **context
        )
    return await asyncio.to_thread(
        bench_page, request, standard_game(kind), errors=found, **context
    )


@router.get("/watch/stamp")
def stamp_now(request: Request) -> str:
    _watched(request)
    return _stamp(getattr(request.app.state, "watched_files", ()))


def _watched(request: Request) -> Watched:
    if (watched := site_of(request).settings.watched) is None:
        raise NotFound("No pack is watched here. Start the server with --watch PACK.")
    return watched


def _look(
    kind: type[Game], packs: Sequence[Path]
) -> tuple[Preview | Sequence[Problem], Sequence[Path], str]:
    """In the bots' processes. A save meanwhile leaves a stamp that matches nothing."""
    began = time.time_ns()
    found: Preview | Sequence[Problem]
    try:
        found = of_reading(kind, read_path(kind, packs))
    except GuildhallError as error:
        found = error.problems if isinstance(error, PackError) else [Problem(str(error))]
    sources = [
        *packs,
        *(found.reading.sources if isinstance(found, Preview) else sources_of(kind, packs)),
    ]
    stamp, ended = _stamp(sources), time.time_ns()
    is_stale = any(began <= saved <= ended for _, saved, _ in _states(sources))
    return found, sources, "" if is_stale else stamp


def _states(paths: Sequence[Path]) -> list[tuple[str, int, int]]:
    states = []
    for path in paths:
        with suppress(OSError):
            found = path.stat()
            states.append((str(path), found.st_mtime_ns, found.st_size))
    return states


def _stamp(paths: Sequence[Path]) -> str:
    return f"{zlib.crc32(ascii(_states(paths)).encode()):x}"
