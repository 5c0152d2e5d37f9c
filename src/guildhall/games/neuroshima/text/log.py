"""What the sentences for turns and battles share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from guildhall.core.events import Event
from guildhall.core.text import count

if TYPE_CHECKING:
    from guildhall.games.neuroshima.rules.board import Board

_OUTRIGHT = 100  # More wounds than any attack deals.


def say(
    board: Board, text: str, kind: str = "", seat: int | None = None, card: str = "", /, **data: Any
) -> None:
    if board.log is not None:
        board.log.append(Event(text, kind, seat, card, data))


def in_gambles(number: int) -> str:
    return count(number, "Gamble")


def in_wounds(wounds: int) -> str:
    return "a deadly blow" if wounds >= _OUTRIGHT else count(wounds, "wound")
