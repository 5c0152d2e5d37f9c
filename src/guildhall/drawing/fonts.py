"""The typefaces, and the system's fonts that stand in for the letters which they lack."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import fontpkg
import platformdirs
import uharfbuzz as hb


@dataclass(frozen=True, eq=False)  # Each is made once, and is a key of every cache.
class Font:
    family: str
    weight: int = 400
    style: str = "normal"
    file: Path | None = None  # Only for a font of the system's.
    index: int = 0  # Its place in a file of several.

    def path(self) -> Path:
        return self.file or Path(fontpkg.path(self.family, weight=self.weight, style=self.style))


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

_SERIFS = {"Crimson", "Marcellus", "Naskh", "Serif"}
_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "C:/Windows/Fonts",
)
_SHARED = "MPZC"  # Marks, punctuation, spaces and joiners stay in the font of the word before.

Run = tuple[str, Font]


@cache
def shaper(font: Font) -> hb.Font:
    return hb.Font(hb.Face(hb.Blob.from_file_path(font.path()), font.index))


def has(font: Font, letter: str) -> bool:
    return bool(shaper(font).get_nominal_glyph(ord(letter)))


def generic(font: Font) -> str:
    """The CSS family that a browser turns to, if it lacks a stand-in."""
    return "serif" if _SERIFS.intersection(font.family.split()) else "sans-serif"


def region_of(text: str) -> str:
    """Whose forms of the Han characters the text wants, as Noto's families name them."""
    if text.isascii():
        return "SC"
    if any("\u3041" <= letter <= "\u30ff" for letter in text):
        return "JP"
    return "KR" if any("\uac00" <= letter <= "\ud7a3" for letter in text) else "SC"


def runs(text: str, font: Font, region: str) -> list[Run]:
    """The text in stretches, each with the font that sets it."""
    if text.isascii():
        return [(text, font)]
    chosen: list[Run] = []
    last = font
    for letter in text:
        kind = unicodedata.category(letter)
        if not (kind == "Cf" or (kind[0] in _SHARED and has(last, letter))):
            like = last if kind[0] == "P" and last.file else font
            last = _font_for(letter, like, region) or font
        chosen.append((letter, last))
    return [
        ("".join(letter for letter, _ in run), used)
        for used, run in groupby(chosen, lambda pair: pair[1])
    ]


@lru_cache(maxsize=16384)
def ems(text: str, font: Font, region: str) -> float:
    """The width of the text as it is shaped: with kerning, ligatures and joined letters."""
    return sum(shaped_ems(*run) for run in runs(text, font, region))


def unknown_letters(text: str) -> str:
    """Those that no font here can set."""
    drawn = (letter for letter in set(text) if unicodedata.category(letter)[0] not in "ZC")
    return "".join(sorted(c for c in drawn if not _font_for(c, FONTS["body"], "SC")))


def shaped(text: str, font: Font, way: str = "") -> list[tuple[hb.GlyphInfo, hb.GlyphPosition]]:
    buffer = hb.Buffer()
    buffer.add_codepoints([*map(ord, text)])
    buffer.guess_segment_properties()
    if way:
        buffer.direction = way
    hb.shape(shaper(font), buffer)
    return [*zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)]


def shaped_ems(text: str, font: Font) -> float:
    em: int = shaper(font).face.upem
    return sum(
        place.x_advance / em if glyph.codepoint else _guessed_ems(text[glyph.cluster])
        for glyph, place in shaped(text, font)
    )


def _guessed_ems(letter: str) -> float:
    """A server may have no font for a letter that its players' browsers can draw."""
    if unicodedata.category(letter) == "Mn":
        return 0
    return 1 if unicodedata.east_asian_width(letter) in "WF" else 0.65


@lru_cache(maxsize=16384)
def _font_for(letter: str, font: Font, region: str) -> Font | None:
    if has(font, letter):
        return font
    return next((other for other in _stand_ins(font, region) if has(other, letter)), None)


@cache
def _stand_ins(font: Font, region: str) -> list[Font]:
    """Noto comes first, since its scripts are drawn to go together."""

    def unlikeness(other: Font) -> tuple[object, ...]:
        words = other.family.split()
        return (
            words[0] != "Noto",
            "CJK" in words and region not in words,
            generic(other) != generic(font),
            not {"Sans", "Serif", "Naskh"}.intersection(words),
            other.style != font.style and other.style != "normal",
            abs(other.weight - font.weight),
            len(other.family),
            other.style != font.style,
            other.family,
        )

    return sorted([*FONTS.values(), *system_fonts()], key=unlikeness)


@cache
def system_fonts() -> list[Font]:
    """Read only once a card has a letter that its typeface lacks."""
    folders = [*map(Path, _FOLDERS), platformdirs.user_fonts_path()]
    found = []
    for file in sorted(file for folder in folders for file in folder.rglob("*.[oOtT][tT][fFcC]")):
        try:
            blob = hb.Blob.from_file_path(file)
        except hb.HarfBuzzError:  # A broken link, or a file that this user may not read.
            continue
        for index in range(hb.Face(blob).count):
            face = hb.Face(blob, index)
            names = hb.OTNameIdPredefined
            family = face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY)
            style = hb.Font(face).get_style_value
            if family and style(hb.StyleTag.WIDTH) == 100:
                slant = "italic" if style(hb.StyleTag.ITALIC) else "normal"
                found.append(Font(family, round(style(hb.StyleTag.WEIGHT)), slant, file, index))
    return found
