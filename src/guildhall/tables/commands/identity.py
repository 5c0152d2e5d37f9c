"""Who is who: one name and one list of tables for a person, on all their devices."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables import receipts
from guildhall.tables.club import barred
from guildhall.tables.commands import playing
from guildhall.tables.errors import NotFound, Unavailable
from guildhall.tables.limits import one_line
from guildhall.tables.model.draft import Draft
from guildhall.tables.model.room import Room
from guildhall.tables.model.table import Table
from guildhall.tables.service import Tables
from guildhall.tables.storage import listing, people, schema
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.people import Person, Register
from guildhall.tables.tokens import digest

T = TypeVar("T")


def is_known(database: Database, key: str) -> bool:
    """Whether the key is a person's, or has a place at a table."""
    return bool(people.find(database, key) or database.rows(listing.held_by(digest(key)).limit(1)))


def ensure(tables: Tables, key: str, agent: str = "") -> Person:
    """The key's person. One is made if need be, and takes in the tables that the key has."""
    if person := people.greet(tables.database, key, agent):
        return person
    with receipts.keeping(None):  # Doing this twice is harmless.
        change(tables, "enrol", lambda register, _: register.enrol(digest(key), agent))
    return _person(tables, key)


def visit(tables: Tables, key: str, agent: str) -> None:
    """Note that a device with a seat is in use."""
    with suppress(Unavailable):  # A full disk must not stop people from looking at their game.
        ensure(tables, key, agent)


def sign_in(
    tables: Tables, prove: Callable[[Register, sa.Connection], str], key: str, agent: str = ""
) -> Person:
    """The device becomes a person's, and brings its own tables along.

    `prove` gives the person's id or refuses. It runs in the same transaction, to use up a link.
    """

    def attach(register: Register, connection: sa.Connection) -> None:
        register.attach(prove(register, connection), digest(key), agent)

    former = people.find(tables.database, key)
    change(tables, "sign in", attach)
    return settle_name(tables, key, former)


def settle_name(tables: Tables, key: str, former: Person | None) -> Person:
    """The seats that a newly linked device brought along take its new person's name."""
    person = _person(tables, key)
    if person.name:
        _name_seats(tables, person.id, former.name if former else person.name, person.name)
    return person


def sign_out(tables: Tables, key: str | None, device_id: str) -> None:
    """Any of a person's devices can sign out any other, or itself."""
    person = people.find(tables.database, key)
    owned = people.devices_of(tables.database, person.id) if person else []
    holder = next((device.holder for device in owned if device.id == device_id), None)
    if holder is None:
        raise NotFound("You have no such device. It may be signed out already.")
    change(tables, "sign out", lambda register, _: register.detach(holder))


def rename(tables: Tables, person_id: str, name: str) -> None:
    """Every table follows, but one where the name would be mistaken for another player's."""
    name = one_line(name, tables.limits.name_length, "A name")
    if (person := people.by_id(tables.database, person_id)) is None:
        raise NotFound("That person is no longer known here.")
    with tables.database.reading() as connection:
        barred.require_allowed(connection, {name})
    _name_seats(tables, person.id, person.name, name)
    naming = schema.people.update().where(schema.people.c.id == person.id).values(name=name)
    tables.database.once("rename", lambda connection: connection.execute(naming).rowcount)


def introduce(tables: Tables, table: Table, key: str, agent: str = "") -> None:
    """The name on a person's only seat is now theirs. A shared screen renames nobody."""
    person, held = ensure(tables, key, agent), table.seats_of(key)
    if not held or table.room.seats[held[0]].person not in ("", person.id):
        return
    name = table.room.seats[held[0]].name
    if name and name != person.name and (len(held) == 1 or not person.name):
        rename(tables, person.id, name)
    elif person.name and not name and len(held) == 1:
        _name_seat(tables, table.id, person.id, "", person.name)


def change(tables: Tables, step: str, work: Callable[[Register, sa.Connection], T]) -> T:
    """Change people in one transaction, and then tell the tables that this touched."""
    touched: set[str] = set()

    def transaction(connection: sa.Connection) -> T:
        register = Register(tables.database, connection)
        result = work(register, connection)
        touched.update(register.changed)
        return result

    result = tables.database.once(step, transaction)
    for table_id in touched:
        tables.look_again(table_id)
    return result


def _person(tables: Tables, key: str) -> Person:
    if (person := people.find(tables.database, key)) is None:
        raise NotFound("This device has been signed out.")
    return person


def _name_seats(tables: Tables, person_id: str, old: str, new: str) -> None:
    """Tables in play are told. The rest, which may be hundreds, are not opened."""
    listed = listing.tables_of(tables.database, person_id)
    live = {table.id for table in listed if table.status in ("your turn", "waiting")}
    for table_id in live:
        _name_seat(tables, table_id, person_id, old, new)

    def quietly(table_id: str, room: Room) -> None:
        seat = _own_seat(room, person_id, old, new)
        if table_id not in live and seat is not None and room.seats[seat].name != new:
            room.seats[seat].call(new)
            room.news += 1

    change(tables, "name seats", lambda register, _: register.rewrite([person_id], quietly))


def _name_seat(tables: Tables, table_id: str, person_id: str, old: str, new: str) -> None:
    with suppress(GuildhallError), receipts.keeping(None):
        tables.change(table_id, partial(_announce, person_id=person_id, old=old, new=new))


def _announce(draft: Draft, person_id: str, old: str, new: str) -> None:
    if (seat := _own_seat(draft.room, person_id, old, new)) is not None:
        playing.rename(draft, seat, new)


def _own_seat(room: Room, person_id: str, old: str, new: str) -> int | None:
    """At a shared screen it is the one with the person's old name, unless one has the new."""
    held = {n: seat.name for n, seat in enumerate(room.seats) if seat.person == person_id}
    if len(held) == 1:
        return next(iter(held))
    if new and new in held.values():
        return None
    return next((seat for seat, name in held.items() if old and name == old), None)
