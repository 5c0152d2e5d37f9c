"""A designer's own picture and wording on a face. A drawn face only names its picture."""

import re
from base64 import b64encode
from collections.abc import Mapping

from markupsafe import Markup

from guildhall.core.pack import PICTURE_NAME, OwnFace, Row

# In fractions of the picture's box, so that one of each serves a whole page.
_SHAPES = {
    "square": '<rect width="1" height="1"/>',
    "rounded": '<rect width="1" height="1" rx=".035" ry=".035"/>',
    "card": '<rect width="1" height="1" rx=".055" ry=".04"/>',
    "circle": '<circle cx=".5" cy=".5" r=".5"/>',
    "hex": '<path d="M.25 0H.75L1 .5L.75 1H.25L0 .5Z"/>',
    "arch": '<path d="M0 1V.4A.5 .4 0 0 1 1 .4V1Z"/>',
}
CLIP_PATHS = Markup(
    "".join(
        f'<clipPath id="own-{name}" clipPathUnits="objectBoundingBox">{shape}</clipPath>'
        for name, shape in _SHAPES.items()
    )
)
_IMAGE = Markup(
    '<image href="/pictures/{}" x="{}" y="{}" width="{}" height="{}" '
    'preserveAspectRatio="xMidYMid slice" clip-path="url(#own-{})"/>'
)
# No text of a user's can match, because its `<` is escaped.
_NAMED = re.compile(rf'<image href="/pictures/({PICTURE_NAME})"')


def own_art(
    card: object, x: float, y: float, width: float, height: float, shape: str = "rounded"
) -> Markup:
    """The card's picture, cropped to fill the box. Empty if it has none."""
    if shape not in _SHAPES:
        raise ValueError(f"A picture's shape is one of {', '.join(_SHAPES)}, not {shape!r}.")
    name = _own_face(card).art
    return _IMAGE.format(name, x, y, width, height, shape) if name else Markup()


def own_text(card: object, generated: str = "") -> str:
    return _own_face(card).text(generated)


def pictures_in(svg: str) -> list[str]:
    return _NAMED.findall(svg)


def embedded(svg: str, pictures: Mapping[str, bytes]) -> str:
    """A drawn face that needs no server."""

    def inline(found: re.Match[str]) -> str:
        kind = "png" if found[1].endswith(".png") else "jpeg"
        data = b64encode(pictures.get(found[1], b"")).decode()
        return f'<image href="data:image/{kind};base64,{data}"'

    if not _NAMED.search(svg):
        return svg
    start, _, end = str(svg).rpartition("</svg>")
    return f"{_NAMED.sub(inline, start)}<defs>{CLIP_PATHS}</defs></svg>{end}"


def _own_face(card: object) -> OwnFace:
    """Of a row, or of the data that a game made from one."""
    if isinstance(card, Mapping):
        return OwnFace(**{column: card[column] for column in card.keys() & OwnFace.model_fields})
    return card.own_face if isinstance(card, Row) else OwnFace.model_validate(card)
