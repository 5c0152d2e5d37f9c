import itertools

import pytest

import guildhall
from guildhall.testing import check_game
from tests.games.neuroshima.arena import ARMIES, WARDENS, Table, game


@pytest.mark.parametrize("armies", list(itertools.product(ARMIES, repeat=2)), ids="/".join)
def test_every_pairing_keeps_the_contract(armies):
    loaded = guildhall.load("neuroshima", armies=armies)
    for seed in range(2):
        assert check_game(loaded, seed + 7 * ARMIES.index(armies[0]), probes=8).is_over()


@pytest.mark.parametrize("seed", range(4))
def test_the_example_army_keeps_the_contract(seed):
    assert check_game(guildhall.load("neuroshima", pack=WARDENS), seed).is_over()
    assert check_game(game("steel-wardens,vegas"), seed).is_over()


def test_every_refusal_names_a_rule():
    rng = guildhall.Rng(5)
    for armies in ("guild,vegas", "outpost,hegemony", "dancer,moloch", "borgo,steel-wardens"):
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
