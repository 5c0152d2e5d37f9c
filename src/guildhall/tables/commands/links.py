"""Private links: one that carries seats to another device, and one that shares a deal."""

import json
from functools import partial
from typing import Any

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables import clock
from guildhall.tables.commands import identity, seating
from guildhall.tables.errors import Conflict, Damaged, Forbidden, NotFound
from guildhall.tables.model.room import Room, Setup
from guildhall.tables.model.table import Table
from guildhall.tables.service import Tables
from guildhall.tables.storage import people, schema
from guildhall.tables.storage.listing import held_by
from guildhall.tables.storage.people import Register
from guildhall.tables.storage.schema import links
from guildhall.tables.tokens import derive, digest, issue_token

DEVICE_LINK_HOURS = 24
_MOST_HOLDERS = 3 * people.MOST_DEVICES  # Past this, the last to share a seat makes way.
_NO_LINK = "This link is incomplete, used or too old. Ask for a new one."


def device_link(tables: Tables, key: str | None, table_id: str | None = None) -> str:
    """A token that makes its first user the same person, or shares the seats at one table."""
    if key is None or (table_id and digest(key) not in tables.get(table_id).room.holders()):
        raise Forbidden("You have no seats to move.")
    token, expires = issue_token(), clock.now() + DEVICE_LINK_HOURS * clock.HOUR
    _keep(tables, token, "device", {"holder": digest(key), "table": table_id}, expires)
    return token


def use_device_link(tables: Tables, token: str, key: str, agent: str = "") -> str | None:
    """Returns the table, if the link was for one alone."""

    def use(register: Register, connection: sa.Connection) -> str | None:
        taking = links.delete().where(*_good(token, "device")).returning(links.c.data)
        if (text := connection.scalar(taking)) is None:
            raise NotFound(_NO_LINK)
        data = json.loads(text)
        giver, only = data["holder"], data["table"]

        def share(table_id: str, room: Room) -> None:
            if table_id == only:
                for holders in room.holder_lists():
                    if giver in holders:
                        holders[_MOST_HOLDERS:] = [digest(key)]
                people.complete(connection, room)

        if only is None:
            register.attach(register.enrol(giver), digest(key), agent)
        else:
            register.enrol(digest(key), agent)
            register.rewrite([giver], share)
        return str(only) if only else None

    former = people.find(tables.database, key)
    if (table_id := identity.change(tables, "device link", use)) is None:
        identity.settle_name(tables, key, former)
    return table_id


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
    room.origin, room.rated = "retry", False
    return tables.open(table.game, room, key or "", secret=table.secret)


def rematch(tables: Tables, table_id: str, key: str | None, client: str) -> Table:
    """A new deal for the same people. Until it is over, all at a group's table get the same one."""
    table = tables.get(table_id)
    while True:
        holders = table.room.holders()
        if key is None or digest(key) not in holders or table.room.origin == "watched":
            raise Forbidden("Only this table's players can ask for a rematch.")
        if not table.over:
            if table.id == table_id:
                raise GuildhallError("A rematch waits until the game is over.")
            return table
        if table.game.players == 1:
            return tables.open(table.game, table.room.afresh(client), key)
        known = table.room.rematch
        try:
            table = tables.get(known)
        except (Damaged, NotFound):
            break
    fresh = tables.open(table.game, table.room.afresh(client), key)
    chosen = tables.change(table.id, partial(seating.offer_rematch, old=known, new=fresh.id))
    if chosen.room.rematch != fresh.id:
        tables.store.delete(fresh.id)
    return tables.get(chosen.room.rematch)


def _own_solo_table(tables: Tables, table_id: str, key: str | None) -> Table:
    table = tables.get(table_id)
    if not table.seats_of(key):
        raise Forbidden("You have no seat at this table.")
    if table.game.players != 1:
        raise GuildhallError("Only a solo game's deal can be played again.")
    if table.room.rated and table.playing:
        raise Conflict("The deal stays hidden until this rated game is over.")
    if table.room.origin == "continued":
        raise GuildhallError("A game continued from a record has no one deal to play again.")
    return table


def _keep(
    tables: Tables, token: str, kind: str, data: object, expires: float | None = None
) -> None:
    row = {"digest": digest(token), "kind": kind, "data": json.dumps(data), "expires": expires}

    def keep(connection: sa.Connection) -> None:
        connection.execute(links.delete().where(links.c.expires < clock.now()))
        connection.execute(tables.database.insert_if_new(links), row)

    tables.database.once("link", keep)


def _find(tables: Tables, token: str, kind: str) -> Any:
    for row in tables.database.rows(sa.select(links.c.data).where(*_good(token, kind))):
        return json.loads(row.data)
    raise NotFound(_NO_LINK)


def _good(token: str, kind: str) -> list[sa.ColumnElement[bool]]:
    in_time = links.c.expires.is_(None) | (links.c.expires > clock.now())
    return [links.c.digest == digest(token), links.c.kind == kind, in_time]
