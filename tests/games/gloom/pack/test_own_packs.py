"""A designer's pack: what is refused, what is warned of, and that any other plays."""

from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import guildhall
from guildhall.core.errors import PackError
from guildhall.core.pack import build_pack
from guildhall.drawing import draw_face
from guildhall.games.gloom.game import Gloom
from guildhall.games.gloom.pack import sheets as pack
from guildhall.games.gloom.pack.catalogue import story_line
from guildhall.games.gloom.views import cards as art
from guildhall.testing import check_game
from tests.games.gloom.position import (
    FILLER,
    SPARES,
    contents,
    death,
    event,
    load,
    modifier,
    response,
)


def errors(sheets):
    with pytest.raises(PackError) as refused:
        build_pack(Gloom, sheets)
    return str(refused.value)


@pytest.mark.parametrize(
    ("card", "message"),
    [
        (modifier(icon="ravn"), "column icon: There is no icon 'ravn'. Did you mean 'raven'?"),
        (death(requires="duck"), "column requires: There is no icon 'duck'"),
        (death(continuous="bonus duck -10"), "column continuous: There is no icon 'duck'"),
        (modifier(-100), "column top: -100 is too small"),
        (modifier(immediate="hand_size +1"), "There is no immediate effect 'hand_size'"),
        (modifier(continuous="hand_size +1; hand_size +1"), "the same effect twice"),
        (modifier(persistent="no_events", picture="sun"), "Leave the picture empty"),
        (event(" "), "An event needs an effect"),
        (event("cancel"), "Only a response can cancel"),
        (event("draw 1; revive"), "one effect like revive at most, and it comes first"),
        (response("death", "cancel; free_play"), "A response cannot use free_play"),
        (response("death", "revive"), "A response cannot use revive"),
        (response("event", "redirect"), "Only a modifier or a death can be redirected"),
        (death(name="FILLER"), "could be mistaken for 'Filler' in events"),
        (event("draw 1", name="Spare on A1"), "could be mistaken for 'Spare' in modifiers"),
        (modifier(name="Hand"), "could be mistaken for the move 'discard hand'"),
    ],
)
def test_a_faulty_card_is_refused_by_column(card, message):
    assert message in errors(contents(*SPARES, card))


def test_a_pack_too_small_to_set_up_is_refused():
    sheets = contents(modifier(-5), death())
    sheets["characters"][0]["family"] = "E"

    assert errors(sheets).splitlines() == [
        "characters, entry 1, column family: There is no family 'E'. Choose from: a, b, c, d.",
        "families, entry 1, column name: A family needs 5 characters, and this has 4.",
        "The deck needs 25 to 1000 cards, not 2.",
        "deaths: It takes 5 deaths to end a game, and the deck has 1.",
    ]


def test_a_pack_that_may_stall_is_warned_of():
    game = load(FILLER, modifier(5, trigger="coin"), death(copies=5))

    warnings = " ".join(problem.message for problem in Gloom.check_pack(game.pack))

    for words in ("only 5 deaths", "negative points", "prints the coin", "no immediate effect"):
        assert words in warnings


def test_five_players_may_choose_among_more_families_but_one_takes_the_misfits():
    sheets = contents(*SPARES)
    sheets["families"] += [{"name": family} for family in "EFGH"]
    sheets["characters"] += [{"name": f"{f}{n}", "family": f} for f in "EFGH" for n in range(5)]
    game = guildhall.load("gloom", players=5, pack=build_pack(Gloom, sheets))

    state = check_game(game, 1, probes=5)

    assert "The Misfits" in [state.side(seat) for seat in range(5)]
    assert [len(player["characters"]) for player in state.view(None)["players"]] == [4] * 5


def test_characters_with_no_portrait_columns_each_get_a_portrait_of_their_own():
    characters = load(*SPARES).catalogue.characters

    assert len({tuple(art.portrait_parts(row).values()) for row in characters}) == 20


@pytest.mark.parametrize("part", ["Profile", "Hair", "Hat", "Whiskers", "Collar", "Prop"])
def test_every_choice_for_a_portraits_part_is_drawn_differently(part):
    catalogue, choices = load(*SPARES).catalogue, get_args(getattr(pack, part))
    plain = {"profile": "fine", "hair": "none", "hat": "none", "collar": "plain", "prop": "none"}
    rows = [pack.Character(name="X", family="A", **plain | {part.lower(): c}) for c in choices]

    assert len({draw_face(Gloom, art.character_face(catalogue, row)) for row in rows}) == len(rows)


def test_every_symbol_can_be_drawn():
    game = load(*SPARES, *(event("draw 1", picture=name) for name in get_args(pack.Symbol)))

    assert all(
        "<path" in draw_face(Gloom, card.front) for card in game.cards()[20:] if "Card" in card.name
    )


def test_a_card_may_write_its_own_line_of_story():
    row = pack.Modifier(name="Gout", story="The gout came for {name}. {other} stays as typed.")

    assert story_line(row, "A1") == "The gout came for A1. {other} stays as typed."


POINTS = st.none() | st.sampled_from([-99, -10, -5, 0, 5, 99])
ICON = st.sampled_from([None, None, "raven", "coin"])
STEPS = ["draw 5", "discard 2", "discard_hand", "miss_turn", "rivals_draw 3", "rivals_discard 1"]
LASTING = ["hand_size -4", "bonus raven -99", "cannot_die", "inconsolable", "no_events"]


def cells(choices, least=0, most=2):
    return st.lists(st.sampled_from(choices), min_size=least, max_size=most, unique=True).map(
        "; ".join
    )


LAYER = {
    "top": POINTS,
    "bottom": POINTS,
    "requires": ICON,
    "immediate": cells([*STEPS, "free_play"]),
    "continuous": cells([*LASTING, "late_death"]),
    "copies": st.integers(1, 6),
}
DEEDS = ["move_modifier", "remove_modifier", "remove_all_modifiers", "revive", "free_play"]
ANY_CARD = st.one_of(
    st.builds(
        modifier,
        icon=ICON,
        persistent=cells(LASTING),
        played_on=st.sampled_from(["living", "dead", "either"]),
        **LAYER,
    ),
    st.builds(death, **LAYER),
    st.builds(
        lambda deed, more: event(f"{deed}; {more}", copies=4),
        st.sampled_from(DEEDS),
        cells([*STEPS, "free_play"]),
    ),
    st.builds(
        lambda answer, more: event(f"{answer[1]}; {more}", answers=answer[0], copies=8),
        st.sampled_from([("event", "cancel"), ("death", "redirect"), ("modifier", "draw 1")]),
        cells(STEPS),
    ),
)


@settings(max_examples=30)
@given(st.lists(ANY_CARD, min_size=4, max_size=10), st.integers(2, 5), st.integers(0, 99))
def test_no_pack_leaves_the_game_waiting_on_a_choice_with_no_options(cards, players, seed):
    base = modifier(-5, icon="raven", copies=15), death(copies=10)

    check_game(load(*base, *cards, players=players), seed, probes=6, longest=400)
