"""The 19 hexes, numbered column by column from the top left, and sets of them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core import hexes
from guildhall.core.arrays import array
from guildhall.core.bits import bit, has, lowest, rest, set_of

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
    return 0 if ahead == OFF_BOARD else bit(ahead) | _ray(ahead, direction)


def _reaches() -> list[int]:
    table: list[int] = []
    for cell in range(CELLS):
        for facing in range(6):
            subsets = [0]
            for side in range(6):
                ahead = _STEPS[cell * 6 + (side + facing) % 6]
                touched = 0 if ahead == OFF_BOARD else bit(ahead)
                subsets += [cells | touched for cells in subsets]
            table += subsets
    return table


_STEP: Final[vec[i64]] = array(_STEPS)
_LINE: Final[vec[i64]] = array([_ray(cell, way) for cell in range(CELLS) for way in range(6)])
_REACH: Final[vec[i64]] = array(_reaches())
_STAR: Final[vec[i64]] = array([sum(_ray(cell, way) for way in range(6)) for cell in range(CELLS)])
INNER: Final[i64] = set_of([cell for cell in range(CELLS) if hexes.distance(PLACES[cell]) < 2])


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


def neighbours(cells: i64) -> i64:
    found: i64 = 0
    while cells:
        found |= around(lowest(cells))
        cells = rest(cells)
    return found


def in_line_with(cells: i64) -> i64:
    found: i64 = 0
    while cells:
        found |= _STAR[lowest(cells)]
        cells = rest(cells)
    return found


def opposite(direction: i64) -> i64:
    return (direction + 3) % 6


def direction_to(cell: i64, other: i64) -> i64:
    """The direction in which a hex lies from another, or OFF_BOARD if they share no line."""
    for direction in range(i64(6)):
        if has(line(cell, direction), other):
            return direction
    return OFF_BOARD


def nearest(cell: i64, direction: i64, among: i64) -> i64:
    """The first of some hexes along a line that holds one of them."""
    cell = step(cell, direction)
    while not has(among, cell):
        cell = step(cell, direction)
    return cell


def two_away(cell: i64, direction: i64) -> i64:
    """The second hex along a line, as a set, which is empty at the edge."""
    ahead = step(cell, direction)
    return i64(0) if ahead == OFF_BOARD else line(ahead, direction) & around(ahead)


def whole_line(cell: i64, other: i64) -> i64:
    """The line from edge to edge through two hexes."""
    direction = direction_to(cell, other)
    return line(cell, direction) | bit(cell) | line(cell, opposite(direction))
