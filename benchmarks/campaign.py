"""The hex crawl's scenarios: how often they are won, and what choosing and company are worth.

python benchmarks/campaign.py [PART ...] [--scenario S] [--players P] [--games N] [--iterations N]

policy   wins of the playout policy alone
strong   wins of the search
company  the policy's wins for three, less those with trade, telling and support forbidden
rumours  the policy's wins, less those when it always holds or always spreads
uses     how often the policy takes each pace, knack, activity and item, and recruits

Intervals are 95%. Tune on a seed of your own, so that the default one stays a fair test.
"""

import argparse
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator

import guildhall
from guildhall import Game, Rng, State
from guildhall.bots.arena import play_game
from guildhall.bots.specs import BotSpec
from guildhall.core.intervals import wilson
from guildhall.core.pack import build_pack
from guildhall.games.hexcrawl.bot.policy import best_of
from guildhall.games.hexcrawl.rules import actions as a

SCENARIOS = ("live-coals", "the-peace", "the-long-dark")
PARTS = ("policy", "strong", "company", "rumours", "uses")
FORBIDDEN = ("offers", "lots", "tellings", "support most")
COUNTED = (
    "march",
    "hurry",
    "camp",
    "lay",
    "knack",
    "do",
    "buy",
    "item",
    "give",
    "ask",
    "lot",
    "tell",
    "spread",
    "lure",
    "recruit",
)
NAMED = ("camp", "knack", "do", "buy", "item")

Player = Callable[[State, Rng], int]


def choosing(state: State, rng: Rng) -> int:
    return state.policy(rng)


class Policy:
    """The playout policy as a bot for the lab: `--bot benchmarks.campaign:Policy`."""

    def decide(self, view: object, legal_actions: list[int], sample: Callable[[], State]) -> int:
        return legal_actions[0] if len(legal_actions) == 1 else choosing(sample(), Rng(0))


def holding(state: State, rng: Rng) -> int:
    moves = [x for x in state.legal_actions() if not (_spreads(x) or a.TELL <= x < a.THING)]
    return best_of(state.position, moves)  # type: ignore[attr-defined]


def spreading(state: State, rng: Rng) -> int:
    """Last thing before it eats or forages, so that it gives up no trade."""
    move = holding(state, rng)
    if move in (a.FORAGE, a.RATION, a.HUNGER):
        return next(filter(_spreads, state.legal_actions()), move)
    return move


def _spreads(move: int) -> bool:
    return a.SPREAD <= move < a.FIRST_ACTIONS


def play(game: Game, player: Player, seed: int) -> State:
    state, rng = game.new_state(), Rng(seed)
    while not state.is_over():
        state.play(state.roll(rng) if state.acting < 0 else player(state, rng))
    return state


def wins(game: Game, player: Player, games: int, seed: int) -> int:
    return sum(play(game, player, seed + n).returns()[0] > 0 for n in range(games))


def rate(won: int, games: int) -> str:
    low, high = wilson(won, games)
    return f"{won / games:.1%} ({100 * low:.0f} to {100 * high:.0f})"


def lead(first: int, second: int, games: int) -> str:
    """Newcombe's interval for the difference of two rates, in points."""
    p, q, (low_p, high_p), (low_q, high_q) = (
        first / games,
        second / games,
        wilson(first, games),
        wilson(second, games),
    )
    low, high = p - q - math.hypot(p - low_p, high_q - q), p - q + math.hypot(high_p - p, q - low_q)
    return f"{100 * (p - q):+.1f} ({100 * low:+.0f} to {100 * high:+.0f})"


def apart(game: Game) -> Game:
    contents = game.pack.contents()
    for row in contents["numbers"]:
        if row["name"] in FORBIDDEN:
            row["value"] = 0
    return type(game)(build_pack(type(game), contents), game.players, game.options)


def uses(game: Game, games: int, seed: int) -> str:
    """The share of games that saw each kind of move."""
    seen: Counter[str] = Counter()

    def watching(state: State, rng: Rng) -> int:
        move = state.policy(rng)
        if move >= a.SPREAD or a.RECRUIT <= move < a.GO:
            words = state.to_text(move).split()
            if words[0] in COUNTED:
                made.add(" ".join(words[:2]) if words[0] in NAMED else words[0])
        return move

    for number in range(games):
        made: set[str] = set()
        play(game, watching, seed + number)
        seen.update(made)
    return ", ".join(f"{name} {times / games:.0%}" for name, times in sorted(seen.items()))


def measure(game: Game, parts: list[str], arguments: argparse.Namespace) -> Iterator[str]:
    games, seed = arguments.games or 1000, arguments.seed
    if {"policy", "company", "rumours"} & set(parts):
        ends = [play(game, choosing, seed + n) for n in range(games)]
        won = sum(state.returns()[0] > 0 for state in ends)
        yield f"policy | {games} | {rate(won, games)} | 25% to 40%"
        yield f"someone dies | {games} | {rate(sum(map(_mourns, ends)), games)} | "
    if "company" in parts and game.players > 1:
        alone = wins(apart(game), choosing, games, seed)
        yield f"lead over playing apart | {games} | {lead(won, alone, games)} | 15 points"
    for player in (holding, spreading) if "rumours" in parts else ():
        fixed = wins(game, player, games, seed)
        yield f"lead over always {player.__name__} | {games} | {lead(won, fixed, games)} | above 0"
    if "uses" in parts:
        yield f"uses | {games} | {uses(game, games, seed)} | "
    if "strong" in parts:
        bot, games = BotSpec("strong", arguments.iterations), arguments.games or 50
        played = (play_game(game, [bot] * game.players, seed + n) for n in range(games))
        won = sum(each.state.returns()[0] > 0 for each in played)
        yield f"{bot} | {games} | {rate(won, games)} | 60% to 75%"


def _mourns(state: State) -> bool:
    s = state.position  # type: ignore[attr-defined]
    return bool(s.guild.characters_made > sum(len(party.members) for party in s.parties))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--scenario", action="append", choices=[*SCENARIOS, "beacons"])
    parser.add_argument("--players", action="append", type=int, choices=range(1, 7))
    parser.add_argument("--games", type=int, help="for each row: 1,000, or 50 for strong")
    parser.add_argument("--iterations", type=int, default=30, help="for each search by strong")
    parser.add_argument("--seed", type=int, default=900_000)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"There is no part {min(unknown)}.")
    parts = arguments.parts or list(PARTS)
    print(f"Compiled: {guildhall.COMPILED}. Seed {arguments.seed}.\n")
    print("| Scenario | Parties | Measure | Games | Result | Target |\n|---|--:|---|--:|--:|---|")
    for scenario in arguments.scenario or SCENARIOS:
        for players in arguments.players or (1, 3):
            game = guildhall.load("hexcrawl", players=players, scenario=scenario)
            for row in measure(game, parts, arguments):
                print(f"| {scenario} | {players} | {row} |", flush=True)
    if "uses" in parts:
        game = guildhall.load("hexcrawl", players=2, mode="endless", days=150)
        print(f"| endless, 150 days | 2 | uses | 50 | {uses(game, 50, arguments.seed)} | |")
    print(f"\n{time.process_time():.0f} CPU seconds in all.")


if __name__ == "__main__":
    main()
