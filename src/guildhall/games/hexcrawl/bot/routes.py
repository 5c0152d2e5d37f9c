"""Where a party should head, from what its player knows."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, size, without
from guildhall.core.packed.axial import distance
from guildhall.games.hexcrawl.bot import values
from guildhall.games.hexcrawl.rules import ledgers
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import HOME

FAR: Final = 1000
_FORESIGHT: Final = 4  # Fire sites in a planned tour.
_LONGEST_LOOP: Final = 30  # In lots.
_NEAR_ENOUGH: Final = 12  # No market further off is worth the walk.


def known_sites(s: Position, seat: i64) -> i64:
    known: i64 = 0
    for site in range(len(s.sites.at)):
        if s.sites.at[site]:
            known |= bit(site)
    return known & ~(s.sites.unknown & ~s.sites.heard[seat])


def steps_to(start: i64, end: i64) -> i64:
    """A party must leave a hex to arrive in it again."""
    return distance(start, end) if start != end else 2


def is_built(s: Position, site: i64) -> bool:
    place = s.world.place(s.sites.at[site])
    return place is not None and place.building == t.BEACON and place.work_left == 0


def has_kit(s: Position, party: Party) -> bool:
    """Whether it carries the goods for a day's work on a Beacon."""
    return all(party.goods[c.what] >= c.amount for c in s.tables.buildings[t.BEACON].costs)


def price_of(s: Position, market: t.Market | None, good: i64, count: i64) -> i64:
    """In Gold. `FAR` if it is not sold there."""
    cheapest: i64 = FAR
    if market is not None:
        for trade in market.trades:
            if trade.got == good and trade.given == s.tables.gold:
                cheapest = min(cheapest, (count + trade.amount - 1) // trade.amount * trade.price)
    return cheapest


def kit_shortfall(s: Position, party: Party, market: t.Market) -> float:
    """The Gold that the party would lack for a kit at a market, having sold what it can there."""
    gold, costs = s.tables.gold, s.tables.buildings[t.BEACON].costs
    short = -float(party.goods[gold])
    for cost in costs:
        missing = cost.amount - party.goods[cost.what]
        if cost.what == gold:
            short += float(cost.amount)
        elif missing > 0:
            short += float(price_of(s, market, cost.what, missing))
    for trade in market.trades:
        if trade.got == gold and not any(cost.what == trade.given for cost in costs):
            short -= float((party.goods[trade.given] + trade.drunk) // trade.cost * trade.amount)
    return short


def resupply(s: Position, party: Party, start: i64, end: i64, trading: bool) -> tuple[i64, float]:
    """The best stop for a kit on the way, and the days that it adds. The stop may be 0: none."""
    direct = distance(start, end)
    missing = 0.0
    for cost in s.tables.buildings[t.BEACON].costs:
        missing += float(max(0, cost.amount - party.goods[cost.what]) * s.tables.worth[cost.what])
    stop: i64 = 0
    best = 3.0 + missing / 14  # Wandering until it turns up.
    for spot, place in s.world.places.items():
        where: i64 = spot
        market = place.market
        there = distance(start, where) if trading else steps_to(start, where)
        detour = float(there + steps_to(where, end) - direct)
        if (
            market is None
            or place.collapsed
            or place.shut
            or detour >= best
            or there > _NEAR_ENOUGH
        ):
            continue
        if s.world.is_explored(where):
            # Gold that is lacking may yet be found on the way there.
            short = max(0.0, kit_shortfall(s, party, market))
            days = detour + 0.2 * short + max(0.0, 0.6 * short - 0.7 * float(there))
            if days < best:
                stop, best = where, days
    return stop, best


def _is_taken(s: Position, party: Party, site: i64) -> bool:
    """Whether another party is better placed to light it."""
    where = s.sites.at[site]
    own = distance(party.where, where) + (0 if has_kit(s, party) else 4)
    for other in s.parties:
        if other is not party and not has(s.guild.away, other.owner):
            theirs = distance(other.where, where) + (0 if has_kit(s, other) else 4)
            ahead = theirs < own or (theirs == own and other.number < party.number)
            if ahead and _nearest(s, other.where, _dark(s, known_sites(s, party.owner))) == site:
                return True
    return False


def _dark(s: Position, known: i64) -> i64:
    return known & s.tables.beacon_sites & ~s.sites.lit


def _nearest(s: Position, start: i64, sites: i64) -> i64:
    best: i64 = -1
    least: i64 = FAR
    for site in range(len(s.sites.at)):
        if has(sites, site) and distance(start, s.sites.at[site]) < least:
            best, least = site, distance(start, s.sites.at[site])
    return best


def next_beacon(s: Position, party: Party) -> i64:
    """The old fire site for this party to light, or -1."""
    each = values.beacons_each(s)
    dark = free = _dark(s, known_sites(s, party.owner))
    while free and each:
        site = _start_of_tour(s, party.where, free, min(each, _FORESIGHT))
        if len(s.parties) == 1 or not _is_taken(s, party, site):
            return site
        free = without(free, site)
    return _nearest(s, party.where, dark) if each else -1


def _start_of_tour(s: Position, start: i64, sites: i64, stops: i64) -> i64:
    """The site to begin with, if each after it is the nearest that is left."""
    best: i64 = -1
    shortest: i64 = FAR
    for first in range(len(s.sites.at)):
        if has(sites, first):
            at, rest = s.sites.at[first], sites & ~bit(first)
            length = 3 * steps_to(start, at)  # It counts for more, as plans may change.
            for _ in range(min(stops - 1, size(rest))):
                site = _nearest(s, at, rest)
                length += 2 * distance(at, s.sites.at[site])
                at, rest = s.sites.at[site], rest & ~bit(site)
            if length < shortest:
                best, shortest = first, length
    return best


def target(s: Position, party: Party, trading: bool) -> i64:
    """The hex to make for, or 0 to go wherever looks best."""
    site = next_beacon(s, party)
    if site < 0:
        if s.deeds[t.CLEARED] < s.calendar.goal.deeds[t.CLEARED] or s.tables.endless:
            site = _nearest(s, party.where, known_sites(s, party.owner) & ~s.sites.cleared)
        return s.sites.at[site] if site >= 0 else 0
    if has_kit(s, party) or is_built(s, site):
        return s.sites.at[site]
    stop = resupply(s, party, party.where, s.sites.at[site], trading)[0]
    return s.sites.at[site] if stop == party.where and trading else stop


def appeal(s: Position, party: Party, where: i64, aim: i64, known: i64) -> float:
    """What a step to a hex is worth, besides its terrain."""
    score = -1.3 * values.DAY * float(distance(where, aim)) if aim else 0.0
    if not s.world.is_explored(where):
        eager = s.tables.endless or s.deeds[t.EXPLORED] < s.calendar.goal.deeds[t.EXPLORED]
        score += (40.0 if eager else 3.0) + float(s.terrain(where).towns)
    elif s.world.market(where) is not None and not has_kit(s, party):
        score += 15.0
    if not aim and values.beacons_each(s) > 0:  # Old fire sites ring the home town.
        far = distance(where, HOME)
        score -= 6.0 * float(max(far - 5, 3 - far))
    for site in range(len(s.sites.at)):
        if has(known, site) and s.sites.wakes[site] <= s.calendar.day:
            away = distance(where, s.sites.at[site])
            if away < 2:
                gain = values.of_facing(s, party, s.tables.sites[site].encounter, 2)
                score += gain if away == 0 else 0.3 * max(0.0, gain - values.DAY)
    return score


def loop_trade(s: Position, market: t.Market) -> i64:
    """The next trade of the market's loop, if the party can see it through. Otherwise -1."""
    party, trades = s.party, market.trades
    goods, net = party.goods[:], zeros(len(party.goods))
    for line in market.loop:
        lots = ledgers.lots_made(s, party.where, line)
        net[trades[line].given] -= lots * trades[line].cost
        net[trades[line].got] += lots * trades[line].amount
    first: i64 = -1
    for _ in range(_LONGEST_LOOP):
        # Sell on what has been bought before buying more.
        chosen: i64 = -1
        for line in market.loop:
            trade = trades[line]
            if net[trade.given] >= trade.cost or (chosen < 0 and trade.given == s.tables.gold):
                chosen = line
        if chosen < 0 or goods[trades[chosen].given] < trades[chosen].cost:
            return -1
        first = chosen if first < 0 else first
        trade = trades[chosen]
        goods[trade.given] -= trade.cost
        goods[trade.got] += trade.amount
        net[trade.given] -= trade.cost
        net[trade.got] += trade.amount
        if all(change >= 0 for change in net) and any(change > 0 for change in net):
            return first
    return -1
