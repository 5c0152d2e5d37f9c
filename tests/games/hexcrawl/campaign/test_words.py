"""Rumours, persuasion, Information and arbitration, and who may know of them."""

import json

import pytest

import guildhall
from guildhall.core.events import heard_by
from guildhall.games.hexcrawl.rules import odds
from tests.games.hexcrawl.campaign.support import Table, load, numbers, started


def test_a_new_partys_first_rumour_is_of_the_scenario():
    assert "Kiln" in started().said("rumour")[0]


def test_a_held_rumour_is_a_back_way_with_a_cache():
    table = started().arrive("sw").onward().do("roll 1")
    assert table.turn["fight"]["dice"] == 3
    assert table.do("fight", "roll 6 6 6", "roll 2").party["pp"] == 32


def test_the_back_way_refuses_support():
    table = started(2).arrive("sw").onward().do("roll 1")
    assert (table.turn["support"], table.turn["fight"]["dice"]) == (1, 2)
    table.do("back way")
    assert (table.turn["support"], table.turn["fight"]["dice"]) == (0, 3)


def test_a_told_rumour_takes_its_back_way_along():
    table = started(3).do("play", "go ne", "tell kiln 2")
    assert [table.site("Kiln", seat)["held"] for seat in (0, 1)] == [False, True]
    assert table.site("Kiln", None) is None
    assert "Kiln" not in json.dumps(heard_by(table.events, None))


def test_a_spread_rumour_helps_everyone_and_makes_a_name():
    table = started(2).set(at=(2, -1)).do("play", "go n", "spread kiln", "ration", "camp rest")
    table.onward(6).do("play")
    assert table.turn["ways"][4]["needs"] == 5
    table.do("go sw", "ration", "march", "roll 2 2", "roll 2").onward().do("roll 1")
    assert (table.turn["fight"]["needs"], table.turn["fight"]["dice"]) == (10, 2)
    table.do("fight", "roll 6 6", "fight", "roll 6 6")
    assert [(x["reputation"], x["pp"]) for x in table.view["parties"]] == [(2, 30), (0, 30)]


def test_on_a_one_the_tale_was_wrong_and_the_site_stands():
    table = started().ready("sw").do("march", "roll 3 3", "roll 1").onward().do("roll 1")
    assert (table.turn["fight"]["dice"], table.site("Kiln")["held"]) == (2, False)


def test_fleeing_a_site_costs_reputation():
    table = started().give(reputation=2).arrive("sw").onward().do("roll 1", "flee")
    assert table.party["reputation"] == 1


@pytest.mark.parametrize(("before", "after"), [(2, 3), (3, 3), (4, 4)])
def test_common_deeds_raise_reputation_only_so_far(before, after):
    table = started(changes=numbers(common_fame=3)).give(reputation=before)
    table.arrive("se", "roll 4 4").onward(4).do("talk", "roll 6 6")
    assert table.party["reputation"] == after


def test_an_accord_raises_reputation_further():
    table = started(1, "peace", changes=numbers(common_fame=3)).give(reputation=3, pieces=["Deed"])
    table.set(at=(0, -1)).arrive("n").onward().do("stake 0", "talk", "roll 6 6", "roll 6 6")
    assert table.do("roll 5 5 5", "roll 5").party["reputation"] == 4


def parley(entry, **given):
    return started().give(**given).arrive("se", "roll 4 4").onward(entry)


def test_talk_adds_reputation_the_priests_knack_and_will():
    table = parley(4, reputation=1, knack="Priest")
    assert table.offered() == ["leave", "talk", "urge"]
    assert table.do("urge").turn["persuasion"]["needs"] == 3
    assert (table.do("talk", "roll 1 2").party["reputation"], table.has("will")) == (2, 3)


def test_failed_talk_with_a_foe_is_an_ambush():
    table = parley(1).do("talk", "roll 4 4", "roll 1")
    assert table.turn["fight"]["dice"] == 1
    assert "no fleeing an ambush" in table.refusal("flee")


def test_paying_is_success():
    table = parley(1).do("pay")
    assert (table.has("gold"), table.has("herb"), table.step) == (10, 1, "play or pass")


def informed():
    table = started(3).set(at=(1, 0)).arrive("s").onward()
    return table.give(1, pieces=["Oath"])


def test_information_is_known_to_its_party_alone():
    table = informed()
    assert [party["pieces"] for party in table.view["parties"]] == [[0], None, None]
    assert "Deed" in json.dumps(heard_by(table.events, 0))
    for seat in (None, 1):
        assert "Deed" not in json.dumps([heard_by(table.events, seat), table.state.view(seat)])


def test_a_resample_shuffles_the_information_of_others():
    state = informed().state

    def first_partys(seat):
        deals = (state.resample(seat, guildhall.Rng(seed)) for seed in range(20))
        return {deal.view(0)["parties"][0]["pieces"][0] for deal in deals}

    assert (first_partys(0), first_partys(2)) == ({0}, {0, 1})


def test_information_changes_hands_unnamed():
    table = started(3).give(pieces=["Deed"]).do("play", "go ne", "give 2", "offer info deed")
    assert table.state.view(1)["parties"][1]["pieces"] == [0]
    assert "Deed" not in json.dumps(heard_by(table.events, 2))
    assert table.do("ask 2").offered()[-1] == "offer information"


def test_information_and_items_lie_with_a_dead_partys_gear():
    table = started(2).give(pieces=["Deed"], items=["Pot"])
    for _ in range(2):
        table.state.position.parties[0].remove(0)
    table.set(health=0).arrive("ne").onward().do("roll 1", "choose 1").arrive("ne")
    (finder,) = table.state.view(1)["parties"]
    assert (finder["pieces"], finder["items"]) == ([0], [0])


def court(players=1, luck=0, **given):
    table = started(players, "peace").give(**given).set(at=(0, -1), luck=luck)
    return table.arrive("n").onward()


def test_a_disputes_place_is_public():
    assert Table(load(scenario="peace")).site("Court", None)["dispute"] == "open"


def test_adjourning_gives_rumours_of_both_pieces_and_the_next_must_finish():
    table = court(2).do("adjourn")
    assert table.site("Archive")["held"]
    assert table.site("Chapel")["held"]
    assert "must finish" in table.set(1, at=(0, -1)).arrive("n").onward().refusal("adjourn")


def test_a_stake_is_limited_by_reputation_and_adds_to_every_roll():
    table = court(luck=4, reputation=2, pieces=["Deed"])
    assert table.offered() == ["adjourn", "stake 0", "stake 1", "stake 2"]
    assert (table.do("stake 2").turn["persuasion"]["needs"], table.has("luck")) == (3, 2)
    table.do("talk", "roll 2 2", "roll 2 2", "roll 4 4 5")  # Margins of 1 and 0 earn a die.
    assert table.site("Court")["dispute"] == "accord"
    assert (table.party["reputation"], table.party["pp"], table.campaign["purse"]) == (3, 33, 250)


@pytest.mark.parametrize(("second", "dice"), [("roll 4 4", 2), ("roll 4 5", 3), ("roll 6 6", 3)])
def test_the_two_margins_are_added(second, dice):
    table = court(pieces=["Deed"]).do("stake 0", "talk", "roll 3 4", second)
    assert len(table.offered()[0].split()) == dice + 1


def test_margins_below_nothing_cost_a_party_that_staked():
    table = court(luck=1, reputation=3, pieces=["Deed"])
    assert table.do("stake 1", "talk", "roll 1 2", "roll 1 1").party["reputation"] == 1


def test_an_impasse_reopens_in_three_days():
    table = court().do("stake 0", "roll 4 4")
    assert table.days(1).site("Court")["dispute"] == "impasse"
    assert table.days(1).site("Court")["dispute"] == "open"


def test_a_schism_is_final_and_enough_of_them_lose():
    table = court(reputation=1).do("stake 0", "roll 3 4")
    assert (table.party["reputation"], table.campaign["doom"]) == (0, "schisms")
    assert table.state.returns() == [-1]


@pytest.mark.parametrize(("pieces", "accord"), [(["Deed"], 0.19), (["Deed", "Oath"], 0.5)])
def test_the_odds_of_accord_with_a_reputation_of_two(pieces, accord):
    table = court(reputation=2, pieces=pieces)
    assert round(table.choice("stake 0")["chance"], 2) == accord
    s = table.state.position
    assert sum(odds.verdicts(s, s.tables.sites[5].dispute, 2, 2, 0)) == pytest.approx(1)


def test_a_skipped_player_brings_on_no_schism():
    assert court().event("skip", 0).site("Court")["dispute"] == "open"


def test_a_player_skipped_in_mid_plea_loses_nothing_and_brings_on_no_schism():
    table = court(reputation=2, luck=2, pieces=["Deed"]).do("stake 1").event("skip", 0)
    table.do("roll 1 1", "roll 1 1", "roll 1 1")
    assert (table.party["reputation"], table.campaign["doom"]) == (2, None)
    assert table.said("impasse")


def test_an_ask_for_information_is_for_one_piece():
    table = started(2).give(1, pieces=["Deed", "Oath"]).do("play", "go n", "ask 2")
    table.do("offer information", "ration", "camp rest").onward(6).do("play", "go n", "agree 1")
    assert [party["information"] for party in table.view["parties"]] == [1, 1]


def test_an_item_with_no_room_stays_with_the_gear():
    table = started(2).give(items=["Pot"]).give(1, items=["Ward", "Wick", "Knife"])
    for _ in range(2):
        table.state.position.parties[0].remove(0)
    table.set(health=0).arrive("ne").onward().do("roll 1", "choose 1").arrive("ne")
    s = table.state.position
    assert [item.row for item in s.world.alter(s.party.where).items] == [0]
