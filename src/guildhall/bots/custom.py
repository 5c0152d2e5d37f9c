"""A user's own bot. It is shown a view and resampled states, and never holds the true state."""

import importlib
import inspect
import operator
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from guildhall.bots.levels import seat_to_act
from guildhall.core.errors import GuildhallError
from guildhall.core.rng import Rng
from guildhall.core.state import State

_PACKAGE = Path(__file__).parent.parent


class Decider(Protocol):
    def decide(
        self, view: dict[str, Any], legal_actions: list[int], sample: Callable[[], State]
    ) -> int: ...


class CustomBot:
    """Lets an object with `decide(view, legal_actions, sample)` play wherever a bot can."""

    def __init__(self, decider: Decider, seed: int | None = None) -> None:
        self._decider = decider
        self._rng = Rng(seed)

    def choose(self, state: State) -> int:
        seat, legal = seat_to_act(state), state.legal_actions()
        # `sample` closes over a resample, so even its insides hold nothing secret.
        world, rng = state.resample(seat, self._rng), Rng(self._rng.bits())
        view, name = state.view(seat), type(self._decider).__name__
        with _blamed_on(name):
            choice = self._decider.decide(view, list(legal), lambda: world.resample(seat, rng))
        if not hasattr(choice, "__index__") or operator.index(choice) not in legal:
            raise GuildhallError(
                f"{name}.decide returned {repr(choice)[:60]}, "
                "which is not one of its legal_actions."
            )
        return operator.index(choice)


def load_custom(path: str, seed: int | None) -> CustomBot:
    """Make the bot named as `module:Class`. A class that takes a `seed` is given one."""
    kind = find_class(path)
    rng = Rng(seed)
    signature = inspect.signature(kind)
    arguments = {"seed": rng.bits()} if "seed" in signature.parameters else {}
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise GuildhallError(f"{path} may need no argument but `seed`: {error}.") from None
    with _blamed_on(path):
        return CustomBot(kind(**arguments), rng.bits())


@contextmanager
def _blamed_on(name: str) -> Iterator[None]:
    """A fault in a user's code is told in one line, with its place in that code."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if Path(frame.filename).is_absolute()]
        theirs = [frame for frame in theirs if _PACKAGE not in Path(frame.filename).parents]
        place = f" at {theirs[-1].filename}, line {theirs[-1].lineno}" if theirs else ""
        raise GuildhallError(
            f"The bot {name} failed{place}. {type(error).__name__}: {error}"
        ) from error


def find_class(path: str) -> Callable[..., Decider]:
    module_name, _, name = path.partition(":")
    if os.getcwd() not in sys.path:  # An installed command does not look there by itself.
        sys.path.append(os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except Exception as error:
        raise GuildhallError(
            f"The bot {path} cannot be imported. {type(error).__name__}: {error}"
        ) from error
    kind: type[Decider] | None = getattr(module, name, None)
    if not isinstance(kind, type):
        raise GuildhallError(f"The module {module_name} has no class called {name}.")
    if not callable(getattr(kind, "decide", None)):
        raise GuildhallError(f"{path} needs a method decide(view, legal_actions, sample).")
    return kind
