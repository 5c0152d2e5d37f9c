"""Steps 3, 5 and 6: planning, Lost, abilities, rumours and foraging."""

import pytest

from tests.games.hexcrawl.support import first_rules, sheets, started

pytestmark = pytest.mark.usefixtures("both_rules")


def lost(party="plain"):
    return started(party=party).walk("nw", entry=3)


def test_planning_offers_the_adjacent_hexes_that_are_not_blocked():
    table = started().do("play")
    assert table.offered() == ["go n", "go ne", "go se", "go sw", "go nw"]
    assert "blocked" in table.refusal("go s")


def test_planning_does_not_move_the_party():
    table = started().do("play", "go se")
    assert (table.party["at"], table.view["turn"]["destination"]) == ([0, 0], [1, 0])


def test_trade_and_forage_use_the_current_hex():
    table = started().do("play", "go se", "trade 3")  # To a Wood, which has no market.
    assert table.has("timber") == 1
    assert table.view["turn"]["forage"]["needs"] == 7


def test_the_destinations_market_is_not_open_yet():
    table = started().set(at=(1, -1)).do("play", "go nw")
    assert not [move for move in table.offered() if move.startswith("trade")]


def test_a_lost_party_rolls_1d6_for_its_hex():
    table = lost().do("play")
    assert [chance for _, chance in table.state.chance_outcomes()] == [1 / 6] * 6

    table.do("roll 4")

    assert table.view["turn"]["destination"] == [-1, 1]
    assert table.refusal("go n") == "A Lost party does not choose its next hex."


def test_a_lost_party_strays_evenly_among_the_open_hexes():
    table = lost().set(at=(0, 0)).do("play")
    assert table.offered() == ["roll 1", "roll 2", "roll 3", "roll 5", "roll 6"]
    assert {chance for _, chance in table.state.chance_outcomes()} == {1 / 5}


@first_rules
def test_a_lost_party_with_no_open_neighbour_stays():
    table = started(mode="endless", changes={"map": [{"q": 0, "r": 1, "terrain": "Lake"}]})
    table.do("play").leave(entry=3)
    assert table.party["lost"]
    assert table.do("play").leave().party["at"] == [0, 0]


def test_a_party_is_no_longer_lost_after_that_turn():
    table = lost().do("play", "roll 4").leave()
    assert table.do("play").step == "planning"


def test_lost_goes_on_if_it_is_inflicted_again():
    assert lost().do("play", "roll 4").leave(entry=3).party["lost"]


def test_passing_does_not_end_lost():
    assert lost().do("pass").party["lost"]


def test_shaking_off_lost_lets_the_player_plan_afresh():
    table = lost("skilled").do("play", "roll 4", "use 4 compass", "go n")
    assert (table.view["turn"]["destination"], table.has("wits")) == ([-1, -1], 3)


def test_planning_afresh_does_not_reopen_the_market():
    table = lost("skilled").set(at=(0, 0)).do("play", "roll 1", "use 4 compass", "go ne")
    assert "Provisioning is over" in table.refusal("trade 1")


@pytest.mark.parametrize("order", [1, -1])
def test_abilities_and_rumours_go_in_any_order(order):
    table = started(party="skilled").set(health=2, will=1).do("play", "go n")

    table.do(*["use 3 mend", "spread tower", "use 4 glass", "use 3 hymn"][::order])

    assert [table.has(pool) for pool in ("health", "will", "wits")] == [5, 3, 1]


def test_abilities_come_after_provisioning():
    table = started(party="skilled").set(health=2).do("play", "go n", "trade 1", "use 3 mend")
    assert "Provisioning is over" in table.refusal("trade 1")


def test_abilities_come_after_planning():
    table = started(party="skilled").set(health=2).do("play")
    assert "Planning comes first" in table.refusal("use 3 mend")


@first_rules
def test_an_ability_is_used_once_a_turn():
    table = started(party="skilled").set(health=2).do("play", "go n", "use 3 mend")
    assert "once a turn" in table.refusal("use 3 mend")


def test_an_ability_needs_its_wits():
    table = started(party="skilled").set(health=2, wits=0).do("play", "go n")
    assert table.refusal("use 3 mend") == "Mend costs 1 Wits, and the party has 0."


def test_healing_stops_at_the_maximum():
    table = started(party="skilled").set(health=9).do("play", "go n", "use 3 mend")
    assert table.has("health") == 10


def test_looking_into_the_destination_shows_it_and_cannot_be_undone():
    table = started(party="skilled").do("play", "go n")
    assert table.place(0, -1) is None
    assert table.state.reveals(table.state.from_text("use 4 glass"))
    assert not table.state.reveals(table.state.from_text("trade 1"))

    table.do("use 4 glass")

    assert (table.place(0, -1)["name"], table.party["at"]) == ("Fair", [0, 0])
    assert table.view["turn"]["ways"][0]["needs"] == 5


def test_herbs_bring_will_back():
    table = started().set(herb=2, will=1).do("play", "go n", "consume herb")
    assert (table.has("will"), table.has("herb")) == (3, 1)


def test_a_rumour_is_private_until_it_is_spread():
    table = started(2).do("play", "go n")
    assert table.state.view(None)["sites"] == []

    table.do("spread tower")

    for seat in (None, 0, 1):
        tower = table.state.view(seat)["sites"][0]
        assert (tower["at"], tower["known"]) == ([-2, 0], "spread")
    assert "spread tower" not in table.offered()


def test_a_new_partys_first_rumour_is_of_a_fire_site():
    sites = sheets()["sites"][::-1]
    heard = [e.text for e in started(changes={"sites": sites}).events if e.only_for == 0]
    assert heard[0].startswith("You hear of Tower, 2 hexes north-west of home at -2,0.")


def test_foraging_succeeds_at_0_or_more_and_costs_nothing():
    table = started().do("play", "go n", "forage", "roll 3 4")
    assert (table.has("ration"), table.has("stamina")) == (6, 4)
    assert table.state.chance_key().name == "seat 0 scouting, day 2"


def test_with_forage_beat_the_roll_must_be_above_0():
    assert started(forage="beat").do("play", "go n", "forage", "roll 3 4").step == "paying"
    assert started(forage="beat").do("play", "go n", "forage", "roll 4 4").step == "rolling"


def test_forage_bonuses_add_to_the_roll():
    assert started(party="skilled").do("play", "go n", "forage", "roll 3 3").step == "rolling"


@pytest.mark.parametrize(("payment", "left"), [("ration", (5, 4)), ("hunger", (6, 2))])
@pytest.mark.parametrize("attempt", [("forage", "roll 3 3"), ()], ids=["failing", "declining"])
def test_without_forage_the_party_pays_a_ration_or_2_stamina(attempt, payment, left):
    table = started().do("play", "go n", *attempt, payment)
    assert (table.has("ration"), table.has("stamina")) == left


def test_with_no_ration_stamina_is_paid_and_never_falls_below_0():
    table = started().set(ration=0, stamina=1).do("play", "go n")
    assert table.refusal("ration") == "The party has no ration left."
    assert table.do("forage", "roll 3 3").has("stamina") == 0


def test_one_luck_rerolls_a_die_that_shows_1():
    table = started(luck=2).do("play", "go n", "forage", "roll 4 1", "reroll", "roll 3")
    assert (table.has("luck"), table.events[-1].data["dice"]) == (1, [4, 3])
    assert table.events[-1].data["good"]


def test_each_1_takes_a_luck_of_its_own():
    table = started(luck=2).do("play", "go n", "forage", "roll 1 1")
    table.do("reroll", "roll 2", "reroll", "roll 1")
    assert (table.has("luck"), table.step, table.events[-1].data["total"]) == (0, "paying", -4)


def test_luck_is_not_offered_without_a_1_nor_after_a_success():
    assert started(luck=2).do("play", "go n", "forage", "roll 2 2").step == "paying"
    assert started(luck=2).do("play", "go n", "forage", "roll 6 1").step == "rolling"
