"""Coals, the size of the goal, Ale, repeated abilities and the shifting market."""

from itertools import product

import pytest

from tests.games.hexcrawl.campaign.support import Table, load, sheets, shifting, started


def with_coal(players=1):
    """Day 3, at the Kiln, having taken a coal on day 2."""
    table = started(players).arrive("sw").onward().do("roll 1")
    table.do(*["back way"] * (players > 1), "fight", "roll 6 6 6", "roll 1")
    assert table.has("coal") == 1
    return table


def test_a_coal_burns_oil_from_the_third_dawn_or_goes_out():
    table = with_coal().set(oil=1).camp()
    assert (table.view["day"], table.has("oil"), table.party["burning"]) == (4, 1, 1)
    assert (table.camp().has("oil"), table.has("coal")) == (0, 1)
    assert table.camp().has("coal") == 0


def test_a_coal_keeps_its_age_in_other_hands():
    table = with_coal(2).arrive("sw").do("ask 1", "offer 1 coal").onward()
    table.do("play", "go n", "agree 1", "ration", "camp rest").onward(6).camp()
    assert (table.view["day"], table.view["parties"][1]["burning"]) == (4, 1)
    assert table.state.position.parties[1].coals[0] == 5


def test_a_keeper_returns_in_four_days():
    assert with_coal().site("Kiln")["wakes"] == 6


def test_coals_are_delivered_on_coming_home_and_the_last_wins_at_once():
    table = with_coal().arrive("ne")
    assert (table.view["deeds"]["deliver"], table.has("coal")) == (1, 0)
    assert table.onward().set(at=(1, -1), coal=1).arrive("sw").state.returns() == [1]


def test_the_goal_is_for_the_parties_in_play_and_never_the_empty_seats():
    table = Table(load(3)).event("leave", 1).event("leave", 2)
    assert (table.view["goal"]["deliver"], table.view["last_day"]) == (2, 40)


def test_a_late_arrival_shortens_the_days_left_in_proportion():
    table = Table(load(3)).event("leave", 1).event("leave", 2).do(*["pass"] * 9).event("join", 1)
    assert table.view["last_day"] == 40
    table.do("pass", "pass")  # A quarter of the time has gone, which leaves 15 days of 20.
    assert (table.view["goal"]["deliver"], table.campaign["days_left"]) == (3, 15)
    assert table.said("goal") == [
        "The goal is now for 2 parties. Bring home 3 Coal. The last day is day 25."
    ]


def test_a_limit_set_by_the_option_does_not_change():
    table = started(2, days=12).event("leave", 1).do("pass")
    assert (table.view["goal"]["deliver"], table.view["last_day"]) == (2, 12)


def test_a_smaller_goal_leaves_one_to_do():
    table = started(3).set(coal=4).camp("gather").event("leave", 1).event("leave", 2)
    assert (table.view["deeds"]["deliver"], table.view["goal"]["deliver"]) == (4, 5)


def market(ale=12, **options):
    return started(**options).set(ale=ale).do("play", "go n")


def test_a_sale_alone_never_takes_a_sixth_ale():
    table = market(10).do("several", "digit 2", "trade 2")
    assert (table.has("ale"), table.has("gold")) == (0, 16)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_one_ale_is_drunk_when_a_round_trip_is_complete(order):
    table = market().do(f"trade {order[0]}")
    assert "drink 1" in table.state.describe(table.state.from_text(f"trade {order[1]}"))
    assert (table.do(f"trade {order[1]}").has("ale"), table.has("gold")) == (12, 12)
    assert table.said("supplies") == ["The party drinks 1 Ale to the round trip."]


def test_lots_of_ale_pair_across_visits_but_not_across_markets():
    table = market().do("trade 1", "ration", "march", "roll 3 3").onward()
    assert table.do("play", "go s", "trade 2").has("ale") == 13
    table.do("ration", "march", "roll 3 3").onward()
    assert table.do("play", "go n", "trade 2").has("ale") == 7


def test_no_way_of_dealing_in_ale_gains_or_collapses_a_market():
    start = market(0).state
    for lots in product((1, 5, 6), repeat=3):
        state = start.clone()
        for line, count in zip((1, 2, 2), lots, strict=True):
            most = state.view(0)["turn"]["trades"][line - 1]["most"]
            if count := min(count, most):
                for move in ["several", f"digit {count}"] * (count > 1) + [f"trade {line}"]:
                    state.apply(state.from_text(move))
        gold, _, ale = state.view(0)["parties"][0]["goods"][:3]
        assert 3 * gold + ale <= 36
        assert state.view(0)["deeds"]["collapse"] == 0


def test_literal_ale_still_collapses_a_market():
    assert started(ale="literal").do("play", "go n", "trade 1", "trade 2").step == "sharing"


def test_an_ability_may_be_repeated_but_its_boost_does_not_stack():
    table = started(party="skilled").set(health=1).do("play", "go ne", "use 3 mend", "use 3 mend")
    assert table.has("health") == 7
    assert "would do nothing" in table.do("use 4 glass").refusal("use 4 glass")


def test_a_good_may_be_used_again():
    table = started().set(herb=3, will=0).do("play", "go ne", "consume herb", "consume herb")
    assert "would do nothing" in table.refusal("consume herb")


def test_a_skill_marked_once_is_used_once_a_turn():
    skills = sheets()["skills"]
    skills[4]["once"] = True
    table = started(party="skilled", changes={"skills": skills}).set(health=1)
    assert "once a turn" in table.do("play", "go ne", "use 3 mend").refusal("use 3 mend")


def test_homes_market_shifts_after_a_prepare_phase_that_used_it():
    table = started(changes=shifting())
    assert table.ready().step == "pacing"
    table.do("camp rest").onward(6).do("play", "go n", "trade 6", "ration", "roll 4")
    table.do("camp rest").onward(6).do("play", "go n")
    assert (table.has("herb"), table.turn["trades"][5]["pay"]) == (1, 4)


def test_a_shift_clears_its_own_lines_from_the_ledger_and_keeps_the_fixed():
    def tomorrow(table, die):
        return table.do("ration", f"roll {die}", "camp rest").onward(6).do("play", "go n")

    table = tomorrow(started(changes=shifting()).do("play", "go n", "trade 3"), 6)
    assert table.do("trade 6").step == "sharing"
    table = tomorrow(started(changes=shifting()).set(timber=1).do("play", "go n", "trade 5"), 6)
    assert tomorrow(table.do("trade 6"), 6).do("trade 3").step == "provisioning"


def test_others_see_the_lots_that_a_party_is_counting():
    table = market(20, players=2).do("several", "digit 3")
    assert table.state.view(1)["turn"]["counted"] == table.turn["lots"] == 3
