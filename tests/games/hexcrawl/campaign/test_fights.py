"""Blows, variants, items and the crisis."""

import pytest

import guildhall
from guildhall.games.hexcrawl.rules.tables import STAMINA
from tests.games.hexcrawl.campaign.support import numbers, sheets, started


def foe(entry=2, variant=1, trait=None, **given):
    """1 is the Wolf, of impact 7 and health 5, and 2 the Ogre, of impact 10 and health 6."""
    foes = sheets()["foes"]
    foes[1]["trait"] = trait
    table = started(changes={"foes": foes}).give(**given)
    return table.arrive("ne").onward(entry).do(f"roll {variant}")


@pytest.mark.parametrize(
    ("entry", "knack", "health"), [(1, None, 9), (2, None, 7), (2, "Fighter", 8)]
)
def test_a_foe_left_standing_deals_its_blow(entry, knack, health):
    assert foe(entry, knack=knack).do("fight", "roll 5 6").has("health") == health


def test_guard_does_not_stop_a_blow_and_a_beaten_foe_deals_none():
    table = started().do("play", "go ne", "learn 1 shield", "ration", "march", "roll 3 3")
    assert table.onward(2).do("roll 1", "fight", "roll 4 4").has("health") == 6
    assert foe(1).do("fight", "roll 6 6").has("health") == 10


def test_daring_buys_a_die_for_one_round():
    table = foe().do("dare", "roll 4 4 4")
    assert (table.has("will"), table.has("stamina"), table.turn["fight"]["dice"]) == (3, 4, 2)


def test_a_party_flees_only_before_the_first_round():
    assert foe().do("flee").said("retreat") == ["The party flees, for 1 Stamina."]
    assert "too late" in foe().do("fight", "roll 5 5").refusal("flee")


@pytest.mark.parametrize(
    ("die", "stats"),
    [(2, (10, 6, 2)), (3, (12, 6, 2)), (4, (10, 11, 2)), (5, (10, 6, 1)), (6, (10, 6, 2))],
)
def test_variants(die, stats):
    fight = foe(variant=die).turn["fight"]
    assert (fight["impact"], fight["health"], fight["dice"]) == stats


def test_a_variant_adds_a_loot_die_even_to_a_foe_with_no_loot():
    assert "loot" in foe(1, 3).do("dare", "roll 6 6 6").rolling


def test_traits():
    assert foe(2, 6, "savage").turn["fight"]["blow"] == 4
    assert foe(2, 6, "dread").has("will") == 3
    assert foe(2, 6, "mending").do("fight", "roll 6 6").turn["fight"]["health"] == 5


def test_venom_stops_rest_from_healing_until_a_town():
    table = foe(2, 6, "venom").do("fight", "roll 5 5", "retreat").camp()
    assert table.has("health") == 7
    assert table.arrive("nw").onward().has("health") == 9


def test_a_pursuer_is_the_next_turns_encounter():
    table = foe(2, 6, "pursuing").do("fight", "roll 6 6", "retreat").arrive("n")
    assert (table.step, table.turn["fight"]["health"]) == ("fighting", 4)


def test_the_odds_of_a_whole_fight_are_those_of_playing_it_out():
    table, rng, wins = foe(), guildhall.Rng(1), 0
    table.set(will=2)
    shown = table.choice("dare")["chance"]
    for _ in range(600):
        state = table.state.clone()
        meeting = state.position.meeting
        while meeting.foe_health and meeting.encounter:
            move = "dare" if state.position.party.pools[2] else "fight"
            state.apply(state.from_text(move))
            state.apply(state.sample_chance(rng))
        wins += meeting.foe_health == 0
    assert wins / 600 == pytest.approx(shown, abs=0.06)


def test_a_strike_wounds_before_a_round_and_is_used_up():
    table = foe(variant=4, items=["Pot"]).do("item pot")
    assert (table.turn["fight"]["health"], table.party["items"]) == (5, [])


def test_a_shield_stops_one_rounds_wounds():
    table = foe(items=["Ward"]).do("item ward", "fight", "roll 2 2")
    assert table.has("health") == 10
    assert table.do("fight", "roll 5 5").has("health") == 7


def test_recall_moves_home_in_place_of_a_pace():
    assert started().give(items=["Wick"]).set(at=(2, -1)).ready().do("item wick").party["at"] == [
        0,
        0,
    ]


def test_a_tool_gives_its_bonus_and_vehicles_open_the_way():
    assert started().give(items=["Knife"]).party["bonus"]["forage"] == 1
    assert "go s" in started().give(items=["Boat"]).do("play").offered()
    assert started().give(items=["Cart"]).ready().do("hurry").has("stamina") == 4


def test_home_sells_items_and_a_party_holds_three_and_a_vehicle():
    table = started().set(gold=99).do("play", "go n", "buy boat", *["buy ward"] * 3)
    assert table.has("gold") == 71
    assert all("3 items and one vehicle" in table.refusal(f"buy {x}") for x in ("pot", "cart"))


def woken(players=1, **options):
    """Day 6 of 20. The beast is three hexes to the north-east."""
    return started(players, "dark", **options).days(4).do("roll 2")


def test_the_crisis_wakes_when_a_quarter_of_the_time_has_gone():
    assert started(scenario="dark").days(3).campaign["crisis"] is None
    crisis = woken(2).campaign["crisis"]
    assert (crisis["at"], crisis["health"]) == ([3, -3], 60)


def test_it_makes_for_home_on_even_days_and_wins_by_entering():
    table = woken().set(at=(-2, 1))
    assert [table.days(1).campaign["crisis"]["at"] for _ in range(3)] == [[3, -3], [2, -2], [2, -2]]
    assert (table.days(3).state.returns(), table.campaign["doom"]) == ([-1], "home fell")


def built():
    table = woken().set(at=(2, -1), timber=2).arrive("ne").do("build beacon", "roll 4")
    assert table.place(3, -2)["building"] == "beacon"
    return table


def test_it_wrecks_the_nearest_building():
    assert built().set(at=(-2, 1)).days(1).place(3, -2)["building"] is None


def test_a_party_on_a_building_guards_it_once():
    table = built().camp("gather")
    assert (table.campaign["crisis"]["at"], table.has("health")) == ([3, -3], 6)
    assert table.camp().camp().campaign["crisis"]["at"] == [3, -2]


def test_a_party_beside_it_loses_will_unless_it_passed():
    assert woken().set(at=(3, -2)).camp("gather").has("will") == 3
    assert woken().set(at=(3, -2)).days(1).has("will") == 4


def test_a_wrecked_beacon_is_dark_until_it_is_rebuilt():
    table = started(scenario="dark").set(at=(-1, 0), timber=4).arrive("nw").do("build beacon")
    table.onward().do("roll 1", "fight", "roll 6 6 6", "roll 2").set(at=(0, 0))
    assert table.view["deeds"]["light"] == 1
    table.days(3).do("roll 6").days(2)
    assert (table.view["deeds"]["light"], table.site("Tower")["lit"]) == (0, False)
    table.set(at=(-2, 0)).ready().do("camp build", "build beacon")
    assert table.view["deeds"]["light"] == 1


def test_a_lure_burns_oil_and_is_a_scouting_roll_less_the_distance():
    table = woken().set(at=(3, -1), oil=1).do("play", "go n")
    assert table.choice("lure")["chance"] == pytest.approx(10 / 36)
    table.do("lure", "roll 4 5", "ration", "camp rest", "roll 6").days(1)
    assert (table.has("oil"), table.campaign["crisis"]["at"]) == (0, [3, -2])


def hunting(players=1):
    table = woken(players).give(pieces=["Deed"]).set(at=(3, -2))
    if players > 1:
        table.give(1, pieces=["Oath"]).set(1, at=(3, -2))
    return table.arrive("n")


def test_each_piece_of_the_attacker_or_a_supporter_lowers_its_impact():
    assert [hunting(players).turn["fight"]["impact"] for players in (1, 2)] == [14, 12]


def test_its_wounds_last_and_slaying_it_rewards_every_party():
    table = hunting(2).do("dare", "roll 6 6 6", "retreat")
    assert table.campaign["crisis"]["health"] == 53
    table.state.position.crisis.health = 1
    table.ready("n").do("march", "roll 3 3", "move on", "dare", "roll 6 6 6")
    assert (table.view["deeds"]["slay"], table.campaign["crisis"]) == (1, None)
    assert [(x["pp"], x["reputation"]) for x in table.view["parties"]] == [(33, 2)] * 2


def test_in_the_endless_mode_it_only_shuts_homes_market_and_comes_again():
    changes = numbers(**{"crisis days": 12, "shut days": 3})
    table = started(mode="endless", changes=changes).days(10).do("roll 2").days(6)
    assert (table.view["day"], table.campaign["crisis"]) == (18, None)
    assert "shut this market until day 21" in table.do("play", "go n").refusal("trade 1")
    table.do("ration", "camp rest").onward(6).days(2)
    assert not table.place(0, 0)["shut"]
    assert "waking" in table.days(9).rolling


def test_a_skipped_party_flees_or_retreats():
    assert foe().event("skip", 0).said("retreat") == ["The party flees, for 1 Stamina."]
    skipped = foe().do("fight", "roll 5 5").event("skip", 0)
    assert skipped.said("retreat") == ["The party retreats with nothing."]


def test_a_skipped_party_never_spends_its_last_stamina_on_flight():
    skipped = foe().set(stamina=1).event("skip", 0)
    assert (skipped.said("retreat"), skipped.state.position.parties[0].pools[STAMINA]) == ([], 1)
