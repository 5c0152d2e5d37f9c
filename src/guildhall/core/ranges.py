"""Checks the seats and actions that a program hands to a state, for every game at once."""

from __future__ import annotations

import inspect
import operator
import sys
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

from guildhall.core.errors import GuildhallError, IllegalAction

if TYPE_CHECKING:
    from guildhall.core.game import Game


def whole(number: Any) -> int | None:
    """An int of any library's as Python's own, and None for anything else."""
    try:
        return operator.index(number)
    except TypeError:
        return None


def read_seat(game: Game, seat: Any) -> int:
    if (number := whole(seat)) is not None and 0 <= number < game.players:
        return number
    raise GuildhallError(f"The seats run from 0 to {game.players - 1}, not {repr(seat)[:40]}.")


def read_action(game: Game, action: Any) -> int:
    if (number := whole(action)) is None:
        raise IllegalAction(f"An action is a whole number, not {repr(action)[:40]}.")
    if 0 <= number < game.action_count:
        return number
    raise IllegalAction(f"Actions run from 0 to {game.action_count - 1}, not {number}.")


def _read_viewer(game: Game, seat: Any) -> int | None:
    return None if seat is None else read_seat(game, seat)


_READERS: dict[str, Callable[[Game, Any], int | None]] = {
    "view": _read_viewer,
    **dict.fromkeys(("evaluate", "is_away", "side"), read_seat),
    **dict.fromkeys(
        ("describe", "note_prompt", "picks", "reveals", "to_text", "why_not"), read_action
    ),
}


def guard(kind: type) -> None:
    """Puts a check before each of a state's hooks. Calls within compiled code go round it."""
    for name, read in _READERS.items():
        if inspect.isroutine(hook := vars(kind).get(name)):
            setattr(kind, name, _guarded(hook, read))


def _guarded(hook: Any, read: Callable[[Game, Any], int | None]) -> Callable[..., Any]:
    @wraps(hook)
    def guarded(state: Any, *given: Any, **named: Any) -> Any:
        try:
            if given:
                given = (read(state.game, given[0]), *given[1:])
            for key in {"seat", "action"} & {*named} if named else ():
                named[key] = read(state.game, named[key])
        except GuildhallError:
            # A plug-in's methods may pass one another what they like, such as CHANCE for a seat.
            if sys._getframe(1).f_locals.get("self") is not state:
                raise
        return hook.__get__(state, type(state))(*given, **named)

    return guarded
