"""The judge of a game with no features of its own. It learns from what a seat observes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from guildhall.core.judge import Learner, log_odds
from guildhall.core.rng import Rng
from guildhall.core.state import State
from guildhall.core.weights import Evaluation, Weights, network

BY_HAND = "by hand"  # The game's own evaluation, and in a move's score, its own policy's choice.
_PLAYOUT_STEPS = 12  # Past a few moves, a trained evaluation is surer than the luck of a playout.


def observed(state: State, seat: int) -> dict[str, float]:
    """The game's observation, or failing that each number and each fact in the seat's view."""
    view = state.view(seat)
    moving = state.actor() == seat
    found = {f"seat {seat}": 1.0, "to move": float(moving)}
    if (numbers := state.game.observe(view)) is not None:
        return found | {f"observation {n}": float(x) for n, x in enumerate(numbers) if x}
    # A view counts seats from the first, so what a number means depends on who is looking.
    counted, stated = f"seat {seat} ", "moving " if moving else "waiting "
    for path, value in _leaves(view, ""):
        if isinstance(value, int | float) and math.isfinite(value):
            found[counted + path] = float(value)
        found[f"{stated}{path}={value}"] = 1.0
    return found


def _leaves(value: Any, path: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, Mapping | list | tuple):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _leaves(item, f"{path}/{key}")
    else:
        yield path, value


class Observer(Learner):
    def __init__(self, weights: Weights) -> None:
        evaluation = weights.evaluation or Evaluation(weights={BY_HAND: 1.0})
        self.features = list(dict.fromkeys([BY_HAND, *evaluation.names()]))
        super().__init__({}, network(evaluation, self.features))
        self._places = {name: place for place, name in enumerate(self.features)}
        self._moves = {move: network(part, self.features) for move, part in weights.moves.items()}
        self._habit = {move: part.weights.get(BY_HAND, 0.0) for move, part in weights.moves.items()}
        if weights.evaluation is not None:
            self.longest_playout = _PLAYOUT_STEPS

    def measure(self, state: State, seat: int) -> list[float]:
        row = self.observation(state, seat)
        row[0] = log_odds(state.evaluate(seat))
        return row

    def observation(self, state: State, seat: int) -> list[float]:
        row = [0.0] * len(self.features)
        for name, value in observed(state, seat).items():
            if place := self._places.get(name):
                row[place] = value
        return row

    def policy(self, state: State, rng: Rng) -> int:
        usual = state.policy(rng)
        if usual not in self._moves or len(moves := state.sensible_moves()) == 1:
            return usual
        moves = [move for move in moves if move in self._moves]
        row = self.observation(state, state.actor())
        scores = [self._moves[m].run(row) + self._habit[m] * (m == usual) for m in moves]
        return moves[_softmax_pick(scores, rng)] if moves else usual


def _softmax_pick(scores: Sequence[float], rng: Rng) -> int:
    best = max(scores)
    shares = [math.exp(score - best) for score in scores]
    left = rng.random() * sum(shares)
    for place, share in enumerate(shares):
        if (left := left - share) < 0:
            return place
    return len(shares) - 1
