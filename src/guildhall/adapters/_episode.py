"""One game as the PettingZoo and Gymnasium environments run it."""

import io
import operator
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from rich.console import Console

from guildhall.adapters._numbers import observation, observation_size
from guildhall.core.errors import GuildhallError, IllegalAction, suggest
from guildhall.core.game import Game
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE
from guildhall.loading import load

RENDER_MODES = ("ansi", "human")


def game_from(game: str | Game | type[Game], options: dict[str, Any]) -> Game:
    if not isinstance(game, Game):
        return load(game, **options)
    if options:
        raise GuildhallError(f"A loaded game takes no options, but was given {', '.join(options)}.")
    return game


def check_settings(limit: int | None, render_mode: str | None) -> None:
    if limit is not None and not (isinstance(limit, int) and limit >= 1):
        raise GuildhallError(f"The limit is a number of steps, 1 or more, not {limit!r}.")
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise GuildhallError(
            f"There is no render mode {render_mode!r}. {suggest(str(render_mode), RENDER_MODES)}"
        )


def observation_space(game: Game) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (observation_size(game),), np.float32),
        action_mask=spaces.Box(0, 1, (game.action_count,), np.int8),
    )


class Episode:
    """Chance moves by itself, so the state always waits for a seat or is over."""

    def __init__(self, game: Game, rng: Rng, limit: int | None) -> None:
        self.state = game.new_state()
        self.refusal = ""  # Why an illegal action ended the episode.
        self._offender = 0
        self._rng = rng
        self._steps_left = limit
        self._deal()

    @property
    def terminated(self) -> bool:
        return self.state.is_over() or bool(self.refusal)

    @property
    def truncated(self) -> bool:
        return self._steps_left == 0 and not self.terminated

    def step(self, action: Any) -> None:
        """An agent's move. An illegal one loses the game."""
        if self._steps_left:
            self._steps_left -= 1
        try:
            self.play(_number(action))
        except IllegalAction as error:
            self.refusal, self._offender = str(error), self.state.actor()

    def play(self, action: int) -> None:
        self.state.apply(action)
        self._deal()

    def rewards(self) -> list[float]:
        game = self.state.game
        if self.refusal:
            losers = range(game.players) if game.cooperative else [self._offender]
            return [-1.0 if seat in losers else 0.0 for seat in range(game.players)]
        return [float(result) for result in self.state.returns()]

    def mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(self.state.game.action_count, np.int8)
        if self.state.actor() == seat and not self.terminated:
            mask[self.state.legal_actions()] = 1
        return mask

    def observe(self, seat: int) -> dict[str, NDArray[Any]]:
        return {"observation": observation(self.state, seat), "action_mask": self.mask(seat)}

    def render(self, mode: str | None, seat: int | None) -> str | None:
        if mode is None:
            return None
        text = io.StringIO()
        console = Console(file=text if mode == "ansi" else None, markup=False, highlight=False)
        console.print(self.state.game.terminal_board(self.state.view(seat)))
        return text.getvalue() if mode == "ansi" else None

    def _deal(self) -> None:
        while self.state.actor() == CHANCE:
            self.state.apply(self.state.sample_chance(self._rng))


def _number(action: Any) -> int:
    try:
        return operator.index(action)
    except TypeError:
        raise IllegalAction(f"An action is a whole number, not {repr(action)[:40]}.") from None
