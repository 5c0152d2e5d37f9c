"""A cell of effects as people type it, as in `melee 1, armor` or `gain 2 lamp oil`."""

import re
from collections.abc import Iterator

from guildhall.core.effects import Amount, Phrase, Term, Vocabulary, Word
from guildhall.core.pack import Row
from guildhall.core.text import listed
from guildhall.packs.schema import columns

_LONGEST = 200
_GAPS = re.compile(
    r"[:=()]|\.$|[+&](?= ?[a-z])"
    r"|,(?![0-9])|(?<![0-9]),"  # Not a decimal comma.
    r"|(?<=[a-z])(?=\+?[0-9])"
)


def read_effects(kind: type[Row], vocabulary: Vocabulary, cell: str) -> str:
    """The cell as the vocabulary spells it. Raises ValueError with the cause."""
    if _reads(vocabulary, cell):
        return cell
    parts = cell.casefold().split(";") if len(cell) <= _LONGEST else []
    meant = "; ".join(effect for part in parts for effect in _effects_in(vocabulary, part)) or cell
    try:
        vocabulary.parse(meant)
    except ValueError:
        others = columns(kind).values()
        if homes := [c.name for c in others if c.vocabulary and _reads(c.vocabulary, meant)]:
            raise ValueError(f"{cell[:40]!r} goes in the column {listed(homes, 'or')}.") from None
        raise
    return meant


def _reads(vocabulary: Vocabulary, cell: str) -> bool:
    try:
        vocabulary.parse(cell)
    except ValueError:
        return False
    return True


def _effects_in(vocabulary: Vocabulary, part: str) -> Iterator[str]:
    """The name of an effect starts a new one, once the one before has its values."""
    words: list[str] = []
    for word in _GAPS.sub(" ", part).split():
        term = vocabulary.terms.get(words[0]) if words else None
        # A phrase may hold effects of its own, so only a semicolon ends it.
        if term and any(isinstance(parameter, Phrase) for parameter in term.parameters):
            term = None
        if term and word in vocabulary.terms and len(words) > len(term.parameters):
            yield _in_order(term, words[1 : -1 if words[-1] == "and" else None])
            words = []
        words.append(word)
    if words:
        term = vocabulary.terms.get(words[0])
        yield _in_order(term, words[1:]) if term else " ".join(words)


def _in_order(term: Term, values: list[str]) -> str:
    """A number goes after the word that it counts, and a name's spaces become hyphens."""
    shape = [type(parameter) for parameter in term.parameters]
    if shape == [Word, Amount] and values[1:] and values[0].lstrip("+-").isdecimal():
        values = [*values[1:], values[0]]
    if shape in ([Word], [Word, Amount]) and (spare := len(values) - len(shape)) > 0:
        values = ["-".join(values[: spare + 1]), *values[spare + 1 :]]
    return " ".join([term.name, *values])
