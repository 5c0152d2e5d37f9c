"""The bots by level."""

from typing import Protocol

from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.rng import Rng
from guildhall.core.state import State

LEVELS = ("random",)


class Bot(Protocol):
    def choose(self, state: State) -> int: ...


class _RandomBot:
    def __init__(self, seed: int | None) -> None:
        self._rng = Rng(seed)

    def choose(self, state: State) -> int:
        return self._rng.choice(state.legal_actions())


def make_bot(
    level: str,
    *,
    seed: int | None = None,
    iterations: int | None = None,
    seconds: float | None = None,
) -> Bot:
    if level not in LEVELS:
        raise GuildhallError(f"There is no bot level {level!r}. {suggest(level, LEVELS)}")
    return _RandomBot(seed)
