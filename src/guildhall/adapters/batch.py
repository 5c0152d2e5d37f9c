"""Many games stepped at once, with a row of each array for each. It needs no extra."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from guildhall.adapters._arrays import Arrays, read_actions
from guildhall.adapters._terms import read_terms
from guildhall.core.errors import GuildhallError, IllegalAction
from guildhall.core.game import Game
from guildhall.core.rng import Rng
from guildhall.core.state import State

__all__ = ["Batch"]


class Batch:
    """The caller plays every seat. Each step overwrites these arrays: copy what you keep."""

    game: Game
    observations: NDArray[np.float32]  # Of the seat to act.
    masks: NDArray[np.int8]  # 1 for each of its legal actions.
    seats: NDArray[np.int64]
    truncated: NDArray[np.bool_]  # Of the games just done, those that the limit stopped.

    def __init__(
        self,
        game: str | Game | type[Game],
        size: SupportsIndex,
        *,
        seed: SupportsIndex | None = None,
        limit: SupportsIndex | None = None,
        reward_by: str = "result",
        **options: Any,
    ) -> None:
        """`options` go to `guildhall.load`. A game is stopped after `limit` steps."""
        terms = read_terms(game, limit, reward_by, options)
        self._arrays = arrays = Arrays(terms, size, Rng(seed))
        self.game = terms.game
        self.observations, self.masks, self.seats = arrays.observations, arrays.masks, arrays.seats
        self.truncated = arrays.truncated

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Returns each seat's reward in each game, and which games ended and were dealt afresh.

        An illegal action raises IllegalAction, and then no game has moved.
        """
        moves = read_actions(actions, len(self.seats))
        if (row := self._arrays.rows.first_illegal(moves)) >= 0:
            try:
                self.game_state(row).apply(moves[row])
            except IllegalAction as error:
                raise IllegalAction(f"Row {row}, action {moves[row]}: {error}") from None
        return self._arrays.step(moves, all_legal=True)

    def game_state(self, row: int) -> State:
        """A copy of the true state, secrets and all: for notation, debugging or `bot.choose`."""
        if row not in range(len(self.seats)):
            raise GuildhallError(f"The rows run from 0 to {len(self.seats) - 1}, not {row!r}.")
        return self._arrays.rows.episodes[row].state.clone()
