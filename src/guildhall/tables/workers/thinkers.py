"""The process pool in which bots, hints and reviews think."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from guildhall.tables.errors import TooMuch, Unavailable
from guildhall.tables.limits import Allowance

T = TypeVar("T")

_MOST_QUEUED = 16


class Thinkers:
    def __init__(self, allowance: Allowance, processes: int) -> None:
        self.allowance = allowance
        self._processes = processes
        self._pool: ProcessPoolExecutor | None = None
        self._queued: Counter[str] = Counter()

    async def run(self, client: str, work: Callable[..., T], *arguments: Any) -> T:
        """Call a module's function in another process, at the cost of the client's allowance."""
        self.allowance.check(client)
        if self._queued[client] >= _MOST_QUEUED:
            raise TooMuch("The bots are still busy with your other requests.", 1)
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._processes, multiprocessing.get_context("spawn"), _serve_the_server
        )
        self._queued[client] += 1
        try:
            result, seconds = await asyncio.wrap_future(pool.submit(_timed, work, *arguments))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise Unavailable("The bots were interrupted. Try again.") from None
        finally:
            self._queued -= Counter([client])
        self.allowance.charge(client, seconds)
        return result

    def close(self) -> None:
        if self._pool:
            # After SIGTERM uvicorn skips the exit handlers that would free the pool's semaphores.
            self._pool.shutdown(wait=True, cancel_futures=True)


def _timed(work: Callable[..., T], *arguments: Any) -> tuple[T, float]:
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def _serve_the_server() -> None:
    """Yield the processor to the server, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
