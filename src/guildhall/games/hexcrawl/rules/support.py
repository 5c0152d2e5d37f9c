"""Support: parties nearby help in a fight or a parley, and the guild saves toward recruits."""

from mypy_extensions import i64

from guildhall.core.packed.axial import distance
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position


def given_by(s: Position, other: Party, where: i64) -> i64:
    """What one party adds to another's roll on a hex."""
    far = distance(other.where, where)
    if far > 1 or not s.is_about(other):
        return 0
    house = s.tables.house
    return min(house.support_most, house.support_near if far else house.support_here)


def to(s: Position, party: Party, where: i64) -> i64:
    if not s.tables.campaign:
        return 0
    points: i64 = 0
    for other in s.parties:
        if other is not party:
            points += given_by(s, other, where)
    return min(points, s.tables.house.support_most)


def at(s: Position, where: i64) -> i64:
    return to(s, s.party, where)


def now(s: Position) -> i64:
    """A party that takes the back way has refused it."""
    return i64(0) if s.meeting.back_way else at(s, s.party.where)


def supporters(s: Position) -> list[Party]:
    if now(s) == 0:
        return []
    return [x for x in s.parties if x is not s.party and given_by(s, x, s.party.where) > 0]


def reward(s: Position) -> None:
    """For a site that is cleared for the first time."""
    for other in supporters(s):
        other.earn(s.tables.house.support_pp)
        if s.heard():
            s.report_of(other, facts.Rewarded(facts.SUPPORT, s.tables.house.support_pp, 0))


def fill_purse(s: Position) -> None:
    """For a Beacon, an accord or a Guildhall."""
    if s.tables.campaign and s.tables.house.purse:
        s.share().purse += s.tables.house.purse
        if s.heard():
            s.report(facts.Saved(s.tables.house.purse, s.commons.purse))
