"""Paces, knacks, home and towns."""

import pytest

from guildhall import GuildhallError
from guildhall.core.arrays import zeros
from tests.games.hexcrawl.campaign.support import Table, load, numbers, sheets, started


def test_embark_opens_with_a_pace_and_a_march_is_scouted():
    table = started().ready()
    assert table.offered() == ["march", "hurry", "camp rest", "camp gather"]
    assert table.choice("march")["chance"] == pytest.approx(21 / 36)
    assert "scouting" in table.do("march").rolling


def test_a_lost_party_must_march():
    table = started().arrive("nw").onward(3).do("play", "roll 1", "ration")
    assert "scouting" in table.rolling


def test_a_hurry_crosses_one_hex_unscouted_and_meets_only_the_next():
    table = started().ready("se").do("hurry")
    assert "go nw" not in table.offered()
    table.do("go se")
    assert (table.party["at"], table.has("stamina")) == ([2, 0], 2)
    assert "encounter" in table.rolling
    assert table.do("roll 1", "roll 1").turn["fight"]["dice"] == 2


def test_a_hurry_is_no_ambush_even_in_a_storm():
    table = Table(load())
    table.weather = "roll 1 1"
    table.do("play", "ready plain").set(luck=0).ready("ne").do("hurry", "go n", "roll 1", "roll 1")
    assert not table.turn["fight"]["ambushed"]


def test_a_site_stops_a_hurry():
    table = started().ready("sw").do("hurry")
    assert table.party["at"] == [-1, 1]


def test_a_hurry_needs_its_stamina():
    assert "costs 2 Stamina, and the party has 1" in started().set(stamina=1).ready().refusal(
        "hurry"
    )


@pytest.mark.parametrize(("die", "meets"), [(2, True), (3, False)])
def test_a_camp_meets_its_terrain_on_one_or_two(die, meets):
    table = started().set(at=(1, -1)).ready().do("camp rest", f"roll {die}")
    assert table.party["at"] == [1, -1]
    assert ("encounter" in table.rolling) == meets


def test_resting_gives_health_stamina_and_will():
    table = started().set(at=(1, -1), health=3, stamina=1, will=1).ready().do("camp rest")
    assert [table.has(pool) for pool in ("health", "stamina", "will")] == [5, 3, 2]


def test_a_hex_is_gathered_once_in_ten_days():
    table = started().set(at=(1, -1)).camp("gather")
    assert table.has("wool") == 2
    assert "bare until day 12" in table.days(8).ready().refusal("camp gather")
    assert "camp gather" in table.do("camp rest", "roll 6").ready().offered()


def test_a_camp_meets_a_site_only_by_choice():
    table = started().set(at=(-1, 0)).arrive("nw").onward().do("roll 1", "flee").camp()
    assert table.offered() == ["face", "leave"]
    assert table.do("leave").step == "play or pass"


def test_study_counts_as_scouted_against_the_site():
    table = started().do("play", "go sw", "spread kiln", "ration", "march", "roll 2 2", "roll 2")
    table.onward().do("roll 1", "flee").camp("study").do("roll 1")
    assert table.turn["fight"]["dice"] == 3


def test_only_a_camp_for_building_builds():
    table = started().set(at=(1, -1), timber=2)
    assert table.ready().do("camp build").offered() == ["move on", "build beacon"]
    assert "camp" in table.do("move on", "roll 6").ready().do("camp rest").rolling


def test_a_party_that_scouted_may_lay_low_and_must_then_camp():
    table = started().arrive("sw", "roll 3 4").onward(2).do("lay low")
    assert (table.step, table.has("health")) == ("play or pass", 10)
    assert "must camp" in table.ready().refusal("march")
    assert "march" in table.do("camp rest", "roll 6", "leave").ready().offered()


def test_a_new_party_picks_a_knack_from_its_classes():
    table = Table(load()).do("play", *["hire scout"] * 3, "hire hunter", "set out")
    assert table.offered() == ["knack hunter", "knack scout"]
    assert table.do("knack scout").ready().choice("hurry")["cost"] == "1 Stamina"


def test_a_ready_made_party_has_its_own_knack():
    assert Table(load()).do("play", "ready plain").party["knack"] == 2


def test_the_hunters_knack_lasts_while_a_hunter_lives():
    table = started().give(knack="Hunter").set(at=(1, -1)).camp("gather")
    assert table.has("wool") == 4
    table.set(at=(2, -1), health=0).arrive("s").onward().do("roll 1", "choose 2")
    assert table.camp("gather").has("wool") == 6
    assert table.party["knack"] is None


def home_again(**numbers):
    return started().set(at=(1, -1), **numbers).arrive("sw")


def test_home_refills_every_pool_but_luck():
    table = home_again(health=1, stamina=1, will=1, wits=0)
    assert table.party["pools"] == table.party["most"] | {"luck": 0}


def test_home_offers_two_different_activities_and_a_town_one():
    table = home_again(relic=2).do("do tinker")
    assert "once in a visit" in table.refusal("do tinker")
    assert "encounter" in table.do("do work").rolling
    assert (table.party["pp"], table.has("gold"), table.has("stamina")) == (32, 16, 2)
    town = started().set(health=5).arrive("n").do("do work")
    assert ("encounter" in town.rolling, town.has("health")) == (True, 5)


def test_a_place_welcomes_a_party_once_in_four_days():
    table = home_again().onward().days(2).set(health=1).ready().do("camp gather")
    assert (table.has("health"), table.step) == (1, "rolling")
    assert table.do("roll 6").ready().do("camp rest").has("health") == 10


def test_any_players_guildhall_refills_and_offers_one_activity():
    table = started(2).set(fur=9).arrive("ne").do("build guildhall", "roll 4")
    table.set(1, health=1).arrive("ne")
    assert (table.has("health", 1), table.turn["activities_left"]) == (10, 1)


def test_each_repeat_of_carousing_costs_double():
    table = home_again(ale=14).do("do carouse", "roll 5", "do carouse", "roll 6")
    assert (table.has("ale"), table.has("luck")) == (8, 1)
    assert table.choice("do carouse")["cost"] == "8 Ale"
    assert table.turn["activities_left"] == 1


@pytest.mark.parametrize(
    ("die", "after"), [(3, (0, 12, 30)), (4, (1, 12, 30)), (5, (0, 27, 30)), (6, (0, 12, 31))]
)
def test_gambling(die, after):
    table = home_again(luck=1).do("do gamble", f"roll {die}")
    assert (table.has("luck"), table.has("gold"), table.party["pp"]) == after


def test_a_burial_gives_back_two_thirds_of_the_deads_pp():
    table = started(party="skilled").set(health=0).arrive("ne").onward().do("roll 1", "choose 3")
    before = table.party["pp"]
    assert table.arrive("sw").do("do bury").party["pp"] == before + 2
    assert "do bury" not in home_again().offered()


def test_listening_buys_a_rumour():
    table = home_again().do("do listen")
    assert (table.has("ale"), table.view["seats"][0]["rumours"]) == (9, 4)


def test_a_lead_is_a_rumour_of_the_scenario():
    activities = sheets()["activities"]
    activities[4]["effect"] = "lead"
    table = started(changes={"activities": activities})
    sites = table.state.position.sites
    sites.rumours = sites.heard = zeros(1)
    table.ready().do("camp rest", "do listen")
    assert (table.view["seats"][0]["rumours"], table.site("Kiln")["held"]) == (1, True)


def test_a_scouting_bonus_steers_no_further_than_the_pack_allows():
    table = started(changes=numbers(steering=1)).arrive("ne", "roll 6 6").onward(3)
    assert (table.turn["margin"], table.turn["entries"]) == (1, [2, 3, 4])


def test_a_lasting_item_may_have_several_effects():
    items = sheets()["items"]
    items[4]["effect"] = "cross lake; swift wood; forage 2"
    table = started(changes={"items": items}).give(items=["Boat"])
    assert table.party["bonus"]["forage"] == 2
    assert "go s" in table.do("play").offered()
    assert table.do("go se", "ration", "hurry").has("stamina") == 4


def test_an_item_that_is_used_once_has_one_effect():
    items = sheets()["items"]
    items[0]["effect"] = "strike 6; forage 2"
    with pytest.raises(GuildhallError, match="used once has one effect"):
        started(changes={"items": items})


def test_an_encounter_is_told_in_new_words_each_time():
    table = started().arrive("ne").onward().arrive("s", "roll 4 4").onward(5).do("face")
    table.arrive("n").onward().arrive("se").onward()
    calm = [text for text in table.said("encounter") if "calm" in text]
    assert calm == ["Field calm.", "Field calm. Still calm.", "Field calm. Calmer yet."]


def test_the_sheet_numbers_changes_a_rule():
    table = started(changes=numbers(**{"Hurry Stamina": 4})).ready()
    assert table.choice("hurry")["cost"] == "4 Stamina"


def test_a_party_with_no_open_neighbour_camps():
    lakes = [
        row | {"terrain": "Lake"} if max(abs(row["q"]), abs(row["r"])) == 1 else row
        for row in sheets()["map"]
    ]
    bare = [{key: row[key] for key in ("q", "r", "terrain")} for row in lakes]
    table = started(scenario="beacons", changes={"map": bare}).do("play", "ration")
    assert table.offered() == ["camp rest", "camp gather"]


def test_a_table_does_not_ask_about_a_building_that_the_goal_does_not_need():
    def idle(table):
        return table.game.idle_answer(table.state) is not None

    assert idle(started().set(fur=9).arrive("ne"))
    assert not idle(started(scenario="peace").set(fur=9).arrive("ne"))
    assert not idle(started().set(at=(1, -1), fur=9).ready().do("camp build"))
