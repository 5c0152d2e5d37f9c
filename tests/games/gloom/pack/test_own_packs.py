"""A designer's pack: what is refused, what is warned of, and that any other plays."""

import re
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import guildhall
from guildhall.core.effects import Amount, Phrase
from guildhall.core.errors import PackError
from guildhall.core.pack import build_pack
from guildhall.drawing import draw_face
from guildhall.games.gloom.game import Gloom
from guildhall.games.gloom.pack import effects
from guildhall.games.gloom.pack import sheets as pack
from guildhall.games.gloom.pack.catalogue import rules_of, story_line
from guildhall.games.gloom.views import cards as art
from guildhall.testing import check_game
from tests.games.gloom.every_effect import EVERY_EFFECT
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
from tests.support import SOAK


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
        (response("death", "may free_play"), "A response cannot use free_play"),
        (event("draw 1", own_turn="revive"), "column own_turn: Only a response has a second use"),
        (response("death", own_turn="cancel"), "column own_turn: Only a response can cancel"),
        (event("free_death duck"), "column effect: There is no icon 'duck'"),
        (event("draw 1", requires="duck"), "column requires: There is no icon 'duck'"),
        (event("free_play deth"), "'deth' is not known. Did you mean 'death'?"),
        (event("may"), "Write this as: may <effect>"),
        (event("may draw 1 or draw 2 or draw 3"), "Write this as: may <effect>"),
        (event("may draw 1 and"), "Write this as: may <effect>"),
        (event("may draw 1 or draw 1"), "The two branches of this choice are the same"),
        (event("may revive"), "There is no effect to choose 'revive'"),
        (event("play_taken; take_from_rivals 1"), "play_taken must follow take_from_rivals"),
        (death(immediate="free_death_here"), "Only a modifier can use free_death_here"),
        (death(continuous="bonus raven/duck -5"), "There is no icon 'duck'"),
        (death(continuous="bonus coin -5;" * 4), "A card holds 3 bonuses at most, and this has 4"),
        (modifier(requires="coin", forbids="coin"), "both requires and forbids the coin"),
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


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("Free play ", "free_play"),
        ("free play event, deaths", "free_play death/event"),
        ("free_play a negative modifier or an event", "free_play event/negative"),
        ("discard hand; Discard any; draw up", "discard_hand; discard_any; draw_up"),
        ("MAY free-play death or event OR draw 1", "may free_play death/event or draw 1"),
        ("may  discard hand and draw +3", "may discard_hand and draw 3"),
        ("neighbour takes Left 2", "neighbour_takes left 2"),
    ],
)
def test_effects_are_read_as_people_type_them(typed, tidy):
    assert pack.Modifier(name="X", immediate=typed).immediate == tidy


@pytest.mark.parametrize(
    ("card", "text"),
    [
        (event("may draw 2 or miss_turn"), "You may draw 2 cards or miss your next turn."),
        (
            event("may discard 1 and free_play or rivals_draw 1"),
            "You may discard 1 card and play a card for free, or have each rival draw 1 card.",
        ),
        (
            event("may neighbour_takes left 1"),
            "You may let your left neighbour take 1 of your cards at random.",
        ),
        (
            event("free_play death/positive; free_play death/positive"),
            "You may play a death or a positive modifier for free, twice.",
        ),
        (
            response("death", own_turn="draw 1", requires="coin"),
            "One of your living must show the coin. Answers a death. Cancel it. "
            "Or, in your turn: Draw 1 card.",
        ),
        (
            modifier(forbids="coin", continuous="bonus raven/coin -5"),
            "Not on the coin. −5 while the raven or coin shows.",
        ),
        (death(icon="coin", continuous="bonus raven -10"), "−10 if laid on the raven."),
    ],
)
def test_rules_text_is_made_from_the_effects(card, text):
    row = load(*SPARES, card).catalogue.card(card["name"])

    assert " ".join(words for _, words in rules_of(row)) == text


def test_a_packs_own_icons_all_look_different():
    cells = contents(*SPARES, modifier(icon="beast", name="Mauled"))
    cells["icons"] = [
        {"name": "beast"},
        {"name": "blight"},
        {"name": "duck"},
        {"name": "wine", "symbol": "goblet"},
        {"name": "beer", "symbol": "goblet"},
        {"name": "money", "letters": "B"},
    ]
    game = guildhall.load("gloom", pack=build_pack(Gloom, cells))

    drawn = {name: sign.symbol or sign.letters for name, sign in game.catalogue.signs.items()}
    mauled = next(card for card in game.cards() if card.name == "Mauled")

    assert list(drawn.values()) == ["goblet", "B", "Be", "Bl", "duck", "Br"]
    assert ">Be<" in draw_face(Gloom, mauled.front)
    assert "this one is drawn as 'Br'" in next(iter(Gloom.check_pack(game.pack))).message


def test_the_test_pack_uses_every_effect():
    cells = " ".join(str(cell) for card in EVERY_EFFECT for cell in card.values())

    assert {*effects.IMMEDIATE.terms, *effects.EVENT.terms, *effects.LASTING.terms} <= set(
        re.findall(r"\w+", cells)
    )


@pytest.mark.parametrize(("players", "revision"), [(2, 2), (3, 2), (4, 2), (5, 2), (3, 1)])
def test_a_pack_with_every_effect_keeps_the_contract(players, revision):
    game = load(*EVERY_EFFECT, players=players, revision=revision)

    for seed in range(12 if SOAK else 1):
        assert check_game(game, seed, probes=30).is_over()


POINTS = st.none() | st.sampled_from([-99, -10, -5, 0, 5, 99])
ICON = st.sampled_from([None, None, "raven", "coin"])


def effect(vocabulary, names):
    """Any of the named effects, with any values."""

    def values(parameter):
        if isinstance(parameter, Amount):
            return st.integers(parameter.least, parameter.most).map(str)
        if isinstance(parameter, Phrase):
            return st.sampled_from(["", *effects.SORTS, "death/event"])
        icons = ["raven", "coin", *(["raven/coin"] if "/" in parameter.label else [])]
        return st.sampled_from(parameter.choices or icons)

    return st.one_of(
        st.tuples(st.just(name), *map(values, vocabulary.terms[name].parameters)).map(" ".join)
        for name in sorted(names)
    )


def immediate(*barred):
    one = effect(effects.IMMEDIATE, effects.IMMEDIATE.terms.keys() - {"may", "play_taken", *barred})
    theft = (
        st.nothing() if "play_taken" in barred else st.just(["take_from_rivals 2", "play_taken"])
    )
    run = st.lists(one, min_size=1, max_size=2) | theft
    choice = st.lists(run.map(" and ".join), min_size=1, max_size=2, unique=True).map(" or ".join)
    return st.lists(run.map("; ".join) | choice.map("may {}".format), max_size=2).map("; ".join)


def lasting(bonuses):
    others = effect(effects.LASTING, effects.LASTING.terms.keys() - {"bonus"})
    return st.builds(
        lambda some, more: "; ".join(some + more),
        st.lists(others, max_size=2, unique_by=lambda text: text.split()[0]),
        st.lists(effect(effects.LASTING, ["bonus"]), max_size=bonuses),
    )


def layer(make, **cells):
    return st.builds(
        lambda needs, **more: make(**dict([needs]), **more),
        st.tuples(st.sampled_from(["requires", "forbids", "trigger"]), ICON),
        top=POINTS,
        bottom=POINTS,
        icon=ICON,
        continuous=lasting(2),
        copies=st.integers(1, 6),
        **cells,
    )


OWN_TURN = st.tuples(
    effect(effects.EVENT, {*effects.AIMED, "free_play"}), immediate("free_death_here")
).map("; ".join)
ANY_CARD = st.one_of(
    layer(
        modifier,
        immediate=immediate(),
        persistent=lasting(1),
        played_on=st.sampled_from(["living", "dead", "either"]),
    ),
    layer(death, immediate=immediate("free_death_here")),
    st.builds(event, OWN_TURN, requires=ICON, copies=st.just(4)),
    st.builds(
        lambda answer, more, **cells: response(answer[0], f"{answer[1]}; {more}", **cells),
        st.sampled_from([("event", "cancel"), ("death", "redirect"), ("modifier", "draw 1")]),
        immediate(*effects.PLAYS),
        own_turn=st.just("") | OWN_TURN,
        copies=st.just(8),
    ),
)


@settings(max_examples=300 if SOAK else 30)
@given(st.lists(ANY_CARD, min_size=4, max_size=10), st.integers(2, 5), st.integers(0, 99))
def test_a_pack_drawn_from_the_whole_vocabulary_keeps_the_contract_and_ends(cards, players, seed):
    game = load(modifier(-5, icon="raven", copies=15), death(copies=10), *cards, players=players)

    state = check_game(game, seed, probes=6, longest=400)

    turn = state.turn_number()
    for _ in range(game.max_length):
        if state.is_over() or state.turn_number() > turn + 3:
            return
        state.apply(state.legal_actions()[-1])  # Whoever can play another card does.
    raise AssertionError("A turn never ended.")
