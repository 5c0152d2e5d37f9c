"""The table's page, and the fragments that it loads."""

import re
from typing import Annotated

from fastapi import APIRouter, Body, Form, Header, Request, Response
from fastapi.responses import JSONResponse

from guildhall.drawing.compiler import Lazy
from guildhall.drawing.icons import with_icons
from guildhall.tables import clock, log
from guildhall.tables.commands import absence, identity, seating
from guildhall.tables.errors import NotFound
from guildhall.tables.limits import one_line
from guildhall.tables.model import pace
from guildhall.tables.model.table import Table
from guildhall.tables.replay import replay_of
from guildhall.tables.tokens import digest
from guildhall.web.api.play import invite_url
from guildhall.web.callers import address_of, agent_of, browser_key, cookie_of, key_of, name_of
from guildhall.web.live.frames import board_context, frame, replay_context, viewer_at
from guildhall.web.live.sheets import sheet_at
from guildhall.web.rendering import draw, pages_of, render
from guildhall.web.responses import page, remember, seated
from guildhall.web.site import site_of

router = APIRouter(prefix="/tables/{id}", include_in_schema=False)

_LOG_PAGE = 500  # Lines.
_NUMBER = re.compile(r"-?[0-9]{1,9}")


@router.get("")
def table_page(request: Request, id: str) -> Response:
    table = site_of(request).tables.get(id)
    shown = frame(table, key_of(request), None, sheet_at(table))
    shown["regions"] = {name: with_icons(html) for name, html in shown["regions"].items()}
    response = page(
        request,
        "site/table/page.html",
        table.game,
        table=table,
        frame=shown,
        data={name: part for name, part in shown.items() if name != "regions"},
    )
    cookie = cookie_of(request)
    if cookie and digest(cookie) in table.room.holders():
        identity.visit(site_of(request).tables, cookie, agent_of(request))
    return remember(request, response, cookie) if cookie else response


@router.get("/frame")
def table_frame(request: Request, id: str, seat: int | None = None) -> Response:
    return JSONResponse(frame(site_of(request).tables.get(id), key_of(request), seat))


@router.get("/pages/{name}")
def game_page(
    request: Request, id: str, name: str, seat: int | None = None, at: int | None = None
) -> Response:
    """One of the game's own pages, now or `at` a move of the replay. A dialog takes its <main>."""
    site = site_of(request)
    table = site.tables.get(id)
    if name not in pages_of(table.game):
        raise NotFound("This game has no such page.")
    if at is None:
        seat, end = viewer_at(table, key_of(request), seat).seat, None
        context = board_context(table, table.state, table.tail, seat)
    else:
        replay = replay_of(site.tables, id, site.errands)
        table, position = replay.table, replay.at(at)
        seat, end = seat if seat in range(table.game.players) else None, position.end
        context = replay_context(replay, position, seat)
    history = log.History(site.database, table, seat, end)
    asked = {name: int(n) for name, n in request.query_params.items() if _NUMBER.fullmatch(n)}
    context |= {"history": history, "log": Lazy(lambda: list(iter(history))), "asked": asked}
    body = draw(table.game, name, context)
    heading = name.replace("-", " ").replace("_", " ").capitalize()
    return page(request, "site/leaf.html", table.game, table=table, heading=heading, body=body)


@router.get("/rules")
def rules_page(request: Request, id: str) -> Response:
    """With this table's own cards."""
    return page(request, "site/rules.html", site_of(request).tables.get(id).game)


@router.get("/log")
def whole_log(
    request: Request, id: str, seat: int | None = None, before: int | None = None
) -> Response:
    """The page of the log that ends `before` that line, or else the last."""
    site = site_of(request)
    table = site.tables.get(id)
    seat = viewer_at(table, key_of(request), seat).seat
    history = log.History(site.database, table, seat)
    end = len(history) if before is None else min(max(before, _LOG_PAGE), len(history))
    first = max(0, end - _LOG_PAGE)
    body = render(
        "site/table/whole_log.html",
        table.game,
        names=table.room.names(),
        lines=history[first:end],
        news=log.Listener(seat, 0).hear(table.tail).news,
        first=first,
        total=len(history),
        size=_LOG_PAGE,
        address=f"/tables/{id}/log?" + ("" if seat is None else f"seat={seat}&"),
    )
    return page(request, "site/leaf.html", table.game, table=table, heading="Log", body=body)


@router.get("/menu/{name}")
def menu(request: Request, id: str, name: str, seat: int | None = None) -> Response:
    if name not in ("players", "settings"):
        raise NotFound("There is no such menu.")
    site, key = site_of(request), key_of(request)
    table = site.tables.get(id)
    connected, invite = site.presence.connected(id), table.invitation(key or "")
    viewer = viewer_at(table, key, seat)
    seats = range(table.game.players)
    return page(
        request,
        f"site/table/{name}.html",
        table.game,
        table=table,
        names=table.room.names(),
        viewer=viewer,
        seat=viewer.seat,
        is_host=table.is_host(key),
        invite=invite_url(request, id, invite) if digest(invite) in table.room.invites else "",
        connected=[not connected.isdisjoint(one.holders) for one in table.room.seats],
        ballots=[absence.votable(table, n) for n in seats],
        absences=[] if viewer.seat is None else _absences(table, viewer.seat),
        turn=table.state.turn_number(),
        watch=f"{address_of(request)}/tables/{id}",
    )


def _absences(table: Table, seat: int) -> list[int]:
    """The times that the menu offers for "away until". Round ones keep it still on a refresh."""
    live = pace.is_live(table.room.idle_minutes)
    step, grain = (15 * clock.MINUTE, 5 * clock.MINUTE) if live else (clock.DAY, clock.HOUR)
    start = int(clock.now()) // grain * grain
    return list(range(start + step, int(absence.latest_return(table, seat)) + 1, step))


@router.put("/presence")
def report_presence(
    request: Request, id: str, in_view: Annotated[bool, Body(embed=True)]
) -> Response:
    """For a page that is leaving, or has no socket to say it by."""
    site, key = site_of(request), key_of(request)
    room = site.tables.get(id).room
    return JSONResponse(site.presence.report(id, room, digest(key) if key else "", in_view))


@router.get("/join")
def join_page(request: Request, id: str, invitation: Annotated[str, Header()] = "") -> Response:
    """Only the page's script sees the invitation, so it asks again with that in a header."""
    table = site_of(request).tables.get(id)
    if invitation:
        seating.require_invited(table.room, invitation)
        return Response(status_code=204)
    seated_here = bool(table.seats_of(key_of(request)))
    hosts = set(table.room.hosts)
    host = next((seat.name for seat in table.room.seats if hosts.intersection(seat.holders)), "")
    return page(
        request, "site/join.html", table.game, table=table, seated_here=seated_here, host=host
    )


@router.post("/join")
def join(
    request: Request,
    id: str,
    token: Annotated[str, Form()] = "",
    name: Annotated[str, Form()] = "",
) -> Response:
    tables, key = site_of(request).tables, browser_key(request)
    name = one_line(name or name_of(request), tables.limits.name_length, "A name")
    return seated(request, tables.change(id, lambda d: seating.join(d, key, token, name)), key)
