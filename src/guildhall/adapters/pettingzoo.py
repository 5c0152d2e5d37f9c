"""Any game as a PettingZoo AEC environment, with an agent for each seat."""

# ruff: noqa: E402
from guildhall.adapters._extras import require

require("pettingzoo", "pettingzoo")

from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from guildhall.adapters import _showing as show
from guildhall.adapters._terms import Terms, read_terms
from guildhall.core.game import Game
from guildhall.core.rng import Rng
from guildhall.core.state import State

__all__ = ["env"]


def env(
    game: str | Game | type[Game],
    *,
    limit: int | None = None,
    render_mode: str | None = None,
    reward_by: str = "result",
    **options: Any,
) -> Any:
    """`options` go to `guildhall.load`. An episode is truncated after `limit` steps."""
    return OrderEnforcingWrapper(TableEnv(read_terms(game, limit, reward_by, options), render_mode))


class TableEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, terms: Terms, render_mode: str | None) -> None:
        super().__init__()
        self.game = game = terms.game
        self.render_mode = show.read_render_mode(render_mode)
        self.metadata = {
            "name": f"guildhall_{game.id.replace('-', '_')}_v{game.revision}",
            "render_modes": list(show.RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        agents = self.possible_agents
        self.observation_spaces = {agent: show.observation_space(game) for agent in agents}
        self.action_spaces = {agent: spaces.Discrete(game.action_count) for agent in agents}
        self._terms = terms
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
        self._episode = self._terms.begin(self._rng)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in self.agents}
        self._catch_up(self._episode.terminated())

    def observe(self, agent: str) -> dict[str, Any]:
        return show.observe(self._episode, self.possible_agents.index(agent))

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._cumulative_rewards[agent] = 0.0
        self._episode.step(action)
        if self._episode.refusal:
            self.infos[agent] = {"illegal_action": self._episode.refusal}
        self._catch_up(self._episode.may_reward())
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        return show.render(self._episode, self.render_mode, None)

    def close(self) -> None:
        pass

    def _catch_up(self, rewarding: bool) -> None:
        episode = self._episode
        rewards = episode.rewards() if rewarding else [0.0] * len(self.agents)
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, episode.terminated())
        self.truncations = dict.fromkeys(self.agents, episode.truncated())
        self._accumulate_rewards()
        if not episode.state.is_over():
            self.agent_selection = self.agents[episode.state.actor()]
