"""What hexes, directions and units are called."""

from guildhall.core.bits import has, members
from guildhall.core.sentences import sentence, who
from guildhall.core.text import count, listed
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.rules.modes import Lineup
from guildhall.games.neuroshima.rules.tiles import Tile

# Columns a to e from the left, and each column's hexes from 1 at the top.
HEXES = tuple(f"{'abcde'[q + 2]}{r + 3 + min(q, 0)}" for q, r in PLACES)
COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
MARKERS = ("venom", "paralyzed", "steel_net", "tentacles")  # As keys, in the rules' order.
OUTRIGHT = 100  # More wounds than any attack deals.


def titled(lineup: Lineup, tile: Tile) -> str:
    """As in "Moloch Hybrid", or "Player 2's Hybrid" where another seat has the same army."""
    army = lineup.armies[tile.owner]
    if sum(other.name == army.name for other in lineup.armies) > 1:
        return sentence("{}'s {}", who(tile.owner), tile.name)
    return f"{army.title} {tile.name}"


def on_hex(board: Board, cell: int) -> Tile:
    """The unit on a hex, or else its foundation."""
    return board.tiles[cell] if has(board.occupied, cell) else board.foundations[cell]


def unit(board: Board, cell: int) -> str:
    """As in "Moloch Hybrid (c3)"."""
    return titled(board.lineup, on_hex(board, cell)) + f" ({HEXES[cell]})"


def brief(board: Board, cell: int) -> str:
    return f"{on_hex(board, cell).name} ({HEXES[cell]})"


def briefly(board: Board, cells: int) -> str:
    return listed([brief(board, cell) for cell in members(cells)])


def players(seats: int) -> str:
    return listed([who(seat) for seat in members(seats)])


def pointing(tile: Tile, facing: int) -> str:
    return COMPASS[(facing + tile.front) % 6]


def in_gambles(number: int) -> str:
    return count(number, "Gamble")


def in_wounds(wounds: int) -> str:
    return "a deadly blow" if wounds >= OUTRIGHT else count(wounds, "wound")
