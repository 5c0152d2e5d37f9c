"""Cards for Tabletop Simulator: sheets of faces, and a saved object that cuts them into decks.

The format is that of its knowledge base, under Custom Deck, Asset Creation and Save File Format.
"""

import hashlib
import json
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any
from urllib.parse import quote

from PIL import Image

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Card
from guildhall.core.text import count
from guildhall.packs.printing.artwork import Side
from guildhall.packs.printing.choosing import Chosen
from guildhall.packs.printing.output import MARK, Printout, png_bytes
from guildhall.packs.printing.press import Press
from guildhall.packs.printing.shapes import Shape

MOST_PIXELS = 4096
MOST_COLUMNS, MOST_ROWS, LEAST_LINES = 10, 7, 2

_ROUNDED, _HEX = 0, 3  # Its numbers for the shapes of cards.
_USUAL_HEIGHT = 88  # The millimetres that its cards stand for, when not scaled.
_DECKS_IN_A_ROW, _SPACING = 6, 4
_NO_TAGS = str.maketrans("[]", "()")  # It reads [b] in a name as bold.

Json = dict[str, Any]


def saved_object(press: Press, chosen: Sequence[Chosen]) -> Printout:
    options, sheets = press.options, _Sheets(press)
    decks: dict[tuple[str, Shape], list[Card]] = {}
    for one in chosen:
        decks.setdefault((one.deck, Shape.of(one.card)), []).append(one.card)
    piles = [
        _pile(name, [*sheets.cut(cards)], _transform(place, shape))
        for place, ((name, shape), cards) in enumerate(decks.items())
    ]
    saved = {"Note": MARK, "SaveName": press.game.title, "ObjectStates": piles}
    name = options.file_name("" if options.stem else press.game.id, ".json")
    advice = [
        f"The sheets are at {options.resolution} dots an inch.",
        f"Copy {name} into Tabletop Simulator's folder Saves/Saved Objects,",
        "and find it under Objects, Saved Objects.",
    ]
    if not options.url:
        advice.append("It must be told where the sheets are, so export again with their address.")
    elif options.url.lower().startswith("http"):
        advice.append(f"Put the sheets at {options.url}.")
    else:
        advice.append(f"It looks for the sheets in {options.url}, where only you can see them.")
        advice.append("Share them with Upload All in its Cloud Manager.")
    if any(one.card.transparent for one in chosen):
        advice.append("See-through cards are white there, so fan them out on the card beneath.")
    files = {name: json.dumps(saved, indent=1).encode, **sheets.files}
    made = f"in {count(len(piles), 'deck')}, with {count(len(sheets.files), 'picture')}"
    return Printout(files, chosen, made, advice)


def _pile(name: str, cards: list[Json], transform: Json) -> Json:
    """A deck must have two cards or more."""
    cards = [card | {"Transform": transform} for card in cards]
    if len(cards) == 1:
        return cards[0]
    return _thing("DeckCustom", name) | {
        "Transform": transform,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }


def _thing(kind: str, name: str) -> Json:
    return {
        "Name": kind,
        "Nickname": name.translate(_NO_TAGS),
        "ColorDiffuse": dict.fromkeys("rgb", 0.713),
        "SidewaysCard": False,
        "Hands": kind == "Card",
        "HideWhenFaceDown": True,
    }


def _transform(place: int, shape: Shape) -> Json:
    """Face down, in rows."""
    row, column = divmod(place, _DECKS_IN_A_ROW)
    scale = round(shape.size[1] / _USUAL_HEIGHT, 3)
    position = {"posX": column * _SPACING, "posY": 1, "posZ": -row * _SPACING}
    turn = {"rotX": 0, "rotY": 180, "rotZ": 180}
    return position | turn | {"scaleX": scale, "scaleY": 1, "scaleZ": scale}


class _Sheets:
    def __init__(self, press: Press) -> None:
        self._press, self._options, self._number = press, press.options, 0
        self.files: dict[str, Callable[[], bytes]] = {}

    def cut(self, cards: Sequence[Card]) -> Iterator[Json]:
        """An object for each copy. The cards are of one size."""
        width, height = map(self._options.pixels, Shape.of(cards[0]).size)
        across = min(MOST_COLUMNS, MOST_PIXELS // width)
        down = min(MOST_ROWS, MOST_PIXELS // height)
        if min(across, down) < LEAST_LINES:
            most = MOST_PIXELS // LEAST_LINES * self._options.resolution // max(width, height)
            raise GuildhallError(
                f"A sheet for Tabletop Simulator is {MOST_PIXELS} pixels a side at most, so "
                f"{cards[0].name} can have {most} dots an inch at most."
            )
        for first in range(0, len(cards), across * down):
            on_sheet = cards[first : first + across * down]
            self._number += 1
            sheet = {str(self._number): self._sheet(on_sheet, across, down)}
            for place, card in enumerate(on_sheet):
                found = {"CardID": 100 * self._number + place, "CustomDeck": sheet}
                yield from [_thing("Card", card.name) | found] * card.copies

    def _sheet(self, cards: Sequence[Card], across: int, down: int) -> Json:
        grids = (
            (columns, max(LEAST_LINES, math.ceil(len(cards) / columns)))
            for columns in range(LEAST_LINES, across + 1)
        )
        fitting = (grid for grid in grids if grid[1] <= down)
        grid = min(fitting, key=lambda grid: (max(grid), math.prod(grid)))
        fronts = [self._press.front(card) for card in cards]
        backs = [self._press.back(card) or front for card, front in zip(cards, fronts, strict=True)]
        unique = len(set(backs)) > 1
        face = back = self._file("sheet", fronts, grid)
        if not unique:
            back = self._file("back", backs[:1], (1, 1))
        elif backs != fronts:
            back = self._file("backs", backs, grid)
        return {
            "FaceURL": face,
            "BackURL": back,
            "NumWidth": grid[0],
            "NumHeight": grid[1],
            "BackIsHidden": True,  # Otherwise the sheet's last card would stand for a hidden one.
            "UniqueBack": unique,
            "Type": _HEX if fronts[0].shape.is_hex else _ROUNDED,
        }

    def _file(self, kind: str, sides: Sequence[Side], grid: tuple[int, int]) -> str:
        """Its address. The game keeps a picture by that, so a changed one gets a new name."""
        digest = hashlib.sha256(repr((sides, self._options.resolution)).encode()).hexdigest()
        name = self._options.file_name(f"{kind}-{self._number}-{digest[:6]}", ".png")
        self.files[name] = partial(self._draw, sides, grid)
        folder = self._options.url.rstrip("/\\")
        if "://" in self._options.url:
            return f"{folder}/{quote(name)}"
        return f"file:///{folder.lstrip('/')}/{name}" if self._options.url else name

    def _draw(self, sides: Sequence[Side], grid: tuple[int, int]) -> bytes:
        width, height = map(self._options.pixels, sides[0].shape.size)
        sheet = Image.new("RGB", (grid[0] * width, grid[1] * height), "white")
        for place, side in enumerate(sides):
            row, column = divmod(place, grid[0])
            face = self._press.dots(side, filled=True)
            sheet.paste(face, (column * width, row * height), face)
        return png_bytes(sheet, self._options.resolution)
