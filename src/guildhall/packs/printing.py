"""Sets a game's cards as a PDF, from the templates that draw them on screen."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from guildhall.core.errors import GuildhallError, Problem
from guildhall.core.game import Card, Face, Game
from guildhall.drawing import draw_face
from guildhall.drawing.fonts import FONTS
from guildhall.drawing.outlines import outline_stand_ins
from guildhall.packs.faces import text_problems
from guildhall.packs.layout import PAPERS, Layout

MOST_CARDS = 2000


@dataclass(frozen=True)
class PrintOptions:
    paper: str = "a4"
    backs: bool = True
    transparency: bool = False  # See-through cards get pages of their own, for clear film.
    mirror: bool = False


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    cards: int
    pages: int
    problems: Sequence[Problem]
    advice: str


def print_pack(game: Game, options: PrintOptions, unlike: Game | None = None) -> Printed:
    """With `unlike`, only the cards that it does not have."""
    old = unlike.cards() if unlike else ()
    cards = [card for card in game.cards() if card.copies and card not in old]
    total = sum(card.copies for card in cards)
    if not cards:
        raise GuildhallError(f"{game.title} has no {'changed ' if old else ''}cards to print.")
    if total > MOST_CARDS:
        raise GuildhallError(f"One PDF holds {MOST_CARDS} cards at most, and there are {total}.")
    film = [card for card in cards if card.transparent and options.transparency]
    if options.transparency and not any(card.transparent for card in game.cards()):
        raise GuildhallError(f"{game.title} has no see-through cards to print on film.")
    paper = [card for card in cards if not (card.transparent and options.transparency)]
    two_sided = options.backs and any(card.back for card in paper)
    job = _Job(game)
    for layout, on_page in _pages(paper, options.paper):
        job.add_page(layout, on_page, "fronts")
        if two_sided:  # Even if blank, or every later back would land on the wrong sheet.
            job.add_page(layout, on_page, "backs")
    on_paper = len(job.pages)
    for layout, on_page in _pages(film, options.paper):
        job.add_page(layout, on_page, "mirrored film" if options.mirror else "film")
    advice = ["Print at actual size (100%)."]
    if on_paper:
        how = "two-sided, flipped on the long edge" if two_sided else "one-sided"
        advice.append(f"{_span(1, on_paper)} on paper, {how}.")
    if film:
        advice.append(f"{_span(on_paper + 1, len(job.pages))} on clear film, one-sided.")
    elif any(card.transparent for card in cards):
        advice.append("For see-through cards, choose the transparency layout.")
    pdf = job.set(options.paper)
    return Printed(pdf, total, len(job.pages), text_problems(game, cards), " ".join(advice))


def _pages(cards: Sequence[Card], paper: str) -> Iterator[tuple[Layout, list[Card]]]:
    alike: dict[Layout, list[Card]] = {}
    for card in cards:
        alike.setdefault(Layout.of(card, paper), []).extend([card] * card.copies)
    for layout, copies in alike.items():
        room = layout.columns * layout.rows
        for first in range(0, len(copies), room):
            yield layout, copies[first : first + room]


def _span(first: int, last: int) -> str:
    return f"Page {first} goes" if first == last else f"Pages {first} to {last} go"


class _Job:
    """Pages as plain data for templates/pages.typ. A designer's text is never Typst source."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._faces: dict[str, int] = {}
        self.pages: list[dict[str, Any]] = []

    def add_page(self, layout: Layout, cards: Sequence[Card], side: str) -> None:
        turned = side in ("backs", "mirrored film")
        corners = [layout.corner(place, turned=turned) for place in range(len(cards))]
        faces = [card.back if side == "backs" else card.front for card in cards]
        self.pages.append(
            {
                "label": f"{self._game.title} · page {len(self.pages) + 1} · {side}",
                "size": layout.size,
                "mirrored": side == "mirrored film",
                "cards": [
                    {"at": corner, "face": self._face(face)}
                    for corner, face in zip(corners, faces, strict=True)
                    if face
                ],
                # A line on the back would show wherever the two sides are slightly out of true.
                "outlines": [] if side == "backs" else [layout.outline(c) for c in corners],
                "marks": layout.crop_marks(corners),
                "foot": layout.corner(0)[1] >= layout.corner(0)[0],  # Else the side has more room.
            }
        )

    def set(self, paper: str) -> bytes:
        try:
            import typst
        except ImportError:
            raise GuildhallError(
                "Printing needs Typst. Install Guildhall's `print` extra."
            ) from None
        title = f"{self._game.title} cards"
        job = {"title": title, "paper": PAPERS[paper], "faces": [*self._faces], "pages": self.pages}
        source = (Path(__file__).parent / "templates" / "pages.typ").read_bytes()
        # The system's fonts come last, for letters that the cards' own typefaces lack.
        fonts = typst.Fonts(font_paths=sorted({font.path().parent for font in FONTS.values()}))
        compiler = typst.Compiler(source, font_paths=fonts, sys_inputs={"job": json.dumps(job)})
        pdf = compiler.compile(format="pdf", pdf_tags=False)
        assert isinstance(pdf, bytes)
        return pdf

    def _face(self, face: Face) -> int:
        svg = str(draw_face(type(self._game), face)).strip()
        if not re.match(r"<svg[^>]*\sxmlns=", svg):  # A page's inline SVG needs none.
            svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        outline_stand_ins(drawing := ElementTree.fromstring(svg))
        svg = ElementTree.tostring(drawing, "unicode")
        return self._faces.setdefault(svg, len(self._faces))
