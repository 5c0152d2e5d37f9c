"""Holds the export to Tabletop Simulator's knowledge base, reading it as the game would."""

import json
from collections import Counter

import pytest

import guildhall
from guildhall.core.errors import GuildhallError
from guildhall.core.game import Card
from guildhall.packs.printing import PrintOptions, print_pack
from guildhall.registry import game_ids
from tests.packs.printing.support import opened, race

PLACES = {kind + axis for kind in ("pos", "rot", "scale") for axis in "XYZ"}


def exported(game, **options):
    files = dict(print_pack(game, PrintOptions(format="tts", **options)).files)
    return json.loads(files.pop(f"{game.id}.json")())["ObjectStates"], files


def cards_of(piles):
    return [card for pile in piles for card in pile.get("ContainedObjects", [pile])]


def side(card, files, which):
    """The hundreds of a card's number name its sheet, and the rest counts along the rows."""
    sheet = card["CustomDeck"][str(card["CardID"] // 100)]
    image = opened(files[sheet[which]])
    if which == "BackURL" and not sheet["UniqueBack"]:
        return image
    row, column = divmod(card["CardID"] % 100, sheet["NumWidth"])
    width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


@pytest.mark.parametrize("game", game_ids())
def test_every_games_object_keeps_to_the_format(game):
    game = guildhall.load(game)
    piles, files = exported(game, dpi=72)
    copies = Counter(card.name for card in game.cards() for _ in range(card.copies))
    assert Counter(card["Nickname"] for card in cards_of(piles)) == copies
    assert len({str(pile["Transform"]) for pile in piles}) == len(piles)
    sheets = {}
    for pile in piles:
        if pile["Name"] != "Card":
            assert (pile["Name"], len(pile["DeckIDs"]) > 1) == ("DeckCustom", True)
            assert pile["DeckIDs"] == [card["CardID"] for card in pile["ContainedObjects"]]
        for card in cards_of([pile]):
            assert (card["Name"], set(card["Transform"])) == ("Card", PLACES)
            number, place = divmod(card["CardID"], 100)
            sheet = pile["CustomDeck"][str(number)]
            assert sheets.setdefault(number, sheet) == sheet
            assert 2 <= sheet["NumWidth"] <= 10
            assert 2 <= sheet["NumHeight"] <= 7
            assert place < sheet["NumWidth"] * sheet["NumHeight"] - (not sheet["BackIsHidden"])
    assert {sheet[url] for sheet in sheets.values() for url in ("FaceURL", "BackURL")} == {*files}


def test_a_cards_number_finds_its_own_face_and_back():
    game, names = guildhall.load("gamma-guild"), ["Brann", "Sable", "Bounty Hunt"]
    piles, files = exported(game, dpi=72, cards=names)
    assert sorted(pile["Name"] for pile in piles) == ["Card", "DeckCustom"]
    for card in cards_of(piles):
        alone = print_pack(game, PrintOptions(format="png", dpi=72, cards=[card["Nickname"]]))
        for which, make in zip(("FaceURL", "BackURL"), alone.files.values(), strict=True):
            box = (10, 10, 169, 239)
            cut, whole = side(card, files, which), opened(make).convert("RGB")
            assert (cut.size, cut.crop(box).tobytes()) == (whole.size, whole.crop(box).tobytes())


def test_sheets_are_rgb_and_never_larger_than_the_game_advises():
    game = race()
    face = game.cards()[0].front
    game.cards = lambda: [Card(str(number), 1, face) for number in range(7)]
    piles, files = exported(game, dpi=550)
    grids = [(sheet["NumWidth"], sheet["NumHeight"]) for sheet in piles[0]["CustomDeck"].values()]
    assert grids == [(3, 2), (2, 2)]
    sheet = opened(files[piles[0]["CustomDeck"]["1"]["FaceURL"]])
    assert (sheet.mode, sheet.size) == ("RGB", (4092, 3812))
    with pytest.raises(GuildhallError, match=r"4096 pixels.* 591 dots an inch at most"):
        exported(game, dpi=600)


def test_an_army_is_a_deck_of_hexes():
    (pile,), _ = exported(guildhall.load("neuroshima"), cards=["Borgo"])
    assert (pile["Nickname"], len(pile["DeckIDs"])) == ("Borgo", 35)
    assert [(s["Type"], s["UniqueBack"]) for s in pile["CustomDeck"].values()] == [(3, False)]


@pytest.mark.parametrize(
    ("url", "start"),
    [
        ("https://example.org/cards/", "https://example.org/cards/sheet-1-"),
        ("C:\\My Cards\\", "file:///C:\\My Cards/sheet-1-"),
        ("/home/ann", "file:///home/ann/sheet-1-"),
    ],
)
def test_the_sheets_are_looked_for_where_the_designer_says(url, start):
    piles, _ = exported(race(), url=url)
    assert piles[0]["CustomDeck"]["1"]["FaceURL"].startswith(start)


def test_a_changed_sheet_gets_a_new_name_and_a_name_holds_no_tags():
    piles, files = exported(race(name="[b]Ash"))
    assert cards_of(piles)[0]["Nickname"] == "(b)Ash"
    assert next(iter(files)) not in exported(race())[1]
