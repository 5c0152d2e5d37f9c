"""Names that a reader could take for one another."""

import unicodedata
from functools import lru_cache

_UNSEEN_KINDS = ("Cc", "Cf", "Zs", "Zl", "Zp")
# Unicode files these as letters, symbols or marks, but they draw nothing.
_BLANKS = {0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, 0x3164, 0xFFA0}
_BLANKS |= {*range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)}
_LEFT_TO_RIGHT = "\u200e"  # The library wraps each right-to-left letter in this mark.


def visible(name: str) -> str:
    return "".join(
        letter
        for letter in unicodedata.normalize("NFD", name)
        if unicodedata.category(letter) not in _UNSEEN_KINDS and ord(letter) not in _BLANKS
    )


def look_alike(one: str, other: str) -> bool:
    """Whether they differ only in case, spaces, unseen characters or letters of the same shape."""
    return not _shapes(one).isdisjoint(_shapes(other))


@lru_cache(maxsize=4096)
def told_apart(names: tuple[str, ...]) -> tuple[str, ...]:
    """With the seat's number after each that looks like another, as two Easy bots do."""
    return tuple(
        f"{name} {seat + 1}" if sum(look_alike(name, other) for other in names) > 1 else name
        for seat, name in enumerate(names)
    )


def _shapes(name: str) -> set[str]:
    """Two letters may share a shape in one case only, as Latin B and Cyrillic Ve do."""
    seen = visible(name)
    plain = visible(unicodedata.normalize("NFKD", seen))
    small = {_outline(spelling).casefold() for spelling in (seen, plain, plain.casefold())}
    return small | {_outline(plain.upper())}


def _outline(text: str) -> str:
    return unicodedata.normalize("NFD", "".join(map(_prototype, text)))


def _prototype(letter: str) -> str:
    """The library lists all of a prototype's look-alikes, and for each of those the prototype."""
    match _homoglyphs(letter):
        case [only] if len(only) > 1 or len(_homoglyphs(only)) > 1:
            return only
        case [only]:
            return min(letter, only)
        case _:
            return letter


def _homoglyphs(letter: str) -> list[str]:
    from confusable_homoglyphs.confusables import confusables_data as known

    found = known.get(letter) or known.get(f"{_LEFT_TO_RIGHT}{letter}{_LEFT_TO_RIGHT}", ())
    return [one["c"].strip(_LEFT_TO_RIGHT) for one in found]
