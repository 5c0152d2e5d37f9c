"""Where games are played: in this process, in a pool of processes, or on Dask."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.connection import wait as wait_for
from typing import Any

from guildhall.core.errors import GuildhallError
from guildhall.lab.batches import Result, play_some, release

Task = Future[tuple[list[Result], float]]
Work = Callable[[Any, Sequence[int]], Any]

RESUME = "Run the same command again to carry on."


@dataclass(frozen=True)
class Workers:
    submit: Callable[[Any, Sequence[int]], Future[Any]]  # Runs the `work`.
    slots: Callable[[], int]  # How many tasks to keep in flight.


def workers(
    count: int | None = None, scheduler: str | None = None, work: Work = play_some
) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        return _cluster(scheduler, work)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = count or cores or 1
    return _here(work) if count == 1 else _pool(count, work)


@contextmanager
def _here(work: Work) -> Iterator[Workers]:
    def submit(batch: Any, numbers: Sequence[int]) -> Task:
        task = Task()
        task.set_result(work(batch, numbers))
        return task

    yield Workers(submit, lambda: 1)


@contextmanager
def _pool(count: int, work: Work) -> Iterator[Workers]:
    context = multiprocessing.get_context("spawn")  # Forking a process with threads can hang.
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, _follow, (lifeline,))
    try:
        yield Workers(lambda *task: pool.submit(work, *task), lambda: 2 * count)
        pool.shutdown()
    except BrokenProcessPool:
        raise GuildhallError(f"A worker was killed, perhaps for lack of memory. {RESUME}") from None
    finally:
        held.close()
        pool.shutdown()


def _follow(lifeline: "Connection[None, None]") -> None:
    """Leaves Ctrl-C to the parent, and stops in mid-game once the parent stops or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        wait_for([lifeline])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str, work: Work) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise GuildhallError(
            "--scheduler needs Dask. Install Guildhall's `cluster` extra."
        ) from None
    if not address.strip():  # Dask would start a cluster of its own.
        raise GuildhallError("--scheduler takes an address, such as tcp://127.0.0.1:8786.")
    try:
        client = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise GuildhallError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            found = set(client.run(release).values())
        except ImportError:
            found = {"none"}
        if other := found - {release()}:
            raise GuildhallError(
                f"Every worker needs Guildhall {release()}, and one has {other.pop()}."
            )
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]

        def slots() -> int:  # Asked often, since workers come and go.
            return 2 * max(1, sum(client.nthreads().values()))  # type: ignore[no-untyped-call]

        try:
            yield Workers(lambda *task: executor.submit(work, *task), slots)
        except (CancelledError, KilledWorker, OSError) as error:
            raise GuildhallError(f"The cluster at {address} failed: {error!r}. {RESUME}") from None
