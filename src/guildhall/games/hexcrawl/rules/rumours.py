"""Sites lie hidden from the set-up on. A rumour tells one player where one of them is."""

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, nth, size
from guildhall.core.rng import Rng
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import HEARING, HIDING_SITE, NOTHING
from guildhall.games.hexcrawl.rules.tables import changed
from guildhall.games.hexcrawl.rules.world import BLOCKED, SEEN
from guildhall.games.hexcrawl.text import camp as story


def hide_next_site(s: Position) -> bool:
    """Ask chance where the next site lies. False once all are hidden."""
    while s.sites_hidden < len(s.tables.sites):
        for spot in s.tables.sites[s.sites_hidden].spots:
            if not lies_here(s, spot):
                s.interrupt = HIDING_SITE
                return True
        s.sites_hidden += 1  # A drawn map has no room for it.
    return False


def lies_here(s: Position, where: i64) -> bool:
    return site_lying_at(s, where) >= 0


def site_lying_at(s: Position, where: i64) -> i64:
    """The site on a hex, found or not, or -1. It is a secret until the hex is explored."""
    for site in range(len(s.site_at)):
        if s.site_at[site] == where:
            return site
    return -1


def can_hide(s: Position, spot: i64) -> bool:
    spots = s.tables.sites[s.sites_hidden].spots
    return spot < len(spots) and not lies_here(s, spots[spot])


def hide(s: Position, spot: i64) -> None:
    site = s.sites_hidden
    s.site_at = changed(s.site_at, site, s.tables.sites[site].spots[spot])
    s.unknown |= bit(site)
    s.sites_hidden += 1
    s.interrupt = NOTHING


def unheard(s: Position) -> i64:
    """The sites that the next rumour may be about."""
    sites = s.unknown & ~s.rumours[s.seat]
    beacons = sites & s.tables.beacon_sites
    return beacons if s.beacon_rumour_due and beacons else sites


def rumour_weights(s: Position) -> vec[i64]:
    sites, weights = unheard(s), zeros(len(s.site_at))
    for site in range(len(weights)):
        weights[site] = s.tables.sites[site].fame if has(sites, site) else 0
    return weights


def listen(s: Position) -> None:
    if unheard(s):
        s.interrupt = HEARING
    else:
        s.rumours_due, s.beacon_rumour_due = 0, False


def hear(s: Position, site: i64) -> None:
    s.rumours = changed(s.rumours, s.seat, s.rumours[s.seat] | bit(site))
    s.rumours_due -= 1
    s.beacon_rumour_due = False
    s.interrupt = NOTHING
    if s.log is not None:
        story.heard(s, site)


def spread(s: Position, site: i64) -> None:
    make_known(s, site)
    if s.log is not None:
        story.spread(s, site)


def make_known(s: Position, site: i64) -> None:
    s.unknown &= ~bit(site)
    s.rumours = s.rumours[:]
    for seat in range(len(s.rumours)):
        s.rumours[seat] &= s.unknown


def redeal(s: Position, seat: i64, rng: Rng) -> None:
    """Hide afresh the sites that the seat has not heard of, and deal the others new rumours."""
    hidden = s.unknown & ~s.rumours[seat]
    s.site_at, s.rumours = s.site_at[:], s.rumours[:]
    for site in range(len(s.site_at)):
        if has(hidden, site):
            s.site_at[site] = 0
    for site in range(len(s.site_at)):
        spots = s.tables.sites[site].spots
        # Sites share all their spots or none, so there is always one left.
        while has(hidden, site) and s.site_at[site] == 0:
            spot = spots[rng.below(len(spots))]
            if s.world.cell(spot) & (SEEN | BLOCKED) == 0 and not lies_here(s, spot):
                s.site_at[site] = spot
    for other in range(len(s.rumours)):
        if other != seat:
            left = s.unknown
            for _ in range(size(s.rumours[other])):
                left &= ~bit(nth(left, rng.below(size(left))))
            s.rumours[other] = s.unknown & ~left
