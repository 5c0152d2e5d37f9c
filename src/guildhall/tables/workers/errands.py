"""Work that grows with a game's length is done in a process of its own, one job at a time.

A thread would not do: it shares the interpreter, and every move would wait for it.
"""

import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, TypeVar

from guildhall.tables.errors import TooMuch, Unavailable
from guildhall.tables.limits import Limits
from guildhall.tables.roster import Roster
from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from guildhall.tables.workers.thinkers import MEEK, pool_of

T = TypeVar("T")
Place = tuple[str, Limits, Roster]

LONG = 2000  # Entries. Fewer are dealt with sooner than a process starts.
_MOST_WAITING = 8


def place_of(tables: Tables) -> Place:
    """What another process needs to open the same tables."""
    return tables.database.url.render_as_string(hide_password=False), tables.limits, tables.roster


@cache
def tables_at(place: Place) -> Tables:
    return Tables(Database(place[0], revision=None), place[1], place[2])


class Errands:
    def __init__(self, tables: Tables) -> None:
        self._place = place_of(tables)
        self._queue = threading.Semaphore(_MOST_WAITING)
        self._turn = threading.Lock()

    def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Call `work(tables, *arguments)`, and wait. The process ends, and its memory with it."""
        if not self._queue.acquire(blocking=False):
            raise TooMuch("The server is busy with other long games. Try again shortly.", 10)
        try:
            with self._turn, pool_of(1, MEEK) as pool:
                return pool.submit(_at, self._place, work, *arguments).result()
        except BrokenProcessPool:
            raise Unavailable("The work was interrupted. Try again.") from None
        finally:
            self._queue.release()


def _at(place: Place, work: Callable[..., T], *arguments: Any) -> T:
    return work(tables_at(place), *arguments)
