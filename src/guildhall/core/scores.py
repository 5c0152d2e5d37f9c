"""Each seat's points."""

from guildhall.core.state import State


def scores(state: State) -> list[int]:
    """In the game's own terms, so far. A game that keeps no points scores its result."""
    points = state.game.seat_scores(state)
    return state.returns() if points is None else points
