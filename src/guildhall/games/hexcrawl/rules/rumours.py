"""Sites lie hidden from the set-up on. A rumour of one is held, told or spread."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, lowest, nth, plus, rest, size, without
from guildhall.core.packed.axial import distance
from guildhall.core.rng import Rng
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.actions import TELL
from guildhall.games.hexcrawl.rules.limits import MOST_PLAYERS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import HEARING, HIDING_SITE, NOTHING
from guildhall.games.hexcrawl.rules.tables import changed

_PATIENCE: Final = 40  # Spots to try for one that is apart.


def hide_next_site(s: Position) -> bool:
    """Ask chance where the next site lies. False once all are hidden."""
    while s.sites.hidden < len(s.tables.sites):
        for spot in s.tables.sites[s.sites.hidden].spots:
            if not lies_here(s, spot):
                s.interrupt = HIDING_SITE
                return True
        s.sites.hidden += 1  # The map has no room for it, or the table too few seats.
    return False


def count_sites(s: Position) -> int:
    """It would fall if two ever shared a hex."""
    spots = [int(where) for where in s.sites.at]
    return len(set(spots) - {0}) + spots.count(0)


def lies_here(s: Position, where: i64) -> bool:
    return site_lying_at(s, where) >= 0


def site_lying_at(s: Position, where: i64) -> i64:
    """The site on a hex, found or not, or -1. It is a secret until the hex is explored."""
    for site in range(len(s.sites.at)):
        if s.sites.at[site] == where:
            return site
    return -1


def _is_apart(s: Position, site: i64, spot: i64) -> bool:
    """The two pieces for a dispute lie far from each other."""
    other = s.tables.sites[site].apart_from
    if other < 0 or s.sites.at[other] == 0:
        return True
    return distance(spot, s.sites.at[other]) >= s.tables.house.pieces_apart


def can_hide(s: Position, spot: i64) -> bool:
    site = s.sites.hidden
    spots = s.tables.sites[site].spots
    if spot >= len(spots) or lies_here(s, spots[spot]):
        return False
    if _is_apart(s, site, spots[spot]):
        return True
    return not any(_is_apart(s, site, other) and not lies_here(s, other) for other in spots)


def hide(s: Position, spot: i64) -> None:
    site = s.sites.hidden
    s.sites.at = changed(s.sites.at, site, s.tables.sites[site].spots[spot])
    if not has(s.tables.disputes, site):  # A dispute's place is public.
        s.sites.unknown |= bit(site)
        s.sites.whispered |= bit(site)
    s.sites.hidden += 1
    s.interrupt = NOTHING


def unheard(s: Position) -> i64:
    """The sites that the next rumour may be about."""
    sites = s.sites.unknown & ~s.sites.heard[s.seat]
    quests = sites & s.tables.quest_sites
    return quests if s.sites.quest_rumour_due and quests else sites


def rumour_weights(s: Position) -> vec[i64]:
    sites, weights = unheard(s), zeros(len(s.sites.at))
    for site in range(len(weights)):
        weights[site] = s.tables.sites[site].fame if has(sites, site) else i64(0)
    return weights


def listen(s: Position) -> None:
    if unheard(s):
        s.interrupt = HEARING
    else:
        s.sites.rumours_due, s.sites.quest_rumour_due = 0, False


def hear(s: Position, site: i64) -> None:
    s.sites.rumours_due -= 1
    s.sites.quest_rumour_due = False
    s.interrupt = NOTHING
    take(s, site)


def take(s: Position, site: i64) -> None:
    _hold(s, site, s.seat)
    if s.heard():
        s.report(facts.Heard(site, s.sites.at[site]))


def _hold(s: Position, site: i64, seat: i64) -> None:
    s.sites.rumours = changed(s.sites.rumours, seat, plus(s.sites.rumours[seat], site))
    s.sites.heard = changed(s.sites.heard, seat, plus(s.sites.heard[seat], site))


def add_tellings(s: Position, moves: list[int]) -> None:
    if s.tables.players == 1 or s.turn.tellings >= s.tables.house.tellings:
        return
    sites = s.sites.rumours[s.seat]
    while sites:
        for seat in range(s.tables.players):
            if seat != s.seat and not has(s.guild.away, seat):
                moves.append(TELL + lowest(sites) * MOST_PLAYERS + seat)
        sites = rest(sites)


def tell(s: Position, site: i64, seat: i64) -> None:
    """The back way goes with the rumour. The teller still knows the place."""
    s.sites.rumours = changed(s.sites.rumours, s.seat, without(s.sites.rumours[s.seat], site))
    _hold(s, site, seat)
    s.turn.tellings += 1
    if s.heard():
        s.report(facts.Told(site, s.sites.at[site], seat))


def spread(s: Position, site: i64) -> None:
    make_known(s, site)
    if s.tables.campaign:
        _hush(s, site)
        s.sites.spread |= bit(site)
        s.sites.spreaders = changed(s.sites.spreaders, site, s.party.number)
    if s.heard():
        s.report(facts.Spread(site, s.sites.at[site]))


def make_known(s: Position, site: i64) -> None:
    """In a campaign, a rumour outlasts the finding of its site."""
    s.sites.unknown = without(s.sites.unknown, site)
    if not s.tables.campaign:
        _hush(s, site)


def _hush(s: Position, site: i64) -> None:
    """The rumour, and all its gains, are gone."""
    sites = s.sites
    sites.whispered, sites.spread = without(sites.whispered, site), without(sites.spread, site)
    sites.rumours, sites.heard = sites.rumours[:], sites.heard[:]
    for seat in range(len(sites.rumours)):
        sites.rumours[seat] &= sites.whispered
        sites.heard[seat] &= sites.whispered


def enter(s: Position) -> bool:
    """Whether the party is the first into a site, so that a die must try the tales of it.

    The die is rolled whether or not anyone holds a rumour, which it would otherwise betray.
    """
    site = s.world.site(s.party.where)
    if site < 0 or has(s.sites.entered, site):
        return False
    s.sites.entered |= bit(site)
    return has(s.sites.whispered | s.sites.spread, site)


def read_tale(s: Position) -> None:
    if s.dice.total() <= s.tables.house.false_rumour:
        site = s.world.site(s.party.where)
        _hush(s, site)
        if s.heard():
            s.report(facts.Doubted(site))


def prove(s: Position, site: i64) -> None:
    """A site is cleared for the first time. One of the scenario's gives word of another."""
    spreader = s.numbered(s.sites.spreaders[site]) if has(s.sites.spread, site) else None
    if spreader is not None:
        gained = spreader.repute(s.tables.house.spread_reputation, s.tables.house.common_fame)
        if s.heard():
            s.report_of(spreader, facts.Rewarded(facts.WORD, 0, gained))
    _hush(s, site)
    if has(s.tables.quest_sites, site):
        s.sites.rumours_due += 1
        s.sites.quest_rumour_due = True


def redeal(s: Position, seat: i64, rng: Rng) -> None:
    """Hide afresh the sites that the seat has not heard of, and deal the others new rumours."""
    sites = s.sites
    hidden = sites.unknown & ~sites.heard[seat]
    sites.at, sites.rumours, sites.heard = sites.at[:], sites.rumours[:], sites.heard[:]
    for site in range(len(sites.at)):
        if has(hidden, site):
            sites.at[site] = 0
    for site in range(len(sites.at)):
        if has(hidden, site):
            sites.at[site] = _new_spot(s, site, rng)
    for other in range(len(sites.rumours)):
        if other != seat:
            pool = sites.whispered
            if s.tables.campaign and s.interrupt == HEARING and other == s.seat:
                pool = without(pool, lowest(sites.unknown))  # One must be left to hear.
            left = pool
            for _ in range(size(sites.rumours[other])):
                left = without(left, nth(left, rng.below(size(left))))
            sites.rumours[other] = sites.heard[other] = pool & ~left


def _new_spot(s: Position, site: i64, rng: Rng) -> i64:
    """Sites share all their spots or none, so one is always left, though it may not be apart."""
    spots = s.tables.sites[site].spots
    tries: i64 = 0
    while True:
        spot = spots[rng.below(len(spots))]
        tries += 1
        free = s.world.could_hide_a_site(spot) and not lies_here(s, spot)
        if free and (tries > _PATIENCE or _is_apart(s, site, spot)):
            return spot
