"""Step 1, Play or Pass, with Skip 'em, joining late, and the calendar."""

import pytest

import guildhall
from tests.games.hexcrawl.support import Table, at_fair, first_rules, load, started

pytestmark = pytest.mark.usefixtures("both_rules")


def test_a_turn_starts_with_play_or_pass():
    assert started().offered() == ["play", "pass"]


def test_a_party_that_passes_spends_and_suffers_nothing():
    table = started(2).set(health=0, stamina=0, ration=0)
    before = table.party

    table.do("pass")

    assert table.party == before
    assert table.state.actor() == 1


def test_a_day_ends_when_each_player_has_had_a_turn():
    table = started(2).do("pass")
    assert table.view["day"] == 2
    assert table.do("pass").view["day"] == 3


def test_a_player_who_is_away_gets_no_turn_until_back():
    table = started(3).event("leave", 1).do("pass")
    assert table.state.actor() == 2
    assert table.do("pass").event("return", 1).do("pass").state.actor() == 1


def test_with_everyone_away_the_game_waits():
    table = started(2).event("leave", 0).event("leave", 1)
    assert table.view["day"] == 2
    assert table.state.is_away(table.state.actor())

    table.event("return", 1)

    assert (table.view["day"], table.state.actor()) == (2, 1)


def test_an_empty_seat_is_skipped_until_someone_joins_late():
    table = Table(load(2)).event("leave", 1).do("play", "ready plain", "pass", "pass")
    assert (table.view["day"], table.state.actor()) == (4, 0)

    table.event("join", 1).do("pass", "play", "ready skilled")

    assert [party["owner"] for party in table.view["parties"]] == [0, 1]


def test_seats_can_be_emptied_before_the_map_is_dealt():
    state = load(2).new_state()
    state.apply_table_event("leave", 0)
    while state.actor() == guildhall.CHANCE:
        state.apply(state.legal_actions()[0])
    assert state.actor() == 1


@pytest.mark.parametrize(
    ("event", "seat", "reason"),
    [("join", 0, "already playing"), ("leave", 2, "already away"), ("skip", 1, "not waiting")],
)
def test_a_table_event_that_makes_no_sense_is_refused(event, seat, reason):
    table = started(3).event("leave", 2)
    with pytest.raises(guildhall.IllegalAction, match=reason):
        table.event(event, seat)


def test_skip_em_goes_on_to_the_next_present_player():
    table = started(3).event("leave", 1)
    before, turn = table.party, table.state.turn_number()

    table.event("skip", 0)

    assert table.state.actor() == 2
    assert table.party == before
    assert table.state.turn_number() > turn
    assert not table.state.is_away(0)


def test_a_skip_alone_does_not_pass_the_day():
    table = started(2).event("leave", 1).event("skip", 0)
    assert (table.view["day"], table.state.actor()) == (2, 0)


def test_a_party_skipped_before_it_has_planned_stays_put():
    table = started(2).do("play").event("skip", 0)
    assert (table.party["at"], table.has("ration"), table.state.actor()) == ([0, 0], 6, 1)


def test_a_skipped_turn_makes_no_trade_and_pays_a_ration():
    table = started(2).do("play", "go nw", "several", "digit 3").event("skip", 0)

    table.do("roll 3 3", "roll 4")

    assert (table.has("gold"), table.has("ration"), table.party["at"]) == (12, 5, [-1, 0])
    assert table.state.actor() == 1
    assert table.do("play", "go n", "trade 3").has("timber", party=1) == 1


@first_rules
def test_a_skipped_party_retreats_from_a_fight():
    table = started(2).walk("nw", entry=1).do("roll 4 4")
    assert table.step == "fighting"

    table.event("skip", 0)

    assert (table.state.actor(), table.has("stamina"), table.has("fur")) == (1, 4, 0)


def test_a_skipped_party_steers_round_a_fight_if_it_can():
    table = started(2).do("play", "go nw", "ration", "roll 5 5", "roll 1").event("skip", 0)
    assert table.state.actor() == 1
    assert any(event.card == "Field calm" for event in table.events)


def test_leaving_in_mid_turn_finishes_the_turn_too():
    table = started(2).do("play", "go nw").event("leave", 0).do("roll 3 3", "roll 4")
    assert (table.party["at"], table.state.actor()) == ([-1, 0], 1)


def test_a_skip_loses_none_of_the_pp_from_a_collapse():
    table = at_fair(ale="literal").do("trade 1", "trade 2", "share 1 1").event("skip", 0)
    assert sum(member["pp"] for member in table.party["members"]) == 10


def test_a_skip_sends_a_party_of_four_out_and_disbands_a_smaller_one():
    table = Table(load(2)).do("play", "hire scout").event("skip", 0)
    assert table.view["parties"] == []

    table.do("play", *["hire scout"] * 4).event("skip", 1)

    assert (table.party["owner"], table.party["pp"]) == (1, 30)


def test_a_season_lasts_90_days():
    table = started().do(*["pass"] * 88)
    assert table.events[-1].text == "Day 90, Wet: Mild"
    assert table.do("pass").events[-1].text == "Day 91, Dry: Sun"
    assert table.do(*["pass"] * 90).events[-1].text == "Day 181, Wet: Mild"


def test_the_first_season_is_an_option():
    assert started(season="dry").events[-1].text == "Day 2, Dry: Sun"


@first_rules
def test_weather_shifts_foraging_scouting_ambushes_and_recovery():
    table = started().set(health=5)
    table.weather = "roll 1 2"
    table.do("pass", "play", "go nw")
    assert table.view["turn"]["forage"]["needs"] == 8

    table.do("ration", "roll 4 4", "roll 1")  # Short by 1, which in a Storm is an ambush.
    assert len(table.offered()) == 6

    assert table.do("roll 6", "retreat").has("health") == 5 - 1 + 1


def test_the_game_is_lost_when_the_days_run_out():
    table = started(2, days=2).do("pass")
    assert not table.state.is_over()
    assert table.do("pass").state.returns() == [-1, -1]


def test_the_endless_mode_has_no_limit_unless_it_is_given_one():
    assert load(mode="endless").max_length is None
    assert not started(mode="endless").do(*["pass"] * 250).state.is_over()
    limited = started(mode="endless", days=2).do("pass").state
    assert (limited.is_over(), limited.returns()) == (True, [0])
