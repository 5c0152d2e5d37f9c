"""The `easy` bot: the move after which the game's evaluation is highest."""

from typing import Final

from mypy_extensions import i64

from guildhall.bots.search.steps import play_on, worth
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State

_MOST_ENDINGS: Final = 1000  # Past this many ways to finish a first step, the policy picks one.
_ROLLS: Final = 4  # How often a move that ends in a draw or a roll is tried.


def greedy(world: State, rng: Rng) -> int:
    """The first step of the best whole move in a resampled state. Ties fall at random."""
    moves = list(world.sensible_moves())
    rng.shuffle(moves)
    best, highest = moves[0], -2.0
    for move in moves:
        value = _best_ending(world, move, world.acting, _MOST_ENDINGS, rng)
        if value > highest:
            best, highest = move, value
    return best


def _best_ending(before: State, step: i64, seat: i64, endings: i64, rng: Rng) -> float:
    state = before.clone()
    state.play(step)
    if state.acting == seat and state.mid_move():
        steps = state.sensible_moves()
        if len(steps) <= endings:
            highest = -1.0
            for following in steps:
                value = _best_ending(state, following, seat, endings // len(steps), rng)
                highest = max(highest, value)
            return highest
    if state.acting != CHANCE:
        play_on(state, 0, rng)
        return worth(state, seat)
    total = 0.0
    for _ in range(_ROLLS):
        rolled = state.clone()
        play_on(rolled, 0, rng)
        total += worth(rolled, seat)
    return total / _ROLLS
