"""Taking a name away: a person's own at their wish, or anyone's at the operator's."""

import re
from collections.abc import Callable, Collection

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.core.sentences import who
from guildhall.tables.commands import identity
from guildhall.tables.limits import one_line
from guildhall.tables.mail import addresses
from guildhall.tables.model.names import look_alike, visible
from guildhall.tables.model.room import Room, Seat
from guildhall.tables.service import Tables
from guildhall.tables.storage import listing
from guildhall.tables.storage.people import Person, Register
from guildhall.tables.storage.schema import barred_names, chat, people


def forget(tables: Tables, person: Person) -> None:
    """Delete the person's name, old ones too, and address. Their seats and results stay."""

    def theirs(room: Room, seat: Seat) -> Collection[str]:
        shared = len(room.seats_held(person.id)) > 1
        mine = seat.person == person.id and (not shared or person.name in seat.every_name())
        return seat.every_name() if mine else ()

    def work(register: Register, connection: sa.Connection) -> None:
        _erase(register, connection, [person.id], theirs)
        connection.execute(people.update().where(people.c.id == person.id).values(name=""))
        addresses.forget(connection, person.id)

    identity.change(tables, "forget", work)


def hide_name(tables: Tables, name: str) -> tuple[int, int]:
    """Bar the name and its look-alikes. Returns how many people and how many tables had it."""
    if not visible(barred := one_line(name, 1000, "A name")):
        raise GuildhallError("Give the name to hide.")

    def alike(_: Room, seat: Seat) -> Collection[str]:
        return [name for name in seat.every_name() if look_alike(name, barred)]

    def work(register: Register, connection: sa.Connection) -> tuple[int, int]:
        run = connection.execute
        run(tables.database.insert_if_new(barred_names), {"name": barred})
        named = [row.id for row in run(people.select()) if look_alike(row.name, barred)]
        run(people.update().where(people.c.id.in_(named)).values(name=""))
        for row in listing.read_rows(connection):
            if any(alike(row.room, seat) for seat in row.room.seats):
                _erase(register, connection, sorted(row.room.holders()), alike)
        return len(named), len(register.changed)

    return identity.change(tables, "hide a name", work)


def allow_name(tables: Tables, name: str) -> bool:
    """Returns whether it was barred."""
    with tables.database.writing() as connection:
        barred = connection.scalars(sa.select(barred_names.c.name))
        alike = [one for one in barred if look_alike(one, name)]
        connection.execute(barred_names.delete().where(barred_names.c.name.in_(alike)))
    return bool(alike)


def _erase(
    register: Register,
    connection: sa.Connection,
    held_by: list[str],
    unwanted: Callable[[Room, Seat], Collection[str]],
) -> None:
    def edit(table_id: str, room: Room) -> None:
        for number, (seat, called) in enumerate(zip(room.seats, room.names(), strict=True)):
            if names := set(unwanted(room, seat)):
                seat.former_names = [name for name in seat.former_names if name not in names]
                if seat.name in names:
                    seat.name, names = "", names | {called}
                _erase_from_chat(connection, table_id, names, seat.name or str(who(number)))
                room.news += 1

    register.rewrite(held_by, edit)


def _erase_from_chat(connection: sa.Connection, table_id: str, names: set[str], now: str) -> None:
    """What people wrote stays. The table's own lines go, if they hold the name."""
    here, run = chat.c.table_id == table_id, connection.execute
    run(chat.update().where(here, chat.c.speaker.in_(names)).values(speaker=now))
    mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    lines = run(chat.select().where(here, chat.c.speaker == ""))
    numbers = [line.number for line in lines if mention.search(line.text)]
    run(chat.delete().where(here, chat.c.number.in_(numbers)))
