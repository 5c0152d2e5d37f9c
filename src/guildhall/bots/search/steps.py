"""Moving a state along and judging it, as planning and playouts both do."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.judge import Judge
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, GAME_OVER, State

# Keeps an evaluation short of a real result, so that a win in hand beats any promise of one.
_DOUBT: Final = 0.98


def worth(judge: Judge, state: State, seat: i64) -> float:
    """How the game stands for the seat, from -1 to 1, whether or not it is over."""
    if state.acting == GAME_OVER:
        return float(state.returns()[seat])
    return _DOUBT * judge.evaluate(state, seat)


def at_rest(judge: Judge, state: State) -> bool:
    return state.acting == GAME_OVER or judge.can_judge(state)


def settle(judge: Judge, state: State, rng: Rng) -> None:
    while not at_rest(judge, state):
        state.play(state.roll(rng) if state.acting == CHANCE else judge.policy(state, rng))


def follow(deal: State, steps: list[int]) -> State:
    """A new state in which the acting seat has carried out a plan."""
    state = deal.clone()
    for step in steps:
        if state.acting != deal.acting or not state.allows(step):
            break  # The plan was made in another deal, and does not fit this one.
        state.play(step)
    return state
