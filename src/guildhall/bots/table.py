"""A bot at a table, where a whole turn must fit in about two seconds."""

from guildhall.bots.levels import check_level, seat_to_act, think, usual_iterations
from guildhall.bots.trained import WeightsFile, judge_of
from guildhall.core.rng import Rng
from guildhall.core.state import State

TURN_SECONDS = 1.8
_SHARE = 0.3  # Of the time left, so that however many searches a turn needs, they fit.
_LEAST_SECONDS = 0.001


def table_moves(
    state: State, level: str, seed: int, spent: float = 0.0, weights: WeightsFile | None = None
) -> list[int]:
    """The acting seat's next actions, given the seconds that it has `spent` on this turn."""
    check_level(level)
    seat, rng = seat_to_act(state), Rng(seed)
    seconds = max(_LEAST_SECONDS, (TURN_SECONDS - spent) * _SHARE)
    iterations = usual_iterations(level, state.game)
    judge = judge_of(state.game, weights)
    plan = think(level, judge, state.resample(seat, rng), rng, iterations, seconds)
    return _as_far_as_legal(state, plan)


def _as_far_as_legal(state: State, plan: list[int]) -> list[int]:
    """The plan was made in another deal, so a secret may cut it short in this one."""
    trial = state.clone()
    for taken, step in enumerate(plan):
        if trial.actor() != state.actor() or not trial.allows(step):
            return plan[:taken]
        trial.play(step)
    return plan
