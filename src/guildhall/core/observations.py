"""A view as numbers from 0 to 1. `observer` writes the same numbers from a state, and faster."""

import json
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

_HASHED_LENGTH = 512


def one_hot(index: int | None, length: int) -> list[float]:
    """All 0 if the index is None or out of range."""
    numbers = [0.0] * length
    if index is not None and 0 <= index < length:
        numbers[index] = 1.0
    return numbers


def share(amount: int, most: int) -> float:
    return min(1.0, amount / max(most, 1))


def hashed(view: Mapping[str, Any]) -> list[float]:
    """For a game with no encoding of its own: one cell is lit for each fact in the view."""
    numbers = [0.0] * _HASHED_LENGTH
    for fact in _facts(view, ""):
        numbers[zlib.crc32(fact.encode()) % _HASHED_LENGTH] = 1.0
    return numbers


def _facts(value: Any, path: str) -> Iterator[str]:
    if isinstance(value, Mapping | list):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _facts(item, f"{path}/{key}")
    else:
        yield f"{path}={value if type(value) is int else json.dumps(value)}"
