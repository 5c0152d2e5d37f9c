"""Font Awesome's free icons as inline SVG."""

import json
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from markupsafe import Markup

from guildhall.drawing import art
from guildhall.drawing.canvas import current

_ICON = "icon."


@cache
def _shapes() -> dict[str, tuple[int, int, str]]:
    # Read as data, because importing faicons would load an HTML library too.
    source = Path(str(distribution("faicons").locate_file("faicons/icons.json")))
    solid = {name: i["svg"].get("solid") for name, i in json.loads(source.read_bytes()).items()}
    return {name: (s["width"], s["height"], s["path"]) for name, s in solid.items() if s}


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
    return _inside(name.removeprefix(_ICON)) if name.startswith(_ICON) else None


def with_icons(html: str) -> Markup:
    return Markup(art.NAMED.sub(lambda found: icon_called(found[1]) or found[0], html))


@lru_cache(maxsize=4096)
def glyph(name: str, x: float, y: float, size: float, fill: str) -> Markup:
    """An icon inside an SVG drawing, centred on a point."""
    width, height, path = _shapes()[name]
    scale = size / max(width, height)
    # The shape has a line to itself, so that a page which has it is not sent it again.
    return Markup(
        '<path transform="translate({:.2f} {:.2f}) scale({:.5f})" fill="{}"\nd="{}"\n/>'
    ).format(x - width * scale / 2, y - height * scale / 2, scale, fill, path)
