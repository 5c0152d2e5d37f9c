"""A file of weights as a bot holds it, and the judge that it gives a game."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.judge import Judge, Learner
from guildhall.core.learning import learner, usual_judge

if TYPE_CHECKING:
    from guildhall.core.weights import Weights


@dataclass(frozen=True)
class WeightsFile:
    """It holds the text, so that a worker reads no file and a later edit changes no game."""

    name: str
    game: str
    text: bytes

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> WeightsFile:
        from guildhall.core import weights  # Pydantic is slow to load.

        if not isinstance(path, str | os.PathLike):
            raise GuildhallError(f"A bot's weights are a file's path, not {repr(path)[:40]}.")
        name, text = os.fspath(path), weights.read_text(path)
        return cls(name, weights.parse(text, name).game, text)


def judge_of(game: Game, file: WeightsFile | None) -> Judge:
    return usual_judge(game) if file is None else judge_in(file, type(game))


def judge_in(file: WeightsFile, kind: type[Game]) -> Learner:
    key: type = kind
    return _judge_in(file, key)


@lru_cache(maxsize=16)
def _judge_in(file: WeightsFile, kind: type[Game]) -> Learner:
    from guildhall.core.weights import parse

    if file.game != kind.id:
        raise GuildhallError(f"{file.name} was trained for {file.game[:40]}, not for {kind.id}.")
    return trained_judge(kind, parse(file.text, file.name), file.name)


def trained_judge(kind: type[Game], weights: Weights, name: str = "") -> Learner:
    from guildhall.bots.observer import Observer

    learning = kind.bot_learning
    return Observer(weights) if learning is None else learner(learning, weights, name)
