"""The hex crawl's cost per move late in a long game, against its cost at day 200.

python benchmarks/long_crawl.py [--days N] [--seed S]

Six players wander an endless game. The moves of the 20 days up to day 200 and up to the last day
are then replayed in alternating rounds, so that a busy machine slows both alike.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable

import guildhall
from guildhall import Rng, State

EARLY, WINDOW, ROUNDS, TARGET, LEAST_EXPLORED = 200, 20, 15, 2, 1000

Stretch = tuple[State, list[int]]


def play(days: int, seed: int) -> tuple[list[Stretch], list[int]]:
    """The two stretches of play, and the hexes explored by the end of each."""
    state, rng = guildhall.load("hexcrawl", players=6, mode="endless").new_state(), Rng(seed)
    stretches, explored = [], []
    for last in (EARLY, days):
        _play_to(state, last - WINDOW, rng)
        stretches.append((state.clone(), _play_to(state, last, rng)))
        explored.append(state.view(None)["deeds"]["explore"])
    return stretches, explored


def _play_to(state: State, day: int, rng: Rng) -> list[int]:
    """The bots' policy keeps the parties alive; random steps make them roam and double back."""
    moves = []
    while state.position.calendar.day <= day:  # type: ignore[attr-defined]
        if state.actor() == guildhall.CHANCE:
            moves.append(state.sample_chance(rng))
        elif state.to_text(state.legal_actions()[0]).startswith("go"):
            moves.append(rng.choice(state.legal_actions()))
        else:
            moves.append(state.policy(rng))
        state.apply(moves[-1])
    return moves


def rules(state: State, move: int) -> None:
    state.legal_actions()
    state.apply(move)


def as_a_bot(state: State, move: int) -> None:
    state.clone().apply(move)
    state.apply(move)


def at_a_table(state: State, move: int) -> None:
    state.clone()
    state.apply_and_tell(move)
    if state.actor() != guildhall.CHANCE:
        state.view(state.actor())


def microseconds(stretch: Stretch, step: Callable[[State, int], None]) -> float:
    state, moves = stretch[0].clone(), stretch[1]
    start = time.process_time()
    for move in moves:
        step(state, move)
    return (time.process_time() - start) / len(moves) * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    stretches, explored = play(arguments.days, arguments.seed)
    print(f"Compiled: {guildhall.COMPILED}. Medians of {ROUNDS} alternating rounds.")
    print(f"Hexes explored: {explored[0]:,} by day {EARLY}, {explored[1]:,} by the end.\n")
    print(f"| A move, in µs | Day {EARLY} | Day {arguments.days:,} | Ratio | At most |")
    print("|---|--:|--:|--:|--:|")
    met = explored[1] >= LEAST_EXPLORED
    for name, step in (
        ("listed and applied", rules),
        ("tried on a clone, and applied", as_a_bot),
        ("with a clone, its events and a view", at_a_table),
    ):
        rounds = [[microseconds(stretch, step) for stretch in stretches] for _ in range(ROUNDS)]
        early, late = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {early:.2f} | {late:.2f} | {late / early:.2f} | {TARGET} |")
        met = met and late <= TARGET * early
    sys.exit(0 if met else "A target is missed.")


if __name__ == "__main__":
    main()
