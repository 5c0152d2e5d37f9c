"""How each level does against the one below, with the seats rotated and 95% intervals.

python benchmarks/strength.py [ROW ...] [--games N] [--iterations N] [--simulations N] [--seed S]

A ROW is a game, or a game and one pairing, as in `gloom/easy`. Levels have a table's iterations.
Against OpenSpiel's ISMCTS, both sides have the same simulations in a search. Tune on a seed of your
own, so that the default one stays a fair test.
"""

import argparse
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import guildhall
from guildhall.bots.arena import Entrant, Series
from guildhall.bots.levels import Bot
from guildhall.bots.specs import BotSpec
from guildhall.core.intervals import wilson


@dataclass(frozen=True)
class Row:
    game: str
    name: str
    bots: tuple[str, ...]  # The first one's wins are counted. One alone takes every seat.
    target: str
    settings: dict[str, Any] = field(default_factory=dict)
    games: int = 100


HARD, TWO = {"mission": 4}, {"players": 2}
COALS = {"scenario": "live-coals"}
ROWS = [
    Row("gamma-guild", "strong", ("strong",), "10 points above normal", games=300),
    Row("gamma-guild", "normal", ("normal",), "10 points above easy", games=300),
    Row("gamma-guild", "easy", ("easy",), "10 points above random", games=300),
    Row("gamma-guild", "random", ("random",), "under 5%", games=300),
    Row("gamma-guild", "hard", ("strong",), "below the usual mode", HARD, games=300),
    Row("neuroshima", "strong", ("strong", "normal"), "75%"),
    Row("neuroshima", "normal", ("normal", "easy"), "75%"),
    Row("neuroshima", "easy", ("easy", "random"), "75%"),
    Row("neuroshima", "ismcts", ("strong", "ismcts"), "75%", games=20),
    Row("gloom", "strong", ("strong", "normal"), "60%", TWO),
    Row("gloom", "normal", ("normal", "easy"), "60%", TWO),
    Row("gloom", "easy", ("easy", "random"), "60%", TWO),
    Row("gloom", "ismcts", ("strong", "ismcts"), "75%", TWO, games=20),
    Row("hexcrawl", "strong", ("strong",), "10 points above normal", COALS),
    Row("hexcrawl", "normal", ("normal",), "10 points above easy", COALS),
    Row("hexcrawl", "easy", ("easy",), "10 points above random", COALS),
    Row("hexcrawl", "random", ("random",), "under 5%", COALS),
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
    """OpenSpiel's Python ISMCTS bot with random rollouts, playing through the adapter."""

    def __init__(self, game: guildhall.Game, simulations: int) -> None:
        import pyspiel

        from guildhall.adapters.openspiel import register

        self.game = pyspiel.load_game(register(type(game)), {"players": game.players})
        self.simulations = simulations

    def make(self, seed: int) -> Bot:
        import numpy as np

        self.random = np.random.RandomState(seed % 2**32)
        return self

    def choose(self, state: guildhall.State) -> int:
        from open_spiel.python.algorithms import ismcts, mcts

        rollouts = mcts.RandomRolloutEvaluator(1, self.random)
        bot = ismcts.ISMCTSBot(self.game, rollouts, 2, self.simulations, random_state=self.random)
        bot.set_resampler(lambda root, seat: root.resample_from_infostate(seat, self.random.rand))
        return int(bot.step(self.game.wrap(state)))

    def __str__(self) -> str:
        return f"ISMCTS:{self.simulations}"


def measure(row: Row, games: int, arguments: argparse.Namespace) -> str:
    game, seed = guildhall.load(row.game, **row.settings), arguments.seed
    iterations = arguments.simulations if "ismcts" in row.bots else arguments.iterations
    if iterations and iterations > game.search.iterations:
        raise SystemExit(f"A table gives {row.game} only {game.search.iterations} iterations.")
    others = {"strong": BotSpec("strong", iterations)}
    entrants = [
        Timed(Ismcts(game, iterations) if name == "ismcts" else others.get(name, BotSpec(name)))
        for name in row.bots
    ]
    series = Series(game, entrants, seed)
    with suppress(KeyboardInterrupt):  # Ctrl-C reports the games so far.
        for _ in range(games):
            series.play_next()
    games = series.games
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
    names = [*dict.fromkeys(row.game for row in ROWS), *(f"{row.game}/{row.name}" for row in ROWS)]
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(names))
    parser.add_argument("--games", type=int, help="for each row")
    parser.add_argument("--iterations", type=int, help="for each search by strong")
    parser.add_argument("--simulations", type=int, default=100, help="for both, against ISMCTS")
    parser.add_argument("--seed", type=int, default=9001)
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(names):
        parser.error(f"There is no row {min(unknown)}.")
    print(f"Compiled: {guildhall.COMPILED}. Seed {arguments.seed}.\n")
    print("| Game | Bots | Wins | Draws | Rate | 95% interval | Target | CPU ms a decision |")
    print("|---|---|--:|--:|--:|--:|---|--:|")
    for row in ROWS:
        if not arguments.rows or {row.game, f"{row.game}/{row.name}"} & set(arguments.rows):
            print(measure(row, arguments.games or row.games, arguments), flush=True)
    print(f"\n{time.process_time():.0f} CPU seconds in all.")


if __name__ == "__main__":
    main()
