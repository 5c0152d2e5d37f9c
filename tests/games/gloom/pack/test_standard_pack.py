"""The standard pack has the shape that the rules ask for, and all of it gets played."""

import re
from collections import Counter
from statistics import mean
from xml.etree import ElementTree

import pytest

import guildhall
from guildhall.core.record import LONGEST_NOTE
from guildhall.drawing import draw_face
from guildhall.games.gloom.game import Gloom
from guildhall.games.gloom.pack import effects
from guildhall.games.gloom.pack.catalogue import story_line
from guildhall.games.gloom.pack.sheets import Character, Death, Event, Family, Icon, Modifier
from guildhall.games.gloom.views import cards as art
from guildhall.testing import check_game

GAME = guildhall.load("gloom", players=3)
PACK, CATALOGUE = GAME.pack, GAME.catalogue


def total(row):
    return sum(points or 0 for points in row.points)


def test_it_has_the_cards_that_the_rules_count():
    counts = [len(PACK.rows(kind)) for kind in (Family, Character, Modifier, Event, Death, Icon)]

    assert counts == [4, 20, 57, 11, 20, 6]
    assert {card.copies for card in CATALOGUE.cards} == {1}
    assert list(Gloom.check_pack(PACK)) == []


def test_its_points_are_on_the_published_scale():
    totals = [total(row) for row in PACK.rows(Modifier)]
    woes, joys = [n for n in totals if n < 0], [n for n in totals if n > 0]

    assert (len(woes), len(joys)) == (43, 14)
    assert (mean(woes), mean(joys)) == pytest.approx((-20, 14), abs=1.5)
    assert all(number % 5 == 0 for number in totals)
    assert sum("bonus" in row.continuous for row in PACK.rows(Death)) == 13


def test_strong_woes_carry_a_cost_and_joys_a_consolation():
    for row in PACK.rows(Modifier):
        if total(row) <= -30 or total(row) > 0:
            assert row.immediate or row.continuous or row.persistent, row.name


def test_it_uses_every_effect_but_two_whose_strength_grows_with_the_table():
    columns = ("effect", "own_turn", "immediate", "continuous", "persistent")
    cells = " ".join(getattr(card, column, "") for card in CATALOGUE.cards for column in columns)

    terms = {*effects.EVENT.terms, *effects.IMMEDIATE.terms, *effects.LASTING.terms}

    assert terms - set(re.findall(r"\w+", cells)) == {"play_taken", "remove_characters"}


def test_every_title_and_flavour_line_is_its_own():
    rows = [*CATALOGUE.cards, *CATALOGUE.characters, *CATALOGUE.families]
    lines = [line for row in rows for line in (row.name, row.flavour)]

    assert all(lines)
    assert len(set(lines)) == len(lines)
    assert not any(re.search(r"\d", row.name) for row in rows)
    assert all(len(story_line(c, "Maestro Grimaldo")) <= LONGEST_NOTE for c in CATALOGUE.cards)


def test_any_two_portraits_differ_in_at_least_two_parts():
    portraits = [art.portrait_parts(row) for row in CATALOGUE.characters]

    for number, one in enumerate(portraits):
        for other in portraits[:number]:
            assert sum(one[part] != other[part] for part in one) >= 2


def test_every_card_is_drawn_with_all_its_words_fitting():
    for card in GAME.cards():
        drawing = draw_face(Gloom, card.front)
        words = " ".join("".join(ElementTree.fromstring(drawing).itertext()).split())
        assert card.name in words
        assert card.front.data["flavour"] in words
        assert "data-overflow" not in drawing, card.name


def test_every_card_is_played_in_some_seeded_game():
    played = Counter()
    for seed in range(40):
        if len(played) == len(CATALOGUE.cards):
            break
        state, rng = GAME.new_state(), guildhall.Rng(seed)
        while not state.is_over():
            told = state.apply_and_tell(rng.choice(state.legal_actions()))
            played.update(event.card for event in told if event.kind == "play")

    assert set(played) == {card.name for card in CATALOGUE.cards}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_fewer_than_one_random_game_in_a_hundred_is_a_stalemate(players):
    game, rng = guildhall.load("gloom", players=players), guildhall.Rng(players)
    games = 3000 if guildhall.COMPILED else 200
    endings = Counter()
    for _ in range(games):
        state = game.new_state()
        guildhall.playout(state, rng)
        endings[state.view(None)["ending"]] += 1

    assert games - endings["family"] < games / 100


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_contract_holds_with_close_probing(players):
    assert check_game(guildhall.load("gloom", players=players), 100 + players, probes=60).is_over()
