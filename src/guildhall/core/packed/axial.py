"""A hex of a map with no edge, as one int that is never 0. Patches are 8 by 8 hexes."""

from typing import Final

from mypy_extensions import i64

_SHIFT: Final = 30
_MIDDLE: Final = 1 << 29
_COLUMN: Final = 1 << _SHIFT
_WITHIN_PATCH: Final = 7 * _COLUMN + 7
ORIGIN: Final = _MIDDLE * _COLUMN + _MIDDLE
PATCH_SIZE: Final = 64


def hex_at(q: i64, r: i64) -> i64:
    return ORIGIN + q * _COLUMN + r


def q_of(where: i64) -> i64:
    return (where >> _SHIFT) - _MIDDLE


def r_of(where: i64) -> i64:
    return (where & (_COLUMN - 1)) - _MIDDLE


def beside(where: i64, direction: i64) -> i64:
    """The neighbour in one of `core.hexes.DIRECTIONS`."""
    if direction < 3:
        return where + (-1 if direction == 0 else _COLUMN - 1 if direction == 1 else _COLUMN)
    return where - (-1 if direction == 3 else _COLUMN - 1 if direction == 4 else _COLUMN)


def distance(a: i64, b: i64) -> i64:
    q, r = q_of(a) - q_of(b), r_of(a) - r_of(b)
    return (_size(q) + _size(r) + _size(q + r)) >> 1


def patch_of(where: i64) -> i64:
    """The corner of the hex's patch, where q and r are least."""
    return where & ~_WITHIN_PATCH


def patch_key(where: i64) -> i64:
    """For a dict, in which bare corners would all collide. `patch_of` gives the corner back."""
    return patch_of(where) | ((where >> (_SHIFT + 3)) + 3 * ((where >> 3) & 7)) & 7


def place_in_patch(where: i64) -> i64:
    """Counted column by column."""
    return ((where >> _SHIFT) & 7) * 8 + (where & 7)


def _size(number: i64) -> i64:
    return -number if number < 0 else number
