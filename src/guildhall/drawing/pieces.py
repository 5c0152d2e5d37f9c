"""A part of a board that depends on its arguments alone is drawn once for those arguments."""

import itertools
import sys
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from guildhall.core.memo import MEGABYTE, Memo
from guildhall.drawing.canvas import current
from guildhall.drawing.fingerprints import Changeable, fingerprint_all

LONG = 600  # Characters. Of a longer text that a page has, the server keeps only the hash.

_OVERHEAD = 400  # The bytes that an entry takes beside its key and its text.
_REST = 200  # For how many calls a piece is simply drawn, once remembering it has not paid.

Kept = Memo[tuple[object, ...], Markup]

drawn: Kept = Memo(24 * MEGABYTE)
faces: Kept = Memo(12 * MEGABYTE)  # Apart, because they are dear to draw and seldom asked for.
_numbers = itertools.count()


class Shown:
    """The pieces on one page's board. They need not be drawn again for it, nor even remembered."""

    def __init__(self) -> None:
        # From the hash of a piece's key to its text, or the hash of a long one.
        self.before: dict[int, Markup | int] = {}
        self.now: dict[int, Markup | int] = {}

    def turn_over(self) -> None:
        self.before, self.now = self.now, {}


class Piece:
    def __init__(self, draw: Callable[..., Markup], kept: Kept = drawn) -> None:
        self._draw, self._kept, self._number = draw, kept, next(_numbers)
        self._names_seats = False
        self._resting = 0

    def __call__(self, *values: Any, **named: Any) -> Markup:
        return self.output(None, values, named)  # type: ignore[return-value]

    def output(
        self, shown: Shown | None, values: tuple[Any, ...], named: dict[str, Any]
    ) -> Markup | int:
        """The text, or only its hash if it is long and the page has it."""
        if self._resting > 0:
            self._resting -= 1
            return self._draw(*values, **named)
        canvas = current.get()
        try:
            given = _fingerprints(values, named) if named else fingerprint_all(values)
        except (Changeable, ValueError, RecursionError):
            self._resting = _REST
            return self._draw(*values, **named)
        key: tuple[object, ...] = (self._number, canvas.sheet and canvas.sheet.name, given)
        if personal := self._names_seats:
            canvas.namings += 1
            key = (*key, *canvas.names)
        if shown and (had := shown.before.get(mark := hash(key))) is not None:
            shown.now[mark] = had
            return had
        if (text := self._kept.get(key)) is None:
            namings = canvas.namings
            text = self._draw(*values, **named)
            if not personal and canvas.namings != namings:
                self._names_seats, key = True, (*key, *canvas.names)
            if len(given) > 2000 + 4 * len(text) or not _still(given, values, named):
                self._resting = _REST
                return text
            self._kept.keep(key, text, sys.getsizeof(text) + len(given) + _OVERHEAD)
        if shown:
            shown.now[hash(key)] = text if len(text) < LONG else hash(text)
        return text


def _fingerprints(values: tuple[Any, ...], named: dict[str, Any]) -> bytes:
    given = fingerprint_all(values)
    return given + fingerprint_all([*named, *named.values()]) if named else given


def _still(given: bytes, values: tuple[Any, ...], named: dict[str, Any]) -> bool:
    """A macro that adds to a list that it was given must be run every time."""
    try:
        return _fingerprints(values, named) == given
    except Changeable:
        return False
