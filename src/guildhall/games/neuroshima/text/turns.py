"""Sentences for a turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.sentences import who
from guildhall.core.text import listed
from guildhall.games.neuroshima.text.log import in_gambles, in_wounds, say
from guildhall.games.neuroshima.text.words import HEXES, brief, pointing, unit

if TYPE_CHECKING:
    from guildhall.games.neuroshima.rules.board import Board
    from guildhall.games.neuroshima.rules.tiles import Tile
    from guildhall.games.neuroshima.state import NeuroshimaState


def turn_begins(state: NeuroshimaState) -> None:
    say(state.board, f"Turn {state.turn}: {who(state.mover)}", "heading", state.mover)


def stake(board: Board, seat: int, gained: int) -> None:
    say(board, f"{who(seat)} gains {in_gambles(gained)}.", "gambles", seat)


def draws(board: Board, tile: Tile, last: bool) -> None:
    say(board, f"{who(tile.owner)} draws {tile.name}.", "draw", tile.owner)
    if last:
        text = "That was the last tile. The Final Battle follows the opponent's next turn."
        say(board, text, "last-tile")


def redraws(board: Board, hand: list[Tile]) -> None:
    seat, names = hand[0].owner, listed([tile.name for tile in hand])
    say(board, f"Unlucky Draw: {who(seat)} discards {names} and draws again.", "redraw", seat)


def discards(board: Board, tile: Tile, gained: int) -> None:
    gain = f" and gains {in_gambles(gained)}" if gained else ""
    say(board, f"{who(tile.owner)} discards {tile.name}{gain}.", "discard", tile.owner)


def plays(board: Board, tile: Tile) -> None:
    say(board, f"{who(tile.owner)} plays {tile.name}.", "play", tile.owner, tile.name)


def places(board: Board, cell: int) -> None:
    tile = board.tiles[cell]
    facing = f", pointing {pointing(tile, board.facing[cell])}" if tile.facings > 1 else ""
    text = f"{who(tile.owner)} places {tile.name} on {HEXES[cell]}{facing}."
    say(board, text, "place", tile.owner, tile.name, at=cell)


def placed_on_mine(board: Board, tile: Tile, cell: int) -> None:
    text = f"{who(tile.owner)} places {tile.name} on the Mine at {HEXES[cell]}. Both are destroyed."
    say(board, text, "place", tile.owner, tile.name, at=cell)


def pays(board: Board, cell: int, paid: bool) -> None:
    tile = board.tiles[cell]
    if paid:
        text = f"{who(tile.owner)} pays {in_gambles(tile.cost)} for the ability of {tile.name}."
    elif tile.lasting:
        text = f"{tile.name} is not paid for, and gets a Deactivation marker."
    else:
        text = f"The ability of {tile.name} is not used."
    say(board, text, "gambles", tile.owner)


def boards(board: Board, tile: Tile, cell: int) -> None:
    text = (
        f"{who(tile.owner)} pays {in_gambles(tile.cost)}: {tile.name} boards {unit(board, cell)}."
    )
    say(board, text, "gambles", tile.owner)


def returns(board: Board, tile: Tile) -> None:
    text = f"Reconnaissance: {who(tile.owner)} shuffles {tile.name} back into the deck."
    say(board, text, "return", tile.owner)


def sabotaged(board: Board, tile: Tile) -> None:
    say(board, f"Sabotage: {who(tile.owner)} loses {tile.name} from the deck.", "sabotage")


def activates(board: Board, cell: int, cost: int) -> None:
    seat = board.side(cell)
    price = f" for {in_gambles(cost)}" if cost else ""
    say(board, f"{who(seat)} activates {brief(board, cell)}{price}.", "implant", seat)


def moves(board: Board, origin: int, cell: int) -> None:
    say(board, f"{unit(board, origin)} goes to {HEXES[cell]}.", "move", at=cell)


def turns(board: Board, seat: int, cell: int, facing: int) -> None:
    text = f"{unit(board, cell)} turns to point {pointing(board.tiles[cell], facing)}."
    say(board, text, "move", seat, at=cell)


def pushes(board: Board, pusher: int, victim: int) -> None:
    say(board, f"{unit(board, pusher)} pushes {unit(board, victim)}.", "push", board.side(pusher))


def swaps(board: Board, first: int, second: int) -> None:
    text = f"{unit(board, first)} and {brief(board, second)} swap places."
    say(board, text, "move", board.side(first), at=second)


def trips_mine(board: Board, cell: int, killed: bool) -> None:
    wounds = board.tiles[cell].exposure
    fate = "is destroyed" if killed else f"takes {in_wounds(wounds)}" if wounds else "is unharmed"
    say(board, f"{unit(board, cell)} sets off the Mine and {fate}.", "mine", at=cell)


def clears_mine(board: Board, cell: int) -> None:
    say(board, f"The Mine on {HEXES[cell]} is removed.", "mine")


def taken_over(board: Board, cell: int) -> None:
    say(board, f"{unit(board, cell)} now fights for {who(board.side(cell))}.", "takeover")


def instant_hits(board: Board, tile: Tile, cell: int, wounds: int) -> None:
    say(board, f"{tile.name} deals {in_wounds(wounds)} to {unit(board, cell)}.", "blow", at=cell)
