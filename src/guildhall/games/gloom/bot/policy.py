"""A quick good move, and the few moves that deserve thought."""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.core.rng import Rng
from guildhall.games.gloom.bot.features import Weights
from guildhall.games.gloom.bot.gains import Gains
from guildhall.games.gloom.rules import actions, setup
from guildhall.games.gloom.rules.position import Position

WEIGHTS: Final = Weights()
_WHIM: Final = 2.0  # The points by which the policy may misjudge a move, so that playouts vary.
_MOST_MOVES: Final = 10
_MOST_TARGETS: Final = 3  # For one card.
_HOPELESS: Final = 40.0  # Points behind the best move.


def best_move(position: Position, weights: Weights, rng: Rng | None) -> i64:
    moves = actions.moves(position)
    if len(moves) == 1:
        return moves[0]
    if setup.is_under_way(position):  # The rules make no difference between families or members.
        return moves[0] if rng is None else rng.choice(moves)
    gains = Gains(position, weights)
    best: i64 = moves[0]
    most = -math.inf
    for move in moves:
        gained = gains.of(move)
        if rng is not None:
            gained += _WHIM * rng.random()
        if gained > most:
            best, most = move, gained
    return best


def sensible_moves(position: Position) -> list[int]:
    """The most promising few. Of targets that look the same in one family, one stands for all."""
    moves, box = actions.moves(position), position.box
    if len(moves) == 1 or setup.is_under_way(position):
        return moves
    gains = Gains(position, WEIGHTS)
    ranked = sorted([(-gains.of(move), move) for move in moves])
    kept: list[int] = []
    losses: dict[int, list[float]] = {}
    for loss, move in ranked:
        if len(kept) == _MOST_MOVES or loss > ranked[0][0] + _HOPELESS:
            break
        tried = losses.setdefault(box.card_of(move) if move >= box.first_play else -1 - move, [])
        if len(tried) < _MOST_TARGETS and loss not in tried:
            tried.append(loss)
            kept.append(move)
    return kept
