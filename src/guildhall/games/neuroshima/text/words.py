"""What hexes, directions and units are called."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.games.neuroshima.rules.geometry import PLACES

if TYPE_CHECKING:
    from guildhall.games.neuroshima.rules.board import Board
    from guildhall.games.neuroshima.rules.tiles import Tile

# Columns a to e from the left, and each column's hexes from 1 at the top.
HEXES = tuple(f"{'abcde'[q + 2]}{r + 3 + min(q, 0)}" for q, r in PLACES)
COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")


def unit(board: Board, cell: int) -> str:
    """As in "Moloch Hybrid (c3)"."""
    tile = board.tiles[cell]
    return f"{board.armies[tile.owner].label} {tile.name} ({HEXES[cell]})"


def pointing(tile: Tile, facing: int) -> str:
    return COMPASS[(facing + tile.front) % 6]


def brief(board: Board, cell: int) -> str:
    return f"{board.tiles[cell].name} ({HEXES[cell]})"
