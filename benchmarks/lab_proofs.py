"""Does the lab find a planted card in each game, and how often does it cry wolf?"""

import argparse
import sys
import time

import guildhall
from guildhall.bots.specs import BotSpec
from guildhall.core.pack import build_pack
from guildhall.lab.batches import Method
from guildhall.lab.compare import compare
from guildhall.lab.estimates import FALSE_ALARMS
from guildhall.lab.report import report
from guildhall.lab.runner import Runner, runner

SIDES = ("north", "north_east", "south_east", "south", "south_west", "north_west")

# An ordinary card of each game, the cells that make it overpowered, and the game's options.
PLANTS = {
    "gamma-guild": ("members", "Tam", {"level": 9}, {}),
    "gloom": ("modifiers", "Was snubbed by the family ghost", {"top": -90, "middle": -90}, {}),
    "hexcrawl": (
        "skills",
        "Pocket Turner",
        {"effect": "combat 10; gain timber 4; gain oil 4", "once": True},
        {},
    ),
    "neuroshima": (
        "tiles",
        "Super-Mutant",
        {"initiative": "3 2 1", "toughness": 5} | dict.fromkeys(SIDES, "ranged 3"),
        {"armies": "borgo,moloch"},
    ),
}


def finds_the_plant(running: Runner, game_id: str, games: int, seed: int) -> bool:
    sheet, name, cells, options = PLANTS[game_id]
    standard = guildhall.load(game_id)
    contents = standard.pack.contents()
    (row,) = [row for row in contents[sheet] if row["name"] == name]
    row.update(cells)
    game = guildhall.load(game_id, pack=build_pack(type(standard), contents), **options)
    study = report(running, game, Method(BotSpec("easy"), seed), games)
    strong = [f for f in study.figures() if f["verdict"] == "strong" and f["unit"] == "rate change"]
    strong.sort(key=lambda figure: -figure["low"])
    for rank, figure in enumerate(strong, 1):
        if figure["label"].startswith(name):
            effect = "{value:+.1%} ({low:+.1%} to {high:+.1%})".format(**figure)
            print(f"{game_id}: {name} is number {rank} of {len(strong)} called strong, {effect}")
            return True
    print(f"{game_id}: {name} was NOT found in {games} games")
    return False


def keeps_its_rate(running: Runner, game_id: str, bot: str, games: int, seed: int) -> bool:
    game, alarms = guildhall.load(game_id), 0
    for number in range(200):
        first = 1000 * seed + 2 * number
        study = compare(running, game, game, Method(BotSpec.parse(bot), first), games, first + 1)
        alarms += study.outcome["difference"]
    print(f"{game_id}: {alarms} false alarms in 200 comparisons of {games} games by {bot} bots")
    return alarms <= 200 * FALSE_ALARMS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("proof", choices=("planted", "alarms"))
    parser.add_argument("ids", nargs="*", metavar="GAME", default=list(PLANTS))
    parser.add_argument("--games", type=int, help="1000 for planted, and 20 for alarms")
    parser.add_argument("--bot", default="random", help="for alarms")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    asked, passed = parser.parse_args(), True
    with runner(count=asked.workers) as running:
        for game_id in asked.ids:
            started = time.perf_counter()
            if asked.proof == "planted":
                passed &= finds_the_plant(running, game_id, asked.games or 1000, asked.seed)
            else:
                passed &= keeps_its_rate(running, game_id, asked.bot, asked.games or 20, asked.seed)
            print(f"  in {time.perf_counter() - started:.0f} s", flush=True)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
