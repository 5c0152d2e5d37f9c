"""Hints during a game, and the review after it."""

import asyncio
import zlib
from functools import partial

from fastapi import APIRouter, Request, Response

from guildhall.bots.hints import hints
from guildhall.tables.errors import Conflict, Forbidden
from guildhall.tables.model.table import Table
from guildhall.tables.replay import replay_of
from guildhall.tables.workers.errands import place_of
from guildhall.tables.workers.reviews import Reviewing
from guildhall.web.callers import client_of, key_of
from guildhall.web.plugins import Tool
from guildhall.web.responses import page
from guildhall.web.site import site_of

_HINT_SECONDS = 1.0

router = APIRouter(include_in_schema=False)
TOOLS = [
    Tool("Hint", "lightbulb", "hint", lambda table, seat: _may_ask(table, seat)),
    Tool("Review", "chart-line", "review/so-far", lambda table, seat: table.over),
]


async def _is_waiting(request: Request) -> bool:
    return not await request.is_disconnected()


def _may_ask(table: Table, seat: int | None) -> bool:
    return table.must_act(seat) and table.hints_allowed


@router.get("/tables/{id}/hint")
async def hint_sheet(request: Request, id: str, seat: int | None = None) -> Response:
    site = site_of(request)
    table = await asyncio.to_thread(site.tables.get, id)
    seat = table.seat_for(key_of(request), seat)
    if seat is None:
        raise Forbidden("Hints are for the players at this table.")
    if not table.hints_allowed:
        raise Forbidden("This table allows no hints.")
    if not table.must_act(seat):
        raise Conflict("Ask for a hint when it is your move.")
    # Asking twice should give the same advice, so the seed is made of what the seat can see.
    seed = zlib.crc32(f"{id} {table.version_for(seat)}".encode())
    search = partial(hints, seconds=_HINT_SECONDS)
    found = await site.advisers.run(
        client_of(request), search, table.state, seed, wanted=partial(_is_waiting, request)
    )
    return page(request, "advice/hint.html", table.game, hints=found, names=table.room.names())


@router.get("/tables/{id}/review")
async def review_page(request: Request, id: str) -> Response:
    reviewing = await _reviewing(request, id)
    while reviewing.result is None:
        await _advance(request, reviewing)
    return await asyncio.to_thread(_review, request, id, reviewing)


@router.get("/tables/{id}/review/so-far")
async def review_so_far(request: Request, id: str) -> Response:
    """The review, or how far it has come. Each request after the first takes it a slice further."""
    begun, reviewing = site_of(request).reviews.begun(id), await _reviewing(request, id)
    if begun:
        await _advance(request, reviewing)
    return await asyncio.to_thread(_review, request, id, reviewing)


async def _reviewing(request: Request, table_id: str) -> Reviewing:
    site = site_of(request)
    if not (await asyncio.to_thread(site.tables.get, table_id)).over:
        raise Conflict("The review opens when the game is over.")
    return site.reviews.begun(table_id) or site.reviews.begin(
        await asyncio.to_thread(replay_of, site.tables, table_id, site.errands)
    )


async def _advance(request: Request, reviewing: Reviewing) -> None:
    site, wanted = site_of(request), partial(_is_waiting, request)
    await reviewing.advance(site.advisers, place_of(site.tables), client_of(request), wanted)


def _review(request: Request, table_id: str, reviewing: Reviewing) -> Response:
    table, review = site_of(request).tables.get(table_id), reviewing.result
    if review is None:
        return page(request, "advice/progress.html", table.game, done=reviewing.share_done)
    names = table.room.names()
    return page(request, "advice/review.html", table.game, table=table, names=names, review=review)
