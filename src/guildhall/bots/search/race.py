"""Races plans against each other on the same deals, dropping the worst as the budget runs down."""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from guildhall.bots.search.budget import Budget
from guildhall.bots.search.planner import Plan
from guildhall.bots.search.steps import follow
from guildhall.bots.search.tree import Node, Playouts
from guildhall.core.judge import Judge
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State

_RESULTS_KEPT: Final = 2000  # Enough to know their spread.


class Runner:
    def __init__(self, plan: Plan, trust: float) -> None:
        self.plan = plan
        self.steps = plan.steps()
        self.tree = Node(CHANCE, 0)
        self._trust = trust
        self._total = 0.0
        self._results: list[float] = []

    def record(self, value: float) -> None:
        self._total += value
        if len(self._results) < _RESULTS_KEPT:
            self._results.append(value)

    def value(self) -> float:
        if self.tree.visits == 0:
            return self.plan.value
        played = self._total / float(self.tree.visits)
        return played + self._trust * (self.plan.value - played)

    def is_ahead_of(self, other: Runner, errors: float) -> bool:
        """Whether its lead, deal for deal, is more than so many standard errors."""
        leads = [own - theirs for own, theirs in zip(self._results, other._results, strict=False)]
        if len(leads) < 2:
            return False
        mean = sum(leads) / float(len(leads))
        variance = sum([(lead - mean) * (lead - mean) for lead in leads]) / float(len(leads) - 1)
        return self.value() - other.value() > errors * math.sqrt(variance / float(self.tree.visits))


def race(
    judge: Judge, world: State, plans: list[Plan], places: i64, budget: Budget, rng: Rng
) -> list[Runner]:
    """The last `places` plans standing, best first. `plans` come best first too."""
    settings, seat = world.game.search, world.acting
    playouts = Playouts(judge, seat, world.turn_number() + settings.playout)
    running = [Runner(plan, settings.trust) for plan in plans]
    # The field shrinks by the same factor in each equal share of the budget, as in sequential
    # halving. Aiming one short of `places` leaves the last share to those that stay.
    shrinkage = (float(places) - 0.9) / float(len(plans))
    while budget.used() < 1:
        deal, luck = world.resample(seat, rng), rng.bits()
        for place, runner in enumerate(running):
            if budget.used() >= 1:
                if runner.tree.visits == 0:
                    running = running[: max(place, 1)]
                break
            runner.record(playouts.run(runner.tree, follow(deal, runner.steps), luck))
            budget.spent += 1
        field: i64 = math.ceil(float(len(plans)) * math.pow(shrinkage, budget.used()))
        if max(field, places) < len(running):
            running = _ranked(running)[: max(field, places)]
    return _ranked(running)[:places]


def _ranked(runners: list[Runner]) -> list[Runner]:
    return sorted(runners, key=lambda runner: -runner.value())
