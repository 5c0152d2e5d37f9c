"""One seat of any game as a Gymnasium environment, or many at once. Bots play the other seats."""

# ruff: noqa: E402
from guildhall.adapters._extras import require

require("gymnasium", "gymnasium")

import operator
import sys
from pkgutil import resolve_name
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from guildhall.adapters import _showing as show
from guildhall.adapters._arrays import Arrays, read_actions, read_size
from guildhall.adapters._stepping import Episode
from guildhall.adapters._terms import Terms, read_terms
from guildhall.core.game import Game
from guildhall.core.pack import build_pack
from guildhall.core.rng import Rng
from guildhall.core.state import State
from guildhall.registry import game_type

__all__ = ["env", "vector_env"]

Observation = dict[str, Any]


def env(
    game: str | Game | type[Game],
    *,
    seat: int = 0,
    bots: str = "easy",
    limit: int | None = None,
    render_mode: str | None = None,
    reward_by: str = "result",
    **options: Any,
) -> "SeatEnv":
    """`bots` is as in `simulate`, for the other seats. `options` go to `guildhall.load`."""
    terms = read_terms(game, limit, reward_by, options).against(bots, seat)
    made, loaded = SeatEnv(terms, int(seat), render_mode), terms.game
    own_cards = isinstance(game, Game) or options.get("pack") is not None
    made.spec = EnvSpec(
        f"guildhall/{loaded.id}-v{loaded.revision}",
        entry_point=f"{__name__}:{_from_spec.__name__}",
        nondeterministic=any(spec.seconds for spec in terms.bots.values()),
        kwargs={
            "game": game if isinstance(game, str) else _class_name(type(loaded)),
            "cards": loaded.pack.contents() if own_cards else None,
            "options": {"players": loaded.players, "revision": loaded.revision, **loaded.options},
            "seat": made.seat,
            "bots": bots,
            "limit": terms.limit,
            "render_mode": render_mode,
            "reward_by": reward_by,
        },
    )
    return made


def vector_env(
    game: str | Game | type[Game],
    num_envs: int,
    *,
    seat: int = 0,
    bots: str = "easy",
    limit: int | None = None,
    reward_by: str = "result",
    **options: Any,
) -> "SeatsEnv":
    """So many of `env`, stepped together. One that ends starts again in the same step."""
    terms = read_terms(game, limit, reward_by, options).against(bots, seat)
    return SeatsEnv(terms, int(seat), read_size(num_envs))


def _class_name(kind: type[Game]) -> str | type[Game]:
    """A class that is local to a function has no name to import, so JSON cannot hold it."""
    importable = getattr(sys.modules.get(kind.__module__), kind.__qualname__, None) is kind
    return f"{kind.__module__}:{kind.__qualname__}" if importable else kind


def _from_spec(game: Any, cards: Any, options: dict[str, Any], **settings: Any) -> "SeatEnv":
    """Stored specs name this function and its arguments."""
    if isinstance(game, str):
        game = resolve_name(game) if ":" in game else game_type(game)
    pack = None if cards is None else build_pack(game, cards)
    return env(game, **{"pack": pack, **options, **settings})


class SeatEnv(gymnasium.Env[Observation, Any]):
    metadata = {"render_modes": list(show.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(self, terms: Terms, seat: int, render_mode: str | None) -> None:
        self.game = terms.game
        self.seat = seat
        self.render_mode = show.read_render_mode(render_mode)
        self.observation_space = show.observation_space(self.game)
        self.action_space = gymnasium.spaces.Discrete(self.game.action_count)
        self._terms = terms
        self._current: Episode | None = None

    @property
    def game_state(self) -> State:
        """The true state, secrets and all: for notation and debugging, not for an agent."""
        return self._episode.state

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else operator.index(seed))
        self._current = self._terms.begin(Rng(self.np_random.integers(2**63)))
        return show.observe(self._current, self.seat), _info(self._current, self.seat)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, seat = self._episode, self.seat
        if not (episode.terminated() or episode.truncated()):
            episode.step(action)
        if self.render_mode == "human":
            self.render()
        seen, reward = show.observe(episode, seat), episode.rewards()[seat]
        return seen, reward, episode.terminated(), episode.truncated(), _info(episode, seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners look for."""
        return show.mask(self._episode, self.seat).astype(bool)

    def render(self) -> Any:
        return show.render(self._episode, self.render_mode, self.seat)

    @property
    def _episode(self) -> Episode:
        if self._current is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._current


class SeatsEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(self, terms: Terms, seat: int, num_envs: int) -> None:
        self.game = terms.game
        self.seat = seat
        self.num_envs = num_envs
        self.single_observation_space = show.observation_space(self.game)
        self.single_action_space = gymnasium.spaces.Discrete(self.game.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._terms = terms
        self._current: Arrays | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else operator.index(seed))
        self._current = Arrays(self._terms, self.num_envs, Rng(self.np_random.integers(2**63)))
        return self._seen()

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        arrays = self._arrays
        rewards, done = arrays.step(read_actions(actions, self.num_envs))
        seen, infos = self._seen()
        for row, episode in arrays.rows.ended.items():
            last = show.observe(episode, self.seat)
            final = {"final_obs": last, "final_info": _info(episode, self.seat)}
            infos = self._add_info(infos, final, row)
        truncated = arrays.truncated.copy()
        return seen, rewards[:, self.seat].astype(np.float64), done & ~truncated, truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self._arrays.masks.astype(bool)

    @property
    def _arrays(self) -> Arrays:
        if self._current is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._current

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        masks = self._arrays.masks
        seen = {"observation": self._arrays.observations.copy(), "action_mask": masks.copy()}
        return seen, {"action_mask": masks.copy(), "_action_mask": np.ones(len(masks), np.bool_)}


def _info(episode: Episode, seat: int) -> dict[str, Any]:
    info: dict[str, Any] = {"action_mask": show.mask(episode, seat)}
    if episode.refusal:
        info["illegal_action"] = episode.refusal
    return info
