"""Neuroshima's random duels over many armies.

python benchmarks/neuroshima_armies.py [--seconds S]
"""

import argparse
import itertools
import statistics
from dataclasses import replace

from random_play import Engine, ours, peer, rates

import guildhall
from guildhall.games.neuroshima.pack.sheets import ArmyRow

ROUNDS = 9


def duels(count: int) -> Engine:
    """Each pair of the first so many armies in turn."""
    pack = guildhall.load("neuroshima").pack
    armies = [row.id for row in pack.rows(ArmyRow)][:count]
    pairs = itertools.combinations(armies, 2)
    games = itertools.cycle([guildhall.load("neuroshima", armies=pair) for pair in pairs])
    return replace(ours("neuroshima"), new_state=lambda: next(games).new_state())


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


if __name__ == "__main__":
    main()
