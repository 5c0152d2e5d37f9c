"""Home, towns and Guildhalls: a welcome, and things to do there."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has
from guildhall.games.hexcrawl.rules import coals, effects, facts, odds, stall
from guildhall.games.hexcrawl.rules.actions import ACTIVITY
from guildhall.games.hexcrawl.rules.limits import MOST_USES
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import ACTIVITY_ROLL, SETTLING
from guildhall.games.hexcrawl.rules.tables import LUCK_POOL, POOLS
from guildhall.games.hexcrawl.rules.world import HOME


def is_town(s: Position, where: i64) -> bool:
    place = s.world.place(where)
    return place is not None and (place.town or stall.is_at(s, where))


def welcome_from(party: Party, where: i64) -> i64:
    """The first day on which the place will do all this for the party again."""
    return party.welcomes.get(where, 0)


def arrive(s: Position) -> None:
    party, house, day = s.party, s.tables.house, s.calendar.day
    s.visit.activities_left, s.visit.activities_done, s.visit.activity = 0, 0, -1
    if not is_town(s, party.where):
        return
    if party.poisoned:
        party.poisoned = False
        if s.heard():
            s.report(facts.Cured())
    stall.collect(s)
    if party.where == HOME and s.tables.cargo >= 0:
        coals.deliver(s)
    if welcome_from(party, party.where) > day:
        return
    party.welcomes = {where: first for where, first in party.welcomes.items() if first > day}
    party.welcomes[party.where] = day + house.town_days
    at_home = party.where == HOME
    s.visit.activities_left = house.home_activities if at_home else house.town_activities
    if stall.is_at(s, party.where):
        _refill(s)


def _refill(s: Position) -> None:
    regained = [0] * POOLS
    for pool in range(POOLS):
        if pool != LUCK_POOL:
            regained[pool] = s.party.adjust(pool, s.party.most[pool])
    if s.heard():
        s.report(facts.Welcomed(s.party.where, regained))


def times_price(s: Position, row: i64) -> i64:
    """Each repeat costs double. 0 if the activity is not open to the party now."""
    visit = s.visit
    if row == visit.activity and s.tables.activities[row].repeats:
        return bit(min(visit.repeats + 1, i64(30)))
    return i64(visit.activities_left > 0 and not has(visit.activities_done, row))


def would_help(s: Position, row: i64) -> bool:
    activity = s.tables.activities[row]
    if effects.would_help(s, activity.effects):
        return True
    return any(effects.would_help(s, outcome) for outcome in activity.by_die)


def add_activities(s: Position, moves: list[int]) -> None:
    if (s.visit.activities_left or s.visit.activity >= 0) and s.turn.uses < MOST_USES:
        for row in range(len(s.tables.activities)):
            times, price = times_price(s, row), s.tables.activities[row].price
            if times and effects.can_pay(s.party, price, times) and would_help(s, row):
                moves.append(ACTIVITY + row)


def do(s: Position, row: i64) -> None:
    visit, activity, times = s.visit, s.tables.activities[row], times_price(s, row)
    if row == visit.activity:
        visit.repeats += 1
    else:
        visit.activity, visit.repeats = row, 0
        visit.activities_left -= 1
        visit.activities_done |= bit(row)
    s.turn.uses += 1
    effects.pay(s.party, activity.price, times)
    if s.heard():
        s.report(facts.Did(row, times))
    effects.take(s, activity.effects)
    s.step = SETTLING
    if activity.by_die:
        s.throw(1, ACTIVITY_ROLL)


def read_activity(s: Position) -> None:
    outcome = s.tables.activities[s.visit.activity].by_die[s.dice.total() - 1]
    if s.heard():
        s.report(facts.Chanced(odds.thrown(s), s.visit.activity, len(outcome) > 0))
    effects.take(s, outcome)
    s.step = SETTLING
