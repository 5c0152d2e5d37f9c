import itertools
import random

import pytest

import guildhall
from guildhall.testing import check_game
from tests.games.neuroshima.arena import ARMIES, MORE_ARMIES, WARDENS, Table, game
from tests.support import SOAK

ALL = ARMIES + MORE_ARMIES
PAIRS = list(itertools.combinations_with_replacement(ALL, 2))
TABLES = [
    *(("deathmatch", 3), ("deathmatch", 4), ("score", 3), ("score", 4)),
    *(("teams", 4), ("one-against-two", 3)),
]


def random_game(rng, mode, players):
    armies = rng.choices(ALL, k=players)
    while mode == "one-against-two" and "dancer" in armies[1:]:
        armies = rng.choices(ALL, k=players)
    options = {"mode": mode, "armies": armies, "reinforcements": rng.random() < 0.3}
    return guildhall.load("neuroshima", players=players, **options)


@pytest.mark.parametrize("armies", PAIRS, ids="/".join)
def test_every_pairing_keeps_the_contract(armies):
    seed = 15 * ALL.index(armies[0]) + ALL.index(armies[1])
    loaded = guildhall.load("neuroshima", armies=armies[::-1] if seed % 2 else armies)
    assert check_game(loaded, seed, probes=25 if SOAK else 3).is_over()


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_every_mode_keeps_the_contract(mode, players):
    rng = random.Random(f"{mode} {players}")
    for seed in range(30 if SOAK else 1):
        assert check_game(random_game(rng, mode, players), seed, probes=3).is_over()


@pytest.mark.parametrize(("mode", "players"), [("duel", 2)] * 4 + TABLES)
def test_random_games_end_with_every_tile_accounted_for(mode, players, request):
    """Under the soak, these are 100,000 games."""
    rng = random.Random(request.node.name)
    for _ in range(250 if SOAK else 2):
        loaded = random_game(rng, mode, players)
        pieces = loaded.new_state().pieces()
        for _ in range(40 if SOAK else 2):
            state, seed = loaded.new_state(), rng.randrange(10**9)
            assert guildhall.playout(state, guildhall.Rng(seed)) < loaded.max_length
            assert state.pieces() == pieces, (loaded, seed)
            view, returns = state.view(None), state.returns()
            assert max(returns) >= 0, (loaded, seed)
            for seat, army in enumerate(view["armies"]):
                assert army["partner"] is None or returns[army["partner"]] == returns[seat]
                assert 0 <= army["gambles"] <= 7
                assert 0 <= army["score"] <= 20
            assert all(unit["wounds"] <= unit["toughness"] for unit in view["units"])


@pytest.mark.parametrize("seed", range(4))
def test_the_example_army_keeps_the_contract(seed):
    assert check_game(guildhall.load("neuroshima", pack=WARDENS), seed).is_over()
    assert check_game(game("steel-wardens,vegas"), seed).is_over()


def test_every_refusal_names_a_rule():
    rng = guildhall.Rng(5)
    further = (",".join(MORE_ARMIES[:4]), ",".join(MORE_ARMIES[4:]))
    for armies in (
        "guild,vegas",
        "outpost,hegemony",
        "dancer,moloch",
        "borgo,steel-wardens",
        *further,
    ):
        state = game(armies).new_state()
        while not state.is_over():
            if state.actor() != guildhall.CHANCE:
                for action in state.near_misses():
                    assert "not an answer" not in state.why_not(action)
            state.apply(rng.choice(state.legal_actions()))


def test_the_observation_tells_positions_and_seats_apart():
    observe = game("guild,moloch").observe
    tables = [Table("guild,moloch", c3=f"1 Tank {rest}") for rest in ("n", "s", "n unpaid")]
    seen = {tuple(observe(table.state.view(seat))) for table in tables for seat in (0, 1)}
    assert len(seen) == 6
