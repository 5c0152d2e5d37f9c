"""How a bot judges a position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.rng import Rng
from guildhall.games.gamma_guild.rules import moves
from guildhall.games.gamma_guild.rules import terms as t

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.rules.state import GuildState


def evaluate(state: GuildState) -> float:
    """The share of the quests done, less the share of the days gone."""
    done = float(state.completed) / (t.COLUMNS * t.ROWS)
    return done - float(state.day - 1) / float(state.setup.days)


def sensible_moves(state: GuildState) -> list[int]:
    return moves.legal(state)


def policy(state: GuildState, rng: Rng) -> i64:
    actions = sensible_moves(state)
    return actions[rng.below(len(actions))]
