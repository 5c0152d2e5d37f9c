"""Markers, which stay with a unit wherever it goes."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import bit, has

NOWHERE: Final = -1

VENOM: Final = 0
PARALYSIS: Final = 1
STEEL_NET: Final = 2
TENTACLES: Final = 3
# The rest are the rules' own notes, which no player sees.
GRAVE: Final = 4  # On a hex, for Revival.
STRAIN: Final = 5  # A wound that is due for breaking free.
CARRIED: Final = 6  # By the Transport at `source`, in this turn.
USED: Final = 7  # Plus the free action that it took in this turn.


@mypyc_attr(serializable=True)
class Marker:
    """It never changes, and nor does a list of them, so copies of a board share both."""

    def __init__(self, kind: i64, owner: i64, cell: i64, source: i64 = NOWHERE) -> None:
        self.kind = kind
        self.owner = owner
        self.cell = cell
        self.source = source


def cells_with(markers: list[Marker], kind: i64, owners: i64 = -1) -> i64:
    cells: i64 = 0
    for marker in markers:
        if marker.kind == kind and has(owners, marker.owner):
            cells |= bit(marker.cell)
    return cells


def how_many(markers: list[Marker], kind: i64, owners: i64, cells: i64) -> i64:
    number: i64 = 0
    for marker in markers:
        if marker.kind == kind and has(owners, marker.owner) and has(cells, marker.cell):
            number += 1
    return number


def after_swap(markers: list[Marker], first: i64, second: i64) -> list[Marker]:
    return [
        Marker(m.kind, m.owner, _swapped(m.cell, first, second), _swapped(m.source, first, second))
        for m in markers
    ]


def after_leaving(markers: list[Marker], cell: i64) -> list[Marker]:
    """A marker returns when its unit leaves."""
    return [
        Marker(marker.kind, marker.owner, marker.cell) if marker.source == cell else marker
        for marker in markers
        if marker.cell != cell
    ]


def _swapped(cell: i64, first: i64, second: i64) -> i64:
    return second if cell == first else first if cell == second else cell
