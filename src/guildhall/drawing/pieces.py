"""A part of a board that depends on its arguments alone is drawn once for those arguments."""

import itertools
import sys
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from guildhall.core.memo import MEGABYTE, Memo
from guildhall.drawing.canvas import current
from guildhall.drawing.fingerprints import Changeable, fingerprint

_OVERHEAD = 400  # The bytes that an entry takes beside its key and its text.
_REST = 200  # For how many calls a piece is simply drawn, once remembering it has not paid.

drawn: Memo[tuple[object, ...], Markup] = Memo(48 * MEGABYTE)
_numbers = itertools.count()


class Piece:
    def __init__(self, draw: Callable[..., Markup]) -> None:
        self._draw, self._number = draw, next(_numbers)
        self._names_seats = False
        self._resting = 0

    def __call__(self, *values: Any, **named: Any) -> Markup:
        if self._resting > 0:
            self._resting -= 1
            return self._draw(*values, **named)
        canvas = current.get()
        try:
            given = _fingerprints(values, named)
        except (Changeable, ValueError, RecursionError):
            self._resting = _REST
            return self._draw(*values, **named)
        key: tuple[object, ...] = (self._number, canvas.sheet and canvas.sheet.name, given)
        personal = self._names_seats
        canvas.namings += personal
        text = drawn.get((*key, *canvas.names) if personal else key)
        if text is not None:
            return text
        namings = canvas.namings
        text = self._draw(*values, **named)
        if personal or canvas.namings != namings:
            self._names_seats, key = True, (*key, *canvas.names)
        if len(given) > 2000 + 4 * len(text) or not _still(given, values, named):
            self._resting = _REST
            return text
        return drawn.keep(key, text, sys.getsizeof(text) + len(given) + _OVERHEAD)


def _fingerprints(values: tuple[Any, ...], named: dict[str, Any]) -> bytes:
    """Each fingerprint shows where it ends, so they need nothing between them."""
    given = b"".join(map(fingerprint, values))
    return given + b"=" + fingerprint(named) if named else given


def _still(given: bytes, values: tuple[Any, ...], named: dict[str, Any]) -> bool:
    """A macro that adds to a list that it was given must be run every time."""
    try:
        return _fingerprints(values, named) == given
    except Changeable:
        return False
