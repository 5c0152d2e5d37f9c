"""Records: step through one, and play on from any position."""

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from guildhall.core.errors import GuildhallError
from guildhall.core.record import Entry, Record
from guildhall.tables.replay import Replay, replay_of
from guildhall.tables.service import Tables
from guildhall.tables.uploads import Opening, open_long_record, open_record
from guildhall.tables.workers.errands import LONG
from guildhall.web.callers import browser_key, client_of
from guildhall.web.forms import read_seating
from guildhall.web.live.frames import replay_context
from guildhall.web.pages.uploads import by_errand
from guildhall.web.rendering import draw
from guildhall.web.responses import page, seated
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)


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
    table, end = replay.table, replay.at(at).end
    seating = read_seating(form, table.game.players)
    opening = Opening(browser_key(request), client_of(request), seating.pop("seats"), seating)
    if end > LONG:
        return seated(
            request, by_errand(request, _from_replay, opening, table.id, end), opening.key
        )
    made = open_record(site_of(request).tables, _record(replay, end), opening)
    return seated(request, made, opening.key)


def _from_replay(tables: Tables, opening: Opening, table_id: str, end: int) -> str:
    return open_long_record(tables, _record(replay_of(tables, table_id), end), opening).id


def _record(replay: Replay, end: int) -> Record:
    entries = (Entry.model_validate_json(step.entry) for step in replay.steps(0, end))
    return Record.of(replay.table.game, entries)
