"""What compiled code has written, as NumPy's arrays."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.observer import Observation
from guildhall.core.state import State


def fill(array: NDArray[Any], numbers: Observation) -> None:
    if numbers.length != array.size:
        raise GuildhallError("The game's observation changed its length. Try `check_game` on it.")
    places = np.frombuffer(cast(Any, numbers.places), np.int64, numbers.count)
    values = np.frombuffer(cast(Any, numbers.values), np.float64, numbers.count)
    array.view(np.uint8).fill(0)  # Bytes are cleared faster than floats.
    array.reshape(-1)[places] = values.astype(array.dtype)


def observation(state: State, seat: int) -> NDArray[np.float32]:
    numbers = Observation()
    state.write_observation(seat, numbers)
    array = np.empty(numbers.length, np.float32)
    fill(array, numbers)
    return array


def observation_size(game: Game) -> int:
    return len(observation(game.new_state(), 0))
