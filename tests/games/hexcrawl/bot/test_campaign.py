"""In a campaign, the policy does what a good partner would, and the evaluation sees progress."""

import pytest

import guildhall
from guildhall.games.hexcrawl.bot.standing import FEATURES, measure
from guildhall.games.hexcrawl.text.notation import split
from tests.games.hexcrawl.campaign.support import sheets, started, wary


def turn(table):
    """The policy's moves, up to the next roll or the next player."""
    seat, rng, made = table.state.actor(), guildhall.Rng(1), []
    while table.state.actor() == seat and (not made or table.step != "play or pass"):
        move = table.state.to_text(table.state.policy(rng))
        made.append("ration" if move == "forage" else move)
        table.do(made[-1])
    return made


def test_it_hurries_home_with_a_coal():
    table = started().set(at=(2, -1), coal=1)
    assert "hurry" in turn(table)
    assert table.view["deeds"]["deliver"] == 1


def test_it_rests_before_a_keeper_when_it_is_hurt():
    table = started().set(at=(-2, 2), health=2, stamina=1).ready("ne")
    assert turn(table) == ["camp rest"]


def test_it_tells_a_rumour_to_whoever_is_nearer_and_gives_standing_leave():
    made = turn(started(2).set(at=(3, -1), coal=1).set(1, at=(-2, 2)))
    assert {"trust", "tell kiln 2"} <= set(made)


def test_it_agrees_to_an_ask():
    table = started(2).do("play", "go ne", "ask 2", "offer 1 ration", "ration", "camp rest")
    assert "agree 1" in turn(table.onward(6))


def test_it_gives_oil_to_a_party_with_a_coal():
    table = started(2).set(at=(2, -1), oil=3).set(1, at=(2, -1), coal=1)
    turn(table)
    assert table.has("oil", 1) >= 1


def test_it_spreads_a_rumour_for_the_reputation_that_disputes_need():
    game = guildhall.load("hexcrawl", scenario="the-peace")
    assert "spread" in verbs(game, 1, days=3)


def test_it_asks_for_the_other_piece_before_it_arbitrates():
    table = started(2, "peace").set(at=(0, -1), gold=0).set(1, at=(0, -1))
    table.give(pieces=["Deed"]).give(1, pieces=["Oath"])
    assert "offer information" in turn(table)


def test_it_stays_out_of_an_adjourned_dispute_that_it_would_botch():
    table = started(scenario="peace").set(at=(0, -1), gold=0).arrive("n").onward().do("adjourn")
    assert table.camp().state.to_text(table.state.policy(guildhall.Rng(1))) == "leave"


def test_it_waits_beside_a_wary_dispute_until_it_has_support():
    def turn_with_friend_at(at):
        table = started(2, "peace", changes=wary(3)).set(at=(0, -1), gold=0).set(1, at=at)
        return turn(table.give(pieces=["Deed", "Oath"]))

    assert {"camp rest", "camp gather"} & set(turn_with_friend_at((2, 0)))
    assert {"go n", "march"} <= set(turn_with_friend_at((1, -2)))


def test_it_goes_to_support_a_hearing():
    table = started(2, "peace", changes=wary(3)).set(at=(2, -1), gold=0).set(1, at=(0, -1))
    assert "go nw" in turn(table.give(1, pieces=["Deed", "Oath"]))


def test_it_gives_its_piece_to_a_better_speaker_with_standing_leave():
    table = started(2, "peace").set(at=(0, -1), gold=0).set(1, at=(0, -1))
    table.give(pieces=["Deed"]).give(1, pieces=["Oath"], reputation=3)
    table.state.position.share().trusting = 0b10
    assert "offer info deed" in turn(table)


def test_it_leaves_on_the_stall_what_another_party_lacks():
    table = started(2).set(oil=3).set(1, at=(2, -1), coal=1)
    assert "sell, offer 1 oil, price nothing" in ", ".join(turn(table))


def test_it_takes_from_the_stall_what_it_lacks():
    table = started(2).set(1, ration=0).do("play", "go ne", "sell", "offer 1 ration")
    table.do("price nothing", "ration", "march", "roll 3 3").onward()
    assert "lot 1" in turn(table)


def verbs(game, seed, days=999):
    state, rng, made = game.new_state(), guildhall.Rng(seed), set()
    while not state.is_over() and state.position.calendar.day <= days:
        move = state.sample_chance(rng) if state.actor() < 0 else state.policy(rng)
        made |= {split(move)[0]} if state.actor() >= 0 else set()
        state.apply(move)
    return made


def test_it_recruits_in_a_long_game():
    game = guildhall.load("hexcrawl", mode="endless", days=70)
    assert {"recruit", "party", "march", "hurry", "camp", "do", "buy"} <= verbs(game, 1)


@pytest.mark.parametrize("scenario", ["coals", "peace", "dark", "beacons"])
def test_each_feature_is_measured_in_every_scenario(scenario):
    assert len(measure(started(2, scenario).state.position, 0)) == len(FEATURES)


def test_the_evaluation_likes_coals_and_time():
    def chance(days=6, **changes):
        return started(days=days).set(**changes).state.evaluate(0)

    assert chance(coal=1) > chance() > chance(days=4)


def test_a_rested_party_does_not_dither_before_a_hard_keeper():
    foes = sheets()["foes"]
    foes[0] |= {"impact": 10, "health": 24}
    table = started(scenario="beacons", changes={"foes": foes}).set(at=(-1, 0), timber=2, wool=9)
    assert turn(table.ready("nw")) == ["march"]
