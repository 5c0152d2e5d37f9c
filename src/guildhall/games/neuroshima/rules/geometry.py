"""The 19 hexes, numbered column by column from the top left, and sets of them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core import hexes
from guildhall.core.arrays import array

PLACES: Final = hexes.within(2)
CELLS: Final = 19
EVERYWHERE: Final = (1 << 19) - 1
OFF_BOARD: Final = -1


def _step(cell: int, direction: int) -> int:
    place = hexes.neighbour(PLACES[cell], direction)
    return PLACES.index(place) if place in PLACES else OFF_BOARD


_STEPS: Final = [_step(cell, direction) for cell in range(CELLS) for direction in range(6)]


def _ray(cell: int, direction: int) -> int:
    ahead = _STEPS[cell * 6 + direction]
    return 0 if ahead == OFF_BOARD else 1 << ahead | _ray(ahead, direction)


def _reaches() -> list[int]:
    table: list[int] = []
    for cell in range(CELLS):
        for facing in range(6):
            subsets = [0]
            for side in range(6):
                ahead = _STEPS[cell * 6 + (side + facing) % 6]
                bit = 0 if ahead == OFF_BOARD else 1 << ahead
                subsets += [cells | bit for cells in subsets]
            table += subsets
    return table


_STEP: Final[vec[i64]] = array(_STEPS)
_LINE: Final[vec[i64]] = array([_ray(cell, way) for cell in range(CELLS) for way in range(6)])
_REACH: Final[vec[i64]] = array(_reaches())
INNER: Final[i64] = sum([1 << cell for cell in range(CELLS) if hexes.distance(PLACES[cell]) < 2])


def step(cell: i64, direction: i64) -> i64:
    return _STEP[cell * 6 + direction]


def line(cell: i64, direction: i64) -> i64:
    """The hexes from a cell to the edge, without the cell."""
    return _LINE[cell * 6 + direction]


def reach(cell: i64, facing: i64, sides: i64) -> i64:
    """The hexes that some printed sides of a tile touch."""
    return _REACH[(cell * 6 + facing) * 64 + sides]


def around(cell: i64) -> i64:
    return _REACH[cell * 384 + 63]
