"""What workers do. A job's rows depend on the job and the number alone."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

from guildhall.bots.observer import Observer
from guildhall.bots.search.steps import settle, worth
from guildhall.bots.trained import WeightsFile, judge_in
from guildhall.core.game import Game
from guildhall.core.judge import CERTAIN, Judge, Learner
from guildhall.core.learning import Learning, learner
from guildhall.core.rng import Rng
from guildhall.core.state import State
from guildhall.core.weights import Weights
from guildhall.training.course import Course
from guildhall.training.selfplay import Player, both_ways, searching, steps, straying

Rows = NDArray[np.float32]  # The first column holds the number that each row came from.

DEALS_A_TRIAL = 8
MOVES_A_LESSON = 8
POSITIONS_A_GAME = 16
_LESSONS_A_GAME = 8
_ROLLS = 2
_STRAYING = 0.04


class Job(Protocol):
    def rows(self, number: int) -> Iterator[Sequence[float]]: ...


def work(job: Job, numbers: Sequence[int]) -> tuple[Rows, float]:
    """What a worker runs: the rows, and the seconds that they took."""
    started = time.perf_counter()
    rows = [[number, *row] for number in numbers for row in job.rows(number)]
    return np.array(rows, np.float32), time.perf_counter() - started


@dataclass(frozen=True)
class Trials:
    """The dials nudged one way, against the dials nudged the other: the gain, and the signs."""

    course: Course
    dials: dict[str, float]
    generation: int

    def rows(self, number: int) -> Iterator[Sequence[float]]:
        course, learning = self.course, cast("Learning", self.course.kind.bot_learning)
        rng = Rng(course.luck("trial", self.generation, number))
        signs = [rng.choice((-1, 1)) for _ in learning.dials]
        up, down = (self._nudged(learning, [way * sign for sign in signs]) for way in (1, -1))
        gain = 0.0
        for _ in range(DEALS_A_TRIAL):
            game = course.game(rng.below(len(course.settings)))
            for end, seats in both_ways(game, up.policy, down.policy, rng.bits()):
                for seat in range(game.players):
                    gain += up.merit(end, seat) * (1 if seats >> seat & 1 else -1) / game.players
        yield [gain, *signs]

    def _nudged(self, learning: Learning, signs: list[int]) -> Learner:
        dials = {
            name: self.dials[name] + sign * dial.nudge
            for (name, dial), sign in zip(learning.dials.items(), signs, strict=True)
        }
        return learner(learning, Weights(game=self.course.kind.id, dials=dials), "")


@dataclass(frozen=True)
class Positions:
    """Positions spread over a game, in order: the seat, its result from 0 to 1, its features."""

    course: Course
    weights: WeightsFile
    series: str
    level: str = "policy"  # Or a bot's level.
    iterations: int = 0

    def rows(self, number: int) -> Iterator[Sequence[float]]:
        game, judge = self.course.game(number), judge_in(self.weights, self.course.kind)
        luck = self.course.luck(self.series, number)
        actions: list[int] = []
        state, lessons = game.new_state(), []
        for action in steps(state, [self._player(judge) for _ in range(game.players)], luck):
            if judge.learns_from(state):
                lessons.append(len(actions))
            actions.append(action)
        chosen = _spread(lessons, POSITIONS_A_GAME, Rng(luck + 1))
        seats: Sequence[int] = [self.course.lap(number) % game.players]
        if self.iterations and not game.cooperative:  # Such a game is dear, so all seats are used.
            seats = range(game.players)
        for seat in seats:
            for position in _replayed(game, actions, chosen):
                features = judge.measure(position, seat)
                if abs(features[0]) < CERTAIN:
                    yield [seat, (state.returns()[seat] + 1) / 2, *features]

    def _player(self, judge: Judge) -> Player:
        if self.level == "policy":
            return straying(judge.policy, judge, _STRAYING)
        return searching(judge, self.level, self.iterations)


@dataclass(frozen=True)
class Lessons:
    """Choices in a game with no features, with what the evaluation makes of each move.

    A row is the game's own policy's move, the moves (or -1), their values, and the observation.
    """

    course: Course
    weights: WeightsFile
    series: str

    def rows(self, number: int) -> Iterator[Sequence[float]]:
        game = self.course.game(number)
        judge = cast("Observer", judge_in(self.weights, self.course.kind))
        luck = self.course.luck(self.series, number)
        actions: list[int] = []
        state, choices, rng = game.new_state(), [], Rng(luck + 1)
        for action in steps(state, [straying(judge.policy, judge, _STRAYING)] * game.players, luck):
            if state.actor() >= 0 and len(judge.sensible_moves(state)) > 1:
                choices.append(len(actions))
            actions.append(action)
        for position in _replayed(game, actions, _spread(choices, _LESSONS_A_GAME, rng)):
            seat, moves = position.actor(), list(judge.sensible_moves(position))
            rng.shuffle(moves)
            moves, spare = moves[:MOVES_A_LESSON], max(0, MOVES_A_LESSON - len(moves))
            dice = rng.bits()
            values = [_value(judge, position, move, dice) for move in moves]
            seen = judge.observation(position, seat)
            yield [int(position.policy(rng)), *moves, *[-1] * spare, *values, *[0] * spare, *seen]


@dataclass(frozen=True)
class Match:
    """A deal played from both sides: the games won by the trained bot, and by the untrained."""

    course: Course
    weights: WeightsFile
    iterations: int

    def rows(self, number: int) -> Iterator[Sequence[float]]:
        kind, game = self.course.kind, self.course.game(number)
        learning = kind.bot_learning
        untrained = Judge() if learning is None else learner(learning, Weights(game=kind.id), "")
        new, old = (
            searching(judge, "strong", self.iterations)
            for judge in (judge_in(self.weights, kind), untrained)
        )
        wins = [0, 0]
        for end, seats in both_ways(game, new, old, self.course.luck("match", number)):
            winners = sum(1 << seat for seat, result in enumerate(end.returns()) if result > 0)
            wins = [wins[0] + bool(winners & seats), wins[1] + bool(winners & ~seats)]
        yield wins


def _spread(places: list[int], most: int, rng: Rng) -> list[int]:
    if len(places) <= most:
        return places
    offset = rng.random()
    return [places[int((n + offset) * len(places) / most)] for n in range(most)]


def _replayed(game: Game, actions: list[int], stops: list[int]) -> Iterator[State]:
    state, done = game.new_state(), 0
    for stop in stops:
        for action in actions[done:stop]:
            state.play(action)
        done = stop
        yield state


def _value(judge: Judge, position: State, move: int, luck: int) -> float:
    rng, total = Rng(luck), 0.0
    for _ in range(_ROLLS):
        state = position.resample(position.actor(), rng)
        state.play(move)
        settle(judge, state, rng)
        total += worth(judge, state, position.actor())
    return total / _ROLLS
