"""Moving a state along, as the greedy bot and the tree search both do."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, GAME_OVER, State

# Keeps an evaluation short of a real result, so that a win in hand beats any promise of one.
_DOUBT: Final = 0.98


def worth(state: State, seat: i64) -> float:
    """How the game stands for the seat, from -1 to 1, whether or not it is over."""
    if state.acting == GAME_OVER:
        return float(state.returns()[seat])
    return _DOUBT * state.evaluate(seat)


def play_on(state: State, moves: i64, rng: Rng) -> None:
    """Finish any half-made move by the policy, make `moves` more, and let chance have its say."""
    while state.acting != GAME_OVER:
        if state.acting == CHANCE:
            state.play(state.roll(rng))
            continue
        if not state.mid_move():
            if moves == 0:
                return
            moves -= 1
        state.play(state.policy(rng))
