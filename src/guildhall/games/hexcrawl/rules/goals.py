"""The goal, and the days for it. Both follow the parties in play, and never the empty seats."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import size
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import DEEDS, Goal, changed

ALL_TIME: Final = 2**40


def parties_in_play(s: Position) -> i64:
    """One for each player who is not away, whether or not their party is built yet."""
    return max(i64(1), s.tables.players - size(s.guild.away))


def spend_day(s: Position) -> None:
    s.calendar.time_spent += _day_of(s.calendar.goal)


def _day_of(goal: Goal) -> i64:
    """A day uses up 1/D of the time. Rounding up makes D of them the whole."""
    return (ALL_TIME + goal.days - 1) // goal.days if goal.days else i64(0)


def resize(s: Position, announce: bool) -> None:
    calendar, parties = s.calendar, parties_in_play(s)
    if parties == calendar.parties:
        return
    before, last_day = calendar.goal, calendar.last_day
    calendar.parties, calendar.goal = parties, s.tables.goals[parties - 1]
    if s.goal_reached():
        calendar.goal = _with_one_to_do(s, before)
    day = _day_of(calendar.goal)
    if day:
        calendar.last_day = calendar.day - 1 + (ALL_TIME - calendar.time_spent + day - 1) // day
    differs = calendar.last_day != last_day or list(calendar.goal.deeds) != list(before.deeds)
    if s.heard() and announce and differs:
        s.report(facts.GoalChanged(calendar.goal, parties, calendar.last_day))


def _with_one_to_do(s: Position, before: Goal) -> Goal:
    """A smaller goal keeps one deed of those that were still to be done."""
    smaller = s.calendar.goal
    for deed in range(DEEDS):
        if s.deeds[deed] < before.deeds[deed]:
            goal = Goal(changed(smaller.deeds, deed, s.deeds[deed] + 1), smaller.days)
            goal.schisms, goal.wariness = smaller.schisms, smaller.wariness
            return goal
    return smaller
