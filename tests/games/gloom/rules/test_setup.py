"""Choosing families, setting members aside, and who starts."""

import pytest

import guildhall
from tests.games.gloom.position import SPARES, Position, load


def start(players, *moves, first=1):
    state = load(*SPARES, players=players, first=first).new_state()
    for text in moves:
        state.apply(state.from_text(text))
    return state


def offered(state):
    return [state.to_text(action) for action in state.legal_actions()]


def families(state):
    return [[c["name"] for c in player["characters"]] for player in state.view(None)["players"]]


def test_chance_picks_the_first_player_by_default():
    state = load(*SPARES, players=4).new_state()
    assert state.chance_outcomes() == [(seat, 0.25) for seat in range(4)]

    state.apply(2)

    assert (state.actor(), state.view(None)["turn"]) == (2, 2)


def test_the_host_may_pick_the_first_player():
    assert start(3, first=3).actor() == 2


def test_the_first_player_must_have_a_seat():
    with pytest.raises(guildhall.GuildhallError, match="Seat 4 cannot go first: there are 3 seats"):
        start(3, first=4)


def test_players_choose_different_families_of_five():
    state = start(2, "family C")
    assert offered(state) == ["family A", "family B", "family D"]
    with pytest.raises(guildhall.IllegalAction, match="taken"):
        state.apply(state.from_text("family C"))

    state.apply(state.from_text("family A"))

    assert families(state) == [["C1", "C2", "C3", "C4", "C5"], ["A1", "A2", "A3", "A4", "A5"]]
    assert [state.side(seat) for seat in (0, 1)] == ["C", "A"]


def test_everyone_is_dealt_five_cards():
    state, rng = start(3, "family A", "family B", "family C"), guildhall.Rng(1)
    while state.actor() == guildhall.CHANCE:
        state.apply(state.sample_chance(rng))

    assert [len(state.view(seat)["hand"]) for seat in range(3)] == [5, 5, 5]
    assert (state.actor(), state.view(0)["phase"]) == (0, "first_action")


def test_with_four_players_each_sets_a_member_aside():
    state = start(4, *(f"family {family}" for family in "ABCD"))
    assert offered(state) == [f"set aside A{n}" for n in range(1, 6)]

    for character in ("A2", "B1", "C5", "D3"):
        state.apply(state.from_text(f"set aside {character}"))

    assert families(state)[0] == ["A1", "A3", "A4", "A5"]
    assert [len(family) for family in families(state)] == [4, 4, 4, 4]


def test_with_five_players_those_set_aside_are_the_fifth_family():
    chosen = ("A", "The Misfits", "B", "C", "D")
    aside = (f"set aside {character}" for character in ("A2", "B1", "C5", "D3"))

    state = start(5, *(f"family {family}" for family in chosen), *aside)

    assert families(state)[1] == ["A2", "B1", "C5", "D3"]
    assert [len(family) for family in families(state)] == [4] * 5


def test_the_last_of_five_takes_the_misfits_if_nobody_has():
    assert offered(start(5, *(f"family {family}" for family in "ABCD"))) == ["family The Misfits"]


def test_the_misfits_are_only_for_five_players():
    state = start(4)
    with pytest.raises(guildhall.IllegalAction, match="only when five play"):
        state.apply(state.from_text("family The Misfits"))


def test_a_short_first_turn_has_one_action_and_every_later_turn_two():
    table = Position(settings={"first_turn": "short"})
    assert table.prompt(0) == "Your one action: play a card."

    asked = [table.do("pass").asked for _ in range(4)]

    assert asked == [(seat, f"{n}_action") for seat in (1, 0) for n in ("first", "second")]
