"""Breaks text into lines that fit a box. SVG does not wrap by itself."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from guildhall.core.text import single_spaced
from guildhall.drawing.fonts import Font, ems, region_of

LEADING = 1.2

# Words of European alphabets, between which Unicode allows a break at every space.
_LETTER = r"A-Za-z0-9À-ɏΑ-ώЁ-џ"
_WORD = rf"[(+−“]?[{_LETTER}·][{_LETTER}'’/+−%–-]*[.,:;!?)”]*"
_PLAIN = re.compile(rf"{_WORD}(?: {_WORD})*")
_PLAIN_BREAK = re.compile(r"(?<= )|(?<=[a-z]{2}-)(?=[A-Za-z]{2})")
_VOWEL_BESIDE = re.compile("[เ-ไເ-ໄ].|.[ะาๆະາໆ]")  # Thai and Lao write these by their consonant.


@dataclass(frozen=True)
class Fitted:
    lines: tuple[str, ...]  # Each keeps the space, if any, at which it was broken.
    size: float
    overflows: bool


@lru_cache(maxsize=4096)
def fit(text: str, font: Font, width: float, height: float, size: float) -> Fitted:
    """Wrap the text, shrinking it to 60% of `size` if need be. No word is ever dropped."""
    text = single_spaced(text)
    region, words = region_of(text), plain_words(text)
    for percent in range(100, 55, -5):
        tried = size * percent / 100
        room = width / tried
        lines, widest = _wrap(words or _pieces(text, font, region, room), font, region, room)
        if fits := widest <= room and (1 + (len(lines) - 1) * LEADING) * tried <= height:
            break
    return Fitted(tuple(lines), round(tried, 2), not fits)


def plain_words(text: str) -> list[str] | None:
    """The text cut after its spaces and hyphens, if it is plain enough to break at each."""
    return _PLAIN_BREAK.split(text) if _PLAIN.fullmatch(text) else None


def _pieces(text: str, font: Font, region: str, room: float) -> Iterator[str]:
    """What must stay together. uniseg takes 0.1 ms a letter, so it is asked only if need be."""
    if ems(text, font, region) <= room or len(text) < 2:
        yield from [text] if text else []
        return
    for unit in _units(text):
        yield from _clusters(unit) if ems(unit, font, region) > room else [unit]


@lru_cache(maxsize=1024)
def _units(text: str) -> Sequence[str]:
    from uniseg.linebreak import line_break_units  # Slow to import, and most packs never need it.

    return [*line_break_units(text)]


@lru_cache(maxsize=1024)
def _clusters(unit: str) -> Sequence[str]:
    """Only a dictionary can find the words of Thai or Khmer, so they break between letters."""
    from uniseg.graphemecluster import grapheme_clusters
    from uniseg.linebreak import LineBreak, line_break

    if all(line_break(letter) != LineBreak.SA for letter in unit):
        return [unit]
    pieces = [""]
    for cluster in grapheme_clusters(unit):
        if cluster[0].isalpha() and not _VOWEL_BESIDE.fullmatch(pieces[-1][-1:] + cluster[0]):
            pieces.append("")
        pieces[-1] += cluster
    return [piece for piece in pieces if piece]


def _wrap(pieces: Iterable[str], font: Font, region: str, room: float) -> tuple[list[str], float]:
    """The lines, and the width of the widest."""
    lines: list[list[str]] = []
    space, used, widest = ems(" ", font, region), 0.0, 0.0
    for piece in pieces:
        bare = ems(piece.rstrip(" "), font, region)
        if not lines or (bare and used + bare > room):
            lines.append([])
            used = 0
        lines[-1].append(piece)
        if bare and used + bare > widest:
            widest = used + bare
        used += bare + space * piece.endswith(" ")
    if len(lines) > 1 and len(lines[-2]) > 3 and used < room / 4:  # A short word left alone.
        joining = lines[-2][-1]
        if used + ems(joining, font, region) < room / 2:
            lines[-1].insert(0, lines[-2].pop())
    return ["".join(line) for line in lines], widest
