"""A hex crawl's pages late in a long game, against day 200; and a bot's reply during a review.

    python benchmarks/long_pages.py [--days 2000]

Both games are stored as an upload is, and their pages asked for in alternating rounds. The time is
the server's processor time, and the bytes are those on the wire.
"""

import argparse
import asyncio
import random
import statistics
import sys
import time

from page_clients import Sitting, long_crawl, played, serving

import guildhall
from guildhall.core.record import Record
from guildhall.tables.replay import Replay
from guildhall.tables.tokens import new_token
from guildhall.tables.uploads import Opening, open_long_record

EARLY, ROUNDS, IN_A_ROW, MOST_RATIO, REPLIES, MOST_LATER = 200, 4, 6, 2, 12, 1.0
PAGES = {
    "table": "",
    "journal": "/pages/journal",
    "log": "/log",
    "atlas": "/pages/atlas",
    "replay": "/replay?at={at}",
}


async def upload(server, days):
    """The table's address, its host's key and its last position."""
    opening = Opening(new_token(), "", ["me", "open", "open", "open"])
    table = open_long_record(server.tables, Record.from_data(long_crawl(days)), opening)
    await server.ask(f"/api/tables/{table.id}/preferences", opening.key, {"reveal": True})
    return f"/tables/{table.id}", opening.key, Replay(server.tables.database, table).last


async def pages(server, days):
    tables, rng, met = [await upload(server, one) for one in (EARLY, days)], random.Random(1), True
    print(f"\n| Page | ms at day {EARLY} | at day {days:,} | kB at day {EARLY} | at day {days:,} |")
    print("|---|--:|--:|--:|--:|")
    for name, path in PAGES.items():
        seconds, sizes = [0, 0], [0, 0]
        for counts in [False] + [True] * ROUNDS:
            for which, (table, key, last) in enumerate(tables):
                start = server.cpu()
                for _ in range(IN_A_ROW if counts else 1):
                    at = rng.randrange(last * 9 // 10, last)  # Never the same position twice.
                    sizes[which] += (
                        counts * (await server.ask(table + path.format(at=at), key)).size
                    )
                seconds[which] += counts * (server.cpu() - start)
        figures = [1000 * one for one in seconds] + [one / 1000 for one in sizes]
        print(f"| {name} |", *(f"{one / ROUNDS / IN_A_ROW:.1f} |" for one in figures), flush=True)
        met = met and all(late <= MOST_RATIO * early for early, late in (seconds, sizes))
    return met


async def replies(server):
    """Seconds from the end of a person's turn until it is their turn again, on one deal."""
    sitting = await Sitting(server, *server.open_table(guildhall.load("gloom"), 1, bots=1)).open()
    rng, waits, mine = random.Random(1), [], sitting.frames[0]
    await sitting.until(lambda: mine["moves"])
    while len(waits) < REPLIES and mine["moves"]:
        await sitting.move(rng)
        if not mine["moves"]:
            start = time.perf_counter()
            await sitting.until(lambda: mine["moves"] or server.tables.get(sitting.id).over)
            waits.append(time.perf_counter() - start)
    sitting.close()
    return waits


async def fairness(server):
    game = guildhall.load("hexcrawl", players=2)
    entries = [step.entry for step in played(game, 1, lambda _: False).steps]

    async def reviews():
        while True:
            await server.ask(f"/tables/{server.open_table(game, 1, entries)[0]}/review")

    alone, reviewing = await replies(server), asyncio.create_task(reviews())
    beside = await replies(server)
    reviewing.cancel()
    print("\n| A strong bot's turn at Gloom | Median s | Longest s |\n|---|--:|--:|")
    for name, waits in (("alone", alone), ("during reviews", beside)):
        print(f"| {name} | {statistics.median(waits):.2f} | {max(waits):.2f} |")
    return max(beside) <= max(alone) + MOST_LATER


async def measure(server, days):
    return await pages(server, days) & await fairness(server)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=2000)
    parser.add_argument("--folder", default=".")
    options = parser.parse_args()
    print(f"Compiled: {guildhall.COMPILED}. At most {MOST_RATIO} times, and {MOST_LATER} s later.")
    with serving(options.folder) as server:
        met = asyncio.run(measure(server, options.days))
    sys.exit(0 if met else "A target is missed.")


if __name__ == "__main__":
    main()
