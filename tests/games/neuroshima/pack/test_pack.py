"""The pack's sheets, and that the house numbers come from them."""

import pytest

import guildhall
from guildhall.core.errors import PackError
from guildhall.core.pack import build_pack
from guildhall.drawing import draw_face
from guildhall.drawing.icons import icon_names
from guildhall.games.neuroshima.game import Neuroshima
from guildhall.games.neuroshima.pack.effects import GIFTS, POWERS
from guildhall.games.neuroshima.pack.sheets import ArmyRow, tiles_of
from guildhall.games.neuroshima.views.cards import ABILITY_ICONS
from tests.games.neuroshima.arena import ARMIES, MORE_ARMIES, Table, edited, pack


@pytest.mark.parametrize("army", ARMIES + MORE_ARMIES)
def test_each_army_has_35_tiles(army):
    assert sum(row.copies for row in tiles_of(pack(), army)) == 35


def test_each_ability_has_a_symbol_and_each_army_its_colour():
    assert set(GIFTS) | set(POWERS) - {"object"} <= set(ABILITY_ICONS)
    assert set(ABILITY_ICONS.values()) <= set(icon_names())
    assert len({army.colour for army in pack().rows(ArmyRow)}) == 16


def test_the_standard_and_example_packs_raise_no_doubts():
    assert list(Neuroshima.check_pack(pack())) == []


def test_every_tile_has_a_face_whose_text_fits():
    cards = guildhall.load("neuroshima").cards()
    assert sum(card.copies for card in cards) == 15 * 35
    for card in cards:
        assert "data-overflow" not in draw_face(Neuroshima, card.front), card.name
        assert "data-overflow" not in draw_face(Neuroshima, card.back), card.name


def test_house_numbers_are_pack_values():
    market = Table(edited("Black Market", abilities="black_market 5"), ["Black Market"])
    assert market.play("play Black Market").gambles == 5
    briber = Table(edited("Briber", abilities="implant_rotate_enemy 1"), ["Briber"])
    assert briber.play("discard Briber").gambles == 1
    sniper = Table(
        edited("Paid Sniper", abilities="paid_sniper 2"), ["Paid Sniper"], 1, c3="2 Blocker"
    )
    assert sniper.play("play Paid Sniper", "target c3", "pay 1")["c3"]["wounds"] == 2


@pytest.mark.parametrize("typed", ["2 1", "1,2", "2/1", " 2 ; 1 ", "2+1"])
def test_two_initiatives_are_read_however_they_are_typed(typed):
    assert Table(edited("Welder", initiative=typed), c3="1 Welder")["c3"]["initiative"] == [2, 1]


@pytest.mark.parametrize(
    ("tile", "cells", "message"),
    [
        ("Welder", {"army": "molok"}, "column army: There is no army 'molok'. Did you mean"),
        ("Welder", {"initiative": "fast"}, "column initiative: Write Initiatives from 0 to 9"),
        ("Welder", {"initiative": "2 2"}, "all different"),
        ("Welder", {"north": "mele 1"}, "column north: There is no mark 'mele'"),
        ("Welder", {"north": "net; net"}, "column north: A mark is listed twice"),
        ("Welder", {"abilities": "push_back"}, "On a unit, write pusher"),
        ("Welder", {"abilities": "object 1"}, "kind hq"),
        ("Welder", {"icon": "no-such-icon"}, "There is no icon"),
        ("Battle", {"abilities": ""}, "Every instant has exactly one of"),
        ("Battle", {"north": "net"}, "is not a unit"),
        ("Welder", {"abilities": "boarding; execution"}, "not both"),
        ("HQ", {"abilities": "return"}, "An HQ cannot have return"),
        ("HQ", {"copies": 0}, "has 0 HQ tiles"),
        ("HQ", {"toughness": 3}, "hq_points"),
    ],
)
def test_a_bad_cell_is_named(tile, cells, message):
    with pytest.raises(PackError, match=message):
        edited(tile, **cells)


def test_an_army_needs_a_deck():
    contents = pack().contents()
    contents["tiles"] = [r for r in contents["tiles"] if r["army"] != "borgo" or r["kind"] == "hq"]
    with pytest.raises(PackError, match="Borgo has a deck of 0 tiles"):
        build_pack(Neuroshima, contents)


def test_an_ability_with_no_link_is_a_warning():
    problems = list(Neuroshima.check_pack(edited("Briber", abilities="implant_move 2; medic").pack))
    assert [(p.warning, p.message) for p in problems] == [
        (True, "No side has a link, so medic reaches nobody.")
    ]
