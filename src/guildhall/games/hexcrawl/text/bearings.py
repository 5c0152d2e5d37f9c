"""Hexes and directions in words."""

import math

from guildhall.core import hexes
from guildhall.core.packed.axial import q_of, r_of
from guildhall.core.text import count

COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
_WINDS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def pair(where: int) -> list[int]:
    return [q_of(where), r_of(where)]


def coordinates(where: int) -> str:
    return f"{q_of(where)},{r_of(where)}"


def bearing(q: int, r: int) -> str:
    """An offset, as in "3 hexes north-east"."""
    x, y = hexes.centre((q, r), 1)
    wind = _WINDS[round(math.atan2(y, x) / (math.pi / 4)) % 8]
    return f"{count(hexes.distance((q, r)), 'hex', 'hexes')} {wind}" if q or r else "here"


def from_home(where: int) -> str:
    return f"{bearing(q_of(where), r_of(where))} of home"


def whereabouts(where: int) -> str:
    return f"{from_home(where)} at {coordinates(where)}"
