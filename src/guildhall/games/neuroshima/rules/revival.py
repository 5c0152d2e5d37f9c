"""Units that come back: from an HQ's pool as zombies, or once by a Revival of their own."""

from mypy_extensions import i64

from guildhall.core.bits import bit, plus
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import markers, placement
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.casualties import can_revive
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.reserves import without_one
from guildhall.games.neuroshima.rules.targets import in_pool
from guildhall.games.neuroshima.rules.tiles import NO_EFFECT, Tile


def graves(board: Board, seat: i64) -> i64:
    """The empty hexes that a seat marked in the battle."""
    return markers.cells_with(board.reserves.graves, markers.GRAVE, bit(seat)) & board.empty()


def offer_zombies(position: Position) -> None:
    board = position.board
    seat = board.reserves.graves[0].owner
    if can_revive(board, seat) and graves(board, seat) and (pool := in_pool(board, seat)):
        position.ask(ask.RAISE, seat, plus(pool, ask.NO))
    else:
        _unmark(board, seat)


def _unmark(board: Board, seat: i64) -> None:
    board.reserves.graves = [grave for grave in board.reserves.graves if grave.owner != seat]


def raise_zombie(position: Position, action: i64) -> None:
    board, seat = position.board, position.acting
    if action == ask.NO:
        _unmark(board, seat)
    else:
        _leave_the_pool(position, action, graves(board, seat))


def reappear(position: Position, index: i64) -> None:
    _leave_the_pool(position, index, position.board.empty())


def _leave_the_pool(position: Position, index: i64, cells: i64) -> None:
    board, seat = position.board, position.acting
    zombie = board.lineup.armies[seat].zombies[index]
    board.reserves.pool = without_one(board.reserves.pool, zombie)
    position.tile = zombie
    position.effect = NO_EFFECT
    position.ask(ask.PLACE, seat, cells)


def offer_own_revival(position: Position) -> None:
    board = position.board
    tile = board.reserves.revivals[0]
    if board.reserves.fallen_hqs & bit(tile.owner):
        board.reserves.revivals = board.reserves.revivals[1:]
    else:
        position.tile = tile
        position.ask(ask.REVIVE, tile.owner, plus(board.empty(), ask.NO))


def revive(position: Position, tile: Tile, action: i64) -> None:
    reserves = position.board.reserves
    reserves.revivals = reserves.revivals[1:]
    if action != ask.NO:
        reserves.discards[tile.number] -= 1
        placement.choose_hex(position, tile, action)
