"""One side of a card as an SVG that stands alone, at true size, with its pictures and its type."""

import math
import re
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import uharfbuzz as hb
from PIL import Image, ImageOps

from guildhall.drawing.fonts import Font, shaper
from guildhall.drawing.outlines import SVG, outline_stand_ins, typeface_of
from guildhall.drawing.own import CLIP_PATHS
from guildhall.packs.printing.options import MM_AN_INCH
from guildhall.packs.printing.shapes import INSET, RADIUS, Shape

ElementTree.register_namespace("", SVG.strip("{}"))

_NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?")
_XLINK = "{http://www.w3.org/1999/xlink}href"  # Drawing programs still want this spelling.

Link = Callable[[bytes], str]  # Gives the address at which a picture can be found.


@dataclass(frozen=True)
class Side:
    """Equal sides look alike, and are made once."""

    svg: str
    shape: Shape
    on_white: bool = False
    mirrored: bool = False


def data_url(picture: bytes) -> str:
    kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{b64encode(picture).decode()}"


def artwork(
    side: Side, pictures: Mapping[str, bytes], dpi: int, bleed: float, link: Link
) -> Element:
    """Its units are millimetres from the card's corner. The room for the bleed is left empty."""
    width, height = side.shape.size
    wide, high = width + 2 * bleed, height + 2 * bleed
    sheet = Element(f"{SVG}svg", width=f"{wide:g}mm", height=f"{high:g}mm")
    sheet.set("viewBox", f"{-bleed:g} {-bleed:g} {wide:g} {high:g}")
    sheet.set("text-rendering", "geometricPrecision")  # Or a browser would space letters unevenly.
    card = SubElement(sheet, f"{SVG}g")
    if side.mirrored:
        card.set("transform", f"matrix(-1 0 0 1 {width:g} 0)")
    if side.on_white:
        points = " ".join(f"{x:g},{y:g}" for x, y in side.shape.outline())
        SubElement(card, f"{SVG}polygon", points=points, fill="#fff")
    card.append(face := _parsed(side.svg))
    if "viewBox" not in face.attrib:
        face.set(
            "viewBox", f"0 0 {_length(face, 'width', width)} {_length(face, 'height', height)}"
        )
    face.attrib |= {"x": "0", "y": "0", "width": f"{width:g}", "height": f"{height:g}"}
    outline_stand_ins(face)
    if own := [*_own_pictures(face, dpi / MM_AN_INCH)]:
        sheet.append(_parsed(f"<svg><defs>{CLIP_PATHS}</defs></svg>")[0])
    for image, size in own:
        if picture := pictures.get(image.attrib.pop("href").rpartition("/")[2]):
            image.set(_XLINK, link(_cropped(picture, size)))
    return sheet


def lay_beneath(sheet: Element, shape: Shape, address: str) -> None:
    """The picture of the bleed. A card gives up its rim to it, so that no outline shows."""
    if not shape.is_hex:
        width, height = (length - 2 * INSET for length in shape.size)
        rim = {"x": INSET, "y": INSET, "width": width, "height": height, "rx": RADIUS - INSET}
        clip = SubElement(sheet, f"{SVG}clipPath", id="within-the-rim")
        SubElement(clip, f"{SVG}rect", {name: f"{length:g}" for name, length in rim.items()})
        sheet[0].set("clip-path", "url(#within-the-rim)")
    box = dict(zip(("x", "y", "width", "height"), sheet.attrib["viewBox"].split(), strict=True))
    sheet.insert(0, Element(f"{SVG}image", {**box, "preserveAspectRatio": "none", _XLINK: address}))


def embed_typefaces(sheet: Element) -> None:
    """Only the letters that it uses."""
    used: dict[Font, set[int]] = {}
    for text in sheet.iter(f"{SVG}text"):
        if font := typeface_of(text):
            used.setdefault(font, set()).update(map(ord, "".join(text.itertext())))
    rules = []
    for font, letters in used.items():
        wanted = hb.SubsetInput()
        wanted.unicode_set.update(letters)
        wanted.flags = hb.SubsetFlags.NO_HINTING
        data = b64encode(hb.subset(shaper(font).face, wanted).blob.data).decode()
        rules.append(
            f"@font-face{{font-family:'{font.family}';font-weight:{font.weight};"
            f"font-style:{font.style};src:url(data:font/ttf;base64,{data})}}"
        )
    SubElement(sheet, f"{SVG}style").text = "\n".join(rules)


def _parsed(svg: str) -> Element:
    if not re.match(r"\s*<svg[^>]*\sxmlns=", svg):  # A page's inline SVG needs none.
        svg = svg.replace("<svg", f'<svg xmlns="{SVG.strip("{}")}"', 1)
    return ElementTree.fromstring(svg.strip())


def _own_pictures(part: Element, scale: float) -> Iterator[tuple[Element, tuple[float, float]]]:
    """Each of the designer's pictures, with the dots that its box takes."""
    for kind, given in re.findall(r"(scale|matrix)\((.*?)\)", part.get("transform", "")):
        numbers = [abs(float(number)) for number in _NUMBER.findall(given)]
        scale *= max(numbers) if kind == "scale" else math.hypot(*numbers[:2])
    if part.tag == f"{SVG}svg" and (view := _NUMBER.findall(part.get("viewBox", ""))):
        scale *= _length(part, "width", float(view[2])) / float(view[2])
    if part.tag == f"{SVG}image" and part.get("href", "").startswith("/pictures/"):
        yield part, (_length(part, "width", 1) * scale, _length(part, "height", 1) * scale)
    for child in part:
        yield from _own_pictures(child, scale)


def _length(part: Element, name: str, otherwise: float) -> float:
    given = part.get(name, "%")
    found = _NUMBER.match(given)
    return float(found[0]) if found and "%" not in given else otherwise


def _cropped(picture: bytes, box: tuple[float, float]) -> bytes:
    """As much of it as shows, with no more dots than will be printed."""
    with Image.open(BytesIO(picture)) as image:
        scale = min(1, image.width / max(1, box[0]), image.height / max(1, box[1]))
        size = max(1, round(box[0] * scale)), max(1, round(box[1] * scale))
        kind, file = image.format, BytesIO()
        image.draft(None, size)
        fitted = ImageOps.fit(image, size)
    fitted.save(file, kind, quality=90, subsampling=0, compress_level=1)
    return file.getvalue()
