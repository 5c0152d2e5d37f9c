"""Information-set Monte Carlo tree search."""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.bots.search.steps import play_on, worth
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, GAME_OVER, State

MOST_NODES: Final = 300_000  # A full tree stops growing, and goes on refining its values.


class Node:
    """A move in the tree, valued for the seat that makes it."""

    def __init__(self, seat: i64) -> None:
        self.seat = seat
        self.visits: i64 = 0
        self.offers: i64 = 1  # How often it could have been chosen, since deals differ.
        self.total = 0.0
        self.children: dict[int, Node] | None = None


class Tree:
    def __init__(self, seat: i64, players: i64, playout: i64, exploration: float, rng: Rng) -> None:
        self._seat = seat
        self._players = players
        self._playout = playout
        self._exploration = exploration
        self._rng = rng
        self._root = Node(CHANCE)
        self._size: i64 = 1

    def grow(self, world: State, iterations: i64) -> None:
        for _ in range(iterations):
            self._iterate(world.resample(self._seat, self._rng))

    def ranking(self) -> list[tuple[int, float, int]]:
        """`(action, value, visits)` for each move tried, best first."""
        ranked = [
            (child.visits, child.total / float(child.visits), key // (self._players + 1))
            for key, child in (self._root.children or {}).items()
        ]
        return [(action, value, visits) for visits, value, action in sorted(ranked, reverse=True)]

    def _iterate(self, state: State) -> None:
        node = self._root
        path: list[Node] = []
        while state.acting != GAME_OVER and self._size < MOST_NODES:
            children = node.children
            if children is None:
                children = node.children = {}
            seat = state.acting
            action = state.roll(self._rng) if seat == CHANCE else self._select(state, children)
            key = action * (self._players + 1) + seat + 1
            child = children.get(key)
            if child is None:
                child = children[key] = Node(seat)
                self._size += 1
            state.play(action)
            path.append(child)
            node = child
            if child.visits == 0:
                break
        play_on(state, self._playout, self._rng)
        values = [worth(state, seat) for seat in range(self._players)]
        for node in path:
            node.visits += 1
            if node.seat >= 0:
                node.total += values[node.seat]

    def _select(self, state: State, children: dict[int, Node]) -> i64:
        best: i64 = -1
        highest = -1e9
        for move in state.sensible_moves():
            child = children.get(move * (self._players + 1) + state.acting + 1)
            if child is None:
                score = 1e6 + self._rng.random()
            else:
                child.offers += 1
                visits = float(child.visits)
                doubt = math.sqrt(math.log(float(child.offers)) / visits)
                score = child.total / visits + self._exploration * doubt
            if score > highest:
                best, highest = move, score
        return best
