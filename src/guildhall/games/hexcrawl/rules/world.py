"""The map. It has no edge, and neither a move nor a clone walks over all of it.

A hex is one int. Hexes are kept in patches of 8 by 8, which clones share: a change replaces
its patch. The few hexes with a market, a building or gear also have a `Place`.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.games.hexcrawl.rules.tables import Market, changed

_SHIFT: Final = 30
_MIDDLE: Final = 1 << 29
_COLUMN: Final = 1 << _SHIFT
_WITHIN_PATCH: Final = 7 * _COLUMN + 7
HOME: Final = _MIDDLE * _COLUMN + _MIDDLE

# A cell holds the terrain + 1, these flags, and the site + 1 once it has been found.
TERRAIN_BITS: Final = 31
SEEN: Final = 32  # Explored: what lies here is known.
BLOCKED: Final = 64
NEAR_BEACON: Final = 128
SITE_SHIFT: Final = 8


def hex_at(q: i64, r: i64) -> i64:
    return HOME + q * _COLUMN + r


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


def _size(number: i64) -> i64:
    return -number if number < 0 else number


@mypyc_attr(serializable=True)
class Place:
    """What stands on a hex. Clones share it, so `World.alter` hands out a copy to change."""

    def __init__(self) -> None:
        self.market: Market | None = None
        self.town = False
        self.collapsed = False
        self.building: i64 = -1
        self.work_left: i64 = 0
        self.owner: i64 = -1  # Who finished the building.
        self.gear: list[int] = []  # Of each good, or empty.


@mypyc_attr(serializable=True)
class Patch:
    def __init__(self, cells: vec[i64], letters: str) -> None:
        self.cells = cells
        # For views, which must not spell the whole map out at every move: "." if uncharted,
        # else the terrain from "a", or from "A" once explored.
        self.letters = letters


_BLANK: Final = Patch(zeros(64), "." * 64)
_LETTERS: Final = ".abcdefghijklmnopqrstuvwxyz......ABCDEFGHIJKLMNOPQRSTUVWXYZ....."


@mypyc_attr(serializable=True)
class World:
    def __init__(self, patches: dict[int, Patch], places: dict[int, Place], latest: Place) -> None:
        self.patches = patches
        self.places = places
        self.latest = latest  # The place last altered, which so names this version of them all.

    def copy(self) -> "World":
        return World(self.patches.copy(), self.places, self.latest)

    def cell(self, where: i64) -> i64:
        return self.patches.get(where & ~_WITHIN_PATCH, _BLANK).cells[_index(where)]

    def mark(self, where: i64, flags: i64) -> None:
        corner, index = where & ~_WITHIN_PATCH, _index(where)
        patch = self.patches.get(corner, _BLANK)
        cell, letters = patch.cells[index] | flags, patch.letters
        if cell & TERRAIN_BITS:
            letter = _LETTERS[cell & (TERRAIN_BITS | SEEN)]
            letters = letters[:index] + letter + letters[index + 1 :]
        self.patches[corner] = Patch(changed(patch.cells, index, cell), letters)

    def terrain(self, where: i64) -> i64:
        """-1 beyond what has been charted."""
        return (self.cell(where) & TERRAIN_BITS) - 1

    def site(self, where: i64) -> i64:
        """The site that has been found here, or -1."""
        return (self.cell(where) >> SITE_SHIFT) - 1

    def is_open(self, where: i64) -> bool:
        cell = self.cell(where)
        return cell & TERRAIN_BITS != 0 and cell & BLOCKED == 0

    def place(self, where: i64) -> Place | None:
        return self.places.get(where)

    def market(self, where: i64) -> Market | None:
        """The market here, if there is one and it is open."""
        place = self.place(where)
        return None if place is None or place.collapsed else place.market

    def alter(self, where: i64) -> Place:
        old, new = self.place(where), Place()
        if old is not None:
            new.market, new.town, new.collapsed = old.market, old.town, old.collapsed
            new.building, new.work_left, new.owner = old.building, old.work_left, old.owner
            new.gear = old.gear
        self.places = self.places.copy()
        self.places[where] = self.latest = new
        return new


def _index(where: i64) -> i64:
    return ((where >> _SHIFT) & 7) * 8 + (where & 7)
