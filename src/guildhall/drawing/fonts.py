"""The typefaces, and text fitted to a box by their real widths. SVG does not wrap by itself."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import fontpkg
from fontTools.ttLib import TTFont

LEADING = 1.2


@dataclass(frozen=True)
class Font:
    family: str
    weight: int = 400
    style: str = "normal"

    def path(self) -> Path:
        return Path(fontpkg.path(self.family, weight=self.weight, style=self.style))


FONTS = {
    "body": Font("Atkinson Hyperlegible"),
    "bold": Font("Atkinson Hyperlegible", 700),
    "italic": Font("Atkinson Hyperlegible", style="italic"),
    "display": Font("Marcellus"),
    "machine": Font("Chakra Petch", 700),
    "book": Font("Crimson Text"),
    "book-bold": Font("Crimson Text", 700),
    "book-italic": Font("Crimson Text", style="italic"),
}


@dataclass(frozen=True)
class Fitted:
    lines: tuple[str, ...]
    size: float
    overflows: bool


@cache
def _advances(font: Font) -> dict[str, float]:
    with TTFont(font.path()) as face:
        em, metrics = face["head"].unitsPerEm, face["hmtx"]
        return {chr(code): metrics[name][0] / em for code, name in face.getBestCmap().items()}


def _width(text: str, font: Font) -> float:
    advances = _advances(font)
    return sum(advances.get(letter, 1.0) for letter in text)


def _wrap(text: str, font: Font, ems: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}", font) <= ems:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=4096)
def fit(text: str, font: Font, width: float, height: float, size: float) -> Fitted:
    """Wrap the text, shrinking it to 60% of `size` if need be. No word is ever dropped."""
    for percent in range(100, 55, -5):
        tried = size * percent / 100
        lines = _wrap(text, font, width / tried)
        widest = max((_width(line, font) for line in lines), default=0) * tried
        if fits := widest <= width and (1 + (len(lines) - 1) * LEADING) * tried <= height:
            break
    return Fitted(tuple(lines), round(tried, 2), not fits)
