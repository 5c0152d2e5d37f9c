"""The Guild's Gambles."""

from mypy_extensions import i64

from guildhall.games.neuroshima.rules.board import Board


def gambles(board: Board, seat: i64) -> i64:
    return board.reserves.gambles[seat]


def earn(board: Board, seat: i64, amount: i64) -> i64:
    """Gain Gambles up to the limit, and return how many that was."""
    room = board.lineup.armies[seat].gamble_limit - gambles(board, seat)
    gained = i64(0) if room < 0 else room if room < amount else amount
    board.reserves.gambles[seat] += gained
    return gained


def spend(board: Board, seat: i64, amount: i64) -> None:
    board.reserves.gambles[seat] -= amount
