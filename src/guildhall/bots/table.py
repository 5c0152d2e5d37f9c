"""A bot at a table, where a whole turn must fit in about two seconds."""

from guildhall.bots.levels import make_bot
from guildhall.core.state import State


def table_moves(state: State, level: str, seed: int, spent: float = 0.0) -> list[int]:
    return [make_bot(level, seed=seed, seconds=max(0.01, (1.7 - spent) / 4)).choose(state)]
