"""People and their devices.

A person's id is a holder that no token opens. It stands beside all of that person's devices
wherever one of them holds a seat, so a table knows its people without asking.
"""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from guildhall.tables import clock
from guildhall.tables.errors import NotFound, Unavailable
from guildhall.tables.model.room import PERSON, Progress, Room
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.schema import (
    addresses,
    devices,
    holders,
    links,
    mail_links,
    metadata,
    people,
    ratings,
    subscriptions,
    tables,
)
from guildhall.tables.tokens import digest

MOST_DEVICES = 12
_SEEN_SECONDS = clock.HOUR  # How closely a device's last visit is known.
_LOCK = 0x70656F706C65


class Person(NamedTuple):
    id: str
    name: str


class Device(NamedTuple):
    holder: str
    agent: str  # The browser's User-Agent.
    added: float
    seen: float

    @property
    def id(self) -> str:
        return self.holder[:16]


def find(database: Database, key: str | None) -> Person | None:
    query = sa.select(people.c.id, people.c.name).join(devices)
    rows = database.rows(query.where(devices.c.holder == digest(key))) if key else []
    return Person._make(rows[0]) if rows else None


def greet(database: Database, key: str, agent: str) -> Person | None:
    """`find`, and note that the device is in use."""
    mine, now = devices.c.holder == digest(key), clock.now()
    query = sa.select(people.c.id, people.c.name, devices.c.seen, devices.c.agent).join(devices)
    for row in database.rows(query.where(mine)):
        if row.seen < now - _SEEN_SECONDS or (agent and not row.agent):
            seen = devices.update().where(mine).values(seen=now, agent=agent or row.agent)
            with suppress(Unavailable), database.writing() as connection:  # The next visit will do.
                connection.execute(seen)
        return Person(row.id, row.name)
    return None


def by_id(database: Database, person_id: str) -> Person | None:
    rows = database.rows(sa.select(people.c.id, people.c.name).where(people.c.id == person_id))
    return Person._make(rows[0]) if rows else None


def devices_of(database: Database, person_id: str) -> list[Device]:
    """The one used last comes first."""
    return [Device._make(row) for row in database.rows(_devices_of(person_id))]


def complete(connection: sa.Connection, room: Room) -> None:
    """Wherever the room names a person or one of their devices, let it name them all."""
    _lock(connection, sa.func.pg_advisory_xact_lock_shared)
    named = room.holders()
    known = sa.select(devices.c.person).where(devices.c.holder.in_(named))
    query = sa.select(devices.c.person, devices.c.holder).order_by(devices.c.added)
    query = query.where(devices.c.person.in_(known) | devices.c.person.in_(named))
    groups: dict[str, list[str]] = {}
    for person_id, holder in connection.execute(query):
        groups.setdefault(person_id, [person_id]).append(holder)
    for group in groups.values():
        room.replace_holders(group, group)


class Register:
    """Changes people, and their tables with them, within one transaction."""

    def __init__(self, database: Database, connection: sa.Connection) -> None:
        self._database, self._connection = database, connection
        self.changed: set[str] = set()  # The ids of the tables that were rewritten.
        _lock(connection, sa.func.pg_advisory_xact_lock)
        if not database.shared:  # Until its first write, SQLite would let another process in.
            connection.execute(people.delete().where(sa.false()))

    def person_of(self, holder: str) -> str | None:
        query = sa.select(devices.c.person).where(devices.c.holder == holder)
        person_id: str | None = self._connection.scalar(query)
        return person_id

    def enrol(self, holder: str, agent: str = "") -> str:
        """The holder's person. A new one is called what the holder last was at a table."""
        if known := self.person_of(holder):
            return known
        person_id = PERSON + secrets.token_hex(12)
        self._connection.execute(people.insert().values(id=person_id, name=self._last_name(holder)))
        self.attach(person_id, holder, agent)
        return person_id

    def attach(self, person_id: str, holder: str, agent: str) -> None:
        """The device becomes this person's. So does all that it, and its own person, had."""
        run, former, now = self._connection.execute, self.person_of(holder), clock.now()
        if not run(people.select().where(people.c.id == person_id)).first():
            raise NotFound("That person is no longer known here.")
        if former is None:
            row = {"holder": holder, "person": person_id, "agent": agent, "added": now}
            run(devices.insert().values(seen=now, **row))
        elif former != person_id:
            self._merge(former, person_id)
        run(devices.update().where(devices.c.holder == holder).values(seen=now))
        owned = [device.holder for device in run(_devices_of(person_id))]
        everyone = [person_id, *owned]
        before = [*everyone, former or holder]
        self.rewrite(before, lambda _, room: room.replace_holders(before, everyone))
        for unused in owned[MOST_DEVICES:]:
            self.detach(unused)

    def detach(self, holder: str) -> None:
        """The device loses every seat, its notices, and the private links that it made."""
        run = self._connection.execute
        self.rewrite([holder], lambda _, room: room.replace_holders([holder], []))
        run(devices.delete().where(devices.c.holder == holder))
        run(subscriptions.delete().where(subscriptions.c.holder == holder))
        run(links.delete().where(links.c.kind == "device", links.c.data.contains(holder)))

    def forget_idle(self, since: float, most: int) -> int:
        """Delete up to `most` people who have nothing here, and were last seen before `since`."""
        run, own = self._connection.execute, devices.c.person == people.c.id
        ties = [
            sa.exists().where(holders.c.holder == people.c.id),
            sa.exists().where(own, holders.c.holder == devices.c.holder),
            sa.exists().where(own, devices.c.seen >= since),
            # A browser would go on showing notifications as switched on.
            sa.exists().where(own, subscriptions.c.holder == devices.c.holder),
            *(
                sa.exists().where(x.c.person == people.c.id)
                for x in (ratings, addresses, mail_links)
            ),
        ]
        idle = run(sa.select(people.c.id).where(~sa.or_(*ties)).limit(most)).scalars().all()
        run(people.delete().where(people.c.id.in_(idle)))
        return len(idle)

    def rewrite(self, held_by: Sequence[str], edit: Callable[[str, Room], object]) -> None:
        """Edit the room of each of these holders' tables, without opening its game."""
        run = self._connection.execute
        for table_id, room in list(self._rooms(held_by)):
            before = room.model_copy(deep=True)
            edit(table_id, room)
            if room == before:
                continue
            changes = {"room": room.model_dump_json(), "serial": tables.c.serial + 1}
            run(tables.update().where(tables.c.id == table_id).values(changes))
            index_holders(self._connection, table_id, room)
            self._database.announce(self._connection, table_id)
            self.changed.add(table_id)

    def _rooms(self, held_by: Sequence[str]) -> Iterable[tuple[str, Room]]:
        theirs = sa.select(holders.c.table_id).where(holders.c.holder.in_(held_by))
        query = sa.select(tables.c.id, tables.c.room).where(tables.c.id.in_(theirs))
        for table_id, text in self._connection.execute(query.with_for_update()).all():
            try:
                yield table_id, Room.model_validate_json(text)
            except ValueError:
                continue  # A damaged table does not hold up the rest.

    def _last_name(self, holder: str) -> str:
        rooms = dict(self._rooms([holder]))
        stored = sa.select(tables.c.id, tables.c.progress).where(tables.c.id.in_(rooms))
        named = []
        for table_id, progress in self._connection.execute(stored):
            room = rooms[table_id]
            held = room.seats_held(holder)
            if held and room.seats[held[0]].name:
                with suppress(ValueError):
                    moved_at = Progress.model_validate_json(progress).moved_at
                    named.append((len(held) == 1, moved_at, room.seats[held[0]].name))
        return max(named)[-1] if named else ""

    def _merge(self, old: str, new: str) -> None:
        """Where both have a row that can exist only once, that of `new` stays."""
        run = self._connection.execute
        for table in metadata.sorted_tables:
            for column in (key.parent for key in table.foreign_keys if key.references(people)):
                moving = table.update().where(column == old).values({column: new})
                if column.primary_key:
                    twin = table.alias()
                    rest = [
                        twin.c[one.name] == one for one in table.primary_key if one is not column
                    ]
                    moving = moving.where(~sa.exists().where(twin.c[column.name] == new, *rest))
                run(moving)
        name = self._connection.scalar(sa.select(people.c.name).where(people.c.id == old))
        run(people.update().where(people.c.id == new, people.c.name == "").values(name=name))
        run(people.delete().where(people.c.id == old))


def index_holders(connection: sa.Connection, table_id: str, room: Room) -> None:
    connection.execute(holders.delete().where(holders.c.table_id == table_id))
    if rows := [{"table_id": table_id, "holder": one} for one in room.holders()]:
        connection.execute(holders.insert(), rows)


def _devices_of(person_id: str) -> sa.Select[str, str, float, float]:
    query = sa.select(devices.c.holder, devices.c.agent, devices.c.added, devices.c.seen)
    return query.where(devices.c.person == person_id).order_by(devices.c.seen.desc())


def _lock(connection: sa.Connection, lock: Callable[[int], sa.ColumnElement[object]]) -> None:
    """Keeps a device from being linked or signed out just as its person takes a seat."""
    if connection.dialect.name == "postgresql":  # SQLite has one writer anyway.
        connection.execute(sa.select(lock(_LOCK)))
