"""The WebSocket. It speaks only when what its caller may see has changed."""

import asyncio
import json
import logging
from contextlib import suppress
from functools import partial

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from guildhall.core.errors import GuildhallError
from guildhall.tables.club.access import require_viewer
from guildhall.tables.errors import Damaged, Forbidden, NotFound, Unavailable
from guildhall.tables.model.room import Room
from guildhall.tables.tokens import digest
from guildhall.web.api.common import check_bearer
from guildhall.web.callers import bearer_of, client_of, key_of
from guildhall.web.live.hub import Watcher
from guildhall.web.live.screens import Look, Screen
from guildhall.web.refusals import refuse
from guildhall.web.site import Site, site_of

PATH = "/api/tables/{id}/live"

_CLOSE_CODES = {Forbidden: 4403, NotFound: 4404, Damaged: 4410}
_NOT_UNDERSTOOD, _FAULT, _TRY_AGAIN = 1008, 1011, 1013


class _Query(BaseModel):
    brief: bool = False
    page: str | None = None
    seat: int | None = None


async def live(socket: WebSocket) -> None:
    """Sends the caller's position, or with `brief` only a stamp that names it.

    The site's own page names the stamp and the seat of its frame, and is sent patches.
    It is not one of FastAPI's routes, whose layers would take 10 kB for each open socket.
    """
    try:
        brief, page, seat = _Query.model_validate(dict(socket.query_params)).model_dump().values()
    except ValidationError:
        return await socket.close(_NOT_UNDERSTOOD)
    id = socket.path_params["id"]
    site, key = site_of(socket), key_of(socket)
    screen = None if page is None else Screen(key, page, seat)
    try:
        with site.hub.watch(id, client_of(socket)) as watcher:
            table = await asyncio.to_thread(site.tables.get, id)
            check_bearer(socket, table)
            require_viewer(table, key)
            if table.bot_to_move:
                site.bots.wake(id)
            holder = digest(key) if key and bearer_of(socket) else None  # A page speaks for itself.
            await _count(site, id, holder, 1)
            try:
                await socket.accept()
                if not watcher.woken.is_set():
                    watcher.wake(table)
                del table  # Or this moment would stay in memory for as long as the socket.
                await _converse(socket, id, watcher, brief, screen)
            finally:
                await asyncio.shield(_count(site, id, holder, -1))
    except GuildhallError as error:
        await socket.send_denial_response(refuse(socket, error))


async def _count(site: Site, table_id: str, holder: str | None, change: int) -> None:
    if holder:
        site.presence.count(table_id, holder, change)
        if site.database.shared:
            with suppress(Unavailable):
                await asyncio.to_thread(site.presence.publish, table_id)


async def _converse(
    socket: WebSocket, table_id: str, watcher: Watcher, brief: bool, screen: Screen | None
) -> None:
    speaking = asyncio.create_task(_speak(socket, table_id, watcher, brief, screen))
    site, key = site_of(socket), key_of(socket)
    holder = digest(key) if key else ""
    try:
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            if message.get("text") == "ping":  # Scripts cannot see the protocol's own pings.
                with suppress(WebSocketDisconnect, RuntimeError):
                    await socket.send_text('"pong"')
            elif screen and screen.room and message.get("text") == "here":
                with suppress(WebSocketDisconnect, RuntimeError, Unavailable):
                    await socket.send_text(await _report(site, table_id, screen.room, holder))
            elif screen:
                with suppress(ValidationError):
                    screen.asked = Look.model_validate_json(message.get("text") or "")
                    watcher.wake(None)
    finally:
        speaking.cancel()


async def _report(site: Site, table_id: str, room: Room, holder: str) -> str:
    """Every page in view says so every few seconds, which would be dear as a request."""
    report = partial(site.presence.report, table_id, room, holder, True)
    return to_json(await asyncio.to_thread(report) if site.database.shared else report()).decode()


async def _speak(
    socket: WebSocket, table_id: str, watcher: Watcher, brief: bool, screen: Screen | None
) -> None:
    tables, key = site_of(socket).tables, key_of(socket)
    said, serial = "", 0
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            while True:
                await watcher.woken.wait()
                watcher.woken.clear()
                table = watcher.latest or await asyncio.to_thread(tables.get, table_id)
                if screen:
                    screen.room = table.room
                stamp = table.stamp(key)
                asked = screen and screen.asked and not watcher.woken.is_set()
                if table.serial >= serial and (stamp != said or asked):
                    said, serial = stamp, table.serial
                    check_bearer(socket, table)
                    require_viewer(table, key)
                    if screen:
                        news = await screen.news(table, answer=bool(asked))
                    elif brief:
                        news = json.dumps({"stamp": stamp})
                    else:
                        news = table.answer(table.seat_for(key))
                    await (
                        socket.send_text(news) if isinstance(news, str) else socket.send_bytes(news)
                    )
        except GuildhallError as error:
            await socket.close(_CLOSE_CODES.get(type(error), _TRY_AGAIN))
        except (WebSocketDisconnect, RuntimeError):
            raise
        except Exception:  # A template's fault. The page falls back on fetching, and says so.
            logging.getLogger(__name__).exception("Table %s could not be drawn.", table_id)
            await socket.close(_FAULT)
