"""What a search asks of a game: how a position stands, and which moves are worth making."""

from __future__ import annotations

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State

CERTAIN: Final = 30.0  # The log-odds of a position that is decided.
_LONGEST_PLAYOUT: Final = 3000  # For a game that is endless and counts no turns.


def log_odds(evaluation: float) -> float:
    """Of winning, from an evaluation of -1 to 1."""
    if abs(evaluation) >= 1:
        return CERTAIN if evaluation > 0 else -CERTAIN
    return math.log((1 + evaluation) / (1 - evaluation))


class Network:
    """A weighted sum of the features, and of one layer of rectified units over them."""

    def __init__(
        self,
        bias: float,
        linear: list[float],
        thresholds: list[float],
        inputs: list[float],
        outputs: list[float],
    ) -> None:
        self._bias = bias
        self._linear = vec[float](linear)
        self._thresholds = vec[float](thresholds)
        self._inputs = vec[float](inputs)  # For each feature in turn, its weight in each unit.
        self._outputs = vec[float](outputs)

    def run(self, features: list[float]) -> float:
        return self.run_packed(vec[float](features))

    def run_packed(self, features: vec[float]) -> float:
        linear, inputs, outputs = self._linear, self._inputs, self._outputs
        if len(features) != len(linear):
            raise ValueError(f"{len(features)} features were measured, not {len(linear)}.")
        units = self._thresholds[:]
        width: i64 = len(units)
        total = self._bias
        for index in range(i64(len(linear))):
            feature = features[index]
            if feature != 0:
                total += linear[index] * feature
                row = index * width
                for unit in range(width):
                    units[unit] = units[unit] + inputs[row + unit] * feature
        for unit in range(width):
            if units[unit] > 0:
                total += outputs[unit] * units[unit]
        return total


@mypyc_attr(allow_interpreted_subclasses=True)
class Judge:
    """This one has learnt nothing, and leaves every question to the state's own hooks."""

    def __init__(self) -> None:
        self.longest_playout: i64 = _LONGEST_PLAYOUT  # In steps.

    def evaluate(self, state: State, seat: i64) -> float:
        """Twice the seat's chance of winning an unfinished game, less 1."""
        return state.evaluate(seat)

    def can_judge(self, state: State) -> bool:
        """Whether an unfinished game is evaluated as it is. If not, it is first played on."""
        return state.acting != CHANCE and not state.mid_move()

    def policy(self, state: State, rng: Rng) -> i64:
        return state.policy(rng)

    def sensible_moves(self, state: State) -> list[int]:
        return state.sensible_moves()


@mypyc_attr(allow_interpreted_subclasses=True)
class Learner(Judge):
    """A judge that can be trained. A game writes `measure`, and keeps the `dials` it needs."""

    def __init__(self, dials: dict[str, float], network: Network) -> None:
        super().__init__()
        self.network = network

    def measure(self, state: State, seat: i64) -> list[float]:
        """The features. The first is the log-odds of winning, as judged by hand."""
        raise NotImplementedError

    def learns_from(self, state: State) -> bool:
        """Whether the evaluation is fitted to positions like this unfinished one."""
        return self.can_judge(state)

    def merit(self, state: State, seat: i64) -> float:
        """How well a finished game went. Margins tune the dials in fewer games than wins do."""
        return float(state.returns()[seat])

    def evaluate(self, state: State, seat: i64) -> float:
        return self.weigh(self.measure(state, seat))

    def weigh(self, features: list[float]) -> float:
        if abs(features[0]) >= CERTAIN:
            return 1.0 if features[0] > 0 else -1.0
        return math.tanh(0.5 * self.network.run(features))
