"""What the PettingZoo and Gymnasium environments show of an episode."""

import io
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from rich.console import Console

from guildhall.adapters._numbers import observation, observation_size
from guildhall.adapters._stepping import Episode
from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.game import Game

RENDER_MODES = ("ansi", "human")


def read_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        hint = suggest(str(mode), RENDER_MODES)
        raise GuildhallError(f"There is no render mode {mode!r}. {hint}")
    return mode


def observation_space(game: Game) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (observation_size(game),), np.float32),
        action_mask=spaces.Box(0, 1, (game.action_count,), np.int8),
    )


def mask(episode: Episode, seat: int) -> NDArray[np.int8]:
    state = episode.state
    legal = np.zeros(state.game.action_count, np.int8)
    if state.actor() == seat and not episode.terminated():
        legal[state.legal_actions()] = 1
    return legal


def observe(episode: Episode, seat: int) -> dict[str, NDArray[Any]]:
    return {"observation": observation(episode.state, seat), "action_mask": mask(episode, seat)}


def render(episode: Episode, mode: str | None, seat: int | None) -> str | None:
    if mode is None:
        return None
    text = io.StringIO()
    console = Console(file=text if mode == "ansi" else None, markup=False, highlight=False)
    console.print(episode.state.game.terminal_board(episode.state.view(seat)))
    return text.getvalue() if mode == "ansi" else None
