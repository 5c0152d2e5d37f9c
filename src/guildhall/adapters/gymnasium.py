"""One seat of any game as a Gymnasium environment. Bots play the others."""

# ruff: noqa: E402
from guildhall.adapters._extras import require

require("gymnasium", "gymnasium")

from collections.abc import Sequence
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from guildhall.adapters._episode import (
    RENDER_MODES,
    Episode,
    check_settings,
    game_from,
    observation_space,
)
from guildhall.bots.specs import BotSpec, parse_bots
from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.rng import Rng
from guildhall.core.state import State
from guildhall.core.text import count

__all__ = ["env"]

Observation = dict[str, Any]


def env(
    game: str | Game | type[Game],
    *,
    seat: int = 0,
    bots: str = "easy",
    limit: int | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> "SeatEnv":
    """`bots` is as in `simulate`, for the other seats. `options` go to `guildhall.load`."""
    loaded, specs = game_from(game, options), parse_bots(bots)
    if seat not in range(loaded.players):
        raise GuildhallError(f"The seats run from 0 to {loaded.players - 1}, not {seat!r}.")
    if len(specs) > max(1, loaded.players - 1):
        others = count(loaded.players - 1, "other seat")
        raise GuildhallError(f"There are {len(specs)} bots for {others}.")
    make = partial(SeatEnv, loaded, seat, specs, limit)
    made = make(render_mode=render_mode)
    made.spec = EnvSpec(
        f"guildhall/{loaded.id}-v{loaded.revision}",
        entry_point=make,
        nondeterministic=any(spec.seconds for spec in specs),
        kwargs={"render_mode": render_mode},
    )
    return made


class SeatEnv(gymnasium.Env[Observation, Any]):
    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game,
        seat: int,
        bots: Sequence[BotSpec],
        limit: int | None,
        render_mode: str | None = None,
    ) -> None:
        check_settings(limit, render_mode)
        self.game = game
        self.seat = seat
        self.render_mode = render_mode
        self.observation_space = observation_space(game)
        self.action_space = gymnasium.spaces.Discrete(game.action_count)
        self._specs = bots
        self._limit = limit
        self._current: Episode | None = None

    @property
    def game_state(self) -> State:
        """The true state, secrets and all: for notation and debugging, not for an agent."""
        return self._episode.state

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        rng = Rng(self.np_random.integers(2**63))
        others = [seat for seat in range(self.game.players) if seat != self.seat]
        self._bots = {
            seat: self._specs[number % len(self._specs)].make(rng.bits())
            for number, seat in enumerate(others)
        }
        self._current = Episode(self.game, rng, self._limit)
        self._rewarded = False
        self._let_bots_play()
        return self._episode.observe(self.seat), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if not (episode.terminated or episode.truncated):
            episode.step(action)
            self._let_bots_play()
        reward = 0.0 if self._rewarded else episode.rewards()[self.seat]
        self._rewarded = episode.terminated
        if self.render_mode == "human":
            self.render()
        seen = episode.observe(self.seat)
        return seen, reward, episode.terminated, episode.truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners look for."""
        return self._episode.mask(self.seat).astype(bool)

    def render(self) -> Any:
        return self._episode.render(self.render_mode, self.seat)

    @property
    def _episode(self) -> Episode:
        if self._current is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._current

    def _let_bots_play(self) -> None:
        episode = self._episode
        while not episode.terminated and episode.state.actor() != self.seat:
            episode.play(self._bots[episode.state.actor()].choose(episode.state))

    def _info(self) -> dict[str, Any]:
        info: dict[str, Any] = {"action_mask": self._episode.mask(self.seat)}
        if self._episode.refusal:
            info["illegal_action"] = self._episode.refusal
        return info
