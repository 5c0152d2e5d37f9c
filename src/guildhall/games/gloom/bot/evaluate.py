"""How a position stands for a seat."""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.core.state import GAME_OVER
from guildhall.games.gloom.bot.features import Outlook
from guildhall.games.gloom.bot.policy import WEIGHTS, best_move
from guildhall.games.gloom.bot.worth import Worth
from guildhall.games.gloom.rules import course, ending, hands, setup, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import NOTHING, PASS

# Fitted to self-play. A lead foretells less with each rival, as they all turn on the leader.
_STEEPNESS: Final = 0.73
_CROWDING: Final = 1.6


def evaluate(position: Position, seat: i64, resigned: i64) -> float:
    rivals = float(position.box.players - 1)
    if setup.is_under_way(position):
        return _chances(0.0, rivals)
    position = _resolved(position, seat)
    if position.acting == GAME_OVER:
        return float(ending.outcome(position, resigned)[seat])
    outlook, worth = Outlook(position.tableau, seat, WEIGHTS), Worth(position, seat, WEIGHTS)
    for other in range(position.box.players):
        outlook.households[other].perks += _in_reserve(position, worth, other)
    outlook.households[seat].perks += worth.of_hand()
    return _chances(outlook.lead(), rivals)


def points_ahead(position: Position, seat: i64) -> float:
    return Outlook(position.tableau, seat, WEIGHTS).points_ahead()


def _chances(lead: float, rivals: float) -> float:
    """Twice the chance of winning, less 1. With no lead, the chance is a fair share."""
    crowd = 0.5 * (1.0 - rivals) / math.sqrt(rivals)
    odds = _STEEPNESS * lead / math.pow(rivals, _CROWDING) + crowd
    return odds / math.sqrt(1.0 + odds * odds)


def _resolved(position: Position, seat: i64) -> Position:
    """The position once nobody has answered the waiting cards, and those in motion have landed."""
    if not _in_the_air(position, seat):
        return position
    twin = position.copy()
    while _in_the_air(twin, seat):
        kind = tasks.kind(twin.task)
        if kind == tasks.PENDING:
            course.play(twin, PASS)
        elif kind == tasks.DISCARD or _is_landing(twin, seat):
            course.play(twin, best_move(twin, WEIGHTS, None))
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


def _in_reserve(position: Position, worth: Worth, seat: i64) -> float:
    """The worth of a seat's cards, by their number, and of the actions and draws due to it."""
    points = 0.0
    for task in position.deferred:
        if tasks.seat(task) == seat:
            points += worth.of_task(task)
    cards = float(position.piles.held(seat))
    if seat == position.turn:
        cards += (1.0 - WEIGHTS.own_turn) * max(0.0, float(-hands.surplus(position, seat)))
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
    return points + WEIGHTS.card * cards + WEIGHTS.action * actions / rivals
