"""The hex crawl's cost of a move and of a page, late in a long game, against its cost at day 200.

python benchmarks/long_crawl.py [--days N] [--seed S] [--rounds R]

Six players wander an endless game. The moves of the 20 days up to day 200 and up to the last day
are then replayed in alternating rounds, so that a busy machine slows both alike. Pages are drawn at
every tenth decision, with nothing remembered from the round before.
"""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import guildhall
from guildhall import Rng, State
from guildhall.core.events import heard_by
from guildhall.drawing import pieces
from guildhall.web.live.frames import PageUrl
from guildhall.web.rendering import draw

EARLY, WINDOW, ROUNDS, TARGET, LEAST_EXPLORED = 200, 20, 15, 2, 1000

EVERY = 10

Line = dict[str, Any]


class Stretch(NamedTuple):
    start: State
    moves: list[int]
    log: list[Line]  # As a spectator has heard it, up to the start.


def play(days: int, seed: int) -> tuple[list[Stretch], list[int]]:
    """The two stretches of play, and the hexes explored by the end of each."""
    state, rng = guildhall.load("hexcrawl", players=6, mode="endless").new_state(), Rng(seed)
    stretches, explored = [], []
    log: list[Line] = []
    for last in (EARLY, days):
        _play_to(state, last - WINDOW, rng, log)
        start, heard = state.clone(), log.copy()
        stretches.append(Stretch(start, _play_to(state, last, rng, log), heard))
        explored.append(state.view(None)["deeds"]["explore"])
    return stretches, explored


def _play_to(state: State, day: int, rng: Rng, log: list[Line]) -> list[int]:
    """The bots' policy keeps the parties alive; random steps make them roam and double back."""
    moves = []
    while state.position.calendar.day <= day:  # type: ignore[attr-defined]
        if state.actor() == guildhall.CHANCE:
            moves.append(state.sample_chance(rng))
        elif state.to_text(state.legal_actions()[0]).startswith("go"):
            moves.append(rng.choice(state.legal_actions()))
        else:
            moves.append(state.policy(rng))
        log += heard_by(state.apply_and_tell(moves[-1]), None)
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
    state, moves = stretch.start.clone(), stretch.moves
    start = time.process_time()
    for move in moves:
        step(state, move)
    return (time.process_time() - start) / len(moves) * 1e6


def drawn(page: str, state: State, log: list[Line]) -> str:
    """For the seat that is to move."""
    seat = state.actor()
    view = state.view(seat)
    if page == "view":
        return json.dumps(view)
    context = {"view": view, "seat": seat, "my_turn": True, "over": False, "returns": []}
    context |= {"names": list("ABCDEF"), "notes": {}, "page_url": PageUrl("table", seat, None)}
    return draw(state.game, page, context | {"lines": log[-100:], "history": log, "asked": {}})


def page_cost(stretch: Stretch, page: str) -> tuple[float, float]:
    """The mean milliseconds and kilobytes, uncompressed."""
    state, log, seconds, sizes = stretch.start.clone(), stretch.log.copy(), 0.0, []
    pieces.drawn.clear()
    decisions = 0
    for move in stretch.moves:
        decisions += state.actor() >= 0
        if state.actor() >= 0 and decisions % EVERY == 0:
            start = time.process_time()
            text = drawn(page, state, log)
            seconds += time.process_time() - start
            sizes.append(len(text.encode()))
        log += heard_by(state.apply_and_tell(move), None)
    return 1000 * seconds / len(sizes), statistics.fmean(sizes) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="Pages get a fifth as many.")
    arguments = parser.parse_args()
    stretches, explored = play(arguments.days, arguments.seed)
    print(f"Compiled: {guildhall.COMPILED}. Medians of {arguments.rounds} alternating rounds.")
    print(f"Hexes explored: {explored[0]:,} by day {EARLY}, {explored[1]:,} by the end.\n")
    print(f"| A move, in µs | Day {EARLY} | Day {arguments.days:,} | Ratio | At most |")
    print("|---|--:|--:|--:|--:|")
    met = explored[1] >= LEAST_EXPLORED
    for name, step in (
        ("listed and applied", rules),
        ("tried on a clone, and applied", as_a_bot),
        ("with a clone, its events and a view", at_a_table),
    ):
        rounds = [
            [microseconds(stretch, step) for stretch in stretches] for _ in range(arguments.rounds)
        ]
        early, late = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {early:.2f} | {late:.2f} | {late / early:.2f} | {TARGET} |")
        met = met and late <= TARGET * early
    late_day = f"Day {arguments.days:,} | Ratio"
    print(f"\n| Page | ms, day {EARLY} | {late_day} | kB, day {EARLY} | {late_day} |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for page in ("view", "board", "journal", "atlas"):
        page_cost(stretches[0]._replace(moves=stretches[0].moves[:200]), page)  # Loads templates.
        turns = range(max(1, arguments.rounds // 5))
        costs = [[page_cost(stretch, page) for stretch in stretches] for _ in turns]
        cells = []
        for measure in (0, 1):
            early, late = (statistics.median(one[n][measure] for one in costs) for n in (0, 1))
            cells += [early, late, late / early]
            met = met and late <= TARGET * early
        print(f"| {page} |", *(f"{cell:.2f} |" for cell in cells))
    sys.exit(0 if met else "A target is missed.")


if __name__ == "__main__":
    main()
