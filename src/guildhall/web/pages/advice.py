"""Hints during a game, and the review after it."""

import asyncio
import zlib
from functools import partial
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Request, Response

from guildhall.bots.hints import hints
from guildhall.bots.review import Review, review
from guildhall.tables.errors import Conflict, Forbidden
from guildhall.tables.model.table import Table
from guildhall.tables.replay import Replay, replay_of
from guildhall.web.plugins import Tool
from guildhall.web.site import client_of, key_of, page, site_of

_HINT_SECONDS = 1.0
_REVIEW_SECONDS = 3.0

router = APIRouter(include_in_schema=False)
TOOLS = [
    Tool("Hint", "lightbulb", "hint", lambda table, seat: _may_ask(table, seat)),
    Tool("Review", "chart-line", "review", lambda table, seat: table.over),
]

_reviews: WeakKeyDictionary[Replay, Review] = WeakKeyDictionary()  # Kept as long as the replay is.


def _may_ask(table: Table, seat: int | None) -> bool:
    return table.hints_allowed and table.must_act(seat)


@router.get("/tables/{id}/hint")
async def hint_sheet(request: Request, id: str, seat: int | None = None) -> Response:
    site = site_of(request)
    table = await asyncio.to_thread(site.tables.get, id)
    seat = table.seat_for(key_of(request), seat)
    if seat is None:
        raise Forbidden("Hints are for the players at this table.")
    if not table.hints_allowed:
        raise Forbidden("The host has not allowed hints at this table.")
    if not table.must_act(seat):
        raise Conflict("Ask for a hint when it is your move.")
    # Asking twice should give the same advice, so the seed is made of what the seat can see.
    seed = zlib.crc32(f"{id} {table.version_for(seat)}".encode())
    search = partial(hints, seconds=_HINT_SECONDS)
    found = await site.thinkers.run(client_of(request), search, table.state, seed)
    return page(request, "advice/hint.html", table.game, hints=found, names=table.room.names())


@router.get("/tables/{id}/review")
async def review_page(request: Request, id: str) -> Response:
    site = site_of(request)
    if not (await asyncio.to_thread(site.tables.get, id)).over:
        raise Conflict("The review opens when the game is over.")
    replay = await asyncio.to_thread(replay_of, site.tables, id)
    table = replay.table
    if replay not in _reviews:
        _reviews[replay] = await site.thinkers.run(
            client_of(request), review, table.game, replay.entries, replay.stops, _REVIEW_SECONDS
        )
    return page(
        request,
        "advice/review.html",
        table.game,
        table=table,
        names=table.room.names(),
        review=_reviews[replay],
    )
