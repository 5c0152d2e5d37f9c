"""Steps a second for a learner, beside PettingZoo's own Connect Four, which needs pygame-ce.

python benchmarks/adapters.py [GAME ...] [--seconds S]
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from pettingzoo.classic.connect_four import connect_four

import guildhall
from guildhall.adapters.batch import Batch
from guildhall.adapters.pettingzoo import env

ROUNDS = 11
SIZE = 256
WARM_UP = 300  # Steps, so that a batch's games are not all in their first moves.
GAMES: dict[str, dict[str, Any]] = {
    "gamma-guild": {},
    "neuroshima": {},
    "gloom": {"players": 3},
    "hexcrawl": {"players": 2},
}

Step = Callable[[], int]  # Makes some moves at random, and says how many.


def one_by_one(table: Any) -> Step:
    uniform = random.Random(1).random
    table.reset(seed=1)

    def step() -> int:
        seen, _, terminated, truncated, _ = table.last()
        if terminated or truncated:
            table.reset()
            return 0
        legal = seen["action_mask"].nonzero()[0]
        table.step(int(legal[int(uniform() * len(legal))]))
        return 1

    return step


def together(batch: Batch) -> Step:
    generator, width = np.random.default_rng(1), batch.game.action_count

    def step() -> int:
        legal = np.flatnonzero(batch.masks.view(np.bool_))
        starts = np.searchsorted(legal, np.arange(SIZE + 1) * width)
        batch.step(legal[generator.integers(starts[:-1], starts[1:])] % width)
        return SIZE

    for _ in range(WARM_UP):
        step()
    return step


def rate(step: Step, seconds: float) -> float:
    """By CPU time. It includes observations, masks, new games and choosing the moves."""
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        steps += step()
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--seconds", type=float, default=0.2, help="per loop and round")
    arguments = parser.parse_args()
    print(f"Compiled: {guildhall.COMPILED}. Medians of {ROUNDS} alternating rounds.\n")
    print(f"| Game | Connect Four | PettingZoo | Ratio (1) | `Batch` of {SIZE} | Ratio (8) |")
    print("|---|--:|--:|--:|--:|--:|")
    for game_id in arguments.games:
        game = guildhall.load(game_id, **GAMES[game_id])
        loops = (
            one_by_one(connect_four.env()),
            one_by_one(env(game)),
            together(Batch(game, SIZE, seed=1)),
        )
        rounds = [[rate(loop, arguments.seconds) for loop in loops] for _ in range(ROUNDS)]
        peer, single, batch = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"| {game_id} | {peer:,.0f} | {single:,.0f} | {single / peer:.2f} "
            f"| {batch:,.0f} | {batch / peer:.1f} |"
        )


if __name__ == "__main__":
    main()
