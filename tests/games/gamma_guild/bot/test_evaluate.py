"""Gamma Guild's judgement, in small positions."""

import pickle

import pytest

import guildhall
from guildhall import Rng, make_bot
from guildhall.bots.arena import Series, play_game
from guildhall.bots.search.planner import Planner
from guildhall.bots.search.steps import follow
from guildhall.bots.specs import BotSpec, parse_bots
from guildhall.core.learning import usual_judge
from guildhall.core.pack import build_pack
from guildhall.games.gamma_guild.bot import prices, wants
from guildhall.games.gamma_guild.bot.evaluate import Ledger
from tests.bots.games import positions
from tests.games.gamma_guild.position import Position, quest
from tests.support import SOAK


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


def harder(game, row, **cells):
    contents = game.pack.contents()
    contents["quests"][row] = {**contents["quests"][row], **cells}
    return guildhall.load("gamma-guild", pack=build_pack(type(game), contents))


def test_finishing_a_quest_is_judged_alike_whatever_might_turn_up():
    """Samples of what turns up would mostly miss a hard quest, and flatter the move."""
    game = harder(guildhall.load("gamma-guild"), 0, level=30)
    judge, finishing = usual_judge(game), 0
    for state in positions(game, seed=3, most=60):
        one, other = (Planner(judge, state, Rng(seed)).openings for seed in (1, 2))
        finishing += any(follow(state, plan.steps()).position.turning_up >= 0 for plan in one)

        assert [plan.value for plan in one] == [plan.value for plan in other]
    assert finishing >= 2


@pytest.mark.parametrize("cells", [{"level": 14}, {"level": 30}, {"trait": "min_members 7"}])
def test_a_harder_quest_never_seen_helps_neither_the_chances_nor_the_wins(cells):
    usual = harder(guildhall.load("gamma-guild"), 0, trait="")
    edited, wins = harder(usual, 0, **cells), [0, 0]
    for deal in range(150 if SOAK else 5):
        games = [play_game(game, [BotSpec("easy")], deal) for game in (usual, edited)]
        if all(played.state.position.unseen[0] for played in games):
            wins = [won + (p.state.returns()[0] > 0) for won, p in zip(wins, games, strict=True)]
        states = usual.new_state(), edited.new_state()
        for action in games[0].actions[:-1]:
            for state in states:
                state.apply(action)
            if not states[0].position.unseen[0]:
                break
            assert states[1].evaluate(0) <= states[0].evaluate(0) + 0.01

    assert wins[1] <= wins[0] + 2 * (sum(wins) / 2) ** 0.5
