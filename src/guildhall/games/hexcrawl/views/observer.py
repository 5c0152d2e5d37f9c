"""The numbers of `observation`, written straight from the position."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core import hexes
from guildhall.core.arrays import array, zeros
from guildhall.core.bits import bit, has, lowest, only_if, rest, set_of, size
from guildhall.core.observer import Observation
from guildhall.core.packed.axial import beside, distance, hex_at, q_of, r_of
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules import information, odds, rolls, steps, support
from guildhall.games.hexcrawl.rules.limits import MOST_MEMBERS, MOST_SITES
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import ON_THE_ROAD, Tables, clamp
from guildhall.games.hexcrawl.rules.world import HOME

# An observation keeps its length, whatever the rules gain.
_DEEDS: Final = 5
_ASKING_STEPS: Final = 16
_CAMPAIGN_DEEDS: Final = 8
_CAMPAIGN_STEPS: Final = 9
_POOLS: Final = 5
_BONUSES: Final = 7
_BUILDINGS: Final = 3
_TURN_FACTS: Final = 24  # Besides the destination, the encounter and the trades.
_NEAREST: Final = 8
_SIGHT: Final = 3
_WIDTH: Final = 2 * _SIGHT + 1
_FAR: Final = 1 << 32
_AT_LEAST: Final = array([36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0])  # Ways, with 2d6.


@mypyc_attr(serializable=True)
class Layout:
    """The lengths that depend on the pack."""

    def __init__(self, lore: Lore, tables: Tables) -> None:
        self.weathers: i64 = len(lore.weather)
        self.encounters: i64 = len(lore.encounters)
        self.skills: i64 = len(lore.skills)
        self.trades: i64 = max([len(market.trades) for market in tables.markets + tables.shifts])
        self.quests = set_of([n for n, row in enumerate(lore.sites) if row.scenario])
        self.around = array([hex_at(q, r) - HOME for q, r in hexes.within(_SIGHT)])
        self.sight = zeros(_WIDTH * _WIDTH)  # By q and r, each of those as a set of one place.
        for place, (q, r) in enumerate(hexes.within(_SIGHT)):
            self.sight[(q + _SIGHT) * _WIDTH + r + _SIGHT] = bit(place)


def write(layout: Layout, s: Position, seat: i64, over: bool, out: Observation) -> None:
    day, last_day = s.calendar.day, s.calendar.last_day
    in_turn = day > 0 and not over
    mine = in_turn and s.seat == seat
    party = _own_party(s, seat, mine)
    here = i64(HOME) if party is None else party.where
    out.add(float(day) / float(last_day) if last_day else _soft(day, 360))
    out.one_hot(s.calendar.weather.row if day else i64(-1), layout.weathers)
    for deed in range(_DEEDS):
        out.add(_soft(s.left_to_do(deed), 4))
    out.flag(mine)
    if in_turn:
        luck = s.interrupt == steps.LUCK
        out.one_hot(i64(-1) if luck or s.step >= _ASKING_STEPS else s.step, _ASKING_STEPS)
        out.flag(luck)
        _turn(layout, s, here, mine or not s.tables.campaign, out)
    else:
        out.reserve(_ASKING_STEPS + 1)
        _offset(here, here, out)
        out.reserve(_TURN_FACTS + layout.encounters + 4 * layout.trades)
    _party(layout, s, party, out)
    known = _known_sites(s, seat)
    _surroundings(layout, s, here, known, out)
    _sites(s, seat, here, known, out)
    if s.tables.campaign:
        _campaign(s, seat, in_turn, here, out)
        _standing(s, party, out)
        _quests(layout, s, seat, here, known, out)


def _own_party(s: Position, seat: i64, mine: bool) -> Party | None:
    """The one being built, or else the one in play, or else the first."""
    if mine and s.step == steps.BUILDING_PARTY:
        return s.party
    first: Party | None = None
    for party in s.parties:
        if party.owner == seat:
            if mine and s.turn.active >= 0 and party.number == s.party.number:
                return party
            if first is None:
                first = party
    return first


def _soft(number: i64, half: i64) -> float:
    return float(number) / float(number + half)


def _offset(where: i64, here: i64, out: Observation) -> None:
    across, down = float(q_of(where) - q_of(here)), float(r_of(where) - r_of(here))
    out.add(0.5 + 0.5 * across / (abs(across) + 4))
    out.add(0.5 + 0.5 * down / (abs(down) + 4))


def _turn(layout: Layout, s: Position, here: i64, choosing: bool, out: Observation) -> None:
    camped = choosing and s.turn.active >= 0 and s.step <= steps.PAYING
    steering = s.step == steps.STEERING
    _offset(s.turn.destination or here, here, out)
    out.flag(s.turn.wandering)
    out.add(_forage_chance(s) if camped else 0.0)
    looking = camped or (choosing and s.step == steps.PACING)
    if looking:
        for way in range(i64(6)):
            out.add(_scouting_chance(s, beside(s.party.where, way)))
    else:
        out.reserve(6)
    out.one_hot(s.dice.total() - 1 if steering else i64(-1), 6)
    out.add(_soft(s.turn.margin, 3) if steering else 0.0)
    out.add(_soft(s.visit.lots, 10) if camped else 0.0)
    out.add(_soft(s.visit.pp_to_share, 5) if camped else 0.0)
    _meeting(layout, s, out)
    luck = s.interrupt == steps.LUCK
    out.add((odds.after_reroll(s) or 0.0) if luck else 0.0)
    out.add(_soft(s.dice.total(), 7) if luck else 0.0)
    first, goods = out.reserve(4 * layout.trades), s.tables.goods
    market = s.world.market(s.party.where) if camped and not s.visit.over else None
    if market is not None:
        for line in range(min(i64(len(market.trades)), layout.trades)):
            trade = market.trades[line]
            out.put(first, float(trade.given + 1) / float(goods))
            out.put(first + 1, float(trade.got + 1) / float(goods))
            out.put(first + 2, _soft(trade.price, 4))
            out.put(first + 3, _soft(trade.amount, 4))
            first += 4


# `odds` also words each roll, which would cost more than all the rest of an observation.


def _forage_chance(s: Position) -> float:
    return _two_dice_reach(s.tables.forage_needs - rolls.forage_result(s, 0))


def _scouting_chance(s: Position, where: i64) -> float:
    return _two_dice_reach(-rolls.scouting_margin(s, where, 0)) if s.can_enter(where) else 0.0


def _two_dice_reach(least: i64) -> float:
    return float(_AT_LEAST[clamp(least, 0, 13)]) / 36


def _meeting(layout: Layout, s: Position, out: Observation) -> None:
    met = s.meeting.encounter
    out.add(0.0 if met is None else _soft(s.meeting.loot_dice, 3))
    out.one_hot(i64(-1) if met is None or met.sheet != ON_THE_ROAD else met.row, layout.encounters)
    if met is None or met.foe is None:
        out.reserve(4)
        return
    foe, dice, health = s.meeting.foe(), rolls.dice_now(s), rolls.foe_health(s)
    out.add(_soft(health, 8))
    ways, edge = odds.WAYS[dice], rolls.combat_result(s, foe, 0)
    throws, wounding, finishing, unhurt = i64(0), i64(0), i64(0), i64(0)
    for total in range(dice, 6 * dice + 1):
        count: i64 = ways[total]
        throws += count
        wounding += count * i64(edge + total > 0)
        finishing += count * i64(edge + total >= health)
        unhurt += count * i64(rolls.harm(s, foe, edge + total, health) == 0)
    out.add(float(wounding) / float(throws))
    out.add(float(finishing) / float(throws))
    out.add(1 - float(unhurt) / float(throws))


def _party(layout: Layout, s: Position, party: Party | None, out: Observation) -> None:
    classes: i64 = len(s.tables.callings)
    each = classes + layout.skills + 2
    if party is None:
        out.reserve(2)
        _offset(HOME, HOME, out)
        out.reserve(2 * _POOLS + _BONUSES + s.tables.goods + MOST_MEMBERS * each)
        return
    out.flag(party.lost)
    out.add(_soft(party.pp, 10))
    _offset(HOME, party.where, out)
    for pool in range(_POOLS):
        out.add(_soft(party.pools[pool], 6))
    for pool in range(_POOLS):
        out.add(_soft(party.most[pool], 6))
    for kind in range(_BONUSES):
        out.add(_soft(party.bonus[kind], 4))
    for stock in party.goods:
        out.add(_soft(stock, 8))
    for slot in range(i64(len(party.members))):
        member = party.members[slot]
        out.one_hot(member.calling.row, classes)
        first = out.reserve(layout.skills)
        skills = member.skills
        while skills:
            out.put(first + member.calling.skills[lowest(skills)].row, 1.0)
            skills = rest(skills)
        out.add(_soft(member.pp, 5))
        out.flag(slot == party.faltering)
    out.reserve((MOST_MEMBERS - len(party.members)) * each)


def _known_sites(s: Position, seat: i64) -> i64:
    known: i64 = 0
    spots = s.sites.at
    for site in range(i64(len(spots))):
        known |= only_if(spots[site] != 0, site)
    return known & ~(s.sites.unknown & ~s.sites.heard[seat])


def _in_sight(layout: Layout, where: i64, here: i64) -> i64:
    """The hex as a set of places in `around`, which is empty if it is too far."""
    q, r = q_of(where) - q_of(here) + _SIGHT, r_of(where) - r_of(here) + _SIGHT
    return layout.sight[q * _WIDTH + r] if 0 <= q < _WIDTH and 0 <= r < _WIDTH else i64(0)


def _surroundings(layout: Layout, s: Position, here: i64, known: i64, out: Observation) -> None:
    land, terrains = s.world.land_around(here, layout.around), i64(len(s.tables.terrains))
    each = terrains + 5 + _BUILDINGS
    first = out.reserve(each * len(land))
    flags = first + terrains  # The first hex's: explored, crowded, site, gear, market, buildings.
    explored: i64 = 0
    for index in range(i64(len(land))):
        cell = land[index]
        if cell > 1:
            out.put(first + each * index + (cell >> 1) - 1, 1.0)
            explored |= only_if(cell & 1 == 1, index)
    crowded: i64 = 0
    for party in s.parties:
        crowded |= _in_sight(layout, party.where, here)
    marked: i64 = 0
    while known:
        marked |= _in_sight(layout, s.sites.at[lowest(known)], here)
        known = rest(known)
    _mark(explored, flags, each, out)
    _mark(crowded, flags + 1, each, out)
    _mark(marked, flags + 2, each, out)
    for where, place in s.world.places.items():
        seen = _in_sight(layout, where, here) & explored
        if seen and (place.items or (place.gear and any(place.gear))):
            _mark(seen, flags + 3, each, out)
        if place.market is not None and not place.collapsed:
            _mark(seen, flags + 4, each, out)
        if 0 <= place.building < _BUILDINGS:
            _mark(seen, flags + 5 + place.building, each, out)


def _mark(hexes_in_sight: i64, first: i64, each: i64, out: Observation) -> None:
    while hexes_in_sight:
        out.put(first + each * lowest(hexes_in_sight), 1.0)
        hexes_in_sight = rest(hexes_in_sight)


def _sites(s: Position, seat: i64, here: i64, known: i64, out: Observation) -> None:
    """The nearest that still matter, old fire sites first."""
    beacons = s.tables.beacon_sites
    ranks: list[int] = []
    unlit = known & ~s.sites.lit
    while unlit:
        site = lowest(unlit)
        far = distance(s.sites.at[site], here) + _FAR * i64(not has(beacons, site))
        ranks.append(far * MOST_SITES + site)
        unlit = rest(unlit)
    ranks.sort()
    del ranks[_NEAREST:]
    for rank in ranks:
        near: i64 = rank % MOST_SITES
        out.flag(True)
        out.flag(has(beacons, near))
        out.flag(has(s.sites.cleared, near))
        out.flag(has(s.sites.heard[seat] & s.sites.unknown, near))
        _offset(s.sites.at[near], here, out)
    out.reserve(6 * (_NEAREST - len(ranks)))


def _campaign(s: Position, seat: i64, in_turn: bool, here: i64, out: Observation) -> None:
    for deed in range(_DEEDS, _CAMPAIGN_DEEDS):
        out.add(_soft(s.left_to_do(deed), 4))
    step = s.step - _ASKING_STEPS
    out.one_hot(step if in_turn and 0 <= step < _CAMPAIGN_STEPS else -1, _CAMPAIGN_STEPS)
    asks: i64 = 0
    for ask in s.commons.asks:
        asks += i64(ask.seat == seat)
    out.add(_soft(size(s.sites.schisms), 1))
    out.add(_soft(s.commons.purse, 1000))
    out.add(_soft(len(s.commons.lots), 4))
    out.add(_soft(asks, 1))
    out.add(_soft(support.now(s), 2) if in_turn and s.turn.active >= 0 else 0.0)
    met = s.meeting.encounter
    fighting = in_turn and met is not None and met.foe is not None
    out.add(_soft(rolls.blow(s, s.meeting.foe()), 2) if fighting else 0.0)
    out.add(_soft(s.meeting.rounds, 2) if fighting else 0.0)
    out.add(_soft(s.crisis.health, 40) if s.crisis.where else 0.0)
    _offset(s.crisis.where or here, here, out)


def _standing(s: Position, party: Party | None, out: Observation) -> None:
    classes, items, pieces = len(s.tables.callings), len(s.tables.items), len(s.tables.sources)
    if party is None:
        out.reserve(3 + classes + items + pieces)
        return
    out.add(_soft(party.reputation, 2))
    out.flag(party.must_camp)
    out.flag(party.poisoned)
    out.one_hot(party.knack_of if any(party.knack) else -1, classes)
    first = out.reserve(items + pieces)
    held = information.held_by(s, party) << items
    for item in party.items:
        held |= bit(item.row)
    while held:
        out.put(first + lowest(held), 1.0)
        held = rest(held)


def _quests(
    layout: Layout, s: Position, seat: i64, here: i64, known: i64, out: Observation
) -> None:
    sites = layout.quests
    while sites:
        site = lowest(sites)
        sites = rest(sites)
        if has(known, site):
            out.flag(True)
            out.flag(s.sites.wakes[site] <= s.calendar.day)
            out.flag(has(s.sites.rumours[seat], site))
            out.flag(has(s.sites.adjourned, site))
            _offset(s.sites.at[site], here, out)
        else:
            out.reserve(6)
