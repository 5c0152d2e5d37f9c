"""Sites lie hidden from the set-up on. A rumour tells one player where one of them is."""

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, nth, size, without
from guildhall.core.rng import Rng
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import HEARING, HIDING_SITE, NOTHING
from guildhall.games.hexcrawl.rules.tables import changed


def hide_next_site(s: Position) -> bool:
    """Ask chance where the next site lies. False once all are hidden."""
    while s.sites.hidden < len(s.tables.sites):
        for spot in s.tables.sites[s.sites.hidden].spots:
            if not lies_here(s, spot):
                s.interrupt = HIDING_SITE
                return True
        s.sites.hidden += 1  # A drawn map has no room for it.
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


def can_hide(s: Position, spot: i64) -> bool:
    spots = s.tables.sites[s.sites.hidden].spots
    return spot < len(spots) and not lies_here(s, spots[spot])


def hide(s: Position, spot: i64) -> None:
    site = s.sites.hidden
    s.sites.at = changed(s.sites.at, site, s.tables.sites[site].spots[spot])
    s.sites.unknown |= bit(site)
    s.sites.hidden += 1
    s.interrupt = NOTHING


def unheard(s: Position) -> i64:
    """The sites that the next rumour may be about."""
    sites = s.sites.unknown & ~s.sites.rumours[s.seat]
    beacons = sites & s.tables.beacon_sites
    return beacons if s.sites.beacon_rumour_due and beacons else sites


def rumour_weights(s: Position) -> vec[i64]:
    sites, weights = unheard(s), zeros(len(s.sites.at))
    for site in range(len(weights)):
        weights[site] = s.tables.sites[site].fame if has(sites, site) else 0
    return weights


def listen(s: Position) -> None:
    if unheard(s):
        s.interrupt = HEARING
    else:
        s.sites.rumours_due, s.sites.beacon_rumour_due = 0, False


def hear(s: Position, site: i64) -> None:
    s.sites.rumours = changed(s.sites.rumours, s.seat, s.sites.rumours[s.seat] | bit(site))
    s.sites.rumours_due -= 1
    s.sites.beacon_rumour_due = False
    s.interrupt = NOTHING
    if s.heard():
        s.report(facts.Heard(site, s.sites.at[site]))


def spread(s: Position, site: i64) -> None:
    make_known(s, site)
    if s.heard():
        s.report(facts.Spread(site, s.sites.at[site]))


def make_known(s: Position, site: i64) -> None:
    s.sites.unknown = without(s.sites.unknown, site)
    s.sites.rumours = s.sites.rumours[:]
    for seat in range(len(s.sites.rumours)):
        s.sites.rumours[seat] &= s.sites.unknown


def redeal(s: Position, seat: i64, rng: Rng) -> None:
    """Hide afresh the sites that the seat has not heard of, and deal the others new rumours."""
    hidden = s.sites.unknown & ~s.sites.rumours[seat]
    s.sites.at, s.sites.rumours = s.sites.at[:], s.sites.rumours[:]
    for site in range(len(s.sites.at)):
        if has(hidden, site):
            s.sites.at[site] = 0
    for site in range(len(s.sites.at)):
        spots = s.tables.sites[site].spots
        # Sites share all their spots or none, so there is always one left.
        while has(hidden, site) and s.sites.at[site] == 0:
            spot = spots[rng.below(len(spots))]
            if s.world.could_hide_a_site(spot) and not lies_here(s, spot):
                s.sites.at[site] = spot
    for other in range(len(s.sites.rumours)):
        if other != seat:
            left = s.sites.unknown
            for _ in range(size(s.sites.rumours[other])):
                left = without(left, nth(left, rng.below(size(left))))
            s.sites.rumours[other] = s.sites.unknown & ~left
