"""What bots think of a position and of a move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.rng import Rng

if TYPE_CHECKING:
    from guildhall.games.gloom.rules.state import GloomState


def evaluate(state: GloomState, seat: i64) -> float:
    rivals = [state.tableau.score(other) for other in range(state.box.players) if other != seat]
    lead = float(min(rivals) - state.tableau.score(seat))
    return lead / (abs(lead) + 50.0)


def sensible_moves(state: GloomState) -> list[int]:
    return state.moves()


def policy(state: GloomState, rng: Rng) -> i64:
    return rng.choice(state.moves())
