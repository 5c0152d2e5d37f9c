"""What lies beside the board, and a battle can change: discards, Gambles, the pool and scores."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.games.neuroshima.rules.markers import Marker
from guildhall.games.neuroshima.rules.tiles import Tile

_NO_TILES: Final[list[Tile]] = []
_NO_MARKERS: Final[list[Marker]] = []
_NO_SCORES: Final = [0, 0, 0, 0]
_NO_POINTS: Final[list[tuple[int, int]]] = []


@mypyc_attr(serializable=True)
class Reserves:
    """Its lists are replaced and never changed, so that copies share them."""

    def __init__(self, discards: vec[i64], gambles: vec[i64]) -> None:
        self.discards = discards  # By tile number.
        self.gambles = gambles  # By seat.
        self.fallen_hqs: i64 = 0  # A set of seats.
        self.revivals = _NO_TILES  # Discards with a Revival of their own, not yet offered.
        self.pool = _NO_TILES
        self.graves = _NO_MARKERS
        self.returned = _NO_TILES  # On top of their decks, the uppermost first.
        self.scores = _NO_SCORES
        self.unassigned = _NO_POINTS  # A seat, and the 1 or -1 that it must give an opponent.

    def copy(self) -> Reserves:
        twin = Reserves(self.discards[:], self.gambles[:])
        twin.fallen_hqs = self.fallen_hqs
        twin.revivals = self.revivals
        twin.pool = self.pool
        twin.graves = self.graves
        twin.returned = self.returned
        twin.scores = self.scores
        twin.unassigned = self.unassigned
        return twin

    def discard(self, tile: Tile) -> None:
        self.discards[tile.number] += 1


def owned_by(tiles: list[Tile], seat: i64) -> list[Tile]:
    return [tile for tile in tiles if tile.owner == seat]


def without_one(tiles: list[Tile], tile: Tile) -> list[Tile]:
    place = [each.number for each in tiles].index(tile.number)
    return tiles[:place] + tiles[place + 1 :]
