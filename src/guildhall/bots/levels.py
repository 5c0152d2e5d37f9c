"""The bots by level."""

import math
import time
from typing import Protocol

from guildhall.bots.search.greedy import greedy
from guildhall.bots.search.tree import Tree
from guildhall.core.errors import GuildhallError, IllegalAction, suggest
from guildhall.core.rng import Rng
from guildhall.core.state import State

LEVELS = ("random", "easy", "normal", "strong")


class Bot(Protocol):
    def choose(self, state: State) -> int: ...


def seat_to_act(state: State) -> int:
    if state.actor() < 0:
        cause = "The game is over" if state.is_over() else "It is chance's turn"
        raise IllegalAction(f"{cause}, so a bot has nothing to choose.")
    return state.actor()


class _Bot:
    def __init__(
        self, level: str, seed: int | None, iterations: int | None, seconds: float | None
    ) -> None:
        self._level, self._rng, self._iterations, self._seconds = (
            level,
            Rng(seed),
            iterations,
            seconds,
        )

    def choose(self, state: State) -> int:
        seat = seat_to_act(state)
        if self._level == "random":
            return self._rng.choice(state.legal_actions())
        world = state.resample(seat, self._rng)
        if len(moves := world.sensible_moves()) == 1:
            return moves[0]
        if self._level == "easy":
            return greedy(world, self._rng)
        settings = state.game.search
        tree = Tree(seat, state.game.players, settings.playout, settings.exploration, self._rng)
        if self._seconds is None:
            tree.grow(
                world,
                self._iterations or settings.iterations // (1 if self._level == "strong" else 10),
            )
        else:
            end = time.perf_counter() + self._seconds
            tree.grow(world, 1)
            while time.perf_counter() < end:
                tree.grow(world, 4)
        return tree.ranking()[0][0]


def make_bot(
    level: str,
    *,
    seed: int | None = None,
    iterations: int | None = None,
    seconds: float | None = None,
) -> Bot:
    if level not in LEVELS:
        raise GuildhallError(f"There is no bot level {level!r}. {suggest(level, LEVELS)}")
    if iterations is not None and iterations < 1:
        raise GuildhallError(f"A bot needs 1 iteration or more, not {iterations}.")
    if seconds is not None and not 0 < seconds < math.inf:
        raise GuildhallError(f"A bot needs more than 0 seconds, not {seconds}.")
    return _Bot(level, seed, iterations, seconds)
