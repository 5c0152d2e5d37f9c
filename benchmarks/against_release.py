"""Today's `strong` against that of an earlier commit, at equal processor time for each search.

python benchmarks/against_release.py CHECKOUT GAME [--games N] [--ms N] [--option K=V ...]

CHECKOUT is a compiled checkout of the release, whose bot runs in a process of its own. Games use
revision 1 and its pack. Rivals play each deal from both seats, with sides such as armies drawn for
it. In a co-operative game each bot plays every deal. Tune on a seed of your own.
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import guildhall
from guildhall.bots.search import budget

budget.perf_counter = time.process_time  # So that a busy machine shortens neither bot's search.


class Seat:
    """A bot with its own copy of the game. It runs under either version."""

    def start(self, game_id: str, options: dict[str, Any], seed: int, settings: Any) -> bool:
        self.state = guildhall.load(game_id, **options).new_state()
        self.bot = guildhall.make_bot("strong", seed=seed, **settings)
        return guildhall.COMPILED

    def choose(self, since: list[int]) -> tuple[int, float]:
        for action in since:
            self.state.apply(action)
        started = time.process_time()
        return self.bot.choose(self.state), time.process_time() - started


def serve() -> None:
    seat = Seat()
    for line in sys.stdin:
        method, arguments = json.loads(line)
        print(json.dumps(getattr(seat, method)(*arguments)), flush=True)


class Released:
    def __init__(self, checkout: Path) -> None:
        paths = {"PYTHONPATH": str(checkout / "src"), "PYTHONDONTWRITEBYTECODE": "1"}
        command, pipe = [sys.executable, __file__, "--serve"], subprocess.PIPE
        self.child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, text=True, env=os.environ | paths, process_group=0
        )

    def start(self, *arguments: Any) -> Any:
        return self._ask("start", arguments)

    def choose(self, *arguments: Any) -> Any:
        return self._ask("choose", arguments)

    def _ask(self, method: str, arguments: Any) -> Any:
        print(json.dumps([method, arguments]), file=self.child.stdin, flush=True)
        return json.loads(self.child.stdout.readline())


class Contest:
    """Bot 0 is today's, and bot 1 the release's."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.game_id = arguments.game
        self.bots = [Seat(), Released(arguments.checkout)]
        seconds = {"seconds": arguments.ms / 1000}
        self.settings = [seconds | {"weights": arguments.weights}, seconds]
        self.seconds = [0.0, 0.0]

    def play(self, options: dict[str, Any], deal: int, seating: list[int]) -> list[int]:
        from guildhall.core.chance import Dealer

        first = options | {"revision": 1}
        for bot in set(seating):
            own = options if bot else first
            if not self.bots[bot].start(self.game_id, own, deal, self.settings[bot]):
                raise SystemExit("Both checkouts must be compiled.")
        state, dealer = guildhall.load(self.game_id, **first).new_state(), Dealer(deal)
        actions: list[int] = []
        told = [0, 0]
        while not state.is_over():
            if state.actor() == guildhall.CHANCE:
                action = dealer.deal(state)
            elif len(legal := state.legal_actions()) == 1:
                action = legal[0]
            else:
                bot = seating[state.actor()]
                action, seconds = self.bots[bot].choose(actions[told[bot] :])
                told[bot] = len(actions)
                self.seconds[bot] += seconds
            state.apply(action)
            actions.append(action)
        return state.returns()


def drawn_sides(game: guildhall.Game, deal: int) -> dict[str, str]:
    from guildhall.lab.batches import mixable

    return {
        option.name: ",".join(random.Random(deal).sample(sorted(option.choices), game.players))
        for option in game.options_for(game.pack)
        if option.name in mixable(game)
    }


def main() -> None:
    from guildhall.core.intervals import wilson

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checkout", type=Path)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=400, help="for each bot")
    parser.add_argument("--ms", type=float, default=20, help="for each search")
    parser.add_argument("--option", action="append", default=[], metavar="K=V")
    parser.add_argument("--weights", help="for today's bot, in place of those shipped")
    parser.add_argument("--seed", type=int, default=9001, help="the first deal")
    arguments = parser.parse_args()
    if not (arguments.checkout / "src" / "guildhall").is_dir():
        parser.error(f"{arguments.checkout} is no checkout of Guildhall.")
    given = dict(option.split("=", 1) for option in arguments.option)
    game, contest = guildhall.load(arguments.game, revision=1, **given), Contest(arguments)
    together = game.cooperative
    seatings = [[0] * game.players, [1] * game.players] if together else [[0, 1], [1, 0]]
    deals = arguments.games if together else arguments.games // 2
    wins, leads = [0, 0], []
    with suppress(KeyboardInterrupt):  # Ctrl-C reports the games so far.
        for deal in range(arguments.seed, arguments.seed + deals):
            won = [0, 0]
            for seating in seatings:
                returns = contest.play(drawn_sides(game, deal) | given, deal, seating)
                for bot in {seating[seat] for seat, result in enumerate(returns) if result > 0}:
                    won[bot] += 1
            wins = [wins[0] + won[0], wins[1] + won[1]]
            leads.append((won[0] - won[1]) / (1 if together else 2))
    contest.bots[1].child.terminate()
    games = len(leads) * (1 if together else 2)
    print(f"{game!r}, {arguments.ms:g} ms a search, from deal {arguments.seed}.\n")
    print("| Bot | Wins | Rate | 95% interval | CPU ms a game |\n|---|--:|--:|--:|--:|")
    for name, count, seconds in zip(("today", "release"), wins, contest.seconds, strict=True):
        low, high = wilson(count, games)
        rate = f"{count / games:.1%} | {low:.1%} to {high:.1%}"
        print(f"| {name} | {count} of {games} | {rate} | {1000 * seconds / games:.0f} |")
    reach = 196 * stdev(leads) / math.sqrt(len(leads))
    print(f"\nDeal for deal, today's leads by {100 * fmean(leads):+.1f} ± {reach:.1f} points.")


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
