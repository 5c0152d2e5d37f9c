"""Playouts that learn: information-set Monte Carlo tree search, guided by the game's policy."""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.bots.search.steps import settle, worth
from guildhall.core.judge import Judge
from guildhall.core.rng import Rng, restart
from guildhall.core.state import CHANCE, GAME_OVER, State

MOST_NODES: Final = 200_000  # A full tree stops growing, and goes on refining its values.
_RIPE: Final = 8  # The visits after which a node gets children.
_EXPLORATION: Final = 2.0
_TURNS: Final = 1 << 24  # Rolls are seeded by luck plus the turn, so lucks are spaced apart.


@mypyc_attr(acyclic=True)
class Node:
    """A move or a chance outcome, valued for the seat that makes it."""

    def __init__(self, seat: i64, action: i64) -> None:
        self.seat = seat
        self.action = action
        self.visits: i64 = 0
        self.total = 0.0
        self.offers: i64 = 0  # How often it was legal, since hidden cards differ between visits.
        self.proposals: i64 = 0  # How often the policy named it, which is its prior.
        self.children: list[Node] = []


class Playouts:
    """Plays states on to the horizon. The tree chooses among moves that the policy has named."""

    def __init__(self, judge: Judge, seat: i64, horizon: i64) -> None:
        self._judge = judge
        self._seat = seat
        self._horizon = horizon  # The turn at whose start a playout is judged.
        self._size: i64 = 0
        self._whim = Rng(0)
        self._dice = Rng(0)

    def run(self, root: Node, state: State, luck: i64) -> float:
        """Play `state` on, and return its value for the searching seat.

        Playouts with the same 32 bits of `luck` roll alike.
        """
        luck *= _TURNS
        path: list[Node] = []
        node: Node | None = root
        judge, whim, dice = self._judge, self._whim, self._dice
        restart(whim, -luck - 1)
        turn: i64 = state.turn_number()
        restart(dice, luck + turn)
        steps: i64 = 0
        while state.acting != GAME_OVER and turn < self._horizon and steps < judge.longest_playout:
            action = state.roll(dice) if state.acting == CHANCE else judge.policy(state, whim)
            if node is not None and node.visits >= _RIPE and self._size < MOST_NODES:
                node = self._descend(node, state, action)
                path.append(node)
                action = node.action
            else:
                node = None
            state.play(action)
            steps += 1
            if turn != state.turn_number():
                # Two playouts that rolled unequal numbers of dice fall back into step.
                turn = state.turn_number()
                restart(dice, luck + turn)
        settle(judge, state, dice)
        root.visits += 1
        return self._credit(path, state)

    def _credit(self, path: list[Node], state: State) -> float:
        own = worth(self._judge, state, self._seat)
        seat, value = self._seat, own
        for node in path:
            node.visits += 1
            if node.seat != CHANCE:
                if node.seat != seat:
                    seat = node.seat
                    value = own if seat == self._seat else worth(self._judge, state, seat)
                node.total += value
        return own

    def _descend(self, node: Node, state: State, proposal: i64) -> Node:
        seat = state.acting
        best = self._child(node, seat, proposal)
        best.proposals += 1
        if seat == CHANCE or best.visits == 0 or len(node.children) == 1:
            best.offers += 1
            return best
        highest = -2.0
        for child in node.children:
            if child.seat == seat and state.allows(child.action):
                child.offers += 1
                pull = float(child.proposals) / math.sqrt(float(child.offers))
                visits = float(child.visits)
                score = (child.total + _EXPLORATION * pull) / visits
                if score > highest:
                    best, highest = child, score
        return best

    def _child(self, node: Node, seat: i64, action: i64) -> Node:
        for child in node.children:
            if child.action == action and child.seat == seat:
                return child
        self._size += 1
        node.children.append(Node(seat, action))
        return node.children[-1]
