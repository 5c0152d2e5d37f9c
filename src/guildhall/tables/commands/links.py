"""Private links: one that carries seats to another device, and one that shares a deal."""

import json
from contextlib import suppress
from functools import partial
from typing import Any

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables import clock
from guildhall.tables.commands import seating
from guildhall.tables.errors import Damaged, Forbidden, NotFound
from guildhall.tables.model.room import Setup
from guildhall.tables.model.table import Table
from guildhall.tables.service import Tables
from guildhall.tables.storage import schema
from guildhall.tables.storage.listing import held_by
from guildhall.tables.storage.schema import links
from guildhall.tables.tokens import derive, digest, new_token

DEVICE_LINK_HOURS = 24


def device_link(tables: Tables, key: str | None, table_id: str | None = None) -> str:
    """A token that gives its first user the key's seats: at one table, or at all."""
    if key is None or (table_id and digest(key) not in tables.get(table_id).room.holders()):
        raise Forbidden("You have no seats to move.")
    token, expires = new_token(), clock.now() + DEVICE_LINK_HOURS * 3600
    _keep(tables, token, "device", {"holder": digest(key), "table": table_id}, expires)
    return token


def use_device_link(tables: Tables, token: str, key: str) -> list[str]:
    """The ids of the tables that the key now shares."""
    data = _find(tables, token, "device")
    with tables.database.writing() as connection:
        if not connection.execute(links.delete().where(links.c.digest == digest(token))).rowcount:
            raise NotFound("This link has been used.")
    held = [row.table_id for row in tables.database.rows(held_by(data["holder"]))]
    moved = [table_id for table_id in held if data["table"] in (None, table_id)]
    for table_id in moved:
        with suppress(Damaged, NotFound):
            tables.change(table_id, partial(seating.share, old=data["holder"], new=digest(key)))
    return moved


def challenge_link(tables: Tables, table_id: str, key: str | None) -> str:
    """A token for the same deal. It says nothing of the deal, and outlives the table."""
    table = _own_solo_table(tables, table_id, key)
    token = derive(key or "", f"challenge {table_id}")
    _keep(tables, token, "challenge", {"setup": table.setup.model_dump(), "secret": table.secret})
    return token


def accept_challenge(tables: Tables, token: str, key: str, name: str, client: str) -> Table:
    data = _find(tables, token, "challenge")
    mine = schema.tables.c.id.in_(held_by(digest(key)))
    seen = sa.select(schema.tables.c.id).where(mine, schema.tables.c.secret == data["secret"])
    return tables.create(
        tables.store.game(Setup.model_validate(data["setup"])),
        ["me"],
        key,
        names=[name],
        client=client,
        secret=data["secret"],
        origin="retry" if tables.database.rows(seen) else "challenge",
    )


def retry(tables: Tables, table_id: str, key: str | None, client: str) -> Table:
    table = _own_solo_table(tables, table_id, key)
    room = table.room.afresh(client)
    room.origin = "retry"
    return tables.open(table.game, room, key or "", secret=table.secret)


def rematch(tables: Tables, table_id: str, key: str | None, client: str) -> Table:
    """A new deal for the same people. Everyone who asks gets the same table."""
    table = tables.get(table_id)
    if key is None or digest(key) not in table.room.holders() or table.room.origin == "watched":
        raise Forbidden("Only this table's players can ask for a rematch.")
    if not table.over:
        raise GuildhallError("A rematch waits until the game is over.")
    known = table.room.rematch
    if known:
        with suppress(NotFound):
            return tables.get(known)
    fresh = tables.open(table.game, table.room.afresh(client), key)
    chosen = tables.change(table_id, partial(seating.offer_rematch, old=known, new=fresh.id))
    if chosen.room.rematch != fresh.id:
        tables.store.delete(fresh.id)
    return tables.get(chosen.room.rematch)


def _own_solo_table(tables: Tables, table_id: str, key: str | None) -> Table:
    table = tables.get(table_id)
    if not table.seats_of(key):
        raise Forbidden("You have no seat at this table.")
    if table.game.players != 1:
        raise GuildhallError("Only a solo game's deal can be played again.")
    if table.room.origin == "continued":
        raise GuildhallError("A game continued from a record has no one deal to play again.")
    return table


def _keep(
    tables: Tables, token: str, kind: str, data: object, expires: float | None = None
) -> None:
    row = {"digest": digest(token), "kind": kind, "data": json.dumps(data), "expires": expires}
    with tables.database.writing() as connection:
        connection.execute(links.delete().where(links.c.expires < clock.now()))
        connection.execute(tables.database.insert_if_new(links), row)


def _find(tables: Tables, token: str, kind: str) -> Any:
    query = links.select().where(links.c.digest == digest(token), links.c.kind == kind)
    for row in tables.database.rows(query):
        if row.expires is None or row.expires > clock.now():
            return json.loads(row.data)
    raise NotFound("This link is incomplete, used or too old. Ask for a new one.")
