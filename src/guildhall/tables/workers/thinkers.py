"""A pool of processes to think in. Seated bots have one, and hints and reviews a meeker one."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, TypeVar

from guildhall.tables.errors import TooMuch, Unavailable
from guildhall.tables.limits import Allowance

T = TypeVar("T")

Wanted = Callable[[], Awaitable[bool]]

# How readily a process yields the processor: bots to the server, and all else to the bots.
SEATED, MEEK = 5, 10
_MOST_QUEUED = 16


class Thinkers:
    def __init__(self, allowance: Allowance, processes: int, niceness: int = SEATED) -> None:
        self.allowance = allowance
        self._processes, self._niceness = processes, niceness
        self._free = asyncio.Semaphore(processes)
        self._turns: dict[str, asyncio.Semaphore] = {}
        self._pool: ProcessPoolExecutor | None = None
        self._queued: Counter[str] = Counter()

    async def run(
        self, client: str, work: Callable[..., T], *arguments: Any, wanted: Wanted | None = None
    ) -> T:
        """Call a module's function in another process, at the cost of the client's allowance.

        Clients take turns. A job that is no longer `wanted` when its turn comes is dropped.
        """
        self.allowance.check(client)
        if self._queued[client] >= _MOST_QUEUED:
            raise TooMuch("The bots are still busy with your other requests.", 1)
        self._queued[client] += 1
        try:
            turns = self._turns.setdefault(client, asyncio.Semaphore(self._processes))
            async with turns, self._free:
                if wanted and not await wanted():
                    raise Unavailable("Nobody is waiting for this any more.")
                result, seconds = await self._in_the_pool(work, *arguments)
        finally:
            self._queued -= Counter([client])
            if client not in self._queued:
                del self._turns[client]
        self.allowance.charge(client, seconds)
        return result

    async def _in_the_pool(self, work: Callable[..., T], *arguments: Any) -> tuple[T, float]:
        pool = self._pool = self._pool or pool_of(self._processes, self._niceness)
        try:
            return await asyncio.wrap_future(pool.submit(_timed, work, *arguments))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise Unavailable("The bots were interrupted. Try again.") from None

    def close(self) -> None:
        if self._pool:
            # After SIGTERM uvicorn skips the exit handlers that would free the pool's semaphores.
            self._pool.shutdown(wait=True, cancel_futures=True)


def _timed(work: Callable[..., T], *arguments: Any) -> tuple[T, float]:
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def pool_of(processes: int, niceness: int) -> ProcessPoolExecutor:
    """Its processes yield to the server from their start, since their imports take a second."""
    spawn = SpawnContext()
    spawn.Process = partial(_Yielding, niceness)  # type: ignore[assignment, misc]
    return ProcessPoolExecutor(processes, spawn, serve_the_server, (0,))


class _Yielding(SpawnProcess):
    def __init__(self, niceness: int, **settings: Any) -> None:
        super().__init__(**settings)
        self._niceness = niceness

    def start(self) -> None:
        super().start()
        if hasattr(os, "setpriority") and self.pid:
            os.setpriority(os.PRIO_PROCESS, self.pid, os.nice(0) + self._niceness)


def serve_the_server(niceness: int) -> None:
    """Yield the processor to the server, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
