"""How often `strong` wins, with the seats rotated and 95% intervals.

python benchmarks/strength.py [ROW ...] [--games N] [--iterations N] [--seed S]

A ROW is a game, or a game and one pairing, as in `gloom/easy`. Tune on a seed of your own, so that
the default one stays a fair test.
"""

import argparse
import math
import time
from dataclasses import dataclass, field
from typing import Any

import guildhall
from guildhall.bots.arena import Entrant, Series
from guildhall.bots.levels import Bot
from guildhall.bots.specs import BotSpec
from guildhall.core.intervals import wilson

ITERATIONS = {"gamma-guild": 200, "neuroshima": 200, "gloom": 400, "hexcrawl": 100}


@dataclass(frozen=True)
class Row:
    game: str
    name: str
    bots: tuple[str, ...]  # The first one's wins are counted. One alone takes every seat.
    target: str
    settings: dict[str, Any] = field(default_factory=dict)
    games: int = 100


ROWS = [
    Row("gamma-guild", "strong", ("strong",), "60 to 85%", games=300),
    Row("gamma-guild", "hard", ("strong",), "below the row above", {"mission": 4}, games=300),
    Row("gamma-guild", "easy", ("easy",), "15 points below strong", games=300),
    Row("gamma-guild", "random", ("random",), "under 5%", games=300),
    Row("neuroshima", "random", ("strong", "random"), "98%"),
    Row("neuroshima", "easy", ("strong", "easy"), "75%"),
    Row("neuroshima", "ismcts", ("strong", "ismcts"), "75%"),
    Row("gloom", "random", ("strong", "random"), "90%", {"players": 2}),
    Row("gloom", "easy", ("strong", "easy"), "60%", {"players": 2}),
    Row("gloom", "ismcts", ("strong", "ismcts"), "75%", {"players": 2}),
    Row("hexcrawl", "strong", ("strong",), "50 to 85%"),
    Row("hexcrawl", "easy", ("easy",), "15 points below strong"),
    Row("hexcrawl", "random", ("random",), "under 5%"),
]


class Timed:
    """An entrant whose CPU time is counted."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.seconds = 0.0
        self.decisions = 0

    def make(self, seed: int) -> Bot:
        return _TimedBot(self, self.entrant.make(seed))


@dataclass
class _TimedBot:
    clock: Timed
    bot: Bot

    def choose(self, state: guildhall.State) -> int:
        start = time.process_time()
        action = self.bot.choose(state)
        self.clock.seconds += time.process_time() - start
        self.clock.decisions += 1
        return action


class Ismcts:
    """OpenSpiel's Python ISMCTS bot with random rollouts, playing through the adapter.

    Before each move its simulations are set, rounding up, to take as long as its rival's moves do.
    """

    def __init__(self, game: guildhall.Game, rival: Timed) -> None:
        import pyspiel

        from guildhall.adapters.openspiel import register

        self.game = pyspiel.load_game(register(type(game)), {"players": game.players})
        self.rival = rival
        self.seconds = 0.0
        self.simulations = 0
        self.moves = 0

    def make(self, seed: int) -> Bot:
        import numpy as np

        self.random = np.random.RandomState(seed % 2**32)
        return self

    def choose(self, state: guildhall.State) -> int:
        from open_spiel.python.algorithms import ismcts, mcts

        simulations = 2  # The first only expands the root.
        if self.simulations and self.rival.decisions:
            allowed = self.rival.seconds / self.rival.decisions
            simulations = max(2, math.ceil(allowed * self.simulations / self.seconds))
        rollouts = mcts.RandomRolloutEvaluator(1, self.random)
        bot = ismcts.ISMCTSBot(self.game, rollouts, 2, simulations, random_state=self.random)
        bot.set_resampler(lambda root, seat: root.resample_from_infostate(seat, self.random.rand))
        start = time.process_time()
        action = int(bot.step(self.game.wrap(state)))
        self.seconds += time.process_time() - start
        self.simulations += simulations
        self.moves += 1
        return action

    def __str__(self) -> str:
        return f"ISMCTS, {self.simulations / max(1, self.moves):.0f} simulations"


def measure(row: Row, games: int, iterations: int, seed: int) -> str:
    game = guildhall.load(row.game, **row.settings)
    if iterations > game.search.iterations:
        raise SystemExit(f"A table gives {row.game} only {game.search.iterations} iterations.")
    entrants: list[Timed] = []
    for name in row.bots:
        spec = BotSpec(name, iterations if name == "strong" else None)
        entrants.append(Timed(Ismcts(game, entrants[0]) if name == "ismcts" else spec))
    series = Series(game, entrants, seed)
    for _ in range(games):
        series.play_next()
    low, high = wilson(series.wins[0], games)
    cells = [
        row.game + "".join(f", {name}={value}" for name, value in row.settings.items()),
        " against ".join(str(timed.entrant) for timed in entrants),
        f"{series.wins[0]} of {games}",
        series.draws,
        f"{series.wins[0] / games:.1%}",
        f"{low:.1%} to {high:.1%}",
        row.target,
        " and ".join(f"{1000 * timed.seconds / timed.decisions:.1f}" for timed in entrants),
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    names = [*ITERATIONS, *(f"{row.game}/{row.name}" for row in ROWS)]
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(names))
    parser.add_argument("--games", type=int, help="for each row")
    parser.add_argument("--iterations", type=int, help="for each search by strong")
    parser.add_argument("--seed", type=int, default=9001)
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(names):
        parser.error(f"There is no row {min(unknown)}.")
    print(f"Compiled: {guildhall.COMPILED}. Seed {arguments.seed}.\n")
    print("| Game | Bots | Wins | Draws | Rate | 95% interval | Target | CPU ms a decision |")
    print("|---|---|--:|--:|--:|--:|---|--:|")
    for row in ROWS:
        if not arguments.rows or {row.game, f"{row.game}/{row.name}"} & set(arguments.rows):
            iterations = arguments.iterations or ITERATIONS[row.game]
            print(
                measure(row, arguments.games or row.games, iterations, arguments.seed), flush=True
            )
    print(f"\n{time.process_time():.0f} CPU seconds in all.")


if __name__ == "__main__":
    main()
