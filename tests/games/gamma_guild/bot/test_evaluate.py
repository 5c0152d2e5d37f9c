"""Gamma Guild's judgement, in small positions."""

import pickle

import pytest

import guildhall
from guildhall import Rng, make_bot
from guildhall.bots.arena import Series
from guildhall.bots.specs import parse_bots
from guildhall.core.learning import usual_judge
from guildhall.games.gamma_guild.bot import prices, wants
from guildhall.games.gamma_guild.bot.evaluate import Ledger
from tests.bots.games import positions
from tests.games.gamma_guild.position import Position, quest


def price(*row):
    setup = Position(quest(*row), members="s2 a2 i2 s3 a3 i3 s1 a1 i1").state.position.setup
    return prices.prices_for(setup).face_down[0]


@pytest.mark.parametrize(
    "harder",
    [(9, None, ""), (6, "agility", ""), (6, None, "min_members 5"), (6, None, "ban_type strength")],
)
def test_each_demand_raises_a_quests_price(harder):
    assert price(*harder) > price(6)


def test_the_policy_does_not_overshoot_an_exact_total():
    state = Position(quest(5, trait="exact_total"), members="s3 s4 s4 s2").play("s3>A").state

    assert state.to_text(state.policy(Rng(1))) == "send s2 to A"


def test_strong_does_not_waste_a_one_day_perk():
    position = Position(quest(9, "agility"), members="a2 a2 a2 s1", perk="lower_all 3", days=3)
    bot = make_bot("strong", seed=1, iterations=40)

    while position.view["day"] == 1 and not position.completed:
        position.play(position.state.to_text(bot.choose(position.state)))

    assert position.completed == 1 or position.view["perks"]


def test_a_quest_out_of_reach_until_its_neighbour_goes_is_no_lost_game():
    duel, members = quest(12, trait="max_members 2"), "s4 s4 s4 s4"
    free = Position(duel, quest(5), members=members).state
    blocked = Position(duel, quest(5, trait="adjacent_level +5"), members=members).state

    dials = usual_judge(free.game).dials

    assert 0 < Ledger(free.position, dials).margin() - Ledger(blocked.position, dials).margin() < 8


def test_wants_agree_with_the_rules_that_no_open_quest_is_met():
    for seed in range(10):
        for state in positions(
            guildhall.load("gamma-guild", lead=("strict", "ties")[seed % 2]), seed, 40
        ):
            for place, column in enumerate(state.position.columns):
                assert not (
                    column.is_open() and wants.face_up(state.position, place, True).is_met()
                )


def test_prices_stay_out_of_a_pickle_and_change_no_answer():
    state = positions(guildhall.load("gamma-guild", days=11), seed=1, most=2)[-1]
    cold, value = pickle.dumps(state), state.evaluate(0)
    prices.prices_for(state.position.setup)._needs.clear()

    assert pickle.loads(cold).evaluate(0) == value
    assert len(pickle.dumps(state)) == len(cold)


def test_skill_decides_the_standard_pack():
    series = Series(guildhall.load("gamma-guild"), parse_bots("random,strong:12"), seed=1)
    for _ in range(8):
        series.play_next()

    assert series.wins[0] == 0
    assert series.wins[1] >= 2
