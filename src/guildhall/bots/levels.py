"""The bots by level. The true state stops here: what thinks is given a resampled one."""

import math
import os
from numbers import Integral, Real
from typing import Protocol

from guildhall.bots.search.budget import Budget
from guildhall.bots.thinking import best_plan, greedy_move
from guildhall.bots.trained import WeightsFile, judge_of
from guildhall.core.errors import GuildhallError, IllegalAction, suggest
from guildhall.core.game import Game
from guildhall.core.judge import Judge
from guildhall.core.rng import Rng
from guildhall.core.state import State

LEVELS = ("random", "easy", "normal", "strong")
_MOST_ITERATIONS = 10**12


class Bot(Protocol):
    def choose(self, state: State) -> int: ...


def make_bot(
    level: str,
    *,
    seed: int | None = None,
    iterations: int | None = None,
    seconds: float | None = None,
    weights: str | os.PathLike[str] | WeightsFile | None = None,
) -> Bot:
    """A bot for any game. With a seed and no `seconds`, it always plays the same way.

    `normal` and `strong` stop each search at `iterations` or `seconds`, whichever comes first.
    `weights` is a file from `guildhall train`, to judge by in place of the game's own.
    """
    check_level(level)
    if iterations is not None and not (
        isinstance(iterations, Integral) and 1 <= iterations <= _MOST_ITERATIONS
    ):
        raise GuildhallError(
            f"A bot's iterations are a whole number from 1 to 10**12, not {iterations!r}."
        )
    if seconds is not None and not (isinstance(seconds, Real) and 0 < seconds < math.inf):
        raise GuildhallError(f"A bot's seconds are a number above 0, not {seconds!r}.")
    if weights is not None and level == "random":
        raise GuildhallError("The random bot judges nothing, so it takes no weights.")
    if not (weights is None or isinstance(weights, WeightsFile)):
        weights = WeightsFile.read(weights)
    return _LevelBot(level, Rng(seed), int(iterations or 0), float(seconds or 0), weights)


def check_level(level: str) -> str:
    if level not in LEVELS:
        name = str(level)[:40]
        raise GuildhallError(f"There is no bot level {name!r}. {suggest(name, LEVELS)}")
    return level


def seat_to_act(state: State) -> int:
    if state.actor() < 0:
        cause = "The game is over" if state.is_over() else "It is chance's turn"
        raise IllegalAction(f"{cause}, so there is no move to choose.")
    return state.actor()


def usual_iterations(level: str, game: Game) -> int:
    return max(1, game.search.iterations // (game.search.normal if level == "normal" else 1))


def think(
    level: str, judge: Judge, world: State, rng: Rng, iterations: int, seconds: float
) -> list[int]:
    """The steps that a bot of the level means to take next, in a resampled state."""
    if level == "random":
        return [rng.choice(world.legal_actions())]
    if len(moves := judge.sensible_moves(world)) == 1:
        return [moves[0]]
    if level == "easy":
        return greedy_move(judge, world, rng)
    if not (iterations or seconds):
        iterations = usual_iterations(level, world.game)
    return best_plan(judge, world, rng, Budget(iterations, seconds))


class _LevelBot:
    """Keeps to its plan for as long as it sees what it foresaw, so a turn costs one search."""

    def __init__(
        self, level: str, rng: Rng, iterations: int, seconds: float, weights: WeightsFile | None
    ) -> None:
        self._weights = weights
        self._level = level
        self._rng = rng
        self._budget = iterations, seconds
        self._plan: list[int] = []
        self._foreseen: State | None = None

    def choose(self, state: State) -> int:
        seat = seat_to_act(state)
        if self._level == "random":
            return self._rng.choice(state.legal_actions())
        world = self._still_foreseen(state)
        if world is None:
            world = state.resample(seat, self._rng)
            judge = judge_of(state.game, self._weights)
            self._plan = think(self._level, judge, world, self._rng, *self._budget)
        step = self._plan.pop(0)
        world.play(step)
        self._foreseen = world
        return step

    def _still_foreseen(self, state: State) -> State | None:
        world, seat, legal = self._foreseen, state.actor(), state.legal_actions()
        if world is None or world.game is not state.game:
            return None
        # A caller may make a forced move without asking.
        while self._plan and len(legal) > 1 and len(world.legal_actions()) == 1:
            world.play(self._plan.pop(0))
        if not self._plan or world.actor() != seat or world.legal_actions() != legal:
            return None
        return world if world.view(seat) == state.view(seat) else None
