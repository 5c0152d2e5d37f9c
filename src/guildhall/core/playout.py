"""Random play to the end, with no trip back to the interpreter."""

from mypy_extensions import i64

from guildhall.core.errors import GuildhallError
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, GAME_OVER, State


def playout(state: State, rng: Rng) -> int:
    """Play `state` to its end at random. Returns the moves made with two options or more."""
    if state.game.max_length is None:
        raise GuildhallError("An endless game has no end to play to. Give it a limit.")
    decisions: i64 = 0
    while state.acting != GAME_OVER:
        if state.acting == CHANCE:
            state.play(state.roll(rng))
            continue
        moves = state.moves()
        if len(moves) > 1:
            decisions += 1
        state.play(moves[rng.below(len(moves))])
    return decisions
