"""Which ways a unit is worth facing on each hex."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import array
from guildhall.core.bits import below, bit, set_of
from guildhall.games.neuroshima.rules.geometry import CELLS, reach
from guildhall.games.neuroshima.rules.tiles import Tile


def _unbeaten(cell: int) -> list[int]:
    """For each set of sides, the facings that no other betters by turning more of them inward."""
    inward = [set_of([s for s in range(6) if reach(cell, facing, bit(s))]) for facing in range(6)]
    return [_widest([sides & marked for sides in inward]) for marked in range(64)]


def _widest(sets: list[int]) -> int:
    beaten = [n for n, own in enumerate(sets) for other in sets if own != other == own | other]
    return below(6) & ~set_of(beaten)


_FACINGS: Final[vec[i64]] = array([facings for cell in range(CELLS) for facings in _unbeaten(cell)])


def useful_facings(tile: Tile, cell: i64) -> i64:
    return _FACINGS[cell * 64 + tile.marked] & below(tile.facings)
