"""Asks a programmer's bot for a move. It runs in the bots' pool, which it must not hold up."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from guildhall.bots.specs import BotSpec
from guildhall.core.errors import GuildhallError
from guildhall.core.state import State

MOST_SECONDS = 10.0


class _OutOfTime(BaseException):
    """No `except Exception` in the bot's own code can swallow it."""


def guest_move(spec: BotSpec, state: State, seed: int) -> int:
    try:
        with _deadline(MOST_SECONDS):
            return spec.make(seed).choose(state)
    except _OutOfTime:
        raise GuildhallError(f"The bot {spec} took over {MOST_SECONDS:g} seconds.") from None
    except SystemExit:  # It would travel on to the server, and stop that.
        raise GuildhallError(f"The bot {spec} called exit.") from None


@contextmanager
def _deadline(seconds: float) -> Iterator[None]:
    if not hasattr(signal, "setitimer"):  # Windows has no alarm.
        yield
        return
    before = signal.signal(signal.SIGALRM, _ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def _ring(*_: object) -> None:
    raise _OutOfTime
