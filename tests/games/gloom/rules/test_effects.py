"""Each effect in the vocabulary, and the rulings on when effects fall and on whom."""

from pathlib import Path

import pytest

from guildhall.games.gloom.pack import effects
from tests.games.gloom.position import (
    FILLER,
    Position,
    buried,
    death,
    event,
    modifier,
    move,
    response,
)

SAD = [modifier(-10, copies=5)]


def test_every_effect_has_a_test_named_after_it():
    terms = {*effects.EVENT.terms, *effects.IMMEDIATE.terms, *effects.LASTING.terms}

    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))

    assert {term for term in terms if f"def test_{term}(" not in tests} == set()


def test_a_modifiers_effect_falls_on_the_characters_owner():
    windfall = modifier(10, immediate="draw 2")

    table = Position([windfall]).play(windfall, "B1")

    assert (table.held(0), table.held(1)) == (4, 7)


def test_draw():
    card = event("draw 3")
    assert Position([card]).play(card).held(0) == 7


def test_discard():
    card, kept, lost = modifier(-30, immediate="discard 2"), modifier(-5), modifier(-10)
    table = Position([card], [kept, lost]).play(card, "B1")
    assert table.asked == (1, "discard")
    assert set(table.moves) == {f"discard {c['name']}" for c in (kept, lost, FILLER)}

    table.do(f"discard {lost['name']}", "discard Filler")

    assert (table.held(1), table.discarded(lost), table.asked) == (3, True, (0, "second_action"))


def test_a_discard_of_more_than_is_held_takes_what_there_is_and_asks_nothing():
    card = event("discard 5; discard 1")

    table = Position([card]).play(card)

    assert (table.held(0), table.asked) == (0, (0, "second_action"))


def test_discard_hand():
    card = modifier(-30, immediate="discard_hand")
    assert Position([card]).play(card, "B1").held(1) == 0


def test_free_play():
    card, gout = event("free_play"), modifier(-5)
    table = Position([card, gout]).play(card)
    assert table.asked == (0, "free_play")
    assert "discard hand" not in table.moves

    assert table.play(gout, "A1").asked == (0, "second_action")


def test_a_free_play_may_be_a_death_even_after_the_second_action():
    card, fall = modifier(-5, immediate="free_play"), death()

    table = Position([card, fall]).do("pass").play(card, "A1").play(fall, "A1")

    assert (table["A1"]["dead"], table.asked) == (True, (1, "first_action"))


def test_in_revision_1_a_rival_takes_their_free_play_out_of_turn_and_can_be_answered():
    card, fall, knock = modifier(-5, immediate="free_play"), death(), response("death")
    table = Position([card, knock], [fall], settings={"revision": 1}).play(card, "B1")
    assert table.asked == (1, "free_play")

    table.offer(fall, "B1").play(knock)

    assert (table["B1"]["dead"], table.asked) == (False, (0, "second_action"))


def test_two_free_plays_are_printed_as_one_sentence():
    text = effects.text_of(effects.EVENT, "draw 1; free_play; free_play")

    assert text == "Draw 1 card. You may play 2 cards for free."


def test_a_free_play_may_be_declined():
    card = event("free_play")
    assert Position([card]).play(card).do("pass").asked == (0, "second_action")


def test_a_free_play_with_an_empty_hand_asks_nothing():
    card = event("discard_hand; free_play")
    assert Position([card]).play(card).asked == (0, "second_action")


def test_miss_turn():
    card = modifier(-40, immediate="miss_turn; discard_hand")

    table = Position([card]).play(card, "B1").end_turn()

    assert (table.asked, table.held(1)) == ((0, "first_action"), 0)
    assert table.end_turn().asked == (1, "first_action")


def test_missed_turns_add_up():
    card = modifier(-40, immediate="miss_turn; miss_turn")

    table = Position([card]).play(card, "B1")

    assert [table.end_turn().state.actor() for _ in range(3)] == [0, 0, 1]


def test_rivals_draw():
    card = modifier(-30, immediate="rivals_draw 2")

    table = Position([card], [], []).play(card, "B1")

    assert [table.held(seat) for seat in range(3)] == [6, 5, 7]


def test_rivals_discard():
    card = event("rivals_discard 1")
    table = Position([card], [], []).play(card)

    assert table.asked == (1, "discard")
    assert table.do("discard Filler").asked == (2, "discard")
    assert [table.do("discard Filler").held(0), table.held(1), table.held(2)] == [4, 4, 4]


def test_effects_happen_in_the_order_printed():
    card = event("discard_hand; draw 2")
    assert Position([card]).play(card).held(0) == 2


def test_an_event_is_discarded_only_after_its_effects():
    card = event("free_play")
    table = Position([card]).play(card)
    assert not table.discarded(card)

    assert table.do("pass").discarded(card)


def test_move_modifier():
    card, lower, upper = event("move_modifier"), modifier(-5), modifier(None, -20)
    table = Position([card], B1=[lower, upper], A2=buried()).play(card, "B1")
    assert {"move to B1", "move to A2"}.isdisjoint(table.moves)

    table.do("move to A1")

    assert (table["B1"]["stack"], table["A1"]["stack"]) == ([lower["name"]], [upper["name"]])


def test_moving_a_modifier_ignores_its_requirement_and_does_not_fire_it_again():
    card = event("move_modifier")
    table = Position([card], A1=[modifier(-5, requires="raven", immediate="draw 3")])

    table.play(card, "A1").do("move to B1")

    assert (table.worth("B1"), table.held(1)) == (-5, 5)


def test_remove_modifier():
    card, upper = event("remove_modifier"), modifier(15)

    table = Position([card], A1=[modifier(-5, immediate="draw 3"), upper]).play(card, "A1")

    assert (table.worth("A1"), table.discarded(upper)) == (-5, True)
    assert table.held(0) == 4, "Uncovering a card must not fire it again."


def test_the_dead_keep_their_modifiers():
    card = event("remove_modifier")
    assert "is dead" in Position([card], A1=buried(), A2=SAD).refusal(card, "A1")


def test_remove_all_modifiers():
    card = event("remove_all_modifiers")

    table = Position([card], B1=[modifier(-5), modifier(None, -20)]).play(card, "B1")

    assert (table["B1"]["stack"], len(table.view["discards"])) == ([], 3)


def test_revive():
    card, fall = event("revive"), death(None, None, -15)
    stack = [modifier(-10, persistent="hand_size +1"), fall, modifier(None, -5, played_on="dead")]

    table = Position([card], B1=stack).play(card, "B1")

    assert (table["B1"]["dead"], table.worth("B1"), table.discarded(fall)) == (False, -15, True)
    assert table.hand_size(1) == 6


def test_cancel():
    gout, hush = modifier(-5, immediate="draw 1"), response("modifier")

    table = Position([gout], [hush]).offer(gout, "A1").play(hush)

    assert (table.worth("A1"), table.held(0)) == (0, 4)
    assert (table.discarded(gout), table.discarded(hush)) == (True, True)


def test_redirect():
    gout, post = modifier(-5, immediate="draw 2"), response("modifier", "redirect")
    table = Position([gout], [post], B2=buried()).offer(gout, "A1")
    assert "a different character" in table.refusal(post, "A1")
    assert "B2 is dead" in table.refusal(post, "B2")

    table.play(post, "B1")

    assert (table.worth("A1"), table.worth("B1"), table.held(1)) == (0, -5, 6)


def test_hand_size():
    stacks = {
        "A1": [modifier(continuous="hand_size +3")],
        "A2": [modifier(persistent="hand_size -1")],
    }
    assert Position(**stacks).hand_size(0) == 7


def test_bonus():
    fall = death()
    table = Position([fall], A1=[modifier(5, icon="coin", continuous="bonus coin -10")])

    assert (table.worth("A1"), move(fall, "A1") in table.moves) == (-5, True)


def test_cannot_die():
    fall = death()
    table = Position([fall], A1=[modifier(-30, continuous="cannot_die")], A2=SAD)

    assert table.refusal(fall, "A1") == "An effect says that A1 cannot die."


def test_inconsolable():
    cheer, mixed = modifier(10), modifier(10, -10)
    table = Position([cheer, mixed], B1=[modifier(-10, persistent="inconsolable")])

    assert "inconsolable" in table.refusal(cheer, "B1")
    assert {move(cheer, "B2"), move(mixed, "B1")} <= set(table.moves)


def test_no_events():
    gout, hush = modifier(-5), response("modifier")
    table = Position([gout], [hush], B1=[modifier(continuous="no_events")]).offer(gout, "A1")

    assert "stops you from playing events" in table.refusal(hush)
    assert "stops you from playing events" in table.let_it_happen().end_turn().refusal(FILLER)


def test_late_death():
    fall = death()
    table = Position([fall], A1=[modifier(persistent="late_death")], B1=SAD).do("pass")

    assert table.play(fall, "B1")["B1"]["dead"]


def test_a_requirement_needs_its_icon_to_show():
    card = modifier(-30, requires="raven")
    raven = modifier(icon="raven", copies=2)
    table = Position([card], A1=[raven], A2=[raven, modifier(icon="coin")])

    assert [text for text in table.moves if card["name"] in text] == [move(card, "A1")]
    assert table.refusal(card, "A2") == "This card needs the raven, and A2 does not show it."


@pytest.mark.parametrize(("showing", "held"), [("raven", 6), ("coin", 4)])
def test_a_trigger_looks_at_the_icon_that_showed_before_the_play(showing, held):
    card = modifier(-5, icon="raven" if showing == "coin" else "coin", trigger="raven")
    card |= {"immediate": "draw 2"}

    assert Position([card], A1=[modifier(icon=showing)]).play(card, "A1").held(0) == held


def test_free_plays_stop_after_thirty_cards_in_a_turn():
    again = event("draw 1; free_play", name="Filler", copies=50)
    table = Position(rest=[again, modifier(-5), death(copies=5)])

    plays = 0
    while table.asked != (0, "second_action"):
        table.play(again)
        plays += 1

    assert plays == 30
