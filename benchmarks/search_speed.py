"""The engine under the load of search, beside OpenSpiel in one run.

python benchmarks/search_speed.py [GAME ...] [--seconds S] [--long-search S]
"""

import argparse
import gc
import multiprocessing
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import pyspiel
from random_play import TARGETS, Engine, ours, peer, rates

import guildhall
from guildhall.bots.arena import play_game
from guildhall.bots.search.budget import Budget
from guildhall.bots.specs import BotSpec
from guildhall.bots.table import table_moves
from guildhall.bots.thinking import best_plan
from guildhall.core.learning import usual_judge

ROUNDS = 3
ITERATIONS = 200
STATES_HELD = 20_000


def per_second(work: Callable[[], float], seconds: float) -> float:
    """`work` returns how many things it did."""
    done, start = 0.0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent


def load(game_id: str) -> guildhall.Game:
    return guildhall.load(game_id, **TARGETS[game_id][0])


def our_positions(game_id: str) -> list[guildhall.State]:
    """Twelve positions with a real choice, spread over a game between greedy bots."""
    game = load(game_id)
    state, found = game.new_state(), []
    for action in play_game(game, [BotSpec("easy")] * game.players, 1).actions:
        if state.actor() >= 0 and not state.mid_move() and len(state.sensible_moves()) > 1:
            found.append(state.clone())
        state.apply(action)
    return [found[len(found) * number // 12] for number in range(12)]


def peer_position(name: str) -> Any:
    """Twenty random moves into a game."""
    engine: Engine = peer(name)
    state, moves = engine.new_state(), 0
    while moves < 20 or state.is_chance_node():
        moves += not state.is_chance_node()
        state.apply_action(engine.generator.choice(state.legal_actions()))
    return state


def clones(state: Any) -> float:
    for _ in range(1000):
        state.clone()
    return 1000


def our_search(state: guildhall.State, rng: guildhall.Rng) -> float:
    budget = Budget(ITERATIONS, 0)
    best_plan(usual_judge(state.game), state.resample(state.actor(), rng), rng, budget)
    return budget.spent


def peer_search(state: Any) -> float:
    """OpenSpiel's C++ search, with one random rollout to the end in each iteration."""
    game, rollouts = state.get_game(), pyspiel.RandomRolloutEvaluator(1, 1)
    if game.get_type().information == pyspiel.GameType.Information.IMPERFECT_INFORMATION:
        pyspiel.ISMCTSBot(1, rollouts, 2, 20).step(state)
    else:
        pyspiel.MCTSBot(game, rollouts, 2, 20, 1000, False, 1, False).step(state)
    return 20


def memory(field: str) -> int:
    """This process's resident bytes, now (VmRSS) or at their peak (VmHWM). It needs Linux."""
    status = Path("/proc/self/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024


def bytes_per_state(name: str) -> float:
    state = our_positions(name)[6] if name in TARGETS else peer_position(name)
    before = memory("VmRSS")
    held = [state.clone() for _ in range(STATES_HELD)]
    return (memory("VmRSS") - before) / len(held)


def search_megabytes(game_id: str, seconds: float) -> float:
    """How far a long search raises the peak, at the position with the most to think about."""
    state = max(our_positions(game_id), key=lambda state: len(state.sensible_moves()))
    gc.collect()
    before = memory("VmRSS")
    guildhall.make_bot("strong", seed=1, seconds=seconds).choose(state)
    return (memory("VmHWM") - before) / 1e6


def afresh(work: Callable[..., float], *arguments: Any) -> float:
    """In a new process, whose memory no earlier measurement has used."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(work, arguments)


def turn_seconds(game_id: str, turns: int) -> list[float]:
    """The wall time of `strong`'s first turns at a table."""
    state, rng = load(game_id).new_state(), guildhall.Rng(1)
    spent: dict[tuple[int, int], float] = {}
    first = state.turn_number()
    while not state.is_over() and state.turn_number() < first + turns:
        if state.actor() == guildhall.CHANCE:
            state.apply(state.sample_chance(rng))
            continue
        turn, start = (state.turn_number(), state.actor()), time.perf_counter()
        actions = table_moves(state, "strong", rng.bits(), spent.get(turn, 0))
        spent[turn] = spent.get(turn, 0) + time.perf_counter() - start
        for action in actions:
            state.apply(action)
    return list(spent.values())


def measure(game_id: str, seconds: float) -> dict[str, float]:
    settings, name, _ = TARGETS[game_id]
    game, rng = load(game_id), guildhall.Rng(1)
    positions, theirs = our_positions(game_id), peer_position(name)
    each, engines = cycle(positions), [ours(game_id, **settings), peer(name), peer("hearts")]
    timed: dict[str, Callable[[float], float]] = {
        "loop": lambda seconds: rates(engines[0], seconds)[0],
        "peer loop": lambda seconds: rates(engines[1], seconds)[0],
        "playout": partial(per_second, lambda: guildhall.playout(game.new_state(), rng)),
        "hearts loop": lambda seconds: rates(engines[2], seconds)[0],
        "clones": partial(per_second, lambda: clones(next(each))),
        "peer clones": partial(per_second, lambda: clones(theirs)),
        "search": partial(per_second, lambda: our_search(next(each), rng)),
        "peer search": partial(per_second, lambda: peer_search(theirs)),
    }
    rounds = [{label: rate(seconds) for label, rate in timed.items()} for _ in range(ROUNDS)]
    return {label: statistics.median(one[label] for one in rounds) for label in timed}


def report(game_id: str, seconds: float, long_search: float, turns: int) -> None:
    _, name, target = TARGETS[game_id]
    found = measure(game_id, seconds)
    sizes = afresh(bytes_per_state, game_id), afresh(bytes_per_state, name)
    for label, mine, rival, theirs, goal in [
        ("decisions/s from Python", found["loop"], name, found["peer loop"], target),
        ("decisions/s in playout", found["playout"], "hearts", found["hearts loop"], 2),
        ("clones/s", found["clones"], name, found["peer clones"], ""),
        ("search iterations/s", found["search"], name, found["peer search"], ""),
        ("bytes per state", sizes[0], name, sizes[1], ""),
    ]:
        figures = f"{mine:,.0f} | {rival} | {theirs:,.0f} | {mine / theirs:.2f} | {goal}"
        print(f"| {game_id} | {label} | {figures} |")
    held = afresh(search_megabytes, game_id, long_search)
    print(f"| {game_id} | MB held by a {long_search:g} s search | {held:.0f} | | | | under 200 |")
    longest = max(turn_seconds(game_id, turns))
    print(f"| {game_id} | longest of {turns} turns at a table, s | {longest:.2f} | | | | 2 |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(TARGETS))
    parser.add_argument("--seconds", type=float, default=0.5, help="per figure and round")
    parser.add_argument("--long-search", type=float, default=20, help="seconds, to measure memory")
    parser.add_argument("--turns", type=int, default=12, help="to time at a table")
    arguments = parser.parse_args()
    print(f"Compiled: {guildhall.COMPILED}. Medians of {ROUNDS} alternating rounds.\n")
    print("| Game | Figure | Guildhall | Peer | Its figure | Ratio | Target |")
    print("|---|---|--:|---|--:|--:|--:|")
    for game_id in arguments.games:
        report(game_id, arguments.seconds, arguments.long_search, arguments.turns)


if __name__ == "__main__":
    main()
