"""Which ways a unit is worth facing on each hex."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import array
from guildhall.core.bits import below, bit, lowest, only_if, rest, set_of
from guildhall.games.neuroshima.rules.geometry import CELLS, line, reach
from guildhall.games.neuroshima.rules.tiles import Tile


def _unbeaten(cell: int) -> list[int]:
    """For each set of sides, the facings that no other betters by turning more of them inward."""
    inward = [set_of([s for s in range(6) if reach(cell, facing, bit(s))]) for facing in range(6)]
    return [_widest([sides & marked for sides in inward]) for marked in range(64)]


def _widest(sets: list[int]) -> int:
    beaten = [n for n, own in enumerate(sets) for other in sets if own != other == own | other]
    return below(6) & ~set_of(beaten)


_FACINGS: Final[vec[i64]] = array([facings for cell in range(CELLS) for facings in _unbeaten(cell)])


def _sights(cell: int, facing: int) -> list[int]:
    """For each set of sides, the hexes in line with them."""
    subsets = [0]
    for side in range(6):
        ahead = int(line(cell, (side + facing) % 6))
        subsets += [cells | ahead for cells in subsets]
    return subsets


_SIGHTS: Final[vec[i64]] = array(
    [cells for cell in range(CELLS) for facing in range(6) for cells in _sights(cell, facing)]
)


def sight(cell: i64, facing: i64, sides: i64) -> i64:
    return _SIGHTS[(cell * 6 + facing) * 64 + sides]


def lively_facings(tile: Tile, cell: i64, units: i64) -> i64:
    """The useful facings in which a tile would act on one of some units, or else just one."""
    useful = left = useful_facings(tile, cell)
    far, found = tile.shots | tile.rockets | tile.outs | tile.long_links, i64(0)
    while left:
        facing = lowest(left)
        left = rest(left)
        cells = reach(cell, facing, tile.marked) | sight(cell, facing, far)
        found |= only_if(cells & units != 0, facing)
    return found or bit(lowest(useful))


def useful_facings(tile: Tile, cell: i64) -> i64:
    return _FACINGS[cell * 64 + tile.marked] & below(tile.facings)
