"""Turns the facts that the rules report into the events of the log."""

from collections.abc import Callable, Sequence
from functools import partial

from guildhall.core.events import Event
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.facts import Fact
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.text import battles, ending, turns

Wording = Callable[[Board, Fact], list[Event] | None]


def told(position: Position, rule: Callable[[Position, int], None], argument: int) -> list[Event]:
    """Apply a rule with a listener, and word what it reported."""
    heard: list[tuple[Fact, Board]] = []
    position.board.heard = heard
    try:
        rule(position, argument)
    finally:
        position.board.heard = None
    wordings = (
        turns.worded,
        battles.worded,
        partial(ending.worded, resigned=position.ending.resigned),
    )
    return [event for fact, board in heard for event in _events(wordings, board, fact)]


def _events(wordings: Sequence[Wording], board: Board, fact: Fact) -> list[Event]:
    for wording in wordings:
        if (events := wording(board, fact)) is not None:
            return events
    raise AssertionError(f"{type(fact).__name__} has no wording.")
