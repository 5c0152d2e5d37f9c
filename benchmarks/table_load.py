"""Load on one worker with SQLite: many open tables, a socket each, and a steady rate of moves.

Then the peak rate of moves, in turns with a bare FastAPI route that commits one row.

    python benchmarks/table_load.py [--tables 1000] [--rate 200] [--seconds 60]
"""

import argparse
import asyncio
import gc
import json
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

import guildhall

MOVERS = 32


def serve_bare_route(file):
    """The peer: the same server, database settings and write lock, with no game."""
    import uvicorn
    from fastapi import FastAPI
    from pydantic import BaseModel

    from guildhall.tables.storage import schema
    from guildhall.tables.storage.database import Database
    from guildhall.web.serving import listen

    class Row(BaseModel):
        name: str
        value: str

    app = FastAPI(telemetry={"tracing": False, "metrics": False, "logs": False})
    database, insert = Database(file), schema.settings.insert()

    @app.post("/row")
    def add(row: Row) -> dict[str, bool]:
        with database.writing() as connection:
            connection.execute(insert, {"name": row.name, "value": row.value})
        return {"stored": True}

    listener = listen("127.0.0.1", 0)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_keep_alive=600)).run([listener])


@contextmanager
def running(*arguments):
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as child:
        try:
            yield Http(int(re.search(r":(\d+)", child.stdout.readline())[1]), child.pid)
        finally:
            child.terminate()


class Http:
    """Just enough HTTP, because a full client would use more processor time than the server."""

    def __init__(self, port, pid):
        self.port, self.process, self._idle = port, psutil.Process(pid), []

    def cpu(self):
        return sum(self.process.cpu_times()[:2])

    async def post(self, path, body, token=""):
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        link = self._idle.pop() if self._idle else None
        reader, writer = link or await asyncio.open_connection("127.0.0.1", self.port)
        data = json.dumps(body)
        writer.write(
            f"POST {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        self._idle.append((reader, writer))
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(answer.decode())
        return answer


class Table:
    @classmethod
    async def open(cls, http, game):
        self, body = cls(), {"game": game.id, "seats": ["me"] * game.players}
        made = json.loads(await http.post("/api/tables", body))
        self.http, self.path, self.token = http, f"/api/tables/{made['id']}", made["token"]
        self.socket = await connect(
            f"ws://127.0.0.1:{http.port}{self.path}/live",
            additional_headers={"Authorization": f"Bearer {self.token}"},
            ping_interval=None,
            proxy=None,
        )
        self.position = json.loads(await self.socket.recv())
        return self

    async def move(self):
        """Makes a move and returns when its push arrives."""
        move = {
            "version": self.position["version"],
            "action": random.choice(self.position["actions"]),
        }
        await self.http.post(f"{self.path}/moves", move, self.token)
        self.position = json.loads(await self.socket.recv())


class Load:
    def __init__(self, http, game):
        self.http, self.game, self.ready, self.errors = http, game, deque(), []

    async def add_table(self):
        self.ready.append(await Table.open(self.http, self.game))

    async def move(self):
        """When the push came. A finished game gives way to a new table."""
        try:
            table = self.ready.popleft()
            async with asyncio.timeout(30):
                await table.move()
            pushed = time.perf_counter()
            if table.position["over"]:
                await table.socket.close()
                await self.add_table()
            else:
                self.ready.append(table)
        except Exception as error:
            self.errors.append(repr(error))
            await asyncio.sleep(0.01)
            return float("inf")
        return pushed

    async def steady(self, rate, seconds):
        """Delays count from when each move was due, so a stall cannot hide."""
        start, moves = time.perf_counter(), []
        for number in range(int(rate * seconds)):
            due = start + number / rate
            await asyncio.sleep(due - time.perf_counter())
            moves.append((due, asyncio.create_task(self.move())))
        return sorted([1000 * (await pushed - due) for due, pushed in moves])


async def flat_out(http, request, seconds):
    """How many were done, in how many seconds, and the server's processor seconds."""
    start, cpu = time.perf_counter(), http.cpu()

    async def mover():
        done = 0
        while time.perf_counter() < start + seconds:
            await request()
            done += 1
        return done

    done = sum(await asyncio.gather(*(mover() for _ in range(MOVERS))))
    return done, time.perf_counter() - start, http.cpu() - cpu


async def measure(options, site, bare):
    load = Load(site, guildhall.load(options.game))
    for _ in range(options.tables):
        await load.add_table()
    cpu = site.cpu()
    delays = await load.steady(options.rate, options.seconds)
    p99 = delays[int(len(delays) * 0.99)]
    print(f"{options.game}, compiled: {guildhall.COMPILED}; {len(load.ready)} tables with a socket")
    print(f"{len(delays)} moves at {options.rate} a second, using {site.cpu() - cpu:.1f} CPU s")
    print(f"move to push: median {statistics.median(delays):.1f} ms, p99 {p99:.1f} ms (under 100)")

    def add_row():
        return bare.post("/row", {"name": str(time.perf_counter_ns()), "value": "a move"})

    await flat_out(bare, add_row, 0.5)
    ours, theirs = [], []
    for _ in range(3):
        ours.append(await flat_out(site, load.move, options.peak_seconds / 3))
        theirs.append(await flat_out(bare, add_row, options.peak_seconds / 3))
    rates = []
    for name, rounds in (("moves, with their pushes", ours), ("bare route", theirs)):
        done, seconds, cpu = map(sum, zip(*rounds, strict=True))
        rates.append(done / seconds)
        print(f"peak, {name}: {done / seconds:.0f} a second, {1000 * cpu / done:.2f} CPU ms each")
    megabytes, ratio = site.process.memory_info().rss / 1e6, rates[0] / rates[1]
    print(f"ratio {ratio:.2f} (at least 0.5); worker's memory {megabytes:.0f} MB (under 500)")
    print(f"errors: {len(load.errors)}", *load.errors[:3], sep="\n")
    await asyncio.gather(*(table.socket.close() for table in load.ready))
    return not load.errors and p99 < 100 and ratio >= 0.5 and megabytes < 500


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="gamma-guild")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rate", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--peak-seconds", type=float, default=30)
    parser.add_argument("--folder", default=".", help="on a real disk, so that syncing is measured")
    parser.add_argument("--bare", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.bare:
        return serve_bare_route(options.bare)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))
    random.seed(1)
    gc.disable()  # Or this client's own pauses would be counted as the server's.
    # All of this load comes from one address.
    limits = ("tables_per_hour", "writes_per_minute", "sockets_per_client")
    serve = ["-m", "guildhall", "serve", "--port", "0", *(f"--limit={n}=1000000" for n in limits)]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=options.folder)))
        site = stack.enter_context(running(*serve, "--database", folder / "tables.sqlite3"))
        bare = stack.enter_context(running(__file__, "--bare", folder / "bare.sqlite3"))
        met = asyncio.run(measure(options, site, bare))
    print("At this load, " + ("every target is met." if met else "a target is missed."))


if __name__ == "__main__":
    main()
