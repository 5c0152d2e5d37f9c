"""Long jobs that last only while their page listens, each in a process that yields to all else."""

import asyncio
import multiprocessing
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import psutil

from guildhall.core.errors import GuildhallError
from guildhall.tables.errors import TooMuch
from guildhall.tables.limits import Allowance
from guildhall.tables.workers.thinkers import serve_the_server

MOST_AT_ONCE = 3
_LEAST_URGENT = 19
_GLANCE = 0.1  # Seconds.
_QUIET_GLANCES = 100  # Then the last news is repeated, since a proxy cuts a silent answer.

News = dict[str, Any]


class Commissions:
    def __init__(
        self,
        allowance: Allowance,
        one: str = "a study",
        many: str = "studies",
        niceness: int = _LEAST_URGENT,
    ) -> None:
        self._allowance, self._one, self._many = allowance, one, many
        self._niceness = niceness
        self._clients: set[str] = set()

    def check(self, client: str) -> None:
        self._allowance.check(client)
        if client in self._clients:
            raise TooMuch(f"You have {self._one} running already. Wait for it, or cancel it.", 10)
        if len(self._clients) >= MOST_AT_ONCE:
            raise TooMuch(f"The server is busy with other {self._many}. Try again shortly.", 60)

    async def run(
        self, client: str, work: Callable[..., None], *given: Any
    ) -> AsyncGenerator[News]:
        """What `work(*given, tell)` tells. It is charged as it goes, and killed if left."""
        self.check(client)
        spawn = multiprocessing.get_context("spawn")
        ours, theirs = spawn.Pipe()
        process = spawn.Process(target=_work, args=(theirs, self._niceness), daemon=True)
        process.start()
        theirs.close()
        self._clients.add(client)
        try:
            meter, charged, quiet, news = psutil.Process(process.pid), 0.0, 0, None
            await asyncio.to_thread(ours.send, (work, given))  # It may wait for the process.
            while True:
                with suppress(psutil.NoSuchProcess):
                    used = sum(meter.cpu_times()[:2])
                    self._allowance.charge(client, max(0, used - charged))
                    charged = used
                self._allowance.check(client)
                if ours.poll():
                    quiet, news = 0, await asyncio.to_thread(ours.recv)
                    yield news
                    continue
                await asyncio.sleep(_GLANCE)
                quiet += 1
                if news and quiet % _QUIET_GLANCES == 0:
                    yield news
        except (EOFError, ConnectionError):
            return
        finally:
            self._clients.remove(client)
            process.kill()
            process.join()


def _work(line: "Connection[Any, Any]", niceness: int) -> None:
    serve_the_server(niceness)
    work, given = line.recv()
    try:
        work(*given, line.send)
    except GuildhallError as error:
        line.send({"reason": str(error)})
    line.close()  # At once, since the interpreter takes seconds to end.
