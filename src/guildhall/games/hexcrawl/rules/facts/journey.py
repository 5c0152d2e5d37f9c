"""A campaign's days: the goal, paces, towns, items and coals."""

from typing import NamedTuple

from guildhall.games.hexcrawl.rules.facts.reports import Roll
from guildhall.games.hexcrawl.rules.tables import Goal, Market


class GoalChanged(NamedTuple):
    goal: Goal
    parties: int
    last_day: int


class TookKnack(NamedTuple):
    calling: int


class Drank(NamedTuple):
    ale: int


class Shifted(NamedTuple):
    market: Market


class Hurried(NamedTuple):
    start: int
    end: int
    terrain: int
    stamina: int
    stopped: bool


class Camped(NamedTuple):
    chore: int
    terrain: int


class KeptWatch(NamedTuple):
    roll: Roll
    quiet: bool


class LaidLow(NamedTuple):
    pass


class Welcomed(NamedTuple):
    where: int
    regained: list[int]  # Of each pool.


class Cured(NamedTuple):
    pass


class Did(NamedTuple):
    activity: int
    times: int  # Its price.


class Chanced(NamedTuple):
    roll: Roll
    activity: int
    lucky: bool


class Delivered(NamedTuple):
    good: int
    amount: int


class TendedCoals(NamedTuple):
    fed: int
    out: int


class BoughtItem(NamedTuple):
    item: int


class UsedItem(NamedTuple):
    item: int
    health_left: int  # The foe's, after a strike.


class FoundItem(NamedTuple):
    item: int
    kept: bool
