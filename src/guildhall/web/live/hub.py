"""Hands each change to the sockets that watch its table. It lives on the event loop."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from guildhall.tables.errors import TooMuch
from guildhall.tables.limits import Limits
from guildhall.tables.model.table import Table


class Watcher:
    """Keeps only the latest news, so a slow reader costs no memory."""

    def __init__(self) -> None:
        self.woken = asyncio.Event()
        self.latest: Table | None = None  # None asks for a look at the database.

    def wake(self, table: Table | None) -> None:
        pending = self.woken.is_set()
        self.latest = None if pending and self.latest is None else table
        self.woken.set()


class Hub:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._watchers: dict[str, set[Watcher]] = {}
        self._clients: Counter[str] = Counter()
        self._open = 0
        self._news: OrderedDict[str, Table | None] = OrderedDict()

    def is_watched(self, table_id: str) -> bool:
        return table_id in self._watchers

    @contextmanager
    def watch(self, table_id: str, client: str) -> Iterator[Watcher]:
        if self._open >= self._limits.sockets:
            raise TooMuch("The server has too many open tables. Try again later.")
        if self._clients[client] >= self._limits.sockets_per_client:
            raise TooMuch("Too many tables are open from your address.")
        watcher = Watcher()
        self._watchers.setdefault(table_id, set()).add(watcher)
        self._clients[client] += 1
        self._open += 1
        try:
            yield watcher
        finally:
            self._open -= 1
            self._clients[client] -= 1
            if not self._clients[client]:
                del self._clients[client]
            self._watchers[table_id].remove(watcher)
            if not self._watchers[table_id]:
                del self._watchers[table_id]
                if table_id in self._news:  # Later news is not passed on, so this may go stale.
                    self._news[table_id] = None

    def wake(self, table_id: str, table: Table | None = None) -> None:
        """Tables are told in the order of their news. One that must wait hears only its latest."""
        if table_id not in self._watchers:  # It would be stale for whoever came next.
            return
        if not self._news:
            asyncio.get_running_loop().call_soon(self._tell_the_next)
        self._news[table_id] = self._news.get(table_id, table) and table

    def wake_all(self) -> None:
        for table_id in self._watchers:
            self.wake(table_id)

    def _tell_the_next(self) -> None:
        """One in each round of the loop, since a round accepts only one new connection."""
        table_id, table = self._news.popitem(last=False)
        for watcher in self._watchers.get(table_id, ()):
            watcher.wake(table)
        if self._news:
            asyncio.get_running_loop().call_soon(self._tell_the_next)
