"""Moving a state along and judging it, as planning and playouts both do."""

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


def at_rest(state: State) -> bool:
    """Whether the state can be judged: it waits for neither chance nor the rest of a move."""
    return state.acting == GAME_OVER or (state.acting != CHANCE and not state.mid_move())


def settle(state: State, rng: Rng) -> None:
    while not at_rest(state):
        state.play(state.roll(rng) if state.acting == CHANCE else state.policy(rng))


def follow(deal: State, steps: list[int]) -> State:
    """A new state in which the acting seat has carried out a plan."""
    state = deal.clone()
    for step in steps:
        if state.acting != deal.acting or not state.allows(step):
            break  # The plan was made in another deal, and does not fit this one.
        state.play(step)
    return state
