"""A part of a board that depends on its arguments alone is drawn once for those arguments."""

import itertools
import sys
from array import array
from collections.abc import Callable
from typing import Any, Final

from markupsafe import Markup

from guildhall.core.memo import MEGABYTE, Memo
from guildhall.drawing.canvas import current
from guildhall.drawing.fingerprints import Changeable, fingerprint_all

_OVERHEAD: Final = 400  # The bytes that an entry takes beside its key and its text.
_REST: Final = 200  # For how many calls a piece is simply drawn, once remembering it has not paid.
_MARKS: Final = (1 << 60) - 1

Kept = Memo[object, str]

drawn: Final[Kept] = Memo(24 * MEGABYTE)
# Apart, because they are dear to draw and seldom asked for.
faces: Final[Kept] = Memo(12 * MEGABYTE)
_numbers: Final = itertools.count()


def mark_of(text: str) -> int:
    """Stands for a text. Python's hash alone is the same for "ab" and for U+6261."""
    return (hash(text) & _MARKS) ^ len(text)


class Shown:
    """The pieces on one page's board. They need not be drawn again for it, nor even remembered."""

    def __init__(self, packed: bytes = b"") -> None:
        # From the hash of a piece's key to the mark of its text.
        pairs = iter(array("q", packed))
        self.before: dict[object, Any] = dict(zip(pairs, pairs, strict=True))
        self.now: list[object] = []

    def packed(self) -> bytes:
        """For the next frame. Bytes take a tenth of the memory, and are read in one sweep."""
        return array("q", self.now).tobytes()  # type: ignore[type-var]


class Piece:
    def __init__(self, draw: Callable[..., str], kept: Kept = drawn) -> None:
        """`draw` gives markup, though it need not say so by its type."""
        self._draw, self._kept, self._number = draw, kept, next(_numbers)
        self._names_seats = False
        self._resting = 0

    def __call__(self, *values: Any, **named: Any) -> Markup:
        text = self.output(None, values, named)
        return text if type(text) is Markup else str.__new__(Markup, text)

    def output(self, shown: Shown | None, values: tuple[Any, ...], named: dict[str, Any]) -> Any:
        """The text, or only its mark if the page has it."""
        if self._resting > 0:
            self._resting -= 1
            return self._draw(*values, **named)
        canvas = current.get()
        try:
            given = _fingerprints(values, named)
        except (Changeable, ValueError, RecursionError):
            self._resting = _REST
            return self._draw(*values, **named)
        key: object = (self._number, canvas.sheet and canvas.sheet.name, given)
        if personal := self._names_seats:
            canvas.namings += 1
            key = (key, tuple(canvas.names))
        if shown is not None:
            asked: object = hash(key)
            if (had := shown.before.get(asked)) is not None:
                shown.now += [asked, had]
                return had
        if (text := self._kept.get(key)) is None:
            namings = canvas.namings
            text = self._draw(*values, **named)
            if not personal and canvas.namings != namings:
                self._names_seats, key = True, (key, tuple(canvas.names))
            if len(given) > 2000 + 4 * len(text) or not _still(given, values, named):
                self._resting = _REST
                return text
            self._kept.keep(key, text, sys.getsizeof(text) + len(given) + _OVERHEAD)
        if shown is not None:
            shown.now += [hash(key), mark_of(text)]
        return text


def _fingerprints(values: tuple[Any, ...], named: dict[str, Any]) -> bytes:
    given = fingerprint_all(values)
    return given + fingerprint_all((*named, *named.values())) if named else given


def _still(given: bytes, values: tuple[Any, ...], named: dict[str, Any]) -> bool:
    """A macro that adds to a list that it was given must be run every time."""
    try:
        return _fingerprints(values, named) == given
    except Changeable:
        return False
