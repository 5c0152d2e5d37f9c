"""The map. It has no edge, and neither a move nor a clone walks over all of it.

A hex is one int. Hexes are kept in patches of 8 by 8, which clones share: a change replaces
its patch. The few hexes with a market, a building or gear also have a `Place`.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.packed.axial import ORIGIN, PATCH_SIZE, patch_key, place_in_patch
from guildhall.games.hexcrawl.rules.tables import Item, Market, changed

HOME: Final = ORIGIN

# A cell is the sum of the terrain + 1, these flags, and so much for the site + 1 once it is found.
_TERRAIN: Final = 31
_EXPLORED: Final = 32
_BLOCKED: Final = 64
_NEAR_BEACON: Final = 128
_SITE: Final = 256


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
        self.items: list[Item] = []  # Among the gear.
        self.pile: list[int] = []  # Of each good left for the building, or empty.
        self.shut = False  # For a while, by the crisis.

    def has_finished(self, building: i64) -> bool:
        return self.building == building and self.work_left == 0


@mypyc_attr(serializable=True)
class Patch:
    def __init__(self, cells: vec[i64], letters: str) -> None:
        self.cells = cells
        # For views, which must not spell the whole map out at every move: "." if uncharted,
        # else the terrain from "a", or from "A" once explored.
        self.letters = letters


_BLANK: Final = Patch(zeros(PATCH_SIZE), "." * PATCH_SIZE)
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
        return self.patches.get(patch_key(where), _BLANK).cells[place_in_patch(where)]

    def land_around(self, centre: i64, offsets: vec[i64]) -> vec[i64]:
        """Twice each hex's terrain + 1, and 1 more if it is explored. Columns share look-ups."""
        land = offsets[:]
        key: i64 = 0
        other_key: i64 = 0
        patch = other = _BLANK
        for index in range(len(offsets)):
            where = centre + offsets[index]
            if patch_key(where) != key:
                key, other_key, patch, other = other_key, key, other, patch
                if patch_key(where) != key:
                    key = patch_key(where)
                    patch = self.patches.get(key, _BLANK)
            cell = patch.cells[place_in_patch(where)]
            land[index] = 2 * (cell & _TERRAIN) + i64(cell & _EXPLORED != 0)
        return land

    def _mark(self, where: i64, flags: i64, cleared: i64 = 0) -> None:
        key, index = patch_key(where), place_in_patch(where)
        patch = self.patches.get(key, _BLANK)
        cell, letters = patch.cells[index] & ~cleared | flags, patch.letters
        if cell & _TERRAIN:
            letter = _LETTERS[cell & (_TERRAIN | _EXPLORED)]
            letters = letters[:index] + letter + letters[index + 1 :]
        self.patches[key] = Patch(changed(patch.cells, index, cell), letters)

    def chart(self, where: i64, terrain: i64, blocked: bool) -> None:
        self._mark(where, terrain + 1 + (_BLOCKED if blocked else 0))

    def explore(self, where: i64, site: i64) -> None:
        self._mark(where, _EXPLORED + (site + 1) * _SITE)

    def shine_on(self, where: i64) -> None:
        self._mark(where, _NEAR_BEACON)

    def darken(self, where: i64) -> None:
        self._mark(where, 0, _NEAR_BEACON)

    def terrain(self, where: i64) -> i64:
        """-1 beyond what has been charted."""
        return (self.cell(where) & _TERRAIN) - 1

    def site(self, where: i64) -> i64:
        """The site that has been found here, or -1."""
        return self.cell(where) // _SITE - 1

    def is_open(self, where: i64) -> bool:
        cell = self.cell(where)
        return cell & _TERRAIN != 0 and cell & _BLOCKED == 0

    def is_explored(self, where: i64) -> bool:
        return self.cell(where) & _EXPLORED != 0

    def could_hide_a_site(self, where: i64) -> bool:
        return self.cell(where) & (_EXPLORED | _BLOCKED) == 0

    def is_near_beacon(self, where: i64) -> bool:
        return self.cell(where) & _NEAR_BEACON != 0

    def place(self, where: i64) -> Place | None:
        return self.places.get(where)

    def market(self, where: i64) -> Market | None:
        """The market here, if there is one and it is open."""
        place = self.place(where)
        return None if place is None or place.collapsed or place.shut else place.market

    def alter(self, where: i64) -> Place:
        old, new = self.place(where), Place()
        if old is not None:
            new.market, new.town, new.collapsed = old.market, old.town, old.collapsed
            new.building, new.work_left, new.owner = old.building, old.work_left, old.owner
            new.gear, new.items, new.pile, new.shut = old.gear, old.items, old.pile, old.shut
        self.places = self.places.copy()
        self.places[where] = self.latest = new
        return new
