"""The WebSocket. It speaks only when what its caller may see has changed."""

import asyncio
import json
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from guildhall.core.errors import GuildhallError
from guildhall.tables.errors import Damaged, Forbidden, NotFound, Unavailable
from guildhall.tables.tokens import digest
from guildhall.web.api.common import check_bearer
from guildhall.web.live.hub import Watcher
from guildhall.web.refusals import refuse
from guildhall.web.site import Site, client_of, key_of, site_of

router = APIRouter()

_CLOSE_CODES = {Forbidden: 4403, NotFound: 4404, Damaged: 4410}
_TRY_AGAIN = 1013


@router.websocket("/api/tables/{id}/live")
async def live(socket: WebSocket, id: str, brief: bool = False) -> None:
    """Sends the caller's position, or with `brief` only a stamp that names it."""
    site, key = site_of(socket), key_of(socket)
    try:
        with site.hub.watch(id, client_of(socket)) as watcher:
            table = await asyncio.to_thread(site.tables.get, id)
            check_bearer(socket, table)
            if table.bot_to_move:
                site.bots.wake(id)
            holder = digest(key) if key else None
            await _count(site, id, holder, 1)
            try:
                await socket.accept()
                if not watcher.woken.is_set():
                    watcher.wake(table)
                del table  # Or this moment would stay in memory for as long as the socket.
                await _converse(socket, id, watcher, brief)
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


async def _converse(socket: WebSocket, table_id: str, watcher: Watcher, brief: bool) -> None:
    speaking = asyncio.create_task(_speak(socket, table_id, watcher, brief))
    try:
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            if message.get("text") == "ping":  # Scripts cannot see the protocol's own pings.
                with suppress(WebSocketDisconnect, RuntimeError):
                    await socket.send_text('"pong"')
    finally:
        speaking.cancel()


async def _speak(socket: WebSocket, table_id: str, watcher: Watcher, brief: bool) -> None:
    tables, key = site_of(socket).tables, key_of(socket)
    said, serial = "", 0
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            while True:
                await watcher.woken.wait()
                watcher.woken.clear()
                table = watcher.latest or await asyncio.to_thread(tables.get, table_id)
                stamp = table.stamp(key)
                if table.serial >= serial and stamp != said:
                    said, serial = stamp, table.serial
                    check_bearer(socket, table)
                    await socket.send_text(
                        json.dumps({"stamp": stamp}) if brief else table.answer(table.seat_for(key))
                    )
        except GuildhallError as error:
            await socket.close(_CLOSE_CODES.get(type(error), _TRY_AGAIN))
