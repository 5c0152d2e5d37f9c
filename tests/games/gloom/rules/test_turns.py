"""Actions, deaths, drawing, and the end."""

import pytest

import guildhall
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
FOUR_BURIED = {f"A{n}": buried(-10) for n in range(1, 5)}


def test_a_turn_is_two_actions_and_then_a_draw():
    first, second = modifier(-5), modifier(-10)
    table = Position([first, second])

    table.play(first, "A1")
    assert (table.asked, table.held(0)) == ((0, "second_action"), 4)
    table.play(second, "A2")

    assert (table.asked, table.held(0)) == ((1, "first_action"), 5)


def test_a_pass_spends_one_action():
    assert Position().do("pass").asked == (0, "second_action")


def test_a_modifier_goes_on_anyones_living_character():
    gout = modifier(-5)

    plays = [text for text in Position([gout]).moves if gout["name"] in text]

    assert plays == [move(gout, f"{family}{n}") for family in "AB" for n in range(1, 6)]


def test_a_family_that_is_not_playing_takes_no_cards():
    gout = modifier(-5)
    assert Position([gout]).refusal(gout, "C1") == "C1 is not in this game."


def test_discarding_takes_the_whole_hand_and_the_draw_waits_for_the_turns_end():
    table = Position().do("discard hand")
    assert (table.moves, table.held(0), len(table.view["discards"])) == (["pass"], 0, 5)

    assert table.do("pass").held(0) == 5


def test_the_hand_can_be_discarded_as_the_second_action():
    table = Position().do("pass", "discard hand")

    assert (table.asked, len(table.view["discards"])) == ((1, "first_action"), 5)


def test_a_death_needs_self_worth_below_zero_before_its_own_points():
    fall = death(-20)
    table = Position([fall], A1=[modifier(-10, 10)], A2=[modifier(-5)])

    assert table.refusal(fall, "A1") == "A death needs self-worth below 0, and A1 is at 0."
    assert table.play(fall, "A2")["A2"]["dead"]


def test_a_death_may_fall_on_a_rivals_character():
    fall = death()

    table = Position([fall], B1=SAD).play(fall, "B1")

    assert [player["score"] for player in table.view["players"]] == [0, -10]


def test_a_death_is_only_the_first_action():
    fall = death()

    table = Position([fall], A1=SAD).do("pass")

    assert "only as your first action" in table.refusal(fall, "A1")


def test_the_dead_take_no_more_cards():
    gout, fall = modifier(-5), death()
    table = Position([gout, fall], A1=buried())

    assert "the dead take no more cards" in table.refusal(gout, "A1")
    assert "the dead take no more cards" in table.refusal(fall, "A1")


def test_a_card_may_say_that_it_is_played_on_the_dead():
    only, even = modifier(None, -5, played_on="dead"), modifier(None, None, -5, played_on="either")
    table = Position([only, even], A1=buried(-10))
    assert "only for the dead" in table.refusal(only, "A2")
    assert move(even, "A2") in table.moves

    table.play(only, "A1").play(even, "A1")

    assert table.view["players"][0]["score"] == -20


@pytest.mark.parametrize(
    "card",
    [
        death(),
        modifier(-5, requires="raven"),
        modifier(-5, played_on="dead"),
        event("move_modifier"),
        event("remove_modifier"),
        event("remove_all_modifiers"),
        event("revive"),
    ],
)
def test_a_card_with_no_legal_target_cannot_be_played(card):
    table = Position([card])

    assert table.moves == ["pass", "discard hand", move(FILLER)]
    assert table.refusal(card).startswith("Nobody can take this card now.")


def test_a_card_that_is_not_held_cannot_be_played():
    gout = modifier(-5)
    assert Position([], [gout]).refusal(gout, "A1") == "That card is not in your hand."


def test_hand_size_is_drawn_up_to_at_the_turns_end():
    table = Position(A1=[modifier(continuous="hand_size +2")])
    assert table.held(0) == 5

    assert table.end_turn().held(0) == 7


def test_a_hand_larger_than_the_hand_size_is_kept():
    assert Position(A1=[modifier(continuous="hand_size -2")]).end_turn().held(0) == 5


def test_hand_size_is_never_below_one():
    cramp = modifier(continuous="hand_size -4", copies=2)

    assert Position(A1=[cramp], A2=[cramp]).do("discard hand", "pass").held(0) == 1


def small_deck(*hands, left):
    """A position with nothing in the discards, and `left` cards to draw."""
    fillers = 10 - sum(map(len, hands)) + left
    graves = {name: [modifier(-5, copies=1) for _ in range(3)] + [death()] for name in FOUR_BURIED}
    rest = [FILLER | {"copies": fillers}]
    return Position(*hands, rest=rest, B1=buried(), **graves)


def test_the_discards_are_shuffled_in_only_when_a_draw_needs_them():
    gout = modifier(-5)
    table = small_deck([gout], [modifier(-5)], left=1).play(gout, "A5").end_turn()
    assert (table.view["deck"], table.state.chance_key().name) == (0, "deck, shuffle 0")

    table.do("discard hand")
    assert table.view["deck"] == 0
    table.do("pass")

    assert (table.held(1), table.view["discards"]) == (5, [])
    assert table.state.chance_key().name == "deck, shuffle 1"


def test_a_draw_takes_the_rest_of_the_deck_before_the_shuffle():
    table = small_deck([modifier(-5)], left=2).do("discard hand", "pass")

    assert (table.held(0), table.view["deck"]) == (5, 2)
    assert [e.kind for e in table.events[-2:]] == ["draw", "shuffle"]


def test_with_no_deck_and_no_discards_one_draws_what_there_is():
    first, second = modifier(-5), modifier(-5)

    table = small_deck([first, second], [modifier(-5)], left=1).play(first, "A5").play(second, "A5")

    assert (table.held(0), table.asked) == (4, (1, "first_action"))


def test_the_game_ends_at_once_when_a_family_is_all_dead():
    fall = death(immediate="draw 2")

    table = Position([fall], A5=SAD, **FOUR_BURIED).play(fall, "A5")

    assert (table.state.is_over(), table.view["ending"], table.held(0)) == (True, "family", 4)


def test_the_last_death_can_be_answered_before_the_game_ends():
    fall, knock = death(), response("death")
    table = Position([fall], [knock], A5=SAD, **FOUR_BURIED).offer(fall, "A5")
    assert not table.state.is_over()

    table.play(knock)

    assert table.asked == (0, "second_action")


def ending(**stacks):
    fall = death()
    return Position([fall], [], [], A5=SAD, **FOUR_BURIED, **stacks).play(fall, "A5").state


def test_only_the_dead_count():
    assert ending(B1=[modifier(-90)]).returns() == [1, -1, -1]


def test_the_lowest_total_wins_whoever_ended_the_game():
    assert ending(B1=buried(-55)).returns() == [-1, 1, -1]


def test_a_tie_shares_the_win():
    assert ending(C1=buried(-50)).returns() == [1, -1, 1]


def test_a_tie_of_everyone_is_a_draw():
    assert ending(B1=buried(-50), C1=buried(-50)).returns() == [0, 0, 0]


def test_a_seat_that_resigned_does_not_take_the_win_from_the_next_lowest():
    fall = death()
    table = Position([fall], [], [], A5=SAD, B1=buried(-90), **FOUR_BURIED)
    table.state.apply_table_event("resign", 1)

    assert table.play(fall, "A5").state.returns() == [1, -1, -1]


def test_the_table_is_scored_when_no_card_can_change_it():
    last = modifier(5)
    rest = [FILLER, death(copies=5), response("death")]
    table = Position([last], rest=rest, B1=buried(-10)).end_turn().end_turn()
    assert not table.state.is_over()

    table.play(last, "A1").end_turn()

    assert (table.view["ending"], table.state.returns()) == ("stalemate", [-1, 1])


def test_an_event_that_could_move_a_card_staves_off_stalemate():
    rest = [FILLER, death(copies=5), event("move_modifier")]

    assert not Position(rest=rest, A1=[modifier(5)]).end_turn().state.is_over()


def test_an_event_that_nobody_may_play_does_not_stave_off_stalemate():
    ban = modifier(5, continuous="no_events", copies=2)
    rest = [FILLER, death(copies=5), event("move_modifier")]

    assert Position(rest=rest, A1=[ban], B1=[ban]).end_turn().view["ending"] == "stalemate"


def test_the_table_is_scored_after_200_rounds():
    table = Position(A1=buried())
    for _ in range(399):
        table.end_turn()
    assert (table.state.is_over(), table.view["round"]) == (False, 200)

    table.end_turn()

    assert (table.view["ending"], table.state.returns()) == ("rounds", [1, -1])
    assert table.state.actor() == guildhall.GAME_OVER
