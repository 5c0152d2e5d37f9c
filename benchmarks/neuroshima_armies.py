"""Neuroshima's random duels over many armies, and a bot's turn at a table of four.

python benchmarks/neuroshima_armies.py [--seconds S]
"""

import argparse
import itertools
import statistics
import time
from collections import defaultdict
from dataclasses import replace

from random_play import Engine, ours, peer, rates

import guildhall
from guildhall.bots.table import table_moves
from guildhall.games.neuroshima.pack.sheets import ArmyRow

ROUNDS = 9
TURNS = 12
FOUR = ("dancer", "smart", "outpost", "doomsday-machine")  # They have the most moves to weigh.


def duels(count: int) -> Engine:
    """Each pair of the first so many armies in turn."""
    pack = guildhall.load("neuroshima").pack
    armies = [row.id for row in pack.rows(ArmyRow)][:count]
    pairs = itertools.combinations(armies, 2)
    games = itertools.cycle([guildhall.load("neuroshima", armies=pair) for pair in pairs])
    return replace(ours("neuroshima"), new_state=lambda: next(games).new_state())


def longest_turn() -> float:
    """In seconds, among `strong` bots."""
    state, rng = guildhall.load("neuroshima", players=4, armies=FOUR).new_state(), guildhall.Rng(1)
    spent: dict[tuple[int, int], float] = defaultdict(float)
    while not state.is_over() and state.turn_number() <= TURNS:
        if state.actor() == guildhall.CHANCE:
            state.apply(state.sample_chance(rng))
            continue
        turn, start = (state.turn_number(), state.actor()), time.perf_counter()
        for action in table_moves(state, "strong", 1, spent[turn]):
            state.apply(action)
        spent[turn] += time.perf_counter() - start
    return max(spent.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.2, help="per engine and round")
    seconds = parser.parse_args().seconds
    engines = peer("chess"), duels(7), duels(15)
    rounds = [[rates(engine, seconds)[0] for engine in engines] for _ in range(ROUNDS)]
    chess, seven, fifteen = map(statistics.median, zip(*rounds, strict=True))
    print(f"Compiled: {guildhall.COMPILED}. Medians of {ROUNDS} alternating rounds.\n")
    print("| Duels among | Decisions/s | Times chess |\n|---|--:|--:|")
    print(f"| the first seven armies | {seven:,.0f} | {seven / chess:.2f} |")
    print(f"| all fifteen | {fifteen:,.0f} | {fifteen / chess:.2f} |")
    print(f"\nLongest of {TURNS} turns at a table of four: {longest_turn():.2f} s")


if __name__ == "__main__":
    main()
