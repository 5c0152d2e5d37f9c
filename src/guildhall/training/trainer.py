"""The four stages of training. The same course and numbers of games give the same weights."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from guildhall.bots.observer import BY_HAND
from guildhall.bots.trained import WeightsFile
from guildhall.core.learning import Dial, Learning
from guildhall.core.weights import Evaluation, Weights
from guildhall.training import fitting, jobs, observing
from guildhall.training.course import Course
from guildhall.training.stage import Allowance, School, Stage

_SHARES = (0.33, 0.27, 0.14, 0.18)  # Of the time, for each stage. The rest is for fitting.
_TRIALS = 32  # In a generation.
_FIRST_GENERATION = 256  # In games. Each after it is twice as large.
_LARGEST_LESSONS = 1024
_MOST_NUMBERS = 60_000_000  # Of the positions held to fit to, which bounds the memory.
_FIRMNESS = 10  # Searched games are few, so they move the weights only on good evidence.
_ENDLESS = 10**7
_OBSERVERS_UNITS = 16
_OBSERVERS_ITERATIONS = 20


def by_time(course: Course, minutes: float) -> list[Allowance]:
    shares, learning = list(_SHARES), course.kind.bot_learning
    if learning is not None and not learning.dials:
        shares[:2] = [0, shares[0] + shares[1]]
    return [Allowance(seconds=60 * minutes * share) for share in shares]


def train(school: School, course: Course, allowances: Sequence[Allowance]) -> Weights:
    trainer = _Trainer(course)
    lessons = {
        "Policy": trainer.learn_policy,
        "Evaluation": trainer.learn_evaluation,
        "Calibration": trainer.calibrate,
        "Final match": trainer.play_match,
    }
    games = [
        lesson(Stage(school, title, allowance))
        for (title, lesson), allowance in zip(lessons.items(), allowances, strict=True)
    ]
    training = {"revision": course.revision, "seed": course.seed, "games": games}
    return trainer.weights.model_copy(update={"training": training | trainer.match})


def _beyond_luck(dial: Dial, value: float, luck: float) -> float:
    """A dial keeps only the part of its move that luck, whose variance is given, cannot explain."""
    moved = (value - dial.start) / dial.nudge
    kept = moved - luck / moved if moved * moved > luck else 0.0
    return fitting.rounded(dial.start + kept * dial.nudge)


class _Trainer:
    """Each stage's method returns the number of games that it used."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.learning = learning = course.kind.bot_learning
        self.features = list(learning.features) if learning else observing.features_observed(course)
        start = learning.start() if learning else {BY_HAND: 1.0}
        self.iterations = learning.iterations if learning else _OBSERVERS_ITERATIONS
        self.start = Evaluation(weights={name: start.get(name, 0.0) for name in self.features})
        self.weights = Weights(game=course.kind.id, evaluation=self.start)
        self.match: dict[str, Any] = {}

    def learn_policy(self, stage: Stage) -> int:
        return self._turn_dials(stage, self.learning) if self.learning else self._learn_moves(stage)

    def _turn_dials(self, stage: Stage, learning: Learning) -> int:
        """Step toward the nudges that won. The result is the path's mean, which is steadier."""
        dials = learning.dials
        now = mean = {name: dial.start for name, dial in dials.items()}
        pulls = np.zeros(0)  # How far each generation's slopes have moved the mean, in nudges.
        paces: list[float] = []
        for generation in range(_ENDLESS if dials else 0):
            job = jobs.Trials(self.course, now, generation)
            rows, trials = stage.play(job, _TRIALS, 2 * jobs.DEALS_A_TRIAL)
            if trials == 0:
                break
            gains, signs = rows[:, 1].astype(float), rows[:, 2:]
            slopes = gains @ signs / (_TRIALS * math.sqrt(np.mean(gains**2)) + 1e-9)
            pace, share = 0.8 / math.sqrt(1 + generation / 32), 3 / (generation + 3)
            now = {
                name: fitting.rounded(dial.within(now[name] + pace * slope * dial.nudge))
                for (name, dial), slope in zip(dials.items(), slopes, strict=True)
            }
            mean = {name: mean[name] + share * (now[name] - mean[name]) for name in dials}
            paces.append(pace)
            pulls = (1 - share) * np.append(pulls, 0) + share * np.array(paces)
            if trials < _TRIALS:
                break
        luck = float(pulls @ pulls) / _TRIALS
        self._learn(dials={name: _beyond_luck(dials[name], mean[name], luck) for name in dials})
        return stage.games

    def _learn_moves(self, stage: Stage) -> int:
        """Evaluate the policy, favour the moves that the evaluation likes, and go round again."""
        for generation in count():
            size = min(_FIRST_GENERATION << generation, _LARGEST_LESSONS)
            job = jobs.Positions(self.course, self._file(), f"policy {generation}")
            positions, played = stage.play(job, size)
            if played < size or not len(positions):
                break
            self._fit(positions, 0)
            lessons = jobs.Lessons(self.course, self._file(), f"lessons {generation}")
            rows, played = stage.play(lessons, size // 2)
            if played < size // 2 or not len(rows):
                break
            self._learn(moves=observing.fit_moves(rows, self.features))
        return stage.games

    def learn_evaluation(self, stage: Stage) -> int:
        """A greedy player improves with its evaluation, so its games come in generations."""
        greedy = self.learning is not None and self.learning.greedy
        hidden = self.learning.hidden if self.learning else _OBSERVERS_UNITS
        room = _MOST_NUMBERS // (jobs.POSITIONS_A_GAME * len(self.features))
        found: list[jobs.Rows] = []
        for generation in count():
            size = min(_FIRST_GENERATION << generation if greedy else room, room - stage.games)
            level, before = "easy" if greedy else "policy", stage.games
            job = jobs.Positions(self.course, self._file(), f"evaluation {generation}", level)
            rows, played = stage.play(job, size)
            if len(rows):
                rows[:, 0] += before
                found.append(rows)
                self._fit(np.concatenate(found), hidden)
            if played < size or stage.games == room:
                break
        return stage.games

    def calibrate(self, stage: Stage) -> int:
        job = jobs.Positions(self.course, self._file(), "calibration", "strong", self.iterations)
        rows, played = stage.play(job, _MOST_NUMBERS // (100 * len(self.features)))
        if len(rows) and self.weights.evaluation:
            evaluation = fitting.calibrate(self.weights.evaluation, rows, self.features)
            evaluation = fitting.fit(rows, self.features, evaluation, 0, _FIRMNESS)
            self._learn(evaluation=fitting.calibrate(evaluation, rows, self.features))
        return played

    def play_match(self, stage: Stage) -> int:
        rows, deals = stage.play(
            jobs.Match(self.course, self._file(), self.iterations), _ENDLESS, 2
        )
        if deals:
            self.match["match"] = {
                "iterations": self.iterations,
                "games": deals if self.course.kind.cooperative else 2 * deals,  # For each bot.
                "trained": int(rows[:, 1].sum()),
                "untrained": int(rows[:, 2].sum()),
            }
        return stage.games

    def _fit(self, rows: jobs.Rows, hidden: int) -> None:
        self._learn(evaluation=fitting.fit(rows, self.features, self.start, hidden))

    def _learn(self, **parts: object) -> None:
        self.weights = self.weights.model_copy(update=parts)

    def _file(self) -> WeightsFile:
        return WeightsFile("the weights", self.weights.game, self.weights.text().encode())
