"""Font Awesome's free icons as inline SVG."""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from markupsafe import Markup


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
    width, height, path = _shapes()[name]
    return Markup(
        '<svg class="icon" viewBox="0 0 {} {}" aria-hidden="true">'
        '<path fill="currentColor" d="{}"/></svg>'
    ).format(width, height, path)


def glyph(name: str, x: float, y: float, size: float, fill: str) -> Markup:
    """An icon inside an SVG drawing, centred on a point."""
    width, height, path = _shapes()[name]
    scale = size / max(width, height)
    return Markup(
        '<path transform="translate({:.2f} {:.2f}) scale({:.5f})" fill="{}" d="{}"/>'
    ).format(x - width * scale / 2, y - height * scale / 2, scale, fill, path)
