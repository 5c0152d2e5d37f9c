"""Small parts of sentences, and keeping users' text as text."""

import re
import unicodedata

from guildhall.core.sentences import joined


def printable(text: str, keep: str = "") -> str:
    """The text with control characters spelled out, so that a terminal cannot obey them."""
    return "".join(
        ascii(letter)[1:-1]
        if letter not in keep and unicodedata.category(letter) in ("Cc", "Cs")
        else letter
        for letter in text
    )


def single_spaced(text: str) -> str:
    """One line with single spaces. A no-break space that alone joins two words is kept."""
    return re.sub(r"\s{2,}|[^\S\xa0\u2007\u202f]", " ", text.strip())


def count(number: int, noun: str, plural: str = "") -> str:
    """As in "1 day" and "2 days"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: list[str], last: str = "and") -> str:
    """As in "a, b and c"."""
    return joined(f" {last} ", [joined(", ", items[:-1]), items[-1]] if items[1:] else items)


def signed(number: int) -> str:
    """As in "+2" and "0", with a true minus below that."""
    return f"{number:+d}".replace("-", "\N{MINUS SIGN}") if number else "0"


def some_of(names: list[str], most: int, word: str = "and") -> str:
    """As `listed`, but ending in "and 3 more" if it would be long."""
    return listed([*names[:most], f"{len(names) - most} more"] if names[most:] else names, word)
