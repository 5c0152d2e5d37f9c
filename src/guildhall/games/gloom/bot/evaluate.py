"""How a position stands for a seat, as judged by hand."""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.games.gloom.bot.dials import Dials
from guildhall.games.gloom.bot.policy import best_move
from guildhall.games.gloom.bot.worth import Worth
from guildhall.games.gloom.rules import course, ending, hands, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import NOTHING, PASS

# A lead foretells less with each rival, as they all turn on the leader.
_STEEPNESS: Final = 0.73
_CROWDING: Final = 1.6
_CLEAR_WIN: Final = 40.0  # In points.


def odds(lead: float, rivals: float) -> float:
    """The log-odds of winning. With no lead, the chance is a fair share."""
    edge = _STEEPNESS * lead / math.pow(rivals, _CROWDING) + 0.5 * (1.0 - rivals) / math.sqrt(
        rivals
    )
    size = 2.0 * math.log(abs(edge) + math.sqrt(1.0 + edge * edge))
    return size if edge > 0 else -size


def merit(position: Position, seat: i64) -> float:
    """How well a finished game went: the result, and the margin over the best rival."""
    scores = ending.scores(position)
    own = scores.pop(seat)
    margin = math.tanh(float(min(scores) - own) / _CLEAR_WIN)
    return 0.5 * (float(ending.outcome(position, 0)[seat]) + margin)


def resolved(position: Position, seat: i64, dials: Dials) -> Position:
    """The position once nobody has answered the waiting cards, and those in motion have landed."""
    if not _in_the_air(position, seat):
        return position
    twin = position.copy()
    while _in_the_air(twin, seat):
        kind = tasks.kind(twin.task)
        if kind == tasks.PENDING:
            course.play(twin, PASS)
        elif kind == tasks.DISCARD or _is_landing(twin, seat):
            course.play(twin, best_move(twin, dials, None))
        else:
            course.advance(twin)  # A response's draws and choices are too small to guess at.
    return twin


def _in_the_air(position: Position, seat: i64) -> bool:
    for task in position.agenda:
        if tasks.kind(task) == tasks.PENDING:
            return True
    return tasks.kind(position.task) == tasks.PENDING or _is_landing(position, seat)


def _is_landing(position: Position, seat: i64) -> bool:
    """Whether a play is half made, and the seat can see how it should be finished."""
    kind = tasks.kind(position.task)
    if kind == tasks.REPLACE or kind == tasks.DEATH_REGARDLESS or position.begun != NOTHING:
        return position.acting == seat
    return kind == tasks.MOVE


def in_reserve(position: Position, worth: Worth, seat: i64) -> float:
    """The worth of a seat's cards, by their number, and of the actions and draws due to it."""
    points = 0.0
    for task in position.deferred:
        if tasks.seat(task) == seat:
            points += worth.of_task(task)
    cards = float(position.piles.held(seat))
    if seat == position.turn:
        cards += (1.0 - worth.dials.own_turn) * max(0.0, float(-hands.surplus(position, seat)))
    # A turn's second action is balanced by the turn that the next player is about to have.
    actions = -1.0 if seat == position.turn else 0.0
    for place in range(len(position.agenda) + 1):
        task = position.agenda[place] if place < len(position.agenda) else position.task
        if tasks.seat(task) == seat:
            if tasks.is_action(tasks.kind(task)):
                actions += 1.0
            else:
                points += worth.of_task(task)
    rivals = float(position.box.players - 1)
    return points + worth.dials.card * cards + worth.dials.action * actions / rivals
