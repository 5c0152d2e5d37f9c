"""Font Awesome's free icons as inline SVG."""

import json
import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from markupsafe import Markup

from guildhall.drawing import art
from guildhall.drawing.canvas import current

_ICON, _SHAPE = "icon.", "shape."
_NAMED = re.compile(rb"<!--art:((?:icon|shape)\.[a-z0-9-]+)-->")

# What Font Awesome's free set lacks, drawn in its manner.
_OWN = {
    "bat": (
        640,
        512,
        "M320 168L290 168L268 96L252 196Q236 220 204 204Q160 180 156 96Q20 160 0 340Q60 290 112 "
        "352Q170 300 212 376Q280 340 320 448Q360 340 428 376Q470 300 528 352Q580 290 640 340Q620 "
        "160 484 96Q480 180 436 204Q404 220 388 196L372 96L350 168Z",
    ),
    "duck": (
        576,
        512,
        "M0 220Q80 290 190 270Q250 256 312 262Q272 224 272 156A108 108 0 0 1 486 136Q520 160 576 "
        "150Q566 222 470 216Q456 244 436 260Q520 300 512 372Q500 472 380 472H200Q20 460 0 220Z"
        "M408 112A20 20 0 1 0 409 112Z",
    ),
    "goblet": (
        384,
        512,
        "M8 0H376V40H360Q372 250 224 290V326A40 32 0 0 1 224 382Q228 440 332 472V512H52V472Q156 "
        "440 160 382A40 32 0 0 1 160 326V290Q12 250 24 40H8Z"
        "M192 76L148 136L192 196L236 136Z",
    ),
}


@cache
def _shapes() -> dict[str, tuple[int, int, str]]:
    # Read as data, because importing faicons would load an HTML library too.
    source = Path(str(distribution("faicons").locate_file("faicons/icons.json")))
    solid = {name: i["svg"].get("solid") for name, i in json.loads(source.read_bytes()).items()}
    return {name: (s["width"], s["height"], s["path"]) for name, s in solid.items() if s} | _OWN


def icon_names() -> list[str]:
    return sorted(_shapes())


def icon(name: str) -> Markup:
    """An icon in a line of HTML, in the text's size and colour."""
    return _icon(name, current.get().sheet is not None)


@cache
def _icon(name: str, by_name: bool) -> Markup:
    width, height, _ = _shapes()[name]
    inside = art.by_name(_ICON + name) if by_name else _inside(name)
    return Markup(
        f'<svg class="icon" viewBox="0 0 {width} {height}" aria-hidden="true">{inside}</svg>'
    )


def _inside(name: str) -> str:
    return f'<path fill="currentColor" d="{_shapes()[name][2]}"/>'


def icon_called(name: str) -> str | None:
    """The markup behind a name of art, if it is an icon's."""
    kind, dot, icon = name.partition(".")
    if not dot or icon not in _shapes():
        return None
    return _shapes()[icon][2] if kind + dot == _SHAPE else _inside(icon)


def icons_named(text: bytes) -> set[str]:
    return {name.decode() for name in set(_NAMED.findall(text))}


def with_icons(html: str) -> Markup:
    return Markup(art.NAMED.sub(lambda found: icon_called(found[1]) or found[0], html))


def glyph(name: str, x: float, y: float, size: float, fill: str) -> Markup:
    """An icon inside an SVG drawing, centred on a point."""
    return _glyph(name, x, y, size, fill, current.get().sheet is not None)


@lru_cache(maxsize=4096)
def _glyph(name: str, x: float, y: float, size: float, fill: str, by_name: bool) -> Markup:
    width, height, path = _shapes()[name]
    scale, shape = (
        size / max(width, height),
        Markup(art.by_name(_SHAPE + name)) if by_name else path,
    )
    return Markup(
        '<path transform="translate({:.2f} {:.2f}) scale({:.5f})" fill="{}" d="{}"/>'
    ).format(x - width * scale / 2, y - height * scale / 2, scale, fill, shape)
