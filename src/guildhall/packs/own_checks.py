"""Warns of a picture that is too coarse to print, and of one or a wording that no card shows."""

import math
from collections.abc import Iterator
from xml.etree import ElementTree

from guildhall.core.errors import Problem
from guildhall.core.game import Game
from guildhall.core.pack import PICTURE_COLUMNS
from guildhall.drawing import draw_face
from guildhall.packs.pictures import size_of
from guildhall.packs.schema import loosely

COARSE, SHARP = 150, 300  # Dots an inch.
_MILLIMETRES = 25.4


def own_face_warnings(game: Game) -> Iterator[Problem]:
    boxes, words = _shown(game)
    told: set[str] = set()
    for sheet, rows in game.pack.sheets.items():
        for index, own in enumerate(row.own_face for row in rows):
            for column in PICTURE_COLUMNS:
                if (name := getattr(own, column)) and name not in told:
                    told.add(name)
                    if message := _fault(game.pack.pictures[name], boxes.get(name)):
                        yield Problem(message, sheet, index, column, warning=True)
            if own.wording and loosely(own.wording) not in words:
                yield Problem("No card prints this wording.", sheet, index, "wording", True)
            if own.wording_only and not own.wording:
                message = "There is no wording, so the generated text stays."
                yield Problem(message, sheet, index, "wording_only", True)


def _shown(game: Game) -> tuple[dict[str, tuple[float, float]], str]:
    """The inches that each picture must cover, and all the cards' words."""
    boxes: dict[str, tuple[float, float]] = {}
    words = []
    for card in game.cards():
        for face in filter(None, (card.front, card.back)):
            svg = ElementTree.fromstring(draw_face(type(game), face))
            words.append(loosely("".join(svg.itertext())))
            for image in svg.iterfind(".//*[@href]"):
                if (name := image.attrib["href"].removeprefix("/pictures/")) in game.pack.pictures:
                    units = svg.get("viewBox", f"0 0 {card.width} 0").replace(",", " ").split()[2]
                    inch = card.width / float(units) / _MILLIMETRES
                    width, height = (float(image.attrib[s]) * inch for s in ("width", "height"))
                    known = boxes.get(name, (0, 0))
                    boxes[name] = max(width, known[0]), max(height, known[1])
    return boxes, " ".join(words)


def _fault(picture: bytes, box: tuple[float, float] | None) -> str:
    if box is None:
        return "No printed card shows this picture."
    dots = min(pixels / inches for pixels, inches in zip(size_of(picture), box, strict=True))
    if dots >= COARSE:
        return ""
    width, height = (math.ceil(inches * SHARP) for inches in box)
    return (
        f"This picture prints at {int(dots)} dots an inch, and will look coarse. "
        f"One of {width} by {height} pixels would be sharp."
    )
