"""What a designer asks of an export."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from guildhall.core.errors import GuildhallError

ENDINGS = {"pdf": ".pdf", "png": ".png", "svg": ".svg", "tts": ".json"}
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
ONE_A_PAGE = "card"
MOST_BLEED = 10
LEAST_DPI, MOST_DPI = 72, 1200
MM_AN_INCH = 25.4

_FOLDER = re.compile(r"(https?://[^/\s]|file:///|/|[A-Za-z]:[\\/]).{0,500}", re.IGNORECASE)


@dataclass(frozen=True)
class PrintOptions:
    paper: str = "a4"
    backs: bool = True
    transparency: bool = False  # See-through cards are for clear film, and so have no backs.
    mirror: bool = False
    format: str = "pdf"
    bleed: float = 0  # Millimetres.
    dpi: int | None = None
    cards: Sequence[str] = ()  # Names or patterns. With none, every card.
    url: str = ""  # The folder from which Tabletop Simulator will load the sheets.
    stem: str = ""  # What the name of every file starts with.

    def __post_init__(self) -> None:
        if fault := self._fault():
            raise GuildhallError(fault)

    @property
    def resolution(self) -> int:
        return self.dpi or (200 if self.format == "tts" else 300)

    def pixels(self, millimetres: float) -> int:
        return max(1, round(millimetres * self.resolution / MM_AN_INCH))

    def file_name(self, part: str, ending: str) -> str:
        return "-".join(filter(None, (self.stem, part))) + ending

    def _fault(self) -> str:
        if self.format not in ENDINGS:
            return "The format is pdf, png, svg or tts."
        if self.paper not in (*PAPERS, ONE_A_PAGE):
            return "The paper is a4 or letter, or card for one card a page."
        if not 0 <= self.bleed <= MOST_BLEED:
            return f"The bleed is from 0 to {MOST_BLEED} mm. Most print shops ask for 3."
        if self.dpi is not None and not LEAST_DPI <= self.dpi <= MOST_DPI:
            return f"The resolution is from {LEAST_DPI} to {MOST_DPI} dots an inch."
        if self.format == "tts" and (self.bleed or self.transparency or not self.backs):
            return "Tabletop Simulator's cards always have backs, and take no bleed or clear film."
        if self.url and self.format != "tts":
            return "Only Tabletop Simulator's sheets take an address."
        if self.url and not _FOLDER.fullmatch(self.url):
            return (
                "The sheets' address is a folder on the web, as in https://example.org/cards, "
                "or the whole path of one on your computer."
            )
        return ""
