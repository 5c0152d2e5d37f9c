"""Draws a game's cards, and finds text that will not print as typed."""

from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from guildhall.core.errors import Problem
from guildhall.core.game import Card, Game
from guildhall.drawing import draw_face
from guildhall.drawing.fonts import unknown_letters
from guildhall.drawing.text import MARKS


def text_problems(game: Game, cards: Sequence[Card] | None = None) -> list[Problem]:
    """Warnings of text that does not fit its box, or that no font can set."""
    found = [
        Problem(message, warning=True, place=f"card {card.name}")
        for card in (game.cards() if cards is None else cards)
        for face in (card.front, card.back)
        if face
        for message in face_faults(draw_face(type(game), face))
    ]
    return list(dict.fromkeys(found))


def face_faults(svg: str) -> Iterator[str]:
    for element in ElementTree.fromstring(svg).iter():
        if element.tag.rpartition("}")[2] != "text":
            continue
        text = " ".join("".join(element.itertext()).translate(MARKS).split())
        shown = repr(text if len(text) <= 50 else f"{text[:49]}…")
        if element.get("data-overflow"):
            yield f"{shown} does not fit, even at the smallest size. Shorten it."
        if missing := unknown_letters(text):
            yield f"No font here has {missing[:10]!r} in {shown}. Install the Noto fonts."
