"""Any game as a PettingZoo AEC environment, with an agent for each seat."""

# ruff: noqa: E402
from guildhall.adapters._extras import require

require("pettingzoo", "pettingzoo")

from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from guildhall.adapters._episode import (
    RENDER_MODES,
    Episode,
    check_settings,
    game_from,
    observation_space,
)
from guildhall.core.game import Game
from guildhall.core.rng import Rng
from guildhall.core.state import State

__all__ = ["env"]


def env(
    game: str | Game | type[Game],
    *,
    limit: int | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> Any:
    """`options` go to `guildhall.load`. An episode is truncated after `limit` steps."""
    check_settings(limit, render_mode)
    return OrderEnforcingWrapper(TableEnv(game_from(game, options), limit, render_mode))


class TableEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, game: Game, limit: int | None, render_mode: str | None) -> None:
        super().__init__()
        self.game = game
        self.render_mode = render_mode
        self.metadata = {
            "name": f"guildhall_{game.id.replace('-', '_')}_v{game.revision}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        agents = self.possible_agents
        self.observation_spaces = {agent: observation_space(game) for agent in agents}
        self.action_spaces = {agent: spaces.Discrete(game.action_count) for agent in agents}
        self._limit = limit
        self._rng = Rng()

    @property
    def game_state(self) -> State:
        """The true state, secrets and all: for notation and debugging, not for an agent."""
        return self._episode.state

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Rng(seed)
        self._episode = Episode(self.game, self._rng, self._limit)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in self.agents}
        self._catch_up()

    def observe(self, agent: str) -> dict[str, Any]:
        return self._episode.observe(self.possible_agents.index(agent))

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._episode.step(action)
        if self._episode.refusal:
            self.infos[agent] = {"illegal_action": self._episode.refusal}
        self._catch_up()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        return self._episode.render(self.render_mode, None)

    def close(self) -> None:
        pass

    def _catch_up(self) -> None:
        episode = self._episode
        self.rewards = dict(zip(self.agents, episode.rewards(), strict=True))
        self.terminations = dict.fromkeys(self.agents, episode.terminated)
        self.truncations = dict.fromkeys(self.agents, episode.truncated)
        self._accumulate_rewards()
        if not episode.state.is_over():
            self.agent_selection = self.agents[episode.state.actor()]
