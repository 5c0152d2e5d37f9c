"""One search: plan the turn by the evaluation, then race the best plans in playouts.

Every function here takes a `world`, which is a resampled state, and never the true one.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from guildhall.bots.search.budget import Budget
from guildhall.bots.search.planner import Plan, Planner
from guildhall.bots.search.race import race
from guildhall.core.judge import Judge
from guildhall.core.rng import Rng
from guildhall.core.state import State

_PLANNING_SHARE = 0.4  # Of the seconds, at most.
_WIDEST_FIELD = 48
_FEWEST_PLAYOUTS = 3  # For each plan of a field that a game asks for.


@dataclass(frozen=True)
class Advice:
    steps: list[int]  # One whole move.
    chance: float  # Of winning, with a draw counted as half.


def greedy_move(judge: Judge, world: State, rng: Rng) -> list[int]:
    """The whole move after which the evaluation is highest. Ties fall at random."""
    openings = Planner(judge, world, rng).openings
    rng.shuffle(openings)
    return max(openings, key=lambda plan: plan.value).steps()


def best_plan(judge: Judge, world: State, rng: Rng, budget: Budget) -> list[int]:
    """The steps to take, as far as they can be foreseen."""
    planner = _plan(judge, world, rng, budget)
    usual = _policy_move(judge, world, planner, rng)
    field = _field(planner, usual, _field_size(world, budget))
    if len(field) == 1:
        return field[0].steps()
    finalists = race(judge, world, field, 2, budget, rng)
    best, second = finalists[0], finalists[-1]  # The same one, if the budget reached no other.
    caution = world.game.search.caution
    if caution and second.plan is usual and not best.is_ahead_of(second, caution):
        return second.steps
    return best.steps


def best_moves(judge: Judge, world: State, rng: Rng, budget: Budget, places: int) -> list[Advice]:
    """The best few moves, each judged by the best plan that opens with it."""
    planner = _plan(judge, world, rng, budget)
    by_opening: dict[Plan, Plan] = {}
    for plan in _best_first(planner.finished) + _best_first(planner.openings):
        by_opening.setdefault(plan.opening(), plan)
    field = _best_first(by_opening.values())[: max(places, _field_size(world, budget))]
    usual = _policy_move(judge, world, planner, rng)
    if usual and by_opening[usual] not in field:
        field.insert(1, by_opening[usual])
    return [
        Advice(runner.plan.opening().steps(), min(1, max(0, (runner.value() + 1) / 2)))
        for runner in race(judge, world, field, max(places, 2), budget, rng)[:places]
    ]


def _plan(judge: Judge, world: State, rng: Rng, budget: Budget) -> Planner:
    settings = world.game.search
    share = Budget(budget.iterations * settings.breadth, budget.seconds * _PLANNING_SHARE)
    planner = Planner(judge, world, rng)
    if settings.breadth:
        planner.widen(share)
    if settings.field:
        planner.complete(_field_size(world, budget))
    rng.shuffle(planner.openings)  # So that ties do not always fall to the lowest action.
    budget.restart()
    return planner


def _field_size(world: State, budget: Budget) -> int:
    iterations, wanted = budget.iterations, world.game.search.field
    if not iterations:
        return max(_WIDEST_FIELD // 2, wanted)
    usual = min(_WIDEST_FIELD, max(2, math.isqrt(iterations)))
    return max(usual, min(wanted, iterations // _FEWEST_PLAYOUTS))


def _field(planner: Planner, usual: Plan | None, size: int) -> list[Plan]:
    """The best plans, and in case the evaluation misleads, the policy's move and some others."""
    field = _best_first(planner.finished)[: size - size // 4]
    opened = {plan.opening() for plan in field}
    if usual and usual not in field:
        field.insert(1, usual)
        opened.add(usual)
    others = [plan for plan in _best_first(planner.openings) if plan not in opened]
    return field + others[: max(0, size - len(field))]


def _policy_move(judge: Judge, world: State, planner: Planner, rng: Rng) -> Plan | None:
    """The opening that the game's policy would play, if it is a sensible one."""
    state, fitting, steps = world.clone(), planner.openings, 0
    while fitting and len(fitting[0].move) > steps:
        step = judge.policy(state, rng)
        state.play(step)
        fitting = [plan for plan in fitting if plan.move[steps] == step]
        steps += 1
    return fitting[0] if fitting else None


def _best_first(plans: Iterable[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.value)
