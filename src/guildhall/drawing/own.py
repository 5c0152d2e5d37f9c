"""A designer's own picture and wording on a face. A drawn face only names its picture."""

from collections.abc import Mapping

from markupsafe import Markup

from guildhall.core.pack import OwnFace, Row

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


def _own_face(card: object) -> OwnFace:
    """Of a row, or of the data that a game made from one."""
    if isinstance(card, Mapping):
        return OwnFace(**{column: card[column] for column in card.keys() & OwnFace.model_fields})
    return card.own_face if isinstance(card, Row) else OwnFace.model_validate(card)
