"""Records: upload one, step through it, and play on from any position."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, File, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from guildhall.core.errors import GuildhallError
from guildhall.core.record import Entry, Record
from guildhall.loading import game_of
from guildhall.tables.limits import one_line
from guildhall.tables.model.table import Table
from guildhall.tables.replay import Replay, replay_of
from guildhall.tables.tokens import issue_token
from guildhall.web.api.common import api_router, check_nesting
from guildhall.web.api.play import Created, Seating, created
from guildhall.web.live.frames import replay_context
from guildhall.web.pages.home import read_seating
from guildhall.web.rendering import draw
from guildhall.web.site import (
    browser_key,
    client_of,
    page,
    remember,
    seated,
    site_of,
)

router = APIRouter(include_in_schema=False)
uploads = api_router()  # These get the operator's larger limit on bodies.


class Upload(Seating):
    """With no seats, the game is only there to be watched."""

    record: dict[str, Any]
    seats: list[str] = Field(default=[], max_length=64)


@uploads.post("/api/records", status_code=201)
def upload_record(request: Request, body: Upload) -> Created:
    key, record = issue_token(), Record.from_data(body.record)
    return created(
        request, _table(request, key, record, **body.model_dump(exclude={"record"})), key
    )


@uploads.post("/records", include_in_schema=False)
def upload_file(request: Request, record: Annotated[bytes, File()]) -> Response:
    key = browser_key(request)
    check_nesting(record, site_of(request).settings.limits.nesting)
    table = _table(request, key, Record.from_json(record))
    return remember(request, RedirectResponse(f"/tables/{table.id}/replay", 303), key)


@router.get("/records")
def upload_page(request: Request) -> Response:
    return page(request, "site/upload.html")


@router.get("/tables/{id}/replay")
def replay_page(
    request: Request, id: str, at: int = 0, seat: str = "", entry: int | None = None
) -> Response:
    """`at` counts moves. `entry` asks instead for the position after so many of the record's."""
    site = site_of(request)
    replay = replay_of(site.tables, id, site.errands)
    table, position = replay.table, replay.at(at if entry is None else replay.move_after(entry))
    viewer = next((n for n in range(table.game.players) if str(n) == seat), None)
    if not table.game.has_secrets or (table.game.players == 1 and not seat):
        viewer = 0
    context = replay_context(replay, position, viewer)
    return page(
        request,
        "site/replay.html",
        table.game,
        table=table,
        board=draw(table.game, "board", context),
        at=position.move,
        last=replay.last,
        **context,
    )


@router.post("/tables/{id}/replay")
async def play_on(request: Request, id: str, at: int) -> Response:
    site = site_of(request)
    replay = await run_in_threadpool(replay_of, site.tables, id, site.errands)
    async with request.form(max_files=0) as form:
        return await run_in_threadpool(_play_on, request, replay, at, form)


def _play_on(request: Request, replay: Replay, at: int, form: FormData) -> Response:
    if not 0 <= at <= replay.last:
        raise GuildhallError(f"This game has positions from 0 to {replay.last}.")
    game, key = replay.table.game, browser_key(request)
    steps = replay.steps(0, replay.at(at).end)
    record = Record.of(game, (Entry.model_validate_json(step.entry) for step in steps))
    return seated(request, _table(request, key, record, **read_seating(form, game.players)), key)


def _table(
    request: Request, key: str, record: Record, seats: Sequence[str] = (), **settings: Any
) -> Table:
    """A table with a new secret, so that the record tells nothing of the chance to come."""
    tables, game = site_of(request).tables, game_of(record)
    longest = tables.limits.note_length
    entries = [
        entry.model_copy(update={"note": one_line(entry.note, longest, "A note") or None})
        if entry.note
        else entry
        for entry in record.entries
    ]
    if not seats:
        most = tables.limits.name_length
        settings["names"] = [one_line(name[:most], most, "A name") for name in record.names]
    return tables.create(
        game,
        seats or ["open"] * game.players,
        key,
        client=client_of(request),
        entries=entries,
        origin="continued" if seats else "watched",
        **settings,
    )
