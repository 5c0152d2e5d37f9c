"""Keeps strangers from a table that allows no spectators, on every route that names a table."""

import asyncio
from contextlib import suppress

from starlette.requests import HTTPConnection

from guildhall.tables.club.access import require_viewer
from guildhall.tables.errors import Damaged, NotFound
from guildhall.web.callers import key_of
from guildhall.web.site import site_of

_WAYS_IN = ("join", "sit")


async def admit(request: HTTPConnection) -> None:
    """A socket checks for itself, before each message."""
    table_id, path = request.path_params.get("id"), request.scope["path"]
    if not table_id:
        return
    site = site_of(request)
    # On SQLite no other process can have closed the table to spectators.
    if (
        not site.database.shared
        and (known := site.tables.in_memory(table_id))
        and known.room.spectators
    ):
        return
    if path.partition(f"/tables/{table_id}/")[2] not in _WAYS_IN:
        with suppress(Damaged, NotFound):  # These are the route's to answer.
            table = await asyncio.to_thread(site.tables.get, table_id)
            require_viewer(table, key_of(request))
