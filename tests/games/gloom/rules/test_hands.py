"""Choices, neighbours, and other effects on hands and draws."""

import pytest

from tests.games.gloom.position import Position, death, event, modifier

OVER = (0, "second_action")


def test_may():
    card = modifier(-5, name="Gout", immediate="may discard_hand and draw 2 or miss_turn")
    table = Position([card]).play(card, "B1")
    described = [table.state.describe(action) for action in table.state.legal_actions()]
    assert table.asked == (1, "choice")
    assert table.moves == ["pass", "choose discard hand and draw 2", "choose miss turn"]
    assert described == ["Decline", "Discard your hand and draw 2 cards", "Miss your next turn"]

    table.do("choose discard hand and draw 2")

    assert (table.held(1), table.player(1)["turns_to_miss"], table.asked) == (2, 0, OVER)
    assert "Player 2 chooses to discard their hand and draw 2 cards." in table.log


def test_a_choice_may_be_declined_but_not_put_off():
    card, gout = event("may draw 2"), modifier(-5)
    table = Position([card, gout]).play(card)
    assert "gives you a choice" in table.refusal(gout, "A1")

    assert (table.do("pass").held(0), table.asked) == (4, OVER)


def test_a_branch_is_done_as_far_as_the_hand_allows():
    card = event("discard_hand; may discard 2 and draw 3")
    assert Position([card]).play(card).do("choose discard 2 and draw 3").held(0) == 3


@pytest.mark.parametrize(("side", "neighbour"), [("left", 2), ("right", 0)])
def test_neighbour_discards(side, neighbour):
    card, lost = modifier(-5, immediate=f"neighbour_discards {side} 2"), modifier(name="Lost")
    table = Position([card], [lost], []).play(card, "B1")
    assert table.asked == (neighbour, "neighbour")
    assert table.prompt(neighbour) == "You may discard 2 cards at random from Player 2."

    table.do("discard at random")

    assert (table.held(1), table.discarded(lost)) == (3, True)
    assert "Player 2 discards “Lost”, at random." in table.log


def test_neighbour_takes():
    card, lost = event("neighbour_takes right 1"), modifier()

    table = Position([card, lost]).play(card).do("take at random")

    assert (table.held(0), lost["name"] in table.hand(1)) == (3, True)


def test_a_neighbour_may_spare_you_and_is_not_asked_about_an_empty_hand():
    card, last = event("neighbour_takes left 1"), event("discard_hand; neighbour_takes left 1")

    assert Position([card]).play(card).do("pass").held(0) == 4
    assert Position([last]).play(last).asked == OVER


def test_a_random_card_is_chances_move_and_each_copy_is_as_likely():
    card, one = event("take_from_rivals 1"), modifier(name="One")
    state = Position([card], [one]).offer(card).state
    state.apply(state.from_text("pass"))

    odds = {state.to_text(outcome): share for outcome, share in state.chance_outcomes()}

    assert odds == {"give One": 0.2, "give Filler": 0.8}


def test_take_from_rivals():
    card = event("rivals_discard 4; take_from_rivals 2")
    table = Position([card], [], []).play(card).do(*["discard Filler"] * 8)

    assert [table.held(seat) for seat in range(3)] == [6, 0, 0]


def test_discard_any():
    card, lost = event("discard_any"), modifier()
    table = Position([card, lost]).play(card).do(f"discard {lost['name']}", "discard Filler")
    assert table.asked == (0, "discard_any")

    assert (table.do("pass").held(0), table.asked) == (2, OVER)


def test_draw_up():
    card = event("skip_draw; discard_hand; draw_up")
    assert Position([card], A1=[modifier(continuous="hand_size +1")]).play(card).held(0) == 6


def test_discard_down():
    card = modifier(immediate="discard_down", continuous="hand_size -2")
    table = Position([card]).play(card, "B1")

    assert (table.asked, table.view["to_discard"]) == ((1, "discard"), 2)
    assert Position([card]).play(card, "A1").view["to_discard"] == 1


def test_skip_draw():
    card, cover = modifier(immediate="skip_draw; skip_draw"), modifier(-5)
    table = Position([card, cover]).play(card, "A1")
    assert table.player(0)["draws_to_skip"] == 2

    assert table.play(cover, "A1").held(0) == 3
    assert [table.end_turn().end_turn().held(0) for _ in range(2)] == [3, 5]


def test_a_missed_turn_does_not_use_up_a_skipped_draw():
    card = modifier(immediate="skip_draw; miss_turn")
    assert Position([card]).play(card, "B1").end_turn().player(1)["draws_to_skip"] == 1


def test_discard_on_modifier():
    tolls = {name: [modifier(continuous="discard_on_modifier 1")] for name in ("A1", "A2")}
    gout, fall = modifier(-5), death()

    assert Position([gout], **tolls).play(gout, "B1").view["to_discard"] == 2
    assert Position([gout], **tolls).play(gout, "A1").view["to_discard"] == 1
    assert Position([fall], B1=[modifier(-5)], **tolls).play(fall, "B1").asked == OVER


@pytest.mark.parametrize(("character", "owner"), [("A1", 0), ("B1", 1)])
def test_a_toll_charges_its_owner_once_when_it_is_played(character, owner):
    toll = modifier(continuous="discard_on_modifier 1")
    table = Position([toll]).play(toll, character)
    assert (table.asked, table.view["to_discard"]) == ((owner, "discard"), 1)

    assert table.do("discard Filler").asked == OVER


def test_a_toll_is_paid_after_the_modifiers_own_effect():
    card = modifier(immediate="discard_hand; draw 3")
    table = Position([card], A1=[modifier(persistent="discard_on_modifier 1")]).play(card, "A2")

    assert table.do("discard Filler").held(0) == 2
