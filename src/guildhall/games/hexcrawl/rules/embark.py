"""The Embark Phase: scouting, moving, a dead party's gear, and building."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has
from guildhall.core.packed.axial import distance, hex_at
from guildhall.games.hexcrawl.rules import facts, odds, rolls
from guildhall.games.hexcrawl.rules.actions import MOVE_ON, WORK
from guildhall.games.hexcrawl.rules.exploring import explore
from guildhall.games.hexcrawl.rules.limits import BEACON_REACH
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import ARRIVING, MEETING, OPENING_POST, WORKING
from guildhall.games.hexcrawl.rules.tables import BEACON, HALLS, LIT, STAMINA, TRADING_POST
from guildhall.games.hexcrawl.rules.world import HOME


def read_scouting(s: Position) -> None:
    s.turn.margin = rolls.scouting_margin(s, s.turn.destination, s.dice.total())
    if s.heard():
        start, end, margin = s.party.where, s.turn.destination, s.turn.margin
        land, ambushed = s.world.terrain(end), rolls.is_ambushed(s, margin)
        s.report(facts.Scouted(odds.thrown(s), start, end, land, margin, ambushed))
    s.party.where = s.turn.destination
    s.step = ARRIVING
    explore(s, s.turn.destination)


def arrive(s: Position) -> None:
    place = s.world.place(s.party.where)
    if place is not None and place.gear:
        for good in range(len(place.gear)):
            s.party.stock(good, place.gear[good])
        s.world.alter(s.party.where).gear = []
        if s.heard():
            s.report(facts.Salvaged(place.gear))
    builds = any(can_pay(s, kind) and has_room(s, kind) for kind in range(3))
    s.step = WORKING if builds else MEETING


def working_moves(s: Position) -> list[int]:
    return [MOVE_ON] + [WORK + kind for kind in range(3) if can_pay(s, kind) and has_room(s, kind)]


def can_pay(s: Position, kind: i64) -> bool:
    building = s.tables.buildings[kind]
    for cost in building.costs:
        if s.party.goods[cost.what] < cost.amount:
            return False
    return s.party.pools[STAMINA] >= building.stamina


def has_room(s: Position, kind: i64) -> bool:
    """A hex takes one building and one market, and a Beacon's site takes only a Beacon."""
    site, place = s.world.site(s.party.where), s.world.place(s.party.where)
    if site >= 0 and has(s.tables.beacon_sites, site) and kind != BEACON:
        return False
    if place is None:
        return True
    if place.building >= 0:
        return place.building == kind and place.work_left > 0
    return kind != TRADING_POST or place.market is None


def work(s: Position, kind: i64) -> None:
    party, building = s.party, s.tables.buildings[kind]
    party.adjust(STAMINA, -building.stamina)
    for cost in building.costs:
        party.stock(cost.what, -cost.amount)
    place = s.world.alter(party.where)
    place.work_left = (building.days if place.building < 0 else place.work_left) - 1
    place.building = kind
    s.step = MEETING
    if s.heard():
        s.report(facts.Worked(kind, place.work_left))
    if place.work_left > 0:
        return
    place.owner = s.seat
    if kind == BEACON:
        _shine(s)
        kindle(s)
    elif kind == TRADING_POST:
        s.survey.spot, s.interrupt = party.where, OPENING_POST
    else:
        s.guild.hall_owners |= bit(s.seat)
        s.count_deed(HALLS)


def _shine(s: Position) -> None:
    for q in range(-BEACON_REACH, BEACON_REACH + 1):
        for r in range(-BEACON_REACH, BEACON_REACH + 1):
            if distance(hex_at(q, r), HOME) <= BEACON_REACH:
                s.world.shine_on(s.party.where + hex_at(q, r) - HOME)
    for party in s.parties:
        party.lost = party.lost and distance(party.where, s.party.where) > BEACON_REACH


def kindle(s: Position) -> None:
    """A site's Beacon counts as lit once it stands and the site is cleared, in either order."""
    site, place = s.world.site(s.party.where), s.world.place(s.party.where)
    if site < 0 or not has(s.tables.beacon_sites & s.sites.cleared & ~s.sites.lit, site):
        return
    if place is not None and place.building == BEACON and place.work_left == 0:
        s.sites.lit |= bit(site)
        s.count_deed(LIT)
        s.sites.rumours_due += 1  # From the top, one can see where the next should stand.
        s.sites.beacon_rumour_due = True
        if s.heard():
            s.report(facts.Lit(site))
