"""Rows of episodes as NumPy's arrays, for `Batch` and the vector environment."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from guildhall.adapters._numbers import fill, observation_size
from guildhall.adapters._stepping import Episode, Rows
from guildhall.adapters._terms import Terms, read_count
from guildhall.core.errors import GuildhallError, IllegalAction
from guildhall.core.rng import Rng

MOST_ROWS = 65_536


class Arrays:
    def __init__(self, terms: Terms, size: SupportsIndex, rng: Rng) -> None:
        game, rows = terms.game, read_size(size)
        self._terms = terms
        # One for each row, so that its deals do not depend on what is played in the others.
        self._rngs = [Rng(rng.bits() << 32 | rng.bits()) for _ in range(rows)]
        self.rows = Rows(rows, game.players, self._begin)
        self.observations = np.empty((rows, observation_size(game)), np.float32)
        self.masks = np.empty((rows, game.action_count), np.int8)
        self.seats = np.empty(rows, np.int64)
        self.truncated = np.zeros(rows, np.bool_)
        self._look()

    def step(
        self, actions: list[int], all_legal: bool = False
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """The rewards and the games that ended, in new arrays."""
        self.rows.step(actions, all_legal)
        rewards = np.empty((len(actions), self._terms.game.players), np.float32)
        fill(rewards, self.rows.rewards)
        done = np.zeros(len(actions), np.bool_)
        self.truncated.fill(False)
        for row, episode in self.rows.ended.items():
            done[row], self.truncated[row] = True, episode.truncated()
        self._look()
        return rewards, done

    def _begin(self, row: int) -> Episode:
        return self._terms.begin(self._rngs[row])

    def _look(self) -> None:
        self.seats[:] = self.rows.look()
        fill(self.observations, self.rows.observations)
        fill(self.masks, self.rows.masks)


def read_size(size: SupportsIndex) -> int:
    if (rows := read_count(size, "The size is a number of games")) > MOST_ROWS:
        raise GuildhallError(f"A batch holds {MOST_ROWS:,} games at most, not {rows:,}.")
    return rows


def read_actions(actions: ArrayLike, rows: int) -> list[int]:
    given = np.asarray(actions)
    if given.shape != (rows,) or given.dtype.kind not in "iu":
        raise IllegalAction(
            f"The actions are {rows} whole numbers, one for each game, "
            f"not {given.dtype} in the shape {given.shape}."
        )
    numbers: list[int] = given.tolist()
    return numbers
