"""Transparent cards: what shows is what counts."""

from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from tests.games.gloom.position import Position, buried, death, event, modifier

STOOP = {"persistent": "hand_size -1"}


def test_the_topmost_points_in_each_slot_count():
    table = Position(A1=[modifier(-10, -20), modifier(None, -5, -15), modifier(None, None, 10)])

    assert (table["A1"]["points"], table.worth("A1")) == ([-10, -5, 10], -5)


def test_a_printed_zero_covers():
    assert Position(A1=[modifier(-10, -20), modifier(0)]).worth("A1") == -20


def test_an_empty_slot_shows_through():
    assert Position(A1=[modifier(-10, -20), modifier()]).worth("A1") == -30


def test_an_icon_covers_an_icon():
    assert Position(A1=[modifier(icon="raven"), modifier(icon="coin")])["A1"]["icon"] == "coin"


def test_an_icon_shows_through_a_card_with_none():
    assert Position(A1=[modifier(icon="raven"), modifier(-5)])["A1"]["icon"] == "raven"


def test_a_blank_icon_covers_an_icon():
    assert Position(A1=[modifier(icon="raven"), modifier(icon="blank")])["A1"]["icon"] is None


def test_a_continuous_effect_lasts_while_its_text_shows():
    cover = modifier()
    table = Position([cover], A1=[modifier(continuous="hand_size +2")])
    assert table.hand_size(0) == 7

    table.play(cover, "A1")

    assert table.hand_size(0) == 5


def test_a_continuous_effect_returns_when_it_is_uncovered():
    lift = event("remove_modifier")
    table = Position([lift], A1=[modifier(continuous="hand_size +2"), modifier()])

    assert table.play(lift, "A1").hand_size(0) == 7


def test_a_continuous_effect_follows_its_card():
    shift = event("move_modifier")
    table = Position([shift], A1=[modifier(continuous="hand_size -2")])

    table.play(shift, "A1").do("move to B3")

    assert (table.hand_size(0), table.hand_size(1)) == (5, 3)


def test_a_persistent_effect_outlasts_its_text():
    assert Position(A1=[modifier(**STOOP), modifier(-5)]).hand_size(0) == 4


def test_a_persistent_effect_outlasts_its_mark_alone():
    assert Position(A1=[modifier(**STOOP), modifier(icon="raven")]).hand_size(0) == 4


def test_a_persistent_effect_outlasts_its_reminder_alone():
    assert Position(A1=[modifier(**STOOP), modifier(picture="sun")]).hand_size(0) == 4


def test_a_persistent_effect_ends_when_mark_and_reminder_are_both_covered():
    stack = [modifier(**STOOP), modifier(icon="blank"), modifier(picture="sun")]

    assert Position(A1=stack).hand_size(0) == 5


def test_a_persistent_card_covers_the_one_beneath_and_the_icon():
    table = Position(A1=[modifier(icon="raven", **STOOP), modifier(persistent="hand_size +2")])

    assert (table.hand_size(0), table["A1"]["icon"]) == (7, None)


def test_a_death_ends_both_kinds_of_effect_and_leaves_the_icon():
    stack = [modifier(-5, icon="raven", **STOOP), modifier(continuous="hand_size -2")]
    assert Position(A1=stack).hand_size(0) == 2

    table = Position(A1=[*stack, death()])

    assert (table.hand_size(0), table["A1"]["icon"]) == (5, "raven")


def test_a_deaths_own_points_cover_like_any_others():
    assert Position(A1=[modifier(-20, -10), death(0, None, -5)]).worth("A1") == -15


def test_a_bonus_counts_only_while_its_icon_shows():
    owls = death(continuous="bonus raven -10", copies=2)

    table = Position(A1=[modifier(-5, icon="raven"), owls], A2=[modifier(-5, icon="coin"), owls])

    assert (table.worth("A1"), table.worth("A2")) == (-15, -5)


def test_a_card_on_the_dead_covers_the_deaths_bonus():
    eulogy = modifier(None, -5, played_on="dead")
    table = Position([eulogy], A1=[modifier(-5, icon="raven"), death(continuous="bonus raven -10")])

    table.play(eulogy, "A1")

    assert (table.worth("A1"), table["A1"]["dead"]) == (-10, True)


def test_active_effects_are_listed_for_their_owner():
    stoop, stubborn = modifier(**STOOP), modifier(continuous="cannot_die; bonus raven -5")

    players = Position(B2=[stoop, stubborn], B3=buried()).view["players"]

    assert players[0]["effects"] == []
    assert [(e["character"], e["card"], e["text"]) for e in players[1]["effects"]] == [
        ("B2", stubborn["name"], "This character cannot die."),
        ("B2", stoop["name"], "Hand size −1."),
    ]


SLOT = st.none() | st.integers(-99, 99)


@given(st.lists(st.tuples(SLOT, SLOT, SLOT), max_size=6))
def test_any_stack_is_worth_what_one_would_see_from_above(stack):
    def cover(below, card):
        return [old if new is None else new for old, new in zip(below, card, strict=True)]

    table = Position(A1=[modifier(*points) for points in stack])

    assert table.worth("A1") == sum(reduce(cover, stack, [0, 0, 0]))
