"""How long a server that has never seen it takes to open a game of 100,000 moves.

python benchmarks/long_game.py [--moves 100000]
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil

import guildhall
from guildhall.core.match import Match
from guildhall.tables.commands import playing
from guildhall.tables.limits import Limits
from guildhall.tables.model.draft import SNAPSHOT_EVERY
from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from guildhall.tables.tokens import new_token


def long_table(tables, game, key, moves):
    """The worst case: its snapshot is nearly as old as one ever gets."""
    match, rng, made = Match(game, "a long game"), guildhall.Rng(1), 0
    match.deal()
    while made < moves:
        match.play(match.state.policy(rng))
        match.deal()
        made += 1
    table = tables.create(game, ["me"] * game.players, key, entries=match.record().entries)

    def move(draft):
        action = draft.state.to_text(draft.state.policy(rng))
        playing.move(draft, key, draft.table.progress.version, [action])

    while table.progress.length - table.progress.snapshot_at < SNAPSHOT_EVERY - 30:
        table = tables.change(table.id, move)
    return table


def timed(http, server, path):
    process = psutil.Process(server.pid)
    start, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
    http.get(path).raise_for_status()
    return f"{time.perf_counter() - start:.3f} s, {sum(process.cpu_times()[:2]) - cpu:.2f} CPU s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=100_000)
    moves, key = parser.parse_args().moves, new_token()
    game = guildhall.load("hexcrawl", players=1, mode="endless")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tables.sqlite3")
        tables = Tables(Database(file), Limits(entries_per_hour=10**9))
        short, long = tables.create(game, ["me"], key), long_table(tables, game, key, moves)
        tables.database.close()
        print(f"{game.id}, compiled: {guildhall.COMPILED}")
        print(f"{moves:,} moves, and {long.progress.length:,} entries with chance")
        serve = [sys.executable, "-m", "guildhall", "serve", "--port", "0", "--database", file]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = re.search(r"http://\S+", server.stdout.readline())[0]
                headers = {"Authorization": f"Bearer {key}"}
                with httpx.Client(
                    base_url=url, headers=headers, timeout=300, trust_env=False
                ) as http:
                    timed(http, server, "/healthz")
                    first = timed(http, server, f"/tables/{short.id}")
                    cold = timed(http, server, f"/tables/{long.id}")
                    warm = timed(http, server, f"/tables/{long.id}")
            finally:
                server.terminate()
    print(f"a new game, the server's first page: {first}")
    print(f"the long game's page, from the disk: {cold} (under 0.5 s)")
    print(f"the same page again: {warm}")


if __name__ == "__main__":
    main()
