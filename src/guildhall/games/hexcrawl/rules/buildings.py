"""Beacons, Trading Posts and Guildhalls: working on them, pooling their cost, and their ruin."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, set_of, without
from guildhall.core.packed.axial import distance, hex_at
from guildhall.games.hexcrawl.rules import effects, facts, ledgers, support
from guildhall.games.hexcrawl.rules.actions import STORE
from guildhall.games.hexcrawl.rules.limits import BEACON_REACH
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import MEETING, OPENING_POST
from guildhall.games.hexcrawl.rules.tables import (
    BEACON,
    GUILDHALL,
    HALLS,
    LIT,
    REPUTATION,
    STAMINA,
    TRADING_POST,
    Effect,
)
from guildhall.games.hexcrawl.rules.world import HOME


def piled(s: Position, where: i64, good: i64) -> i64:
    """How much of a good has been left on a hex for its building."""
    place = s.world.place(where)
    return place.pile[good] if place is not None and place.pile else 0


def can_pay(s: Position, kind: i64) -> bool:
    building, party = s.tables.buildings[kind], s.party
    for cost in building.costs:
        held = party.goods[cost.what]
        if held < cost.amount and held + piled(s, party.where, cost.what) < cost.amount:
            return False
    return party.pools[STAMINA] >= building.stamina


def has_room(s: Position, kind: i64) -> bool:
    """A hex takes one building and one market, and a Beacon's site takes only a Beacon."""
    site, place = s.world.site(s.party.where), s.world.place(s.party.where)
    if site >= 0 and has(s.tables.beacon_sites, site) and kind != BEACON:
        return False
    if not s.world.is_open(s.party.where):
        return False
    if place is None:
        return True
    if place.building >= 0:
        return place.building == kind and place.work_left > 0
    return kind != TRADING_POST or place.market is None


def can_work(s: Position, kind: i64) -> bool:
    return can_pay(s, kind) and has_room(s, kind)


def can_work_on_any(s: Position) -> bool:
    return can_work(s, BEACON) or can_work(s, TRADING_POST) or can_work(s, GUILDHALL)


def work(s: Position, kind: i64) -> None:
    party, building = s.party, s.tables.buildings[kind]
    place = s.world.alter(party.where)
    party.adjust(STAMINA, -building.stamina)
    place.pile = place.pile.copy()
    for cost in building.costs:
        from_pile = min(cost.amount, piled(s, party.where, cost.what))
        party.stock(cost.what, from_pile - cost.amount)
        if from_pile:
            place.pile[cost.what] -= from_pile
    place.work_left = (building.days if place.building < 0 else place.work_left) - 1
    place.building = kind
    s.step = MEETING
    if s.heard():
        s.report(facts.Worked(kind, place.work_left))
    if place.work_left == 0:
        place.owner = s.seat
        _finish(s, kind)


def _finish(s: Position, kind: i64) -> None:
    where = s.party.where
    if s.tables.campaign:
        effects.take(s, [Effect(REPUTATION, 0, 1)])
    if kind == BEACON:
        _shine(s, where)
        kindle(s)
    elif kind == TRADING_POST:
        s.survey.spot, s.interrupt = where, OPENING_POST
    else:
        s.guild.hall_owners |= bit(s.seat)
        s.count_deed(HALLS)
        if s.tables.campaign:
            s.share().halls = [*s.commons.halls, where]
            support.fill_purse(s)


def around(centre: i64, reach: i64) -> list[int]:
    hexes: list[int] = []
    for q in range(-reach, reach + 1):
        for r in range(-reach, reach + 1):
            if distance(hex_at(q, r), HOME) <= reach:
                hexes.append(centre + hex_at(q, r) - HOME)
    return hexes


def _shine(s: Position, beacon: i64) -> None:
    for where in around(beacon, BEACON_REACH):
        s.world.shine_on(where)
    for party in s.parties:
        party.lost = party.lost and distance(party.where, beacon) > BEACON_REACH


def kindle(s: Position) -> None:
    """A site's Beacon counts as lit once it stands and the site is cleared, in either order."""
    site, place = s.world.site(s.party.where), s.world.place(s.party.where)
    if site < 0 or not has(s.tables.beacon_sites & s.sites.cleared & ~s.sites.lit, site):
        return
    if place is not None and place.has_finished(BEACON):
        s.sites.lit |= bit(site)
        s.count_deed(LIT)
        if s.heard():
            s.report(facts.Lit(site))
        support.fill_purse(s)
        if not s.tables.campaign:  # There, it is clearing the site that gives the rumour.
            s.sites.rumours_due += 1  # From the top, one can see where the next should stand.
            s.sites.quest_rumour_due = True


# Pooling a building's cost.


def lacks(s: Position, kind: i64, cost: Effect) -> i64:
    """What the rest of the work here needs of a good, beyond what has been left for it."""
    place = s.world.place(s.party.where)
    begun = place is not None and place.building == kind
    days = place.work_left if place is not None and begun else s.tables.buildings[kind].days
    return max(i64(0), cost.amount * days - piled(s, s.party.where, cost.what))


def is_planned(s: Position, kind: i64) -> bool:
    """Goods are left for a building that is begun, a fire site's Beacon, or the goal's hall."""
    site, place = s.world.site(s.party.where), s.world.place(s.party.where)
    if site >= 0 and has(s.tables.beacon_sites, site):
        return kind == BEACON and has_room(s, kind)
    if place is None:
        return False
    wanted = kind == GUILDHALL and place.town and s.left_to_do(HALLS) > 0
    return (wanted or place.building == kind) and has_room(s, kind)


def spare(s: Position, kind: i64) -> list[int]:
    """Of each good, what the party would leave."""
    goods = [0] * s.tables.goods
    for cost in s.tables.buildings[kind].costs:
        goods[cost.what] = min(s.party.goods[cost.what], lacks(s, kind, cost))
    return goods


def add_stores(s: Position, moves: list[int]) -> None:
    if len(s.parties) > 1 and s.turn.offers < s.tables.house.offers:
        for kind in range(3):
            if is_planned(s, kind) and _can_spare(s, kind):
                moves.append(STORE + kind)


def _can_spare(s: Position, kind: i64) -> bool:
    for cost in s.tables.buildings[kind].costs:
        if s.party.goods[cost.what] > 0 and lacks(s, kind, cost) > 0:
            return True
    return False


def store(s: Position, kind: i64) -> None:
    goods, where = spare(s, kind), s.party.where
    for good in range(len(goods)):
        s.party.stock(good, -goods[good])
    pile = [goods[good] + int(piled(s, where, good)) for good in range(len(goods))]
    s.world.alter(where).pile = pile
    s.turn.offers += 1
    if s.heard():
        s.report(facts.Stored(kind, goods))


# Ruin.


def wreck(s: Position, where: i64) -> None:
    place = s.world.alter(where)
    kind, finished = place.building, place.work_left == 0
    place.building, place.work_left, place.owner = -1, 0, -1
    if finished and kind == BEACON:
        _put_out(s, where)
    elif finished and kind == TRADING_POST:
        place.market, place.collapsed = None, False
        ledgers.close(s, where)
    elif finished:
        s.share().halls = [hall for hall in s.commons.halls if hall != where]
        s.guild.hall_owners = set_of([int(s.world.places[at].owner) for at in s.commons.halls])
        s.count_deed(HALLS, -1)


def _put_out(s: Position, beacon: i64) -> None:
    site = s.world.site(beacon)
    if site >= 0 and has(s.sites.lit, site):
        s.sites.lit = without(s.sites.lit, site)
        s.count_deed(LIT, -1)
    for where in around(beacon, BEACON_REACH):
        s.world.darken(where)
    for where in around(beacon, 2 * BEACON_REACH):
        place = s.world.place(where)
        if place is not None and place.has_finished(BEACON):
            _shine(s, where)
