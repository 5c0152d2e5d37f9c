"""Events that rearrange stacks and characters, and the conditions and bonuses of icons."""

import pytest

import guildhall
from tests.games.gloom.position import Position, buried, death, event, modifier, move, response

OVER = (0, "second_action")
SAD = [modifier(-5, copies=9)]
FOUR_BURIED = {f"A{n}": buried(-10) for n in range(2, 6)}


def test_swap_modifiers():
    card, woe = event("swap_modifiers"), modifier(-30, requires="raven", immediate="draw 3")
    joy = modifier(10, continuous="hand_size +2")
    table = Position([card], A1=[*SAD, joy], B1=[woe], B2=SAD, B3=buried()).offer(card, "A1")
    assert (table.moves, table.state.mid_move()) == (["and B1", "and B2"], True)
    assert table.why_not("and B3") == "The swap needs a second living character with a modifier."

    table.do("and B1").let_it_happen()

    assert (table.worth("A1"), table.worth("B1"), table.hand_size(1)) == (-30, 10, 7)
    assert table.held(0) == 4, "Moving a card must not fire it."


def test_both_characters_are_named_before_responses_and_nothing_shows_until_then():
    card = event("swap_modifiers")
    table = Position([card], A1=SAD, B1=SAD, B2=SAD)
    before = table.state.view(1), table.log

    assert (table.offer(card, "A1").state.view(1), table.log) == before
    assert not table.state.resample(1, guildhall.Rng(1)).mid_move()
    assert table.do("and B2").view["pending"] == [
        {"seat": 0, "card": card["name"], "character": "A1", "second": "B2"}
    ]


def test_an_only_second_character_needs_no_step_and_none_forbids_the_card():
    card = event("swap_modifiers")

    assert Position([card], A1=SAD, B1=SAD).offer(card, "A1").asked == (1, "responses")
    assert "two living characters" in Position([card], A1=SAD).refusal(card, "A1")


def test_replace_modifier():
    card, old, new = event("replace_modifier"), modifier(-30), modifier(None, 5, immediate="draw 1")
    table = Position([card, new], B1=[*SAD, old]).play(card, "B1")
    assert (table.asked, table.moves) == ((0, "replace"), [move(new, "B1")])
    assert table.why_not("pass") == "You must play a modifier on B1, in place of the top one."

    table.play(new, "B1")

    assert (table.worth("B1"), table.held(1), table.asked) == (0, 6, OVER)
    assert old["name"] in table.hand(0)


def test_a_replacement_must_be_legal_with_the_top_card_off():
    card, needy, joy = event("replace_modifier"), modifier(requires="raven"), modifier(5)
    raven, coin = modifier(icon="raven", copies=2), modifier(icon="coin")
    glum = modifier(continuous="inconsolable", copies=2)

    table = Position([card, needy], A1=[raven, coin], A2=[raven])
    assert [text for text in table.moves if card["name"] in text] == [move(card, "A1")]
    table = Position([card, joy], A1=[glum], A2=[glum, coin])
    assert [text for text in table.moves if card["name"] in text] == [move(card, "A1")]


def test_if_the_replacement_is_cancelled_the_old_modifier_is_still_kept():
    card, new, hush = event("replace_modifier"), modifier(5), response("modifier")
    table = Position([card, new], [hush], B1=SAD).play(card, "B1").offer(new, "B1").play(hush)

    assert (table["B1"]["stack"], SAD[0]["name"] in table.hand(0)) == ([], True)


def test_if_a_response_takes_the_only_replacement_nothing_is_replaced():
    card, thief = event("replace_modifier"), response("event", "take_from_rivals 1")
    table = Position([card, modifier(5)], [thief], B1=SAD).offer(card, "B1").play(thief)

    assert table.moves == ["pass"]
    assert table.do("pass").worth("B1") == -5


def test_move_death():
    card, fall = event("move_death"), death(continuous="bonus raven -10", immediate="draw 3")
    epitaph = modifier(None, -5, played_on="dead")
    first = [modifier(-10, persistent="hand_size +1"), fall, epitaph]
    table = Position([card], B1=first, A1=[modifier(-20, icon="raven")], A2=SAD).offer(card, "B1")
    assert table.why_not("and A3") == "A death needs self-worth below 0, and A3 is at 0."

    table.do("and A1").let_it_happen()

    assert (table["B1"]["dead"], table.worth("B1"), table.hand_size(1)) == (False, -15, 6)
    assert (table["A1"]["dead"], table.worth("A1"), table.held(0)) == (True, -30, 4)


def test_a_death_moves_only_to_someone_who_could_take_it():
    card = event("move_death")
    table = Position([card], B1=[*SAD, death(requires="raven")], A1=SAD)

    assert "a living one who could take their death" in table.refusal(card, "B1")


def test_the_end_is_checked_only_when_a_death_has_moved():
    card = event("move_death")

    within = Position([card], A1=SAD, **FOUR_BURIED).play(card, "A2")
    across = Position([card], A1=SAD, B1=buried(), **FOUR_BURIED).play(card, "B1")

    assert (within.asked, across.view["ending"]) == (OVER, "family")


def test_remove_characters():
    card, stack = event("remove_characters"), buried(-40)
    table = Position([card], A1=[modifier(continuous="hand_size -1")], B1=stack, B2=buried())
    assert "one of your own living characters" in table.refusal(card, "B3")

    table.offer(card, "A1").do("and B1").let_it_happen()

    assert [len(player["characters"]) for player in table.view["players"]] == [4, 4]
    assert (table.player(1)["score"], table.hand_size(0)) == (-10, 5)
    assert all(map(table.discarded, stack))


def test_removing_a_familys_last_living_member_ends_the_game():
    card = event("remove_characters")

    table = Position([card], B1=buried(-90), **FOUR_BURIED).offer(card, "A1").do("and B1", "pass")

    assert (table.player(1)["score"], table.state.returns()) == (0, [1, -1])


def test_when_an_event_with_two_uses_is_played_decides_which():
    knock, fall = response("death", "cancel; draw 1", own_turn="revive", copies=2), death()
    table = Position([fall], [knock, knock], A1=SAD, A2=buried()).offer(fall, "A1").play(knock)
    assert (table["A1"]["dead"], table["A2"]["dead"], table.held(1)) == (False, True, 5)

    table.end_turn().play(knock, "A2")

    assert (table["A2"]["dead"], table.held(1), table.asked) == (False, 4, (1, "second_action"))


def test_a_forbidden_icon_is_checked_only_when_the_card_is_played():
    card, shift = modifier(-30, forbids="coin"), event("move_modifier")
    table = Position([card, shift], A1=[modifier(icon="coin")])
    assert table.refusal(card, "A1") == "This card forbids the coin, and A1 shows it."

    assert table.play(card, "A2").play(shift, "A2").do("move to A1").worth("A1") == -30


def test_an_event_requires_its_icon_on_one_of_the_players_own_living():
    card, coin = event("draw 1", requires="coin"), modifier(-5, icon="coin", copies=3)
    table = Position([card, coin], B1=[coin], A1=[coin, death()])
    assert "your own living characters to show the coin" in table.refusal(card)

    assert move(card) in table.play(coin, "A2").moves


@pytest.mark.parametrize(("icon", "worth"), [("raven", -32), ("coin", -9), ("blank", -7)])
def test_each_of_several_bonuses_is_judged_alone_and_counts_once(icon, worth):
    fall = death(None, -2, continuous="bonus raven/coin -5; bonus raven -20; bonus coin +3")
    assert Position(A1=[modifier(-5, icon=icon), fall]).worth("A1") == worth


def test_a_deaths_icon_covers_the_one_that_its_bonus_looks_at():
    fall = death(icon="coin", continuous="bonus raven -10; bonus coin -50")

    table = Position(A1=[modifier(-5, icon="raven"), fall])

    assert (table["A1"]["icon"], table.worth("A1")) == ("coin", -15)
