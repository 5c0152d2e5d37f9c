"""Embark, Encounter and Recover, and winning."""

import pytest

import guildhall
from guildhall.core import hexes
from guildhall.games.hexcrawl.views.chart import Chart
from tests.games.hexcrawl.support import load, rows, sheets, started


def setting_out(way="nw", **options):
    return started(**options).do("play", f"go {way}", "ration")


def ogre(**options):
    return started(**options).walk("nw", entry=2)


def at_tower(**goods):
    return started().set(at=(-1, 0), **goods).do("play", "go nw", "ration", "roll 3 3")


def entries(table):
    return [int(move.split()[1]) for move in table.offered()]


def test_the_party_moves_after_scouting():
    table = setting_out()
    assert table.party["at"] == [0, 0]
    assert table.do("roll 2 2").party["at"] == [-1, 0]


def test_scouting_uses_the_destinations_difficulty():
    assert setting_out("se").do("roll 4 4").events[-1].data["total"] == -1


def test_the_scouting_bonus_is_added_or_subtracted_whole():
    table = setting_out().do("roll 4 5", "roll 4")
    assert entries(table) == [2, 4, 6]
    assert "whole scouting bonus" in table.refusal("entry 5")


def test_the_encounter_roll_is_kept_within_1_to_6():
    assert entries(setting_out().do("roll 6 6", "roll 3")) == [1, 3, 6]
    assert entries(setting_out().do("roll 4 5", "roll 6")) == [4, 6]


def test_wits_avoid_some_hazards():
    assert started().walk("nw", entry=5).do("avoid").party["pools"]["wits"] == 4 - 2 + 1
    assert started().walk("nw", entry=5).do("face").has("health") == 10 - 3 + 2
    assert started().set(wits=1).walk("nw", entry=5).has("health") == 10 - 3 + 2


@pytest.mark.parametrize(("scouting", "dice"), [("3 4", 3), ("3 3", 2), ("2 3", 2), ("2 2", 1)])
def test_combat_has_a_die_more_if_scouted_and_one_fewer_if_ambushed(scouting, dice):
    assert len(setting_out().do(f"roll {scouting}", "roll 2").offered()) == 6**dice


def test_a_positive_result_wounds_the_enemy():
    table = ogre(party="skilled").do("roll 5 6")
    assert (table.view["turn"]["fight"]["health"], table.has("health")) == (6 - 3, 10)


def test_a_negative_result_wounds_the_party():
    table = ogre().do("roll 3 3")
    assert (table.view["turn"]["fight"]["health"], table.has("health")) == (6, 10 - 4)


def test_armour_lessens_the_partys_wounds():
    table = started().do("play", "go nw", "learn 1 shield").leave(entry=2).do("roll 3 3")
    assert table.has("health") == 10 - 3


def test_another_round_costs_1_stamina():
    assert ogre().do("roll 5 5", "fight").has("stamina") == 3


def test_with_no_stamina_for_another_round_the_party_retreats():
    table = ogre().set(stamina=0).do("roll 6 6")
    assert table.events[-1].kind == "retreat"


def test_at_0_health_the_party_retreats_with_nothing():
    table = started().set(health=2).walk("nw", entry=1).do("roll 2 2")
    assert (table.events[-1].kind, table.has("fur")) == ("retreat", 0)


def test_a_win_gives_the_encounters_prize_and_no_loot_from_a_foe_without():
    table = started().walk("nw", entry=1).do("roll 6 6")
    assert (table.has("fur"), table.view["day"]) == (1, 3)


def beaten_ogre():
    return ogre().do("roll 6 6", "fight", "roll 6 6", "fight", "roll 6 6")


def test_loot_is_1d6_less_2_plus_the_loot_bonus_in_dice():
    assert entries(beaten_ogre().do("roll 5")) == [1, 2, 3, 4]
    assert beaten_ogre().do("roll 1").view["day"] == 3


def test_the_player_groups_the_loot_dice_into_rolls():
    together = beaten_ogre().do("roll 5", "loot 4", "roll 3 3 3", "roll 3")
    in_pairs = beaten_ogre().do("roll 5", "loot 2", "roll 3 3", "loot 2", "roll 3 3")
    assert (together.has("gold"), in_pairs.has("gold")) == (12 + 50, 12 + 10)


def test_a_night_brings_2_health_1_stamina_and_1_wits_but_no_luck_or_will():
    table = started(luck=1).set(health=1, stamina=1, wits=1, will=1).walk("nw")
    assert table.party["pools"] == {"health": 3, "stamina": 2, "will": 1, "luck": 1, "wits": 2}


def test_a_night_in_a_town_brings_will_back():
    assert started().set(will=1).walk("n").has("will") == 3


@pytest.mark.parametrize(
    ("pool", "roll", "dies"),
    [
        ("health", "3", True),
        ("health", "4", False),
        ("stamina", "1 2", True),
        ("stamina", "2 2", False),
    ],
)
def test_death_comes_on_1_to_3_at_0_health_and_2_or_3_at_0_stamina(pool, roll, dies):
    table = started().set(**{pool: 0}).walk("nw").do(f"roll {roll}")
    assert (table.step == "mourning") == dies


def test_the_player_picks_who_dies_and_the_pools_shrink():
    table = started(party="skilled").set(health=0).walk("nw").do("roll 1", "choose 1")
    assert [member["class"] for member in table.party["members"]] == [1, 2, 3]
    assert (table.party["most"]["health"], table.party["bonus"]["combat"]) == (7, 0)


def test_when_will_falls_to_0_one_characters_skills_stop_until_it_returns():
    table = started(party="skilled").walk("nw", entry=6).do("choose 1")
    assert table.party["bonus"]["combat"] == 0
    assert table.walk("n", entry=6).step == "play or pass"  # No second loss brings it to 0.

    table.do("play", "go n", "use 3 hymn")

    assert table.party["bonus"]["combat"] == 2


def test_a_faltering_character_uses_no_ability():
    table = started(party="skilled").walk("nw", entry=6).do("choose 3", "play", "go n")
    assert "stopped until Will returns" in table.refusal("use 3 hymn")


def wiped_out():
    table = started().set(health=0, stamina=0, gold=77).walk("nw")
    table.do("roll 1", "choose 1", "roll 1 1", "choose 1").set(health=0).walk("n")
    return table.do("roll 1", "choose 1")


def test_a_party_of_fewer_than_two_is_gone_and_its_gear_stays():
    table = wiped_out()
    assert table.view["parties"] == []
    assert table.place(-1, -1)["gear"]


def test_after_losing_all_a_player_builds_anew_and_can_loot_the_gear_once():
    table = wiped_out().do("play", "ready plain").set(luck=0).walk("nw").walk("n")
    assert table.has("gold") == 12 + 77
    assert not table.place(-1, -1)["gear"]


def test_a_site_adds_an_encounter_that_returns_after_its_days():
    table = started().set(at=(1, -1), ration=20).walk("ne")
    assert table.has("herb") == 1
    assert table.walk("sw").walk("ne").has("herb") == 1
    assert table.walk("sw").walk("ne").has("herb") == 2


def test_finding_a_site_makes_it_known_to_all():
    table = at_tower()
    assert [site["known"] for site in table.state.view(None)["sites"]] == ["found"]


def test_building_takes_goods_and_stamina():
    table = started().set(timber=3).do("play", "go nw", "ration", "roll 3 3", "build beacon")
    assert (table.has("timber"), table.has("stamina")) == (1, 3)
    assert table.view["deeds"]["light"] == 0  # This is no old fire site.


def test_parties_near_a_beacon_are_never_lost():
    table = started().set(timber=2).do("play", "go nw", "ration", "roll 3 3", "build beacon")
    assert not table.do("roll 3").walk("se", entry=3).walk("se", entry=3).party["lost"]
    assert table.walk("se", entry=3).party["lost"]


def test_a_new_beacon_shows_a_lost_party_the_way():
    table = started(2).set(party=1, timber=2).walk("nw", entry=3)
    assert not table.do("play", "go n", "ration", "roll 3 3", "build beacon").party["lost"]


def test_a_trading_post_takes_its_days_and_opens_a_new_market():
    work = ("play", "go nw", "ration", "roll 3 3", "build trading-post", "roll 4")
    table = started().set(wool=10).do(*work)
    assert table.place(-1, 0)["name"] is None

    table.walk("se").do(*work).do("play", "go n", "trade 3")

    assert (table.place(-1, 0)["name"], table.has("ration")) == ("Post", 3 + 3)


def test_a_hex_has_one_market_at_most():
    table = started().set(wool=5, timber=2).do("play", "go n", "ration", "roll 3 3")
    assert "one market" in table.refusal("build trading-post")


def test_a_guildhall_belongs_to_the_player_who_finishes_it():
    buildings = sheets()["buildings"]
    buildings[2]["days"] = 2
    work = ("play", "go nw", "ration", "roll 3 3", "build guildhall", "roll 4")
    table = started(2, changes={"buildings": buildings}).set(fur=9).set(party=1, fur=9)

    table.do(*work, *work)

    assert [seat["guildhall"] for seat in table.view["seats"]] == [False, True]


def test_a_fire_site_takes_only_a_beacon():
    assert at_tower(timber=2, fur=9).offered() == ["move on", "build beacon"]


def test_lighting_the_goals_beacons_wins():
    table = at_tower(timber=2).do("build beacon", "roll 4", "roll 6 6")
    assert table.state.returns() == [1]


def test_a_beacon_is_not_lit_while_its_keeper_stands():
    table = at_tower(timber=2).do("build beacon", "roll 4", "roll 3 4", "retreat")
    assert table.view["deeds"]["light"] == 0
    assert table.walk("se").walk("nw").do("roll 6 6").state.returns() == [1]


def test_a_beacon_can_be_built_after_its_keeper_is_beaten():
    table = at_tower().do("roll 4", "roll 6 6").set(timber=2).walk("se")
    table.do("play", "go nw", "ration", "roll 3 3", "build beacon", "roll 4")
    assert table.state.returns() == [1]


def test_a_goal_can_ask_for_several_deeds():
    table = started(changes={"goals": rows("players goal days", (1, "explore 2; clear 1", 9))})
    assert not table.walk("n").walk("se").state.is_over()
    assert table.walk("ne").state.returns() == [1]


def test_an_unexplored_hex_shows_its_terrain_only():
    table = started(map="random")
    chart = table.chart
    assert sorted(chart.charted()) == hexes.within(1)
    assert [at for at in chart.charted() if chart.is_explored(at)] == [(0, 0)]
    assert len(list(table.walk("n").chart.charted())) == 10


def wander(game, seed):
    state, rng = game.new_state(), guildhall.Rng(seed)
    guildhall.playout(state, rng)
    return state


def test_a_generated_map_walls_nothing_in_and_repeats_no_market():
    terrains = sheets()["terrains"]
    terrains[0]["towns"], terrains[2]["weight"] = 60, 100
    state = wander(load(3, {"terrains": terrains}, map="random", mode="endless", days=150), 1)
    chart = Chart(state.game.lore, state.view(None))
    lakes = {at for at in chart.charted() if chart.terrain(at) == 2}
    markets = [place.market for place in state.position.world.places.values() if place.market]
    tables = {tuple((t.price, t.given, t.amount, t.got) for t in m.trades) for m in markets}

    assert len(lakes) > 10
    assert not any(hexes.neighbour(at, way) in lakes for at in lakes for way in range(6))
    assert len(tables) == len(markets) > 6
