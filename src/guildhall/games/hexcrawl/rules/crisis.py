"""The crisis: a great beast that wakes, makes for what is built, and can be lured or slain."""

from mypy_extensions import i64

from guildhall.core.arrays import array, zeros
from guildhall.core.bits import has, lowest, only_if, several
from guildhall.core.packed.axial import beside, distance
from guildhall.games.hexcrawl.rules import (
    buildings,
    facts,
    goals,
    information,
    odds,
    rolls,
    support,
)
from guildhall.games.hexcrawl.rules.campaign import HOME_FELL
from guildhall.games.hexcrawl.rules.limits import CRISIS_REACH, MOST_USES
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import (
    ABILITIES,
    LURE_ROLL,
    OPENING_DAY,
    PROWLING_ROLL,
    WAKING_ROLL,
)
from guildhall.games.hexcrawl.rules.tables import FOE_ALONE, HEALTH, SLAIN, WILL, Beast, Encounter
from guildhall.games.hexcrawl.rules.world import HOME


def beast_of(s: Position) -> Beast:
    beast = s.tables.beast
    assert beast is not None
    return beast


def stir(s: Position) -> None:
    """At dawn. It moves on even days."""
    crisis = s.crisis
    s.step = OPENING_DAY
    if crisis.shut_until == s.calendar.day:
        s.world.alter(HOME).shut = False
        if s.heard():
            s.report(facts.ShutMarket(beast_of(s).foe.row, 0))
    if crisis.where == 0:
        if _is_due(s):
            s.throw(1, WAKING_ROLL)
        return
    ways = ways_on(s) if s.calendar.day % 2 == 0 else i64(0)
    if several(ways):
        s.throw(1, PROWLING_ROLL)
    elif ways:
        prowl(s, lowest(ways))
    else:
        if s.calendar.day % 2 == 0:
            _stop(s)
        _frighten(s)


def _is_due(s: Position) -> bool:
    if s.tables.beast is None:
        return False
    if s.tables.endless:
        return s.calendar.day >= s.crisis.gone_since + s.tables.house.crisis_days
    return s.crisis.gone_since == 0 and 4 * s.calendar.time_spent >= goals.ALL_TIME


def wake(s: Position, direction: i64) -> None:
    crisis, beast = s.crisis, beast_of(s)
    crisis.where = HOME + (beside(HOME, direction) - HOME) * beast.distance
    crisis.health = crisis.full_health = beast.foe.health + beast.growth * s.calendar.parties
    crisis.lured_by, crisis.guarded = -1, zeros(0)
    s.step = OPENING_DAY
    if s.heard():
        s.report(facts.Woke(beast.foe.row, crisis.where, crisis.health))
    _frighten(s)


def quarry(s: Position) -> list[int]:
    """The hexes that draw it: a party that lured it, else the nearest buildings, else home."""
    where, lurer = s.crisis.where, s.numbered(s.crisis.lured_by)
    if lurer is not None:
        return [lurer.where]
    nearest: list[int] = [HOME]
    least = min(distance(where, HOME), i64(CRISIS_REACH + 1))
    for spot in buildings.around(where, CRISIS_REACH):
        place, far = s.world.place(spot), distance(where, spot)
        if place is not None and place.building >= 0 and far <= least and spot != HOME:
            nearest = [*nearest, spot] if far == least else [spot]
            least = far
    return nearest


def ways_on(s: Position) -> i64:
    """The set of directions that bring it nearer."""
    where = s.crisis.where
    ways: i64 = 0
    for aim in quarry(s):
        for way in range(6):
            ways |= only_if(distance(beside(where, way), aim) < distance(where, aim), way)
    return ways


def prowl(s: Position, direction: i64) -> None:
    crisis, ahead = s.crisis, beside(s.crisis.where, direction)
    s.step = OPENING_DAY
    if not _is_held_off(s, ahead):
        crisis.where = ahead
        if s.heard():
            s.report(facts.Prowled(beast_of(s).foe.row, ahead, crisis.lured_by >= 0))
        _stop(s)
    crisis.lured_by = -1
    _frighten(s)


def _is_held_off(s: Position, where: i64) -> bool:
    """A party on a building guards it, once."""
    place, crisis, beast = s.world.place(where), s.crisis, beast_of(s)
    if place is None or (place.building < 0 and where != HOME) or where in list(crisis.guarded):
        return False
    for party in s.parties:
        if party.where == where and s.is_about(party):
            crisis.guarded = array([*list(crisis.guarded), where])
            lost = -party.adjust(HEALTH, -beast.trample)
            if s.heard():
                s.report_of(party, facts.Guarded(beast.foe.row, lost))
            return True
    return False


def _stop(s: Position) -> None:
    crisis, place, row = s.crisis, s.world.place(s.crisis.where), beast_of(s).foe.row
    crisis.lured_by = -1
    if crisis.where == HOME and s.tables.endless:
        s.world.alter(HOME).shut = True
        crisis.shut_until = s.calendar.day + s.tables.house.shut_days
        crisis.where, crisis.gone_since = 0, s.calendar.day
        if s.heard():
            s.report(facts.ShutMarket(row, s.tables.house.shut_days))
    elif crisis.where == HOME:
        s.calendar.doom = HOME_FELL
    elif place is not None and place.building >= 0:
        if s.heard():
            s.report(facts.Wrecked(row, place.building, crisis.where))
        buildings.wreck(s, crisis.where)


def _frighten(s: Position) -> None:
    for party in s.parties:
        near = s.crisis.where != 0 and distance(party.where, s.crisis.where) <= 1
        if near and s.is_about(party) and party.adjust(WILL, -1) and s.heard():
            s.report_of(party, facts.Dreaded(beast_of(s).foe.row))


def can_lure(s: Position) -> bool:
    crisis, party = s.crisis, s.party
    if crisis.where == 0 or crisis.lured_by == party.number or s.turn.uses >= MOST_USES:
        return False
    return party.goods[s.tables.oil] > 0 and distance(party.where, crisis.where) <= CRISIS_REACH


def lure(s: Position) -> None:
    s.party.stock(s.tables.oil, -1)
    s.turn.uses += 1
    s.throw(2, LURE_ROLL)


def read_lure(s: Position) -> None:
    drawn = rolls.lure_margin(s, s.dice.total()) >= 0
    if s.heard():
        s.report(facts.Lured(odds.thrown(s), beast_of(s).foe.row, drawn))
    if drawn:
        s.crisis.lured_by = s.party.number
    s.step = ABILITIES


def impact_against(s: Position, pieces: i64) -> i64:
    beast = beast_of(s)
    impact = beast.foe.impact
    for piece in beast.pieces:
        impact -= beast.weakness * i64(has(pieces, piece))
    return impact


def encounter(s: Position) -> Encounter:
    """The beast, weakened by what the party and its supporters know."""
    pieces = information.held_by(s, s.party)
    for other in support.supporters(s):
        pieces |= information.held_by(s, other)
    foe = beast_of(s).foe.alike()
    foe.impact, foe.health = impact_against(s, pieces), s.crisis.full_health
    met = Encounter(foe.row, foe, 0, [])
    met.sheet = FOE_ALONE
    return met


def slay(s: Position) -> None:
    beast = beast_of(s)
    s.crisis.where, s.crisis.gone_since = 0, s.calendar.day
    s.count_deed(SLAIN)
    if s.heard():
        s.report(facts.Slew(beast.foe.row))
    for party in s.parties:
        party.earn(beast.pp)
        gained = party.repute(beast.reputation)
        if s.heard():
            s.report_of(party, facts.Rewarded(facts.FOE, beast.pp, gained))
