"""Free plays that are limited, and those that fall on a player in a rival's turn."""

import pytest

from tests.games.gloom.position import FILLER, Position, death, event, modifier, move, response

OVER = (0, "second_action")


def test_a_free_play_in_a_rivals_turn_is_saved_for_the_start_of_ones_own():
    card, fall = modifier(-5, immediate="free_play"), death()
    table = Position([card], [fall]).play(card, "B1")
    assert (table.asked, table.player(1)["saved_plays"]) == (OVER, ["any card, even a death"])

    assert table.do("pass").asked == (1, "free_play")
    assert (table.play(fall, "B1").asked, table.view["actions_left"]) == ((1, "first_action"), 2)


def test_saved_plays_keep_their_limits_and_order_and_lapse_if_declined():
    card = modifier(-5, immediate="free_play death; free_play event")
    table = Position([card]).play(card, "B1").do("pass")

    assert table.prompt(1) == "Free play: a death."
    assert table.do("pass").prompt(1) == "Free play: an event."
    assert table.do("pass").end_turn().end_turn().asked == (1, "first_action")


def test_a_saved_play_waits_out_a_missed_turn():
    card = modifier(-5, immediate="free_play; miss_turn")
    table = Position([card]).play(card, "B1").end_turn()

    assert table.asked == (0, "first_action")
    assert table.end_turn().asked == (1, "free_play")


@pytest.mark.parametrize(
    ("sorts", "allowed"),
    [
        ("death", {"Fall"}),
        ("event/positive", {"Filler", "Joy"}),
        ("negative", {"Woe"}),
        ("modifier", {"Woe", "Joy", "Even"}),
    ],
)
def test_a_limited_free_play_allows_only_its_sorts(sorts, allowed):
    card = modifier(-5, immediate=f"draw 1; free_play {sorts}")
    mixed = (
        modifier(10, -15, name="Woe"),
        modifier(-5, 10, name="Joy"),
        modifier(5, -5, name="Even"),
    )

    table = Position([card, *mixed, death(name="Fall")]).play(card, "A1")

    assert {text.split()[1] for text in table.moves[1:]} == allowed


def test_a_limited_free_play_is_asked_of_any_hand_and_refuses_by_its_rule():
    card = event("free_play death")
    table = Position([card]).play(card)

    assert (table.asked, table.moves) == ((0, "free_play"), ["pass"])
    assert table.refusal(FILLER) == "This free play is only for a death."


def test_a_free_play_resolves_in_full_before_the_next_effect():
    card, gout = event("draw 2; free_play; discard_down"), modifier(immediate="draw 2")
    assert Position([card, gout]).play(card).play(gout, "A1").view["to_discard"] == 2


def test_free_death_here():
    card, fall = modifier(-5, immediate="free_death_here"), death(immediate="free_play")
    table = Position([card], [fall], B2=[modifier(-5)]).play(card, "B1")
    assert (table.asked, table.moves) == ((1, "free_play"), ["pass", move(fall, "B1")])
    assert table.refusal(fall, "B2") == "This free play is only for a death on B1."

    table.play(fall, "B1")

    assert (table["B1"]["dead"], table.asked) == (True, OVER)
    assert len(table.player(1)["saved_plays"]) == 1, "The death's own free play waits."


def test_a_free_death_here_needs_the_character_below_0_and_is_never_saved():
    card = modifier(-5, immediate="free_death_here")
    table = Position([card], [death()], B1=[modifier(None, 5)]).play(card, "B1")

    assert (table.asked, table.player(1)["saved_plays"]) == (OVER, [])


def test_free_death():
    card, fall = event("free_death raven"), death(name="Secret")
    table = Position([card, fall], B1=[modifier(20, icon="raven")], B2=[modifier(-5)]).do("pass")
    assert "shows the raven" in table.refusal(card, "B2")
    assert "Secret" not in str([table.offer(card, "B1").state.view(1), table.log])

    table.let_it_happen().play(fall, "B1")

    assert (table["B1"]["dead"], table.player(1)["score"]) == (True, 20)


@pytest.mark.parametrize(
    ("hand", "cells"),
    [([], {}), ([death(forbids="raven")], {}), ([death()], {"continuous": "cannot_die"})],
)
def test_a_free_death_needs_a_death_that_the_character_could_otherwise_take(hand, cells):
    card = event("free_death raven")
    table = Position([card, *hand], B1=[modifier(icon="raven", **cells)])

    assert "a death in your hand" in table.refusal(card, "B1")


def test_a_cancelled_free_death_keeps_its_death_in_hand():
    card, fall, hush = event("free_death raven"), death(), response("event")
    table = Position([card, fall], [hush], B1=[modifier(icon="raven")]).offer(card, "B1").play(hush)

    assert (table.asked, fall["name"] in table.hand(0)) == (OVER, True)


def test_play_taken():
    card, own = event("take_from_rivals 1; play_taken"), modifier(-5)
    gout, fall = modifier(-10), death()
    table = Position([card, own], [gout], [fall]).play(card)
    assert table.refusal(own, "A1") == "This free play is only for any of the cards taken."

    table.play(gout, "A1").play(fall, "A1")

    assert (table["A1"]["dead"], table.asked) == (True, OVER)


def test_cards_taken_and_not_played_are_kept():
    card, gout = event("take_from_rivals 1; play_taken", copies=2), modifier(-10)
    table = Position([card, card], [gout]).play(card).do("pass")
    assert gout["name"] in table.hand(0)

    assert table.play(card).moves == ["pass", "play Filler"]


def test_cards_taken_in_a_rivals_turn_wait_to_be_played():
    card, gout = modifier(immediate="take_from_rivals 1; play_taken"), modifier(-10)
    table = Position([card, gout]).play(card, "B1")
    assert table.asked == OVER

    assert table.do("pass").play(gout, "B1").asked == (1, "first_action")


def test_responses_that_answer_each_other_stop_after_thirty_cards():
    echo = response("event", "draw 1", own_turn="draw 1; free_play", name="Filler", copies=50)
    table = Position(rest=[echo, modifier(-5), death(copies=5)])

    while table.asked != OVER:
        table.do(table.moves[-1])

    assert sum(event.kind == "play" for event in table.events) == 30
