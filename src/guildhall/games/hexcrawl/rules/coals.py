"""A live coal keeps for some days after it is taken. From then on it burns Oil, or goes out."""

from mypy_extensions import i64

from guildhall.core.arrays import array
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import DELIVERED


def burning_on(s: Position, party: Party, day: i64) -> i64:
    """How many of the party's coals want Oil at that dawn."""
    burning = party.goods[s.tables.coal]
    for first_day in party.coals:
        burning -= i64(first_day > day)
    return max(i64(0), burning)


def take(s: Position, count: i64) -> None:
    first_day = int(s.calendar.day + s.tables.house.coal_days)
    s.party.coals = array([*_fresh(s, s.party, count), *[first_day] * count])


def _fresh(s: Position, party: Party, new: i64) -> list[int]:
    """The coals that were held before some new ones came, and that still keep. Freshest last."""
    days = sorted([int(day) for day in party.coals if day > s.calendar.day])
    return days[max(0, len(days) - int(party.goods[s.tables.coal] - new)) :]


def pass_on(s: Position, giver: Party, taker: Party, count: i64) -> None:
    """Call it once the goods have moved. The freshest go first."""
    days = _fresh(s, giver, -count)
    kept = max(0, len(days) - int(count))
    giver.coals, taker.coals = array(days[:kept]), array(_fresh(s, taker, count) + days[kept:])


def tend(s: Position) -> None:
    for party in s.parties:
        burning = burning_on(s, party, s.calendar.day)
        if burning and s.is_about(party):
            fed = -party.stock(s.tables.oil, -burning)
            party.stock(s.tables.coal, fed - burning)
            if s.heard():
                s.report_of(party, facts.TendedCoals(fed, burning - fed))


def deliver(s: Position) -> None:
    """At home, a party hands over what the goal wants brought."""
    cargo = s.tables.cargo
    held = s.party.goods[cargo]
    count = held if s.tables.endless else min(held, s.left_to_do(DELIVERED))
    if count:
        s.party.stock(cargo, -count)
        s.count_deed(DELIVERED, count)
        if s.heard():
            s.report(facts.Delivered(cargo, count))
