"""Load on one worker with SQLite: tables of every game, a page at every seat, and steady moves.

    python benchmarks/page_load.py [--tables 1000] [--rate 100] [--seconds 25] [--days 2000]

Then the same while a long hex crawl is uploaded and two games are reviewed, for 45 s at most.
A move's delay runs from when it was due until the last page that is to hear of it has done so.
"""

import argparse
import asyncio
import gc
import itertools
import json
import random
import resource
import statistics
import sys
import time

import uvloop
from page_clients import PLAYERS, Sitting, long_crawl, played, serving

import guildhall

MOST_MS, MOST_MB, OPENED_AT_ONCE, LONGEST = 100, 500, 8, 45


class Load:
    def __init__(self, server):
        self.server, self.errors, self.rng = server, [], random.Random(1)
        self.ready = asyncio.Queue()  # A move that finds no table free waits, and is late.
        self.games = [guildhall.load(game, players=seats) for game, seats in PLAYERS.items()]
        self.deals, self.most_memory = itertools.count(), 0

    async def fill(self, tables):
        """Each game is some way in: up to 150 entries, by the bots' policy."""
        numbers = iter(range(tables))

        async def opener():
            for number in numbers:
                game, deal = self.games[number % len(self.games)], next(self.deals)
                length = self.rng.randrange(40 if game.players == 1 else 150)
                match = played(game, deal, lambda match, n=length: len(match.steps) >= n)
                await self.add(game, deal, [step.entry for step in match.steps])

        await asyncio.gather(*(opener() for _ in range(OPENED_AT_ONCE)))
        seated = [self.ready.get_nowait() for _ in range(tables)]
        for one in self.rng.sample(seated, tables):
            self.ready.put_nowait(one)
        return sum(game.players for game, _ in seated)

    async def add(self, game, deal, entries=()):
        made = await asyncio.to_thread(self.server.open_table, game, deal, entries)
        sitting = await Sitting(self.server, *made).open()
        if sitting.actor is None:
            sitting.close()
            return await self.add(game, deal)
        self.ready.put_nowait((game, sitting))

    async def move(self):
        """When the last push came. A finished game gives way to a new table."""
        try:
            game, sitting = await self.ready.get()
            await sitting.move(self.rng)
            pushed = time.perf_counter()
            if sitting.actor is None:
                sitting.close()
                await self.add(game, next(self.deals))
            else:
                self.ready.put_nowait((game, sitting))
        except Exception as error:
            self.errors.append(repr(error))
            return float("inf")
        return pushed

    async def steady(self, name, rate, goes_on):
        """Delays count from when each move was due, so a stall cannot hide."""
        start, cpu, moves = time.perf_counter(), self.server.cpu(), []
        while goes_on(len(moves) / rate):
            due = start + len(moves) / rate
            await asyncio.sleep(due - time.perf_counter())
            moves.append((due, asyncio.create_task(self.move())))
            if len(moves) % rate == 0:
                self.most_memory = max(self.most_memory, self.server.process.memory_info().rss)
        delays = sorted([1000 * (await pushed - due) for due, pushed in moves])
        p99, each = delays[int(len(delays) * 0.99)], (self.server.cpu() - cpu) / len(moves)
        print(
            f"| {name} | {len(moves):,} | {1000 * each:.1f} | {statistics.median(delays):.1f} "
            f"| {p99:.1f} | {self.most_memory / 1e6:.0f} | {len(self.errors)} |",
            flush=True,
        )
        return not self.errors and p99 < MOST_MS and self.most_memory < MOST_MB * 1e6


async def timed(name, request):
    start = time.perf_counter()
    await request
    return f"{name} took {time.perf_counter() - start:.1f} s."


async def measure(server, options, upload):
    load, start = Load(server), time.perf_counter()
    finished = [(game, played(game, 1, lambda _: False)) for game in load.games[1:3]]
    reviewed = [server.open_table(g, 1, [s.entry for s in m.steps])[0] for g, m in finished]
    pages = await load.fill(options.tables)
    print(f"{options.tables:,} tables and {pages:,} pages, in {time.perf_counter() - start:.0f} s.")
    print(f"Compiled: {guildhall.COMPILED}. Targets: p99 under {MOST_MS} ms, under {MOST_MB} MB.\n")
    print(
        f"| At {options.rate} a second | Moves | CPU ms each | Median ms | p99 ms | MB | Errors |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    alone = await load.steady("moves alone", options.rate, lambda s: s < options.seconds)
    jobs = asyncio.gather(
        timed(f"The upload of {len(upload) / 1e6:.1f} MB", server.ask("/api/records", "", upload)),
        *(timed("A review", server.ask(f"/tables/{one}/review")) for one in reviewed),
    )
    beside = await load.steady(
        "with an upload and two reviews",
        options.rate,
        lambda s: s < 1 or (s < LONGEST and not jobs.done()),
    )
    print("", *await jobs, *load.errors[:3], sep="\n")
    return alone and beside


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rate", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=25)
    parser.add_argument("--days", type=int, default=2000)
    parser.add_argument("--folder", default=".", help="on a real disk, so that syncing is measured")
    options = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))
    gc.disable()  # Or this client's own pauses would be counted as the server's.
    with serving(options.folder) as server:
        upload = json.dumps({"record": long_crawl(options.days)}, separators=",:").encode()
        met = uvloop.run(measure(server, options, upload))
    sys.exit(0 if met else "A target is missed.")


if __name__ == "__main__":
    main()
