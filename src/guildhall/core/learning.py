"""What a game offers to be trained, and the judge that a set of weights makes of it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from guildhall.core.errors import GuildhallError
from guildhall.core.judge import Judge, Learner, Network

if TYPE_CHECKING:
    from guildhall.core.game import Game
    from guildhall.core.pack import Pack
    from guildhall.core.weights import Weights


@dataclass(frozen=True)
class Dial:
    """A number in a game's policy or features that training may turn."""

    start: float
    nudge: float  # A change that only just matters.
    least: float = -math.inf
    most: float = math.inf

    def within(self, value: float) -> float:
        return float(min(max(value, self.least), self.most))


@dataclass(frozen=True)
class Learning:
    judge: Callable[[dict[str, float], Network], Learner]
    features: tuple[str, ...]  # The names of what the judge measures.
    dials: Mapping[str, Dial] = field(default_factory=dict)
    starts: Mapping[str, float] | None = None  # Untrained weights; by default 1 for the first.
    greedy: bool = False  # Whether `easy` plays the evaluation's games. The policy is quicker.
    hidden: int = 0  # Units between the features and the evaluation.
    # The players and options to train on, in turn, when the user names none.
    settings: Callable[[Pack], Sequence[Mapping[str, object]]] = lambda pack: [{}]
    iterations: int = 20  # Of each search in the games that calibrate and test the result.

    def start(self) -> dict[str, float]:
        return {self.features[0]: 1.0} if self.starts is None else dict(self.starts)


def usual_judge(game: Game) -> Judge:
    """The judge of every bot that is given no weights."""
    kind: type = type(game)
    return _usual_judge(kind)


@cache
def _usual_judge(kind: type[Game]) -> Judge:
    from guildhall.core import weights  # Pydantic is slow to load.

    shipped = kind.folder() / "bot" / "weights.json"
    if kind.bot_learning is None:
        return Judge()
    if not shipped.is_file():
        return learner(kind.bot_learning, weights.Weights(game=kind.id), "")
    found = weights.parse(weights.read_text(shipped), str(shipped))
    return learner(kind.bot_learning, found, str(shipped))


def learner(learning: Learning, weights: Weights, name: str) -> Learner:
    """What the weights leave out stays as it was set by hand. `name` is the file's."""
    from guildhall.core.weights import Evaluation, network

    evaluation = weights.evaluation or Evaluation(weights=learning.start())
    strange = [dial for dial in weights.dials if dial not in learning.dials]
    strange += [feature for feature in evaluation.names() if feature not in learning.features]
    if strange:
        raise GuildhallError(
            f"{name} weighs {strange[0][:40]!r}, which this game's bot does not know. "
            "Train it again."
        )
    dials = {
        dial: limits.within(weights.dials.get(dial, limits.start))
        for dial, limits in learning.dials.items()
    }
    return learning.judge(dials, network(evaluation, learning.features))
