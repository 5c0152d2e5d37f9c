"""Draws text in stand-in fonts as shapes. Typst's SVG reader would garble it.

It mixes up the glyphs of a line in several fonts, and piles up those of Indian scripts.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen

from guildhall.drawing.fonts import FONTS, Font, region_of, runs, shaped, shaped_ems, shaper
from guildhall.drawing.text import ANCHORS, MARKS, RIGHT_TO_LEFT

SVG = "{http://www.w3.org/2000/svg}"

Stretch = tuple[int, Font, str]  # With its level of embedding.

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_ENDS = re.compile(r"^(\W*)(.*?)(\W*)$")
_TYPEFACES = {f"{font.family} {font.weight} {font.style}": font for font in FONTS.values()}


def typeface_of(text: Element) -> Font | None:
    named = (text.get(f"font-{name}", "") for name in ("family", "weight", "style"))
    return _TYPEFACES.get(" ".join(named))


def outline_stand_ins(drawing: Element) -> None:
    """In what `text_box` drew. The words stay, unseen, so that they can be found and copied."""
    for text in [*drawing.iter(f"{SVG}text")]:
        face = typeface_of(text)
        if face and text.find(f"{SVG}tspan[@x][@y]/{SVG}tspan") is not None:
            _outline(text, face)


def _outline(text: Element, face: Font) -> None:
    size, share = float(text.attrib["font-size"]), ANCHORS[text.attrib["text-anchor"]]
    region, lines = region_of("".join(text.itertext())), text.findall(f"{SVG}tspan[@y]")
    text.tag, text.attrib = f"{SVG}g", {"fill": text.attrib["fill"], _SPACE: "preserve"}
    text[:] = []
    for line in lines:
        stretches = _from_the_left("".join(line.itertext()), face, region)
        widths = [size * shaped_ems(words, font) for _, font, words in stretches]
        x, y = float(line.attrib["x"]) - share * sum(widths), float(line.attrib["y"])
        for (level, font, words), width in zip(stretches, widths, strict=True):
            looks = {"family": f"'{font.family}'", "weight": font.weight, "style": font.style}
            placed = {f"font-{name}": str(value) for name, value in looks.items()}
            placed |= {"font-size": str(size), "x": f"{x:.2f}", "y": str(y)}
            if shapes := _shapes(words, font, level % 2 == 1, x, y, size):  # An emoji has none.
                SubElement(text, f"{SVG}path", d=shapes)
                placed["fill-opacity"] = "0"
            # It will be read from the left, so the stops at either end change places.
            turned = _ENDS.sub(r"\3\2\1", words) if level % 2 else words
            SubElement(text, f"{SVG}text", placed).text = turned
            x += width


def _shapes(words: str, font: Font, leftward: bool, x: float, y: float, size: float) -> str:
    pen, scale = SVGPathPen(None, "{:.2f}".format), size / shaper(font).face.upem
    for glyph, place in shaped(words, font, "rtl" if leftward else "ltr"):
        moved = scale, 0, 0, -scale, x + place.x_offset * scale, y - place.y_offset * scale
        shaper(font).draw_glyph_with_pen(glyph.codepoint, TransformPen(pen, moved))
        x += place.x_advance * scale
    return str(pen.getCommands())


def _from_the_left(line: str, face: Font, region: str) -> list[Stretch]:
    bare = line.translate(MARKS)
    fonts = (font for part, font in runs(bare, face, region) for _ in part)
    letters = zip(_levels(bare, line.startswith(RIGHT_TO_LEFT)), fonts, bare, strict=True)
    stretches = [
        (level, font, "".join(letter for _, _, letter in run))
        for (level, font), run in groupby(letters, lambda letter: letter[:2])
    ]
    # Unicode's rule L2: from the deepest level up, turn round all that is at it or deeper.
    for depth in range(max((level for level, _, _ in stretches), default=0), 0, -1):
        stretches = _turned(stretches, depth)
    return stretches


def _turned(stretches: list[Stretch], depth: int) -> list[Stretch]:
    groups = groupby(stretches, lambda stretch: stretch[0] >= depth)
    return [one for deep, group in groups for one in [*group][:: -1 if deep else 1]]


def _levels(line: str, leftward: bool) -> Iterator[int]:
    """How deeply each letter is embedded. An odd level reads from right to left."""
    from bidi import get_display

    report = get_display(line, base_dir="R" if leftward else "L", debug=True)
    for_each_byte = re.findall(r"Level\(\s*(\d+)", str(report))
    start = 0
    for letter in line:
        yield int(for_each_byte[start])
        start += len(letter.encode())
