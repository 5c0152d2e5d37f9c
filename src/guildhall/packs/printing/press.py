"""Turns the sides of cards into SVG, dots and pages. A designer's text is never Typst source."""

import json
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from xml.etree.ElementTree import Element, tostring

from PIL import Image

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Card, Game
from guildhall.drawing import draw_face
from guildhall.drawing.fonts import FONTS
from guildhall.packs.printing.artwork import Link, Side, artwork, data_url, lay_beneath
from guildhall.packs.printing.options import MM_AN_INCH, PrintOptions
from guildhall.packs.printing.shapes import Shape

if TYPE_CHECKING:
    import typst

_BORDER_DPI = 150  # Under a face that stays as lines. Nearly all of it is cut off.
_MOST_DOTS = 40_000_000
_JOBS_REMEMBERED = 10
_BLANK = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
_TEMPLATES = Path(__file__).parent / "templates"


class Press:
    def __init__(self, game: Game, options: PrintOptions) -> None:
        self.game, self.options = game, options

    def front(self, card: Card) -> Side:
        film = card.transparent and self.options.transparency
        svg, mirrored = str(draw_face(type(self.game), card.front)), film and self.options.mirror
        return Side(svg, Shape.of(card), card.transparent and not film, mirrored)

    def back(self, card: Card) -> Side | None:
        if not card.back:
            return None
        return Side(str(draw_face(type(self.game), card.back)), Shape.of(card))

    def lines(self, side: Side, link: Link = data_url) -> Element:
        """The side as SVG, with its bleed."""
        sheet = self._artwork(side, self.options.resolution, link)
        if self.options.bleed:
            from guildhall.packs.printing.bleed import border  # SciPy is slow to import.

            beneath = border(self._dots(side, _BORDER_DPI), side.shape, self.options.bleed)
            beneath.save(file := BytesIO(), "PNG", compress_level=1)
            lay_beneath(sheet, side.shape, link(file.getvalue()))
        return sheet

    def dots(self, side: Side, *, filled: bool = False) -> Image.Image:
        """The side in RGBA, with its bleed. If `filled`, its colours run into every corner."""
        face = self._dots(side, self.options.resolution)
        if self.options.bleed or filled:
            from guildhall.packs.printing.bleed import extended

            return extended(face, side.shape, self.options.bleed, whole=filled)
        return face

    def set(
        self, template: str, job: Any, kind: Literal["pdf", "png"], ppi: int = 72, root: str = ""
    ) -> bytes:
        """A template's output. It may read files under `root`."""
        fonts = self._fonts
        import typst

        source = (_TEMPLATES / template).read_bytes()
        given = {"job": json.dumps(job)}
        compiler = typst.Compiler(
            source, root or str(_TEMPLATES), font_paths=fonts, sys_inputs=given
        )
        made = compiler.compile(format=kind, ppi=ppi, pdf_tags=False)
        assert isinstance(made, bytes)
        return made

    def forget(self) -> None:
        """Typst keeps all that it has read until ten more jobs have not needed it."""
        for _ in range(_JOBS_REMEMBERED + 1):
            self.set("side.typ", {"size": [1, 1], "svg": _BLANK}, "png")

    @cached_property
    def _fonts(self) -> "typst.Fonts":
        try:
            import typst
        except ImportError:
            raise GuildhallError(
                "Printing needs Typst. Install Guildhall's `print` extra."
            ) from None
        # The system's fonts come last, for letters that the cards' own typefaces lack.
        return typst.Fonts(font_paths=sorted({font.path().parent for font in FONTS.values()}))

    def _artwork(self, side: Side, dpi: int, link: Link) -> Element:
        return artwork(side, self.game.pack.pictures, dpi, self.options.bleed, link)

    def _dots(self, side: Side, dpi: int) -> Image.Image:
        width, height = (length + 2 * self.options.bleed for length in side.shape.size)
        if width * height * (dpi / MM_AN_INCH) ** 2 > _MOST_DOTS:
            raise GuildhallError(
                f"A card of {width:g} by {height:g} mm is too large at {dpi} dots an inch."
            )
        size = [max(1, round(length * dpi / MM_AN_INCH)) for length in (width, height)]
        sheet = self._artwork(side, dpi, data_url)
        # A shade short, as in side.typ, or Typst would round up and then drop a row of dots.
        sheet.attrib |= {"width": str(size[0]), "height": f"{size[1] - 0.01:.2f}"}
        sheet.set("preserveAspectRatio", "none")
        job = {"size": size, "svg": tostring(sheet, "unicode")}
        return Image.open(BytesIO(self.set("side.typ", job, "png"))).convert("RGBA")
