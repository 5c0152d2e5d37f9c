"""Cards as a PDF: sheets to cut up at home, or one card a page for a print shop."""

import hashlib
import shutil
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from xml.etree.ElementTree import tostring

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Card
from guildhall.core.text import count
from guildhall.packs.printing.artwork import Side
from guildhall.packs.printing.choosing import Chosen
from guildhall.packs.printing.layout import Layout
from guildhall.packs.printing.options import ONE_A_PAGE
from guildhall.packs.printing.output import Printout, bleed_advice
from guildhall.packs.printing.press import Press

_SIDES_AT_ONCE = 60


def pages(press: Press, chosen: Sequence[Chosen]) -> Printout:
    options, cards, job = press.options, [one.card for one in chosen], _Job(press)
    film = [card for card in cards if card.transparent and options.transparency]
    paper = [card for card in cards if not (card.transparent and options.transparency)]
    two_sided = any(card.back for card in paper)
    for layout, on_page in job.fill(paper):
        job.add_page(layout, on_page, "fronts")
        if two_sided:  # Even if blank, or every later back would land on the wrong sheet.
            job.add_page(layout, on_page, "backs")
    on_paper = len(job.pages)
    for layout, on_page in job.fill(film):
        job.add_page(layout, on_page, "mirrored film" if options.mirror else "film")
    advice = ["Print at actual size (100%).", *bleed_advice(options)]
    if on_paper:
        how = "each front followed by its back" if job.alone else "flipped on the long edge"
        how = f"two-sided, {how}" if two_sided else "one-sided"
        advice.append(f"{_span(1, on_paper)} on paper, {how}.")
    if film:
        advice.append(f"{_span(on_paper + 1, len(job.pages))} on clear film, one-sided.")
    elif any(card.transparent for card in cards):
        advice.append("For see-through cards, choose the transparency layout.")
    name = options.file_name("" if options.stem else press.game.id, ".pdf")
    extent = f"on {count(len(job.pages), 'page')}"
    return Printout({name: job.set}, chosen, extent, advice, job.write)


def _span(first: int, last: int) -> str:
    return f"Page {first} goes" if first == last else f"Pages {first} to {last} go"


class _Job:
    """Pages as plain data for templates/pages.typ."""

    def __init__(self, press: Press) -> None:
        self._press, self._options = press, press.options
        self._files: dict[Side, str] = {}
        self._title = f"{press.game.title} cards"
        self.alone = press.options.paper == ONE_A_PAGE
        self.pages: list[dict[str, Any]] = []

    def fill(self, cards: Sequence[Card]) -> Iterator[tuple[Layout, list[Card]]]:
        alike: dict[Layout, list[Card]] = {}
        for card in cards:
            layout = Layout.of(card, self._options.paper, self._options.bleed)
            alike.setdefault(layout, []).extend([card] * card.copies)
        for layout, copies in alike.items():
            room = layout.columns * layout.rows
            for first in range(0, len(copies), room):
                yield layout, copies[first : first + room]

    def add_page(self, layout: Layout, cards: Sequence[Card], which: str) -> None:
        turned = which in ("backs", "mirrored film")
        corners = [layout.corner(place, turned=turned) for place in range(len(cards))]
        sides = map(self._press.back if which == "backs" else self._press.front, cards)
        # A line would show on the card wherever a cut, or the other side, is slightly out of true.
        outlined = not (which == "backs" or self.alone or layout.bleed)
        self.pages.append(
            {
                "label": f"{self._press.game.title} · page {len(self.pages) + 1} · {which}",
                "paper": layout.page,
                "size": layout.shape.size,
                "alone": self.alone,
                "cards": [
                    {"at": corner, "file": self._files.setdefault(side, f"{len(self._files)}.svg")}
                    for corner, side in zip(corners, sides, strict=True)
                    if side
                ],
                "outlines": [layout.shape.outline(corner) for corner in corners if outlined],
                "marks": [] if self.alone else layout.crop_marks(corners),
                "foot": layout.corner(0)[1] >= layout.corner(0)[0],  # Else the side has more room.
            }
        )

    def set(self) -> bytes:
        self.write(file := BytesIO())
        return file.getvalue()

    def write(self, file: IO[bytes]) -> None:
        """In parts, joined on the disk: Typst holds 0.6 MB for each side that has a picture."""
        parts = self._parts()
        if len(parts) == 1:
            file.write(self._set(self.pages))
            return
        try:
            from pikepdf import Job
        except ImportError:
            raise GuildhallError(
                "So long a PDF needs pikepdf. Install Guildhall's `print` extra."
            ) from None
        with TemporaryDirectory() as folder:
            whole, *names = (str(Path(folder, f"{n}.pdf")) for n in range(len(parts) + 1))
            for name, part in zip(names, parts, strict=True):
                Path(name).write_bytes(self._set(part))
                self._press.forget()
            Job(["qpdf", names[0], "--pages", *names, "--", whole]).run()
            with open(whole, "rb") as joined:
                shutil.copyfileobj(joined, file)

    def _parts(self) -> list[list[dict[str, Any]]]:
        parts: list[list[dict[str, Any]]] = [[]]
        files: set[str] = set()
        for page in self.pages:
            if len(files) >= _SIDES_AT_ONCE:
                parts.append([])
                files.clear()
            parts[-1].append(page)
            files.update(card["file"] for card in page["cards"])
        return parts

    def _set(self, pages: list[dict[str, Any]]) -> bytes:
        needed = {card["file"] for page in pages for card in page["cards"]}
        job = {"title": self._title, "bleed": self._options.bleed, "pages": pages}
        with TemporaryDirectory() as folder:

            def link(picture: bytes) -> str:
                ending = "png" if picture.startswith(b"\x89PNG") else "jpg"
                name = f"{hashlib.sha256(picture).hexdigest()}.{ending}"
                Path(folder, name).write_bytes(picture)
                return name

            for side, name in self._files.items():
                if name in needed:
                    Path(folder, name).write_bytes(tostring(self._press.lines(side, link), "utf-8"))
            return self._press.set("pages.typ", job, "pdf", root=folder)
