"""What a bot has learnt, and the file of plain JSON that holds it."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from guildhall.core.errors import GuildhallError
from guildhall.core.judge import Network

_MOST_BYTES = 8_000_000
_MOST_UNITS = 256

Weight = Annotated[float, Field(strict=True, ge=-1e9, le=1e9, allow_inf_nan=False)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Sum(_Part):
    """A bias, and a weight for each feature by its name. One that is left out weighs nothing."""

    bias: Weight = 0.0
    weights: dict[str, Weight] = {}


class Unit(Sum):
    output: Weight


class Evaluation(Sum):
    """The log-odds of winning."""

    units: Annotated[list[Unit], Field(max_length=_MOST_UNITS)] = []

    def names(self) -> list[str]:
        return list(dict.fromkeys(name for part in (self, *self.units) for name in part.weights))


class Weights(_Part):
    format: Literal[1] = 1
    game: str
    training: dict[str, Any] = {}  # How it was made and how it did, for people to read.
    dials: dict[str, Weight] = {}
    evaluation: Evaluation | None = None
    moves: dict[int, Sum] = {}  # The policy of a game with no features: a score for each action.

    def text(self) -> str:
        return json.dumps(self.model_dump(mode="json"), indent=1, ensure_ascii=False) + "\n"


def network(part: Sum, features: Sequence[str]) -> Network:
    units = part.units if isinstance(part, Evaluation) else []
    return Network(
        part.bias,
        [part.weights.get(name, 0.0) for name in features],
        [unit.bias for unit in units],
        [unit.weights.get(name, 0.0) for name in features for unit in units],
        [unit.output for unit in units],
    )


def read_text(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            text = file.read(_MOST_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "No file can have that name"
        raise GuildhallError(f"Cannot read the weights in {path}: {cause}.") from None
    if len(text) > _MOST_BYTES:
        raise GuildhallError(f"{path} is over {_MOST_BYTES // 10**6} MB, too large for weights.")
    return text


def parse(text: bytes, name: str) -> Weights:
    refusal = f"{name} is not a file of weights from `guildhall train`"
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise GuildhallError(f"{refusal}: it is not JSON, at line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise GuildhallError(f"{refusal}: it is not JSON.") from None
    if not isinstance(data, dict):
        raise GuildhallError(f"{refusal}: it names no game.")
    if isinstance(data.get("format"), int) and data["format"] > 1:
        raise GuildhallError(f"{name} is from a later version of Guildhall. Upgrade to use it.")
    try:
        return Weights.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = "/".join(map(str, first["loc"]))[:80]
        raise GuildhallError(f"{refusal}. At {place}: {first['msg']}.") from None
