"""Text in a box, as SVG that a browser and the printer set alike."""

import re

from markupsafe import Markup, escape

from guildhall.drawing.fonts import FONTS, Font, generic, region_of, runs
from guildhall.drawing.lines import LEADING, fit

ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_OVERFLOW = ' data-overflow="true"'
_STAND_IN = Markup(
    '<tspan font-family="\'{0.family}\', {1}" font-weight="{0.weight}" '
    'font-style="{0.style}">{2}</tspan>'
)
_TURNED = {"start": "end", "middle": "middle", "end": "start"}
# The printer's SVG reader ignores `direction`, but all obey these marks in the text itself.
RIGHT_TO_LEFT, _LEFT_TO_RIGHT, _AS_BEFORE = "\u2067", "\u2066", "\u2069"
# A sentence in Hebrew or Arabic after a label, as in "Not enforced: ...", keeps its own stop.
_LABELLED = re.compile(r"(: [\u0590-\u08ff][^:]*[.!?])(?=\)?$)")
MARKS = str.maketrans("", "", RIGHT_TO_LEFT + _LEFT_TO_RIGHT + _AS_BEFORE)


def text_box(
    text: object,
    x: float,
    y: float,
    width: float,
    height: float,
    size: float,
    fill: str,
    font: str = "body",
    align: str = "middle",
) -> Markup:
    """SVG text, wrapped and shrunk to fit a box. What cannot fit is marked `data-overflow`."""
    face, words = FONTS[font], str(text).translate(MARKS)
    words = _LABELLED.sub("\\1\u200f", words)
    fitted = fit(words, face, width, height, size)
    leftward = _reads_leftward(words)
    anchor = _TURNED[align] if leftward else align
    step = fitted.size * LEADING
    left = x + width * ANCHORS[anchor]
    top = y + height / 2 - step * (len(fitted.lines) - 1) / 2 + fitted.size * 0.34
    region, lines = region_of(words), []
    for number, line in enumerate(fitted.lines):
        drawn = _in_fonts(line.rstrip(" "), face, region)
        if leftward or _reads_leftward(line):
            drawn = (RIGHT_TO_LEFT if leftward else _LEFT_TO_RIGHT) + drawn + _AS_BEFORE
        lines.append(f'<tspan x="{left:.1f}" y="{top + step * number:.1f}">{drawn}</tspan>')
        if line.endswith(" "):  # For readers and searches. It must not push a line off its edge.
            lines.append(f'<tspan x="{left:.1f}"> </tspan>' if anchor == "end" else " ")
    overflow = _OVERFLOW if fitted.overflows else ""
    return Markup(
        f'<text font-family="{face.family}" font-weight="{face.weight}" font-style="{face.style}" '
        f'font-size="{fitted.size}" fill="{escape(fill)}" text-anchor="{anchor}"{overflow}>'
        f"{''.join(lines)}</text>"
    )


def _reads_leftward(text: str) -> bool:
    if text.isascii():
        return False
    from bidi import get_base_level

    return bool(get_base_level(text.encode(errors="replace").decode()))


def _in_fonts(line: str, face: Font, region: str) -> str:
    """Each stand-in is named, so that the font that is drawn is the one that was measured."""
    return "".join(
        escape(part) if used is face else _STAND_IN.format(used, generic(face), part)
        for part, used in runs(line, face, region)
    )
