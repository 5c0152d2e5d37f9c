"""A card that changes hands is seen by those two players, and the rest see the count."""

import guildhall
from guildhall.core.events import heard_by
from guildhall.testing.sameness import same
from tests.games.gloom.position import SPARES, Position, event, modifier

THEFT = modifier(name="Theft", immediate="neighbour_takes left 1")
BAILIFF = event("take_from_rivals 1; play_taken", name="Bailiff")
GOUT, MUMPS = modifier(-5, name="Gout"), modifier(-10, name="Mumps")
CARDS = (GOUT, MUMPS, THEFT, BAILIFF, *SPARES)


def robbed(card):
    """Seat 1 has taken this card from seat 0."""
    table = Position([THEFT, card], [], [], rest=CARDS)
    return table.play(THEFT, "A1").do("take at random")


def known(table, seat):
    return table.state.view(seat), heard_by(table.events, seat)


def test_only_the_two_see_it_in_their_views_and_logs():
    table = robbed(GOUT)

    for seat in (0, 1, 2, None):
        view, log = known(table, seat)
        assert ("Gout" in str(view), "Gout" in str(log)) == (seat in (0, 1),) * 2
        assert "Player 2 takes a card from Player 1." in [line["text"] for line in log]
    assert table.state.view(0)["players"][1]["known_cards"] == ["Gout"]


def test_to_the_others_any_card_looks_the_same():
    assert known(robbed(GOUT), 2) == known(robbed(MUMPS), 2)
    assert known(robbed(GOUT), None) == known(robbed(MUMPS), None)


def test_a_resample_keeps_the_card_where_its_loser_saw_it_go_and_hides_it_from_the_rest():
    state = robbed(GOUT).state

    def holds(seat):
        return {"Gout" in state.resample(seat, guildhall.Rng(n)).view(1)["hand"] for n in range(40)}

    assert holds(0) == {True}
    assert False in holds(2)


def test_a_card_is_no_longer_known_once_it_is_played_or_may_have_moved_on():
    played = robbed(GOUT).end_turn().play(GOUT, "B1")
    passed_on = Position([GOUT, THEFT, THEFT | {"name": "Again"}], [], [], rest=CARDS)
    passed_on.play(THEFT, "A1").do("take at random")
    assert passed_on.state.view(0)["players"][1]["known_cards"] == ["Gout"]
    passed_on.play({"name": "Again"}, "B1").do("take at random")

    assert played.state.view(0)["players"][1]["known_cards"] == []
    assert passed_on.state.view(0)["players"][1]["known_cards"] == []


def test_which_cards_may_be_played_after_a_theft_is_no_part_of_a_resample():
    state = Position([BAILIFF], [GOUT], [], rest=CARDS).play(BAILIFF).state
    other = state.resample(2, guildhall.Rng(5))
    assert other.view(0)["plays"] != state.view(0)["plays"]

    assert same(state.resample(2, guildhall.Rng(1)), other.resample(2, guildhall.Rng(1)))


def test_everyone_knows_a_modifier_that_was_taken_off_the_table():
    switch = event("replace_modifier")
    table = Position([switch, GOUT], [], [], B1=[MUMPS]).play(switch, "B1").play(GOUT, "B1")

    assert table.state.view(2)["players"][0]["known_cards"] == ["Mumps"]
    assert "Mumps" in table.state.resample(2, guildhall.Rng(1)).view(0)["hand"]
