"""What a party should do next in a campaign, from what its own player knows."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, members, only_if, rest, size, without
from guildhall.core.packed.axial import beside, distance
from guildhall.games.hexcrawl.bot import routes, values
from guildhall.games.hexcrawl.bot.aims import (
    ARBITRATE,
    DELIVER,
    FETCH,
    HUNT,
    INQUIRE,
    LIGHT,
    MEET,
    RAISE_HALL,
    ROAM,
    SUPPLY,
    SUPPORT,
)
from guildhall.games.hexcrawl.rules import buildings, information, support
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.campaign import NEVER
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import HOME

_TAKEN: Final = 4  # Hexes that it is worth walking to leave a site to a party that is nearer.
_ALONE: Final = 3  # A party so many hexes behind is no help.
_PERSUASIVE: Final = 6  # With this bonus left, a party pleads without waiting for support.


class Errand:
    def __init__(self, kind: i64, where: i64, site: i64 = -1) -> None:
        self.kind = kind
        self.where = where  # 0 to roam.
        self.site = site


def of(s: Position, party: Party) -> Errand:
    known = routes.known_sites(s, party.owner)
    errand = _against_the_beast(s, party, known) if s.left_to_do(t.SLAIN) else None
    if errand is None and s.left_to_do(t.DELIVERED):
        errand = _for_cargo(s, party, known)
    if errand is None and values.wants_hall(s):
        errand = _for_a_hall(s, party)
    if errand is None and s.left_to_do(t.ACCORDS):
        errand = _for_peace(s, party, known)
    if errand is None and values.beacons_each(s):
        errand = _for_a_beacon(s, party)
    if errand is None and s.left_to_do(t.SLAIN) and s.crisis.where:
        errand = Errand(HUNT, s.crisis.where)
    return _for_gain(s, party, known) if errand is None else errand


def days_left(s: Position) -> i64:
    """After today. An endless game always has a season ahead."""
    return s.calendar.last_day - s.calendar.day if s.calendar.last_day else i64(60)


def _at(s: Position, kind: i64, site: i64) -> Errand:
    return Errand(kind, s.sites.at[site], site)


def _is_free(s: Position, other: Party) -> bool:
    carrying = s.tables.cargo >= 0 and other.goods[s.tables.cargo] > 0
    return not carrying and not has(s.guild.away, other.owner)


def _wait_for(s: Position, party: Party, site: i64) -> i64:
    return max(distance(party.where, s.sites.at[site]), s.sites.wakes[site] - s.calendar.day)


def nearest(s: Position, party: Party, sites: i64) -> i64:
    """The site to make for, or -1. Each other party is left the one that it is best placed for.

    A wary keeper is the exception: two should meet it together, unless one has its back way.
    """
    held, free = s.sites.rumours[party.owner], sites
    told = s.sites.heard[party.owner] & s.sites.unknown & ~held
    for other in s.parties:
        if other.owner != party.owner and _is_free(s, other):
            theirs = _soonest(s, other, free & (told | ~s.sites.unknown) & ~held, 0, 0)
            if theirs >= 0:
                lead = _wait_for(s, party, theirs) - _wait_for(s, other, theirs)
                first = lead == 0 and (has(told, theirs) or other.number < party.number)
                free = without(free, theirs) if lead > 0 or first else free
    wary = _wary_keepers(s) & ~held
    shared = wary & ~told if s.tables.house.support_most else i64(0)
    return _soonest(s, party, sites, sites & ~free & ~shared, held, wary)


def _wary_keepers(s: Position) -> i64:
    """Those whose wariness is more than a spread rumour makes up for."""
    wariness = s.calendar.goal.wariness
    offset = s.sites.spread if wariness <= s.tables.house.spread_combat else i64(0)
    return s.tables.keepers & ~offset if wariness else i64(0)


def _help_lag(s: Position, party: Party, site: i64) -> i64:
    """How many hexes the next free party is from the site's side."""
    lag: i64 = _ALONE
    for other in s.parties:
        if other is not party and s.tables.house.support_most and _is_free(s, other):
            lag = min(lag, distance(other.where, s.sites.at[site]) - 1)
    return max(i64(0), lag)


def _soonest(s: Position, party: Party, sites: i64, taken: i64, held: i64, wary: i64 = 0) -> i64:
    best: i64 = -1
    least: i64 = NEVER
    while sites:
        site = lowest(sites)
        sites = rest(sites)
        days = 2 * (_wait_for(s, party, site) + _TAKEN * i64(has(taken, site)))
        days += distance(s.sites.at[site], HOME) - i64(has(held, site))
        if has(wary, site):
            against = s.calendar.goal.wariness
            against -= s.tables.house.spread_combat * i64(has(s.sites.spread, site))
            days += against * (3 + 2 * _help_lag(s, party, site)) // 3
        if days < least:
            best, least = site, days
    return best


def reach(s: Position, party: Party, first: i64, where: i64) -> i64:
    """Hexes to somewhere, for a party that has a site to see to first, unless that is -1."""
    at, walk = party.where, i64(0)
    carrying = s.tables.cargo >= 0 and party.goods[s.tables.cargo] > 0
    if first >= 0 and s.sites.at[first] != where:
        at, walk = s.sites.at[first], distance(at, s.sites.at[first]) + 1
        carrying = carrying or cargo_sites(s, bit(first)) != 0
    if carrying:
        at, walk = HOME, walk + distance(at, HOME)
    return walk + distance(at, where)


# Bringing something home.


def cargo_sites(s: Position, known: i64) -> i64:
    sites: i64 = 0
    while known:
        site = lowest(known)
        known = rest(known)
        for effect in s.tables.sites[site].encounter.effects:
            gives = effect.kind == t.CHANGE_GOOD and effect.what == s.tables.cargo
            sites |= only_if(gives and s.sites.wakes[site] < NEVER, site)
    return sites


def cargo_to_find(s: Position) -> i64:
    if s.tables.cargo < 0:
        return 0
    count = s.left_to_do(t.DELIVERED)
    for party in s.parties:
        count -= party.goods[s.tables.cargo] * i64(not has(s.guild.away, party.owner))
    return max(i64(0), count)


def _for_cargo(s: Position, party: Party, known: i64) -> Errand | None:
    site = nearest(s, party, cargo_sites(s, known)) if cargo_to_find(s) else i64(-1)
    if party.goods[s.tables.cargo] == 0:
        return _at(s, FETCH, site) if site >= 0 else None
    if site >= 0 and party.goods[s.tables.cargo] == 1 and is_fit(party):
        way_home = _wait_for(s, party, site) + distance(s.sites.at[site], HOME)
        keeps = (
            party.goods[s.tables.oil] + s.tables.house.coal_days if s.tables.coal >= 0 else way_home
        )
        if _wait_for(s, party, site) <= 1 and way_home <= min(keeps, days_left(s)):
            return _at(s, FETCH, site)
    return Errand(DELIVER, HOME)


def is_fit(party: Party) -> bool:
    return 3 * party.pools[t.HEALTH] >= 2 * party.most[t.HEALTH] and party.pools[t.STAMINA] > 1


# Disputes.


def open_disputes(s: Position) -> i64:
    sites = s.tables.disputes & ~s.sites.cleared & ~s.sites.schisms
    on_map: i64 = 0
    while sites:
        on_map |= only_if(s.sites.at[lowest(sites)] != 0, lowest(sites))
        sites = rest(sites)
    return on_map


def pieces_for(s: Position, site: i64) -> i64:
    dispute = s.tables.sites[site].dispute
    return i64(0) if dispute is None else bit(dispute.pieces[0]) | bit(dispute.pieces[1])


def sources_of(s: Position, pieces: i64) -> i64:
    """The sites that still hold any of some pieces."""
    sites: i64 = 0
    while pieces:
        piece = lowest(pieces)
        pieces = rest(pieces)
        if not information.is_found(s, piece) and s.tables.sources[piece] >= 0:
            sites |= bit(s.tables.sources[piece])
    return sites


def chosen_disputes(s: Position) -> i64:
    """As many as the goal needs: those with most pieces found, and then the nearest to home.

    It rests on what everyone knows, so that all agree.
    """
    left, chosen = open_disputes(s), i64(0)
    for _ in range(min(size(left), s.left_to_do(t.ACCORDS))):
        best: i64 = -1
        least: i64 = NEVER
        sites = left & ~chosen
        while sites:
            site = lowest(sites)
            sites = rest(sites)
            cost = 4 * size(sources_of(s, pieces_for(s, site))) + distance(s.sites.at[site], HOME)
            cost -= 2 * i64(has(s.sites.entered, site))
            if cost < least:
                best, least = site, cost
        chosen |= bit(best)
    return chosen


def _for_peace(s: Position, party: Party, known: i64) -> Errand | None:
    held = information.held_by(s, party)
    sources, unasked, ready, own = i64(0), i64(0), i64(0), i64(0)
    sites = chosen_disputes(s) if s.tables.house.offers else _own_disputes(s, party, held)
    while sites:
        site = lowest(sites)
        sites = rest(sites)
        hiding = sources_of(s, pieces_for(s, site))
        sources |= hiding & known
        unasked |= only_if(hiding & ~known != 0 and not has(s.sites.adjourned, site), site)
        ready |= only_if(hiding == 0, site)
        own |= only_if(pieces_for(s, site) & ~held == 0, site)
    if s.tables.house.offers == 0:
        site = _soonest(s, party, sources | unasked | ready, 0, 0)
        if site < 0:
            return None
        return _at(
            s, FETCH if has(sources, site) else ARBITRATE if has(ready, site) else INQUIRE, site
        )
    own = _winnable(s, party, own)
    site = nearest(s, party, sources | unasked | own)
    if site >= 0 and not has(own, site) and not (ready and _is_anothers(s, party, site)):
        return _at(s, FETCH if has(sources, site) else INQUIRE, site)
    if own:
        return _at(s, ARBITRATE, _soonest(s, party, own, 0, 0))
    return _for_a_hearing(s, party, ready, held) if ready else None


def _winnable(s: Position, party: Party, disputes: i64) -> i64:
    """Those of the disputes for which the party need not wait for support."""
    house, wariness = s.tables.house, s.calendar.goal.wariness
    stake = min(party.reputation, party.pools[t.LUCK_POOL])
    persuasive = party.reputation + party.knack[t.PERSUADING] + stake - wariness >= _PERSUASIVE
    if wariness == 0 or persuasive or house.support_most == 0 or days_left(s) < 2:
        return disputes
    sites: i64 = 0
    while disputes:
        site = lowest(disputes)
        disputes = rest(disputes)
        awake = s.sites.wakes[site] <= s.calendar.day + 1
        aid = support.to(s, party, s.sites.at[site])
        sites |= only_if(awake and aid >= min(wariness, house.support_near), site)
    return sites


def _own_disputes(s: Position, party: Party, held: i64) -> i64:
    """Where a pack forbids trade, disputes are dealt out, and a party keeps any it has begun."""
    sites, own, turn = open_disputes(s), i64(0), s.parties.index(party)
    for site in members(s.tables.disputes):
        pieces = pieces_for(s, site)
        untouched = size(sources_of(s, pieces)) == 2
        own |= only_if(pieces & held != 0 or (untouched and turn == 0), site)
        turn = (turn - 1) % len(s.parties)
    return own & sites


def _is_anothers(s: Position, party: Party, site: i64) -> bool:
    own = _wait_for(s, party, site)
    return any(
        other.owner != party.owner and s.is_about(other) and _wait_for(s, other, site) + 1 < own
        for other in s.parties
    )


def _for_a_hearing(s: Position, party: Party, ready: i64, held: i64) -> Errand:
    """Both pieces are found, and the party lacks one, or support. All gather at one dispute."""
    site, least = i64(-1), i64(NEVER)
    while ready:
        walk: i64 = 0
        for other in s.parties:
            walk += _wait_for(s, other, lowest(ready)) * i64(not has(s.guild.away, other.owner))
        if walk < least:
            site, least = lowest(ready), walk
        ready = rest(ready)
    where = s.sites.at[site]
    if size(held & pieces_for(s, site)) == 1:
        return Errand(MEET, _doorstep(s, where), site)
    beside_it = distance(party.where, where) <= 1
    return Errand(SUPPORT, party.where if beside_it else _doorstep(s, where), site)


def _doorstep(s: Position, where: i64) -> i64:
    """The hex beside a dispute where all can meet soonest, and above all those with Information."""
    best, least = where, i64(NEVER)
    for way in range(6):
        spot, walk = beside(where, way), i64(0)
        for other in s.parties:
            walk += distance(other.where, spot) * (3 if information.held_by(s, other) else 1)
        barred = s.world.terrain(spot) >= 0 and not s.world.is_open(spot)
        if walk < least and not barred and s.waking_site(spot) < 0:
            best, least = spot, walk
    return best


def eloquence(party: Party) -> i64:
    """How well it would plead, in points of Will."""
    stake = min(party.reputation, party.pools[t.LUCK_POOL])
    return 4 * (party.reputation + party.knack[t.PERSUADING]) + 6 * stake + party.pools[t.WILL]


# Buildings.


def gold_short(s: Position, party: Party, kind: i64) -> i64:
    """What a day's work at home would cost there, beyond all the party's Gold."""
    market, short = s.world.market(HOME), -party.goods[s.tables.gold]
    for cost in s.tables.buildings[kind].costs:
        missing = cost.amount - buildings.piled(s, HOME, cost.what)
        if cost.what == s.tables.gold:
            short += max(i64(0), missing)
        elif missing > party.goods[cost.what]:
            short += routes.price_of(s, market, cost.what, missing - party.goods[cost.what])
    return short


def _for_a_hall(s: Position, party: Party) -> Errand | None:
    """It is raised at home, where the goods are sold, as soon as someone near can pay."""
    place, far = s.world.place(HOME), distance(party.where, HOME)
    if place is not None and place.building >= 0 and place.work_left == 0:
        return None
    urgent = s.left_to_do(t.ACCORDS) == 0 or days_left(s) <= far + 4
    if gold_short(s, party, t.GUILDHALL) <= (4 if far == 0 else 0) and (far <= 1 or urgent):
        return Errand(RAISE_HALL, HOME)
    return None


def _for_a_beacon(s: Position, party: Party) -> Errand | None:
    site = routes.next_beacon(s, party)
    if site < 0:
        return None
    if routes.has_kit(s, party) or routes.is_built(s, site):
        return _at(s, LIGHT, site)
    trading = party is not s.party or not s.visit.over
    stop = routes.resupply(s, party, party.where, s.sites.at[site], trading)[0]
    if stop == party.where and trading:
        return _at(s, LIGHT, site)
    if stop == 0 or (
        not has(s.sites.cleared, site) and distance(party.where, s.sites.at[site]) < 2
    ):
        return _at(s, FETCH, site) if not has(s.sites.cleared, site) else None
    return Errand(SUPPLY, stop, site)


# The crisis.


def _against_the_beast(s: Position, party: Party, known: i64) -> Errand | None:
    beast, where = s.tables.beast, s.crisis.where
    if beast is None:
        return None
    pieces: i64 = 0
    for piece in beast.pieces:
        pieces |= bit(piece)
    site = nearest(s, party, sources_of(s, pieces) & known)
    pressing = where != 0 and distance(where, HOME) <= 2
    if site >= 0 and not pressing and not _is_anothers(s, party, site):
        return _at(s, FETCH, site)
    if where and (distance(where, HOME) <= 4 or distance(where, party.where) <= 2):
        return Errand(HUNT, where)
    return None


def _for_gain(s: Position, party: Party, known: i64) -> Errand:
    """With nothing better to do: a site that is near, or else a party that could use help."""
    site = _soonest(s, party, known & ~s.sites.cleared & ~s.tables.disputes, 0, 0)
    if site >= 0 and (s.tables.endless or _wait_for(s, party, site) <= 3):
        return _at(s, FETCH, site)
    if values.wants_hall(s) and not s.tables.endless:
        return Errand(SUPPLY, HOME)
    friend: i64 = 0
    for other in s.parties:
        afield = other.owner != party.owner and other.where != HOME and s.is_about(other)
        if afield and (
            friend == 0 or distance(party.where, other.where) < distance(party.where, friend)
        ):
            friend = other.where
    lost_for_work = cargo_to_find(s) > 0 if s.tables.cargo >= 0 else values.beacons_each(s) > 0
    return Errand(ROAM, 0) if friend == 0 or lost_for_work else Errand(SUPPORT, friend)
