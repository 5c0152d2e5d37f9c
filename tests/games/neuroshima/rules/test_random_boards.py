"""The real resolver against the plain one, and against itself turned round and shuffled."""

import itertools
import random

import pytest

from guildhall.core.bits import members
from guildhall.games.neuroshima.calculator.fight import Calculator, begin
from guildhall.games.neuroshima.calculator.reading import read_position
from guildhall.games.neuroshima.pack.sheets import tiles_of
from guildhall.games.neuroshima.rules import flow
from guildhall.games.neuroshima.rules.geometry import PLACES
from tests.games.neuroshima.arena import ARMIES, GUILD, pack
from tests.games.neuroshima.rules.plain_resolver import PlainBattle, Unit
from tests.support import SOAK

BOARDS = 150 if SOAK else 6  # For each pairing.
PAIRINGS = list(itertools.combinations_with_replacement((*ARMIES, "steel-wardens"), 2))
MOST_ENDINGS = 40
CALCULATOR = Calculator(pack(1), 1)  # The plain resolver follows revision 1.


def hit_points(row):
    return row.toughness + 1 if row.kind != "hq" else 10 if row.army == "dancer" else 20


def random_position(armies, rng):
    places, units = rng.sample(PLACES, rng.randint(9, 19)), []
    for owner, army in enumerate(armies):
        rows = [r for r in tiles_of(pack(1), army) if r.kind not in ("instant", "foundation")]
        hqs = [row for row in rows if row.kind == "hq"]
        # Each kind is as likely as any other, and may repeat, so that rare meetings come up.
        others = [row for row in rows if row.kind != "hq"]
        share = len(places) // 2 if owner == 0 else len(places)
        for row in hqs + (rng.choices(others, k=share - len(hqs)) if others else []):
            q, r = places.pop()
            units.append(
                {"army": army, "owner": owner, "tile": row.name, "q": q, "r": r}
                | {"rotation": rng.randrange(6), "wounds": rng.randrange(hit_points(row))}
                | {"paid": army != GUILD or row.kind != "warrior" or rng.random() < 0.75}
            )
    gambles = {str(seat): rng.randint(0, 7) for seat in (0, 1) if armies[seat] == GUILD}
    return {"units": units, "gambles": gambles}


def real_endings(armies, position):
    """The result of every way to answer the battle's questions, or None if they are too many."""
    sides = [(str(seat), army) for seat, army in enumerate(armies)]
    layout = read_position(position, pack(1), CALCULATOR.lineup(armies), sides)
    endings, open_states = [], [begin(layout.board)[0]]
    while open_states and len(endings) <= MOST_ENDINGS:
        state = open_states.pop()
        for action in members(state.offered):
            open_states.append(state.copy())
            flow.answer(open_states[-1], action)
        if not state.offered:
            board = state.board
            alive = sorted((*PLACES[cell], board.wounds[cell]) for cell in members(board.occupied))
            endings.append((tuple(alive), tuple(board.reserves.gambles)))
    return None if open_states else set(endings)


def plain_endings(position, limit):
    endings, scripts = set(), [[]]
    for _ in range(limit):
        if not scripts:
            return endings, True
        script, asked = scripts.pop(), []

        def choose(options, script=script, asked=asked):
            if len(asked) >= len(script):
                scripts.extend([*asked, other] for other in range(1, len(options)))
            asked.append(script[len(asked)] if len(asked) < len(script) else 0)
            return options[asked[-1]]

        units = []
        for u in position["units"]:
            row = next(row for row in tiles_of(pack(1), u["army"]) if row.name == u["tile"])
            facts = (u["q"], u["r"]), u["rotation"], u["wounds"], u["paid"], hit_points(row)
            units.append(Unit(row, u["owner"], *facts))
        gambles = [position["gambles"].get(str(seat), 0) for seat in (0, 1)]
        endings.add(PlainBattle(units, gambles, choose).fight())
    return endings, not scripts


@pytest.mark.parametrize("armies", PAIRINGS, ids="/".join)
def test_the_plain_resolver_reaches_the_same_results_over_all_choices(armies):
    rng, compared = random.Random(str(armies)), 0
    while compared < BOARDS:
        position = random_position(armies, rng)
        if (real := real_endings(armies, position)) is not None:
            plain, complete = plain_endings(position, MOST_ENDINGS)
            assert plain == real if complete else plain <= real, position
            compared += complete


def turned(unit):
    return unit | {
        "q": -unit["r"],
        "r": unit["q"] + unit["r"],
        "rotation": (unit["rotation"] + 1) % 6,
    }


@pytest.mark.parametrize("armies", PAIRINGS, ids="/".join)
def test_turning_the_board_or_reordering_the_units_changes_nothing(armies):
    rng = random.Random(f"turned {armies}")
    for _ in range(BOARDS):
        position = random_position(armies, rng)
        survivors = CALCULATOR.resolve(position).survivors()
        for _ in range(5):
            position["units"] = [turned(unit) for unit in position["units"]]
            rng.shuffle(position["units"])
            survivors = sorted([-r, q + r, wounds] for q, r, wounds in survivors)
            assert CALCULATOR.resolve(position).survivors() == survivors, position
