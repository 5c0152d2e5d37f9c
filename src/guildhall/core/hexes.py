"""Hex geometry in axial coordinates, flat side up."""

import math
from functools import lru_cache

Hex = tuple[int, int]

DIRECTION_NAMES = ("n", "ne", "se", "s", "sw", "nw")
DIRECTIONS: tuple[Hex, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def neighbour(place: Hex, direction: int) -> Hex:
    step = DIRECTIONS[direction]
    return place[0] + step[0], place[1] + step[1]


def distance(a: Hex, b: Hex = (0, 0)) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


def within(radius: int) -> list[Hex]:
    """The hexes up to `radius` from the origin, column by column from the left."""
    span = range(-radius, radius + 1)
    return [(q, r) for q in span for r in span if distance((q, r)) <= radius]


@lru_cache(maxsize=4096)
def _centre(q: int, r: int, size: float) -> tuple[float, float]:
    return round(size * 1.5 * q, 2), round(size * math.sqrt(3) * (r + q / 2), 2)


def centre(place: Hex, size: float) -> tuple[float, float]:
    """Where a hex is drawn, with y down. `size` runs from its centre to a corner."""
    return _centre(*place, size)


@lru_cache(maxsize=256)
def outline(size: float) -> str:
    """The `points` of an SVG polygon for a hex around the origin."""
    angles = (math.pi / 3 * corner for corner in range(6))
    return " ".join(f"{size * math.cos(a):.2f},{size * math.sin(a):.2f}" for a in angles)
