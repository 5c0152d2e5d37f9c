"""A card with a face, for a game that draws none of its own."""

import re

from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.game import Card, Face
from guildhall.core.pack import Row
from guildhall.drawing.icons import icon_names

_ON_DARK = {"ink": "#fff8e6", "accent": "#f3c45a"}
_ON_LIGHT = {"ink": "#14110d", "accent": "#14110d"}


def plain_card(
    row: Row, text: str = "", picture: str = "", *, corner: object = "", colour: str = "#27452b"
) -> Card:
    """The row's name over its text, with a Font Awesome picture and a number in the corner."""
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        raise GuildhallError(f"A card's colour is written as #27452b, not {colour[:40]!r}.")
    if picture and picture not in icon_names():
        raise GuildhallError(f"There is no icon {picture[:40]!r}. {suggest(picture, icon_names())}")
    red, green, blue = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
    is_light = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 > 0.18
    name, copies = getattr(row, "name", ""), getattr(row, "copies", 1)
    data = {"name": name, "text": text, "picture": picture}
    data |= {"corner": str(corner), "colour": colour, **(_ON_LIGHT if is_light else _ON_DARK)}
    return Card(name, copies, Face("kit_card.svg", data | row.own_face.cells()))
