"""Who has a table open. Workers that share a database tell one another through it."""

import threading
from collections import Counter

import sqlalchemy as sa

from guildhall.tables import clock
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.schema import presence, tables

_LEASE = 45  # Seconds for which a dead worker's visitors still count.


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._here: dict[str, Counter[str]] = {}
        self._lock = threading.Lock()

    def count(self, table_id: str, holder: str, change: int) -> None:
        """A socket opened (1) or closed (-1). `publish` tells the other workers."""
        with self._lock:
            sockets = self._here.pop(table_id, Counter())
            sockets[holder] += change
            if sockets := +sockets:
                self._here[table_id] = sockets

    def publish(self, table_id: str) -> None:
        worker = self._database.worker
        mine = presence.c.table_id == table_id, presence.c.worker == worker
        with self._database.writing() as connection:
            # Locking the table's row puts publishers in order, and holds off its deletion.
            row = sa.select(tables.c.id).where(tables.c.id == table_id).with_for_update()
            if connection.scalar(row) is None:
                return
            connection.execute(presence.delete().where(*mine))
            for holder in self._local(table_id):
                values = {"table_id": table_id, "holder": holder, "worker": worker}
                connection.execute(presence.insert(), values | {"until": clock.now() + _LEASE})

    def renew(self) -> None:
        now, mine = clock.now(), presence.c.worker == self._database.worker
        with self._database.writing() as connection:
            connection.execute(presence.update().where(mine).values(until=now + _LEASE))
            connection.execute(presence.delete().where(presence.c.until < now - 3600))

    def connected(self, table_id: str) -> set[str]:
        """The holders that have a socket open."""
        holders = self._local(table_id)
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
