"""Step 2: building, selecting and recruiting parties."""

import pytest

from guildhall.games.hexcrawl.rules.limits import MOST_CHANGES, MOST_PARTIES
from tests.games.hexcrawl.support import Table, first_rules, load, started

FOUR = ("hire fighter", "hire hunter", "hire priest", "hire scout")

pytestmark = pytest.mark.usefixtures("both_rules")


def building():
    return Table(load(2)).do("play")


def pp_left(table):
    return table.view["turn"]["draft"]["pp"]


def with_guildhall(players=1):
    table = started(players).set(fur=9).do("play", "go nw", "ration", "roll 3 3")
    return table.do("build guildhall", "roll 4")


def test_building_a_party_takes_the_whole_turn():
    table = building().do(*FOUR, "set out")
    assert (table.party["at"], table.state.actor()) == ([0, 0], 1)


def test_a_new_party_has_6_rations_12_gold_12_ale_and_three_rumours():
    table = building().do("ready plain")
    assert [table.has(good) for good in ("ration", "gold", "ale")] == [6, 12, 12]
    assert [site["known"] for site in table.view["sites"]] == ["rumour"] * 3


def test_the_characters_stats_add_up_to_pools_that_are_also_maximums():
    party = building().do(*FOUR, "set out").party
    expected = {"health": 10, "stamina": 4, "will": 4, "luck": 4, "wits": 4}
    assert party["pools"] == party["most"] == expected


def test_a_party_needs_four_characters():
    assert building().do(*FOUR[:3]).refusal("set out") == "A new party needs 4 characters."


def test_a_fifth_and_a_sixth_character_cost_5_pp_each_and_there_is_no_seventh():
    table = building().do(*FOUR)
    assert pp_left(table) == 30
    assert pp_left(table.do("hire scout", "hire scout")) == 20
    assert "6 characters at most" in table.refusal("hire scout")


def test_skills_come_out_of_30_pp():
    table = building().do(*FOUR, "learn 1 drill")
    assert pp_left(table) == 27
    assert table.refusal("learn 1 greed") == "Greed costs 30 PP, and only 27 are to hand."


def test_changing_ones_mind_gives_the_pp_back():
    table = building().do(*FOUR, "hire fighter", "learn 1 drill", "learn 2 snares")
    assert pp_left(table.do("forget 2 snares")) == 22
    assert pp_left(table.do("dismiss 1")) == 30


def test_changes_of_mind_are_capped_but_the_party_can_still_set_out():
    table = building().do(*["hire scout", "dismiss 1"] * MOST_CHANGES, *FOUR)
    assert "dismiss 1" not in table.offered()
    assert table.do("set out").party["pp"] == 30


def test_a_ready_made_party_is_one_move_and_keeps_its_unspent_pp():
    party = building().do("ready skilled").party
    assert (party["name"], party["pp"], party["bonus"]["combat"]) == ("Skilled", 17, 2)


def test_setting_out_invites_a_name():
    state = building().do(*FOUR).state
    assert state.note_prompt(state.from_text("set out")).key == "party-0"


def test_saved_pp_can_be_spent_in_a_later_prepare_phase():
    table = started().do("play", "go n", "learn 1 drill", "hire scout")
    assert (table.party["pp"], table.party["bonus"]["combat"], table.has("health")) == (22, 2, 13)
    assert "trade 1" in table.offered()


def test_a_player_with_one_party_is_not_asked_which():
    assert started().do("play").step == "planning"


def test_only_the_owner_of_a_guildhall_may_recruit():
    table = with_guildhall(2).set(party=1, gold=5000)
    assert table.do("play").step == "planning"


def test_recruiting_needs_1000_gold():
    assert with_guildhall().set(gold=999).do("play").step == "planning"


def test_recruiting_costs_1000_gold_and_takes_the_turn(both_rules):
    table = with_guildhall().set(gold=1003).do("play", "recruit 1", "ready skilled")

    assert (table.has("gold"), table.has("gold", party=1)) == (3, 12)
    start = [-1, 0] if both_rules == "campaign" else [0, 0]  # The Guildhall, or home.
    assert (table.view["day"], table.view["parties"][1]["at"]) == (4, start)


@first_rules
def test_a_player_with_two_parties_activates_one():
    table = with_guildhall().set(gold=1000).do("play", "recruit 1", "ready plain", "play")
    assert table.offered() == ["party 1", "party 2"]

    table.do("party 2", "go ne").leave()

    assert [party["at"] for party in table.view["parties"]] == [[-1, 0], [1, -1]]
    assert table.has("ration") == 5


def test_one_party_of_the_owners_choice_pays_the_whole_fee():
    table = with_guildhall().set(gold=1600).do("play", "recruit 1", "ready plain")
    assert "all from one" in table.set(party=1, gold=600).do("play").refusal("recruit 1")

    table.set(party=1, gold=1000).do("recruit 2", "ready plain")

    assert (table.has("gold"), table.has("gold", party=1)) == (600, 0)


def test_a_recruit_who_never_sets_out_costs_nothing():
    table = with_guildhall().set(gold=1000).do("play", "recruit 1").event("skip", 0)
    assert (table.has("gold"), len(table.view["parties"])) == (1000, 1)


def test_a_guild_has_a_cap_on_its_parties():
    table = with_guildhall().set(gold=9000)
    table.do(*["play", "recruit 1", "ready plain"] * (MOST_PARTIES - 1), "play")
    assert "at most" in table.refusal("recruit 1")
