"""Who is at a table now. Workers that share a database tell one another through it."""

import threading
from collections import Counter

import sqlalchemy as sa

from guildhall.tables import clock
from guildhall.tables.model.room import Room
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.schema import presence, tables

_LEASE = 45  # Seconds for which a dead worker's visitors still count.
_PAGE_LEASE = 25  # A page in view says so every 10 seconds. One that has died just stops.
_PAGES = "pages"  # In place of a worker, since a page may call any of them.


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._here: dict[str, Counter[str]] = {}
        self._pages: dict[str, dict[str, float]] = {}  # When each lease ends, with one worker.
        self._lock = threading.Lock()

    def look(self, table_id: str, holder: str, in_view: bool) -> None:
        """A page says that someone can see it, or no longer can."""
        until = clock.now() + _PAGE_LEASE if in_view else 0
        if not self._database.shared:
            with self._lock:
                self._pages.setdefault(table_id, {})[holder] = until
            return
        row = {"table_id": table_id, "holder": holder, "worker": _PAGES}
        with self._database.writing() as connection:
            if _hold(connection, table_id):
                connection.execute(presence.delete().filter_by(**row))
                connection.execute(presence.insert(), row | {"until": until})

    def report(self, table_id: str, room: Room, holder: str, in_view: bool) -> dict[str, object]:
        """A page says whether it can be seen, and learns the time and which seats are here."""
        if room.seats_held(holder):
            self.look(table_id, holder, in_view)
        connected = self.connected(table_id)
        here = [not connected.isdisjoint(seat.holders) for seat in room.seats]
        return {"now": clock.now(), "here": here}

    def last_looks(self, table_id: str) -> dict[str, float]:
        """For each holder with the table in view, when their page last said so."""
        if self._database.shared:
            query = presence.select().filter_by(table_id=table_id, worker=_PAGES)
            leases = {row.holder: row.until for row in self._database.rows(query)}
        else:
            with self._lock:
                leases = dict(self._pages.get(table_id, {}))
        now = clock.now()
        return {holder: until - _PAGE_LEASE for holder, until in leases.items() if until > now}

    def count(self, table_id: str, holder: str, change: int) -> None:
        """A program's socket opened (1) or closed (-1). `publish` tells the other workers."""
        with self._lock:
            sockets = self._here.pop(table_id, Counter())
            sockets[holder] += change
            if sockets := +sockets:
                self._here[table_id] = sockets

    def publish(self, table_id: str) -> None:
        worker = self._database.worker
        mine = presence.c.table_id == table_id, presence.c.worker == worker
        with self._database.writing() as connection:
            if not _hold(connection, table_id):
                return
            connection.execute(presence.delete().where(*mine))
            for holder in self._local(table_id):
                values = {"table_id": table_id, "holder": holder, "worker": worker}
                connection.execute(presence.insert(), values | {"until": clock.now() + _LEASE})

    def renew(self) -> None:
        now, mine = clock.now(), presence.c.worker == self._database.worker
        if not self._database.shared:
            with self._lock:
                self._pages = {at: by for at, by in self._pages.items() if max(by.values()) > now}
            return
        with self._database.writing() as connection:
            connection.execute(presence.update().where(mine).values(until=now + _LEASE))
            connection.execute(presence.delete().where(presence.c.until < now - 3600))

    def connected(self, table_id: str) -> set[str]:
        """The holders that have a page in view, or a program's socket open."""
        holders = self._local(table_id) | set(self.last_looks(table_id))
        if self._database.shared:
            query = sa.select(presence.c.holder).where(
                presence.c.table_id == table_id,
                presence.c.worker != self._database.worker,
                presence.c.until > clock.now(),
            )
            holders |= {row.holder for row in self._database.rows(query)}
        return holders

    def _local(self, table_id: str) -> set[str]:
        with self._lock:
            return set(self._here.get(table_id, ()))


def _hold(connection: sa.Connection, table_id: str) -> bool:
    """Lock the table's row, if it has one. That puts writers in order, and holds off deletion."""
    row = sa.select(tables.c.id).where(tables.c.id == table_id).with_for_update()
    return connection.scalar(row) is not None
