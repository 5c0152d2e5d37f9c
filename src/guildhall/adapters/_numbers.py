"""A seat's view as numbers."""

import json
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guildhall.core.game import Game
from guildhall.core.state import State

_GENERIC_SIZE = 512


def observation(state: State, seat: int) -> NDArray[np.float32]:
    view = state.view(seat)
    numbers = state.game.observe(view)
    if numbers is not None:
        return np.array(numbers, np.float32)
    # A game with no encoding of its own lights one hashed cell for each fact in the view.
    cells = np.zeros(_GENERIC_SIZE, np.float32)
    for fact in _facts(view, ""):
        cells[zlib.crc32(fact.encode()) % _GENERIC_SIZE] = 1
    return cells


def observation_size(game: Game) -> int:
    return len(observation(game.new_state(), 0))


def _facts(value: Any, path: str) -> Iterator[str]:
    if isinstance(value, Mapping | list):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _facts(item, f"{path}/{key}")
    else:
        yield f"{path}={json.dumps(value)}"
