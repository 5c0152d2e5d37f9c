"""Random play through one Python loop, for a Guildhall game and its OpenSpiel peer.

python benchmarks/random_play.py [GAME ...] [--seconds S]
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyspiel

import guildhall

ROUNDS = 21
# Game: its settings, the C++ peer, and the ratio to reach.
TARGETS: dict[str, tuple[dict[str, Any], str, float]] = {
    "gamma-guild": ({}, "hearts", 3),
    "neuroshima": ({}, "chess", 1.5),
    "gloom": ({"players": 3}, "hearts", 1.5),
    "hexcrawl": ({"players": 2}, "backgammon", 5),
}


@dataclass(frozen=True)
class Engine:
    """The same five calls, under each library's names."""

    new_state: Callable[[], Any]
    is_over: Callable[[Any], bool]
    actor: Callable[[Any], int]
    legal_actions: Callable[[Any], list[int]]
    apply: Callable[[Any, int], None]
    sample_chance: Callable[[Any, Any], int]
    generator: Any


def ours(game_id: str, **settings: Any) -> Engine:
    game = guildhall.load(game_id, **settings)
    kind = type(game.new_state())
    calls = kind.is_over, kind.actor, kind.legal_actions, kind.apply, kind.sample_chance
    return Engine(game.new_state, *calls, guildhall.Rng(1))


def peer(name: str) -> Engine:
    kind = pyspiel.State

    def sample_chance(state: Any, generator: random.Random) -> int:
        if name == "hearts":  # Its outcomes are equally likely, so it may take the fast way.
            outcomes = state.legal_actions()
            return int(outcomes[int(generator.random() * len(outcomes))])
        return int(pyspiel.sample_action(state.chance_outcomes(), generator.random())[0])

    calls = kind.is_terminal, kind.current_player, kind.legal_actions, kind.apply_action
    return Engine(
        pyspiel.load_game(name).new_initial_state, *calls, sample_chance, random.Random(1)
    )


def rates(engine: Engine, seconds: float) -> tuple[float, float]:
    """Decisions and games per CPU second. A decision is a move with two options or more."""
    is_over, actor, legal_actions = engine.is_over, engine.actor, engine.legal_actions
    apply, sample_chance, generator = engine.apply, engine.sample_chance, engine.generator
    uniform = random.Random(2).random
    chance = guildhall.CHANCE  # OpenSpiel's is -1 too.
    decisions = games = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < seconds:
        state = engine.new_state()
        while not is_over(state):
            if actor(state) == chance:
                apply(state, sample_chance(state, generator))
            else:
                actions = legal_actions(state)
                decisions += len(actions) > 1
                apply(state, actions[int(uniform() * len(actions))])
        games += 1
    return decisions / spent, games / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(TARGETS))
    parser.add_argument("--seconds", type=float, default=0.25, help="per engine and round")
    arguments = parser.parse_args()
    print(f"Compiled: {guildhall.COMPILED}. Medians of {ROUNDS} alternating rounds.\n")
    print("| Game | Decisions/s | Games/s | Peer | Decisions/s | Games/s | Ratio | Target |")
    print("|---|--:|--:|---|--:|--:|--:|--:|")
    for game_id in arguments.games:
        settings, name, target = TARGETS[game_id]
        engines = ours(game_id, **settings), peer(name)
        rounds = [
            [figure for engine in engines for figure in rates(engine, arguments.seconds)]
            for _ in range(ROUNDS)
        ]
        mine, games, theirs, their_games = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"| {game_id} | {mine:,.0f} | {games:,.0f} | {name} | {theirs:,.0f} "
            f"| {their_games:,.0f} | {mine / theirs:.2f} | {target} |"
        )


if __name__ == "__main__":
    main()
