"""Fits an evaluation to the results of games, and calibrates it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from guildhall.core.weights import Evaluation, Unit
from guildhall.training.jobs import Rows

Array = NDArray[Any]

LEFT = "left"  # The feature that says how much of the game is still to play.
_TRACE = 0.7  # How far a position's target looks past the next one's evaluation: TD's lambda.
_PULL = 6.0  # Toward the start. It is shared among the games, so with many it hardly counts.
_PASSES = 24
_BATCH = 512
_FEWEST_STEPS, _MOST_STEPS = 20, 500  # In a pass.
_PACE = 0.01
_SLACK = 0.01  # Added to each variance, so that features that nearly agree are not torn apart.


def rounded(number: float) -> float:
    return float(f"{number:.6g}")


def named(features: Sequence[str], weights: Array) -> dict[str, float]:
    return {name: rounded(weight) for name, weight in zip(features, weights, strict=True)}


def standardiser(measured: Array) -> tuple[Array, Array]:
    """Each feature's mean, and the factor that gives it a spread of 1 (or 0, if it never varies).

    A rare feature is scaled up only until its whole range is 20.
    """
    mean, spread = measured.mean(0, np.float64), measured.std(0, np.float64)
    floor = (measured.max(0) - measured.min(0)) / 20
    return mean, np.where(floor > 0, 1 / np.maximum(np.maximum(spread, floor), 1e-9), 0)


@dataclass
class _Model:
    """Corrections to the start, over whitened features. The first skips the hidden units."""

    bias: Array
    linear: Array
    inputs: Array
    thresholds: Array
    outputs: Array

    def parts(self) -> list[Array]:
        return [self.bias, self.linear, self.inputs, self.thresholds, self.outputs]

    def run(self, x: Array) -> tuple[Array, Array]:
        units = np.maximum(x[:, 1:] @ self.inputs + self.thresholds, 0)
        return self.bias + x @ self.linear + units @ self.outputs, units

    def slopes(self, x: Array, units: Array, errors: Array) -> list[Array]:
        inner = np.outer(errors, self.outputs) * (units > 0)
        return [errors.sum(), errors @ x, x[:, 1:].T @ inner, inner.sum(0), errors @ units]


def fit(
    rows: Rows, features: Sequence[str], start: Evaluation, hidden: int, firmness: float = 1
) -> Evaluation:
    """Regress on TD(lambda) targets with Adam, pulled toward `start`, which keeps its own units."""
    runs, results, measured = rows[:, :2], rows[:, 2], rows[:, 3:]
    mean, scale = standardiser(measured)
    whiten = scale[:, None] * _whitener((measured[:: len(rows) // 100_000 + 1] - mean) * scale)
    x = (measured - mean.astype(np.float32)) @ whiten.astype(np.float32)
    base = log_odds_of(start, features, measured).astype(np.float32)
    random = np.random.default_rng(0)
    model = _blank(len(features), hidden, random)
    pull = firmness * _PULL / len(np.unique(runs[:, 0]))
    speeds, sizes = ([np.zeros_like(part) for part in model.parts()] for _ in range(2))
    count = min(max(len(rows) // _BATCH, _FEWEST_STEPS), _MOST_STEPS)
    for step in range(_PASSES * count):
        if step % count == 0:
            targets = _targets(runs, results, expit(base + model.run(x)[0]))
        some = random.integers(len(rows), size=_BATCH)
        odds, units = model.run(batch := x[some])
        slopes = model.slopes(batch, units, (expit(base[some] + odds) - targets[some]) / _BATCH)
        pace = _PACE * (1 - step / (_PASSES * count)) * math.sqrt(1 - 0.99 ** (step + 1))
        for part, slope, speed, size in zip(model.parts(), slopes, speeds, sizes, strict=True):
            pulled = slope if part is model.bias else slope + pull * part
            speed += 0.1 * (pulled - speed)
            size += 0.01 * (pulled * pulled - size)
            part -= pace * speed / (np.sqrt(size) + 1e-8)
    return _unwhitened(model, features, start, mean, whiten)


def _blank(size: int, hidden: int, random: np.random.Generator) -> _Model:
    inputs = random.normal(0, 1 / math.sqrt(size), (size - 1, hidden))
    parts = np.zeros(1), np.zeros(size), inputs, np.zeros(hidden), np.zeros(hidden)
    return _Model(*(part.astype(np.float32) for part in parts))


def _whitener(standard: Array) -> Array:
    """Makes features independent. The first becomes what the rest do not say, and joins none."""
    size = standard.shape[1]
    moments = standard.T @ standard / len(standard)
    variances, axes = np.linalg.eigh(moments[1:, 1:])
    whiten = np.zeros((size, size))
    whiten[1:, 1:] = axes / np.sqrt(np.maximum(variances, 0) + _SLACK) @ axes.T
    shared = whiten[1:, 1:] @ whiten[1:, 1:] @ moments[1:, 0]
    alone = max(moments[0, 0] - shared @ moments[1:, 0], 0)
    whiten[:, 0] = np.concatenate([[1], -shared]) / math.sqrt(alone + _SLACK)
    return whiten


def _targets(runs: Array, results: Array, chances: Array) -> Array:
    """Each position's target leans on the next one's, and a game's last has the result."""
    targets = results.copy()
    goes_on = np.append((runs[1:] == runs[:-1]).all(1), False)
    known = np.flatnonzero(~goes_on)
    while len(known := known[(known > 0) & goes_on[known - 1]]):
        targets[known - 1] = (1 - _TRACE) * chances[known] + _TRACE * targets[known]
        known = known - 1
    return targets


def _unwhitened(
    model: _Model, features: Sequence[str], start: Evaluation, mean: Array, whiten: Array
) -> Evaluation:
    linear, inputs = whiten @ model.linear, whiten[:, 1:] @ model.inputs
    units = [
        Unit(
            bias=rounded(threshold - mean @ weights),
            weights=named(features[1:], weights[1:]),
            output=rounded(output),
        )
        for weights, threshold, output in zip(
            inputs.T, model.thresholds, model.outputs, strict=True
        )
        if abs(output) * np.abs(weights).max() > 1e-6
    ]
    bias = rounded(start.bias + model.bias[0] - mean @ linear)
    weights = named(features, linear + [start.weights.get(name, 0.0) for name in features])
    return Evaluation(bias=bias, weights=weights, units=start.units + units)


def log_odds_of(evaluation: Evaluation, features: Sequence[str], measured: Array) -> Array:
    def summed(part: Evaluation | Unit) -> Array:
        weights = np.array([part.weights.get(name, 0.0) for name in features], measured.dtype)
        return np.asarray(part.bias + measured @ weights)

    units = (unit.output * np.maximum(summed(unit), 0) for unit in evaluation.units)
    return sum(units, summed(evaluation))


def calibrate(evaluation: Evaluation, rows: Rows, features: Sequence[str]) -> Evaluation:
    """Stretch and shift the log-odds to fit better players' games. It reorders no two moves.

    Skill counts for more while more of the game is left, so the shift may grow with that.
    """
    results, measured = rows[:, 2], rows[:, 3:]
    odds = log_odds_of(evaluation, features, measured)
    left = measured[:, features.index(LEFT)] if LEFT in features else np.zeros(len(rows))
    x = np.column_stack([odds, np.ones(len(rows)), left])
    start, firmness = np.array([1.0, 0.0, 0.0]), np.array([4.0, 0.5, 0.5])
    weight = 2 * len(np.unique(rows[:, 0])) / len(rows)  # A game's positions share one result.

    def loss(point: Array) -> tuple[float, Array]:
        z, away = x @ point, point - start
        misfit = weight * (np.logaddexp(0, z) - results * z).sum() + firmness @ away**2 / 2
        return misfit, weight * (expit(z) - results) @ x + firmness * away

    bounds = [(0.2, None), (None, None), (None, None)]
    stretch, shift, early = minimize(loss, start, jac=True, bounds=bounds).x
    weights = {
        name: rounded(stretch * evaluation.weights.get(name, 0.0) + early * (name == LEFT))
        for name in features
    }
    units = [u.model_copy(update={"output": rounded(stretch * u.output)}) for u in evaluation.units]
    return Evaluation(bias=rounded(stretch * evaluation.bias + shift), weights=weights, units=units)
