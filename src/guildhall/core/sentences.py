"""Sentences in which a seat is a part, so that a name is put there without searching the prose."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from string import Formatter

Part = str | int  # Words, or a seat.

_SEAT = re.compile(r"\bPlayer ([1-9][0-9]?)\b")


class Sentence(str):
    """A string that says "Player 2" for a seat, and remembers where.

    `+`, `sentence` and `joined` keep the seats. An f-string or a method of `str` loses them.
    """

    __slots__ = ("parts",)
    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> Sentence:
        words = [part if isinstance(part, str) else f"Player {part + 1}" for part in parts]
        made = super().__new__(cls, "".join(words))
        made.parts = parts
        return made

    def __getnewargs__(self) -> tuple[Part, ...]:  # type: ignore[override]
        return self.parts

    def __add__(self, other: str) -> str:
        # Markup has its own way to add, which escapes.
        return joined("", (self, other)) if type(other) in (str, Sentence) else str(self) + other

    def __radd__(self, other: str) -> str:
        return joined("", (other, self))


def who(seat: int) -> str:
    """A seat in a sentence. Tables put the player's name in its place."""
    return Sentence(int(seat))


def sentence(template: str, /, *values: object, **named: object) -> str:
    """`str.format` for `{}` and `{name}`, keeping the seats: `sentence("{} wins.", who(0))`."""
    unnamed, pieces = iter(values), []
    for words, name, spec, _ in Formatter().parse(template):
        pieces.append(words)
        if name is not None:
            value = named[name] if name else next(unnamed)
            pieces.append(value if isinstance(value, Sentence) else format(value, spec or ""))
    return joined("", pieces)


def joined(separator: str, texts: Iterable[str]) -> str:
    """`str.join`, keeping the seats."""
    pieces = list(texts)
    if not any(isinstance(piece, Sentence) for piece in pieces):
        return separator.join(pieces)
    parts: list[Part] = []
    for place, piece in enumerate(pieces):
        for part in (separator if place else "", *parts_of(piece)):
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += part
            elif part != "":
                parts.append(part)
    return Sentence(*parts)


def parts_of(text: str) -> tuple[Part, ...]:
    return text.parts if isinstance(text, Sentence) else (text,)


def with_names(text: str, names: Sequence[str]) -> str:
    """The text with the players' names for its seats."""
    if type(text) is str:
        return text
    return "".join(
        part if isinstance(part, str) else names[part] if part < len(names) else who(part)
        for part in parts_of(text)
    )


def guess_seats(text: str) -> str:
    """Takes each "Player 2" for a seat. Only for text that was made with no record of its seats."""
    if isinstance(text, Sentence) or "Player " not in text:
        return text
    return Sentence(*_split(text))


def _split(text: str) -> Iterator[Part]:
    for place, piece in enumerate(_SEAT.split(str(text))):
        yield int(piece) - 1 if place % 2 else piece
