"""Finds the most promising ways for a seat to play on, up to the next thing it cannot foresee."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.bots.search.budget import Budget
from guildhall.bots.search.steps import at_rest, settle, worth
from guildhall.core.judge import Judge
from guildhall.core.rng import Rng, restart
from guildhall.core.state import State

LONGEST_PLAN: Final = 8  # In whole moves.
MOST_POSITIONS: Final = 150_000  # Bounds the memory, whatever the budget.
_MOST_ENDINGS: Final = 2000  # Past this many ways to make a move, the policy finishes it.
_ROLLS: Final = 4  # How often a plan that ends in a draw or a roll is tried.
_HASTE: Final = 1e-6  # Taken off for each move, so that a plan has no idle ones.


@mypyc_attr(acyclic=True)
class Plan:
    """A whole move, after the plan `before` it. `value` is the evaluation where it ends."""

    def __init__(self, before: Plan | None, move: list[int], value: float, closed: bool) -> None:
        self.before = before
        self.move = move
        self.length: i64 = i64(1) if before is None else before.length + 1
        self.value = value - _HASTE * float(self.length)
        self.closed = closed  # Chance, a secret, another seat or another turn comes next.

    def opening(self) -> Plan:
        return self if self.before is None else self.before.opening()

    def steps(self) -> list[int]:
        return list(self.move) if self.before is None else self.before.steps() + self.move


class Planner:
    """A beam search that widens for as long as it may: each pass extends one plan of each length.

    Two plans with the very same evaluation are taken to be one position, reached in two orders.
    The exception is 0, which is all that a game with no evaluation says.
    """

    def __init__(self, judge: Judge, world: State, rng: Rng) -> None:
        self._judge = judge
        self._world = world
        self._seat = world.acting
        self._turn = world.turn_number()
        self._luck = rng.bits()  # Every plan meets the same rolls.
        self._dice = Rng(0)
        self._rng = rng
        self._open: list[list[tuple[float, int, Plan]]] = [[] for _ in range(LONGEST_PLAN)]
        self._shortest: dict[float, int] = {}
        self.positions: i64 = 0
        self.openings: list[Plan] = []  # Every sensible whole move.
        self.finished: list[Plan] = []  # Plans that cannot be extended.
        self._try_moves(world, None, [], _MOST_ENDINGS)

    def widen(self, budget: Budget) -> None:
        extended = True
        while extended:
            extended = False
            for queue in self._open:
                budget.spent = self.positions
                if self.positions >= MOST_POSITIONS or budget.used() >= 1:
                    return
                if queue:
                    self._extend(heappop(queue)[2])
                    extended = True

    def complete(self, count: int) -> None:
        """The policy finishes the best plans that are still open."""
        for _, _, plan in sorted([each for queue in self._open for each in queue])[:count]:
            state, closed = self._after(plan), False
            move: list[int] = []
            while not closed:
                step = self._judge.policy(state, self._rng)
                closed = state.reveals(step)
                state.play(step)
                move.append(step)
                closed = closed or state.acting != self._seat or self._is_later(state)
            self._keep(plan, move, self._value(state), True)

    def _extend(self, plan: Plan) -> None:
        self._try_moves(self._after(plan), plan, [], _MOST_ENDINGS)

    def _after(self, plan: Plan) -> State:
        state = self._world.clone()
        for step in plan.steps():
            state.play(step)
        return state

    def _try_moves(self, start: State, before: Plan | None, begun: list[int], room: i64) -> None:
        steps = self._judge.sensible_moves(start)
        if begun and len(steps) > room:
            steps = [self._judge.policy(start, self._rng)]
        for step in steps:
            state = start.clone()
            state.play(step)
            move = begun.copy()
            move.append(step)
            closed = state.acting != self._seat or start.reveals(step)
            if not closed and state.mid_move():
                self._try_moves(state, before, move, room // len(steps))
            else:
                self._keep(before, move, self._value(state), closed or self._is_later(state))

    def _is_later(self, state: State) -> bool:
        return state.turn_number() != self._turn

    def _value(self, state: State) -> float:
        if at_rest(self._judge, state):
            self.positions += 1
            return worth(self._judge, state, self._seat)
        self.positions += _ROLLS
        restart(self._dice, self._luck)
        total = 0.0
        for _ in range(_ROLLS):
            rolled = state.clone()
            settle(self._judge, rolled, self._dice)
            total += worth(self._judge, rolled, self._seat)
        return total / _ROLLS

    def _keep(self, before: Plan | None, move: list[int], value: float, closed: bool) -> None:
        plan = Plan(before, move, value, closed)
        if before is None:
            self.openings.append(plan)
        position = value + 4.0 if closed else value
        if value != 0 and self._shortest.get(position, LONGEST_PLAN + 1) <= plan.length:
            return
        self._shortest[position] = plan.length
        if closed or plan.length == LONGEST_PLAN:
            self.finished.append(plan)
        else:
            heappush(self._open[plan.length], (-value, self.positions, plan))
