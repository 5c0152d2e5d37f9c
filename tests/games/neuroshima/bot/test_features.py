"""What the evaluation measures."""

import math

import pytest

import guildhall
from guildhall.core.bits import members
from guildhall.core.hexes import DIRECTION_NAMES
from guildhall.core.learning import usual_judge
from guildhall.games.neuroshima.bot import roles
from guildhall.games.neuroshima.bot.answers import Answers
from guildhall.games.neuroshima.bot.facings import useful_facings
from guildhall.games.neuroshima.bot.forecast import Forecast
from guildhall.games.neuroshima.bot.prospects import Prospects
from guildhall.games.neuroshima.bot.supply import Supply
from guildhall.games.neuroshima.bot.threats import answerable, lanes
from guildhall.games.neuroshima.bot.timing import Timing
from guildhall.games.neuroshima.game import Neuroshima
from guildhall.games.neuroshima.pack.options import usual_games
from guildhall.games.neuroshima.text.words import HEXES
from guildhall.packs import read_pack
from tests.games.neuroshima.arena import Table, edited, game

HQS = {"a1": "1 HQ", "e3": "2 HQ"}


def measured(state, seat=0):
    numbers = usual_judge(state.game).measure(state, seat)
    return dict(zip(Neuroshima.bot_learning.features, numbers, strict=True))


def named(cells):
    return {HEXES[cell] for cell in members(cells)}


def test_a_tiles_name_changes_no_feature():
    plain = Table("moloch,borgo", **HQS, e1="1 Hybrid s").state
    renamed = Table(edited("Hybrid", "moloch,borgo", name="Heron"), **HQS, e1="1 Heron s").state
    assert measured(renamed) == measured(plain)


def test_a_survivors_abilities_count_for_its_side_and_against_its_rival():
    state = Table("moloch,borgo", **HQS, c1="1 Gauss Cannon n", c5="2 Assassin s").state
    mine, theirs = measured(state, 0), measured(state, 1)
    assert mine["survivors with gauss"] == -theirs["survivors with gauss"] > 0
    assert mine["survivors with mobility"] < 0 == mine["survivors with medic"]


def test_harm_lasts_only_if_its_attacker_survives():
    def lasting(**more):
        found = measured(Table("moloch,borgo", **HQS, e1="1 Hybrid s", **more).state)
        assert found["harm to HQs, to move"] > 0
        return found["harm to HQs by survivors, to move"]

    assert lasting() > 0 == lasting(d1="2 Brawler se")


def answers(table, seat):
    position = table.state.position
    board, forecast = position.board, Forecast(position.board, 0)
    supply = Supply(position, Timing(position), seat)
    return Answers(board, forecast, Prospects(board, forecast, 0.0), seat, supply)


def test_an_answer_stops_an_attack_only_if_it_strikes_first():
    gains = answers(Table("outpost,moloch", **HQS, a2="2 Ripper n"), 0).gains
    assert [gains[roles.MELEE + initiative] for initiative in range(4)] == [0, 0, 0, 2]
    assert gains[roles.NET] == gains[roles.WEAPON] == 2


def test_an_answer_strikes_sooner_from_a_link_for_initiative():
    gains = answers(Table("borgo,moloch", **HQS, a2="2 Ripper n"), 0).gains
    assert [gains[roles.MELEE + initiative] for initiative in range(4)] == [0, 0, 2, 2]


@pytest.mark.parametrize(("cell", "stopped"), [("e1", 1), ("e2", 0)])
def test_a_shot_can_be_screened_only_from_an_empty_hex_in_its_way(cell, stopped):
    table = Table("moloch,borgo", **HQS, **{cell: "1 Hybrid s"})
    assert answers(table, 1).wounds[roles.UNARMED] == stopped


def test_an_attack_that_a_net_holds_back_is_forestalled():
    found = measured(Table("moloch,borgo", **HQS, a2="2 Brawler n", a3="1 Net Fighter n").state)
    assert found["harm to HQs, waiting"] == 0 > found["harm to HQs that is forestalled, waiting"]


def test_the_evaluation_is_that_of_the_features():
    state = Table("moloch,borgo", **HQS, e1="1 Hybrid s").state
    judge = usual_judge(state.game)
    assert judge.evaluate(state, 0) == judge.weigh(judge.measure(state, 0))


def test_an_hq_that_is_yet_to_be_placed_is_not_taken_for_lost():
    state = game("moloch,borgo").new_state()
    state.apply(state.legal_actions()[0])
    assert measured(state)["lead in health"] == 0


def test_the_chance_of_a_battle_is_that_of_the_draw():
    deck = ["Battle"] * 2 + ["Mutant"] * 8
    position = Table("moloch,borgo", decks=[None, deck], **HQS).state.position
    chance = Supply(position, Timing(position), 1).battle
    assert chance == pytest.approx(1 - math.comb(8, 3) / math.comb(10, 3))


@pytest.mark.parametrize(("tiles", "turns"), [(3, 3), (4, 5), (7, 7)])
def test_the_shorter_deck_sets_the_turns_that_are_left(tiles, turns):
    timing = Timing(Table("moloch,borgo", decks=[None, ["Mutant"] * tiles], **HQS).state.position)
    assert (timing.next, timing.turns, timing.last) == (0, turns, 0)


@pytest.mark.parametrize(
    ("armies", "gambles", "rival", "found"),
    [
        ("moloch,guild", 2, {"a3": "2 Briber"}, {"c3"}),
        ("moloch,guild", 1, {"a3": "2 Briber"}, set()),
        ("moloch,steel-police", 0, {}, {"c3"}),
        ("moloch,new-york", 0, {"c4": "2 Pusher"}, {"c3"}),
        ("moloch,sharrash", 0, {"c4": "2 Hole"}, {"c3"}),
        ("moloch,death-breath", 0, {"c4": "2 Gripper s"}, {"c3"}),
    ],
)
def test_what_a_rivals_free_actions_can_stop(armies, gambles, rival, found):
    table = Table(armies, gambles=gambles, **HQS, c3="1 Hybrid se", **rival)
    assert named(answerable(table.state.position.board, 0)) == found


def test_a_friend_closes_a_lane_to_the_hq_and_an_enemy_does_not():
    table = Table("moloch,borgo", **HQS, b1="1 Blocker", b2="2 Medic", a2="1 Brain")
    assert named(lanes(table.state.position.board, 0)) == {"c3", "d3"}


@pytest.mark.parametrize(("cell", "ways"), [("c1", {"s"}), ("c3", set(DIRECTION_NAMES))])
def test_a_unit_is_not_turned_to_waste_a_side_off_the_board(cell, ways):
    mutant = Table("borgo,moloch").tile(0, "Mutant")
    facings = members(useful_facings(mutant, HEXES.index(cell)))
    assert {DIRECTION_NAMES[(facing + mutant.front) % 6] for facing in facings} == ways


def test_training_meets_every_army_from_both_seats_and_every_mode():
    games = usual_games(read_pack(Neuroshima, None))
    assert len({each["armies"] for each in games if "mode" not in each}) == 15 * 14
    assert len({(each["mode"], each["players"]) for each in games if "mode" in each}) == 6
    assert all(guildhall.load("neuroshima", **each) for each in games if "mode" in each)
