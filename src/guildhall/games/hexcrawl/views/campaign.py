"""The parts of a view that only a campaign has."""

from typing import Literal

from guildhall.core.bits import has, size
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules import actions, barter, crisis
from guildhall.games.hexcrawl.rules.campaign import HOME_FELL
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.text.bearings import pair
from guildhall.games.hexcrawl.views import shapes


def view(lore: Lore, s: Position) -> shapes.Campaign:
    calendar, commons = s.calendar, s.commons
    days_left = calendar.last_day - max(1, calendar.day) + 1
    return {
        "scenario": lore.scenario,
        "days_left": days_left if calendar.last_day else None,
        "parties": calendar.parties or s.tables.players,
        "schisms": size(s.sites.schisms),
        "fatal_schisms": calendar.goal.schisms,
        "wariness": calendar.goal.wariness,
        "doom": "home fell" if calendar.doom == HOME_FELL else "schisms" if calendar.doom else None,
        "purse": commons.purse,
        "stall": [
            {"seller": lot.seller, "thing": lot.thing, "count": lot.count, "price": lot.price}
            for lot in commons.lots
        ],
        "asks": [
            {"asker": x.asker, "giver": x.giver, "seat": x.seat, "thing": x.thing, "count": x.count}
            for x in commons.asks
        ],
        "crisis": _crisis(s) if s.crisis.where else None,
    }


def _crisis(s: Position) -> shapes.Crisis:
    return {
        "foe": crisis.beast_of(s).foe.row,
        "at": pair(s.crisis.where),
        "health": s.crisis.health,
        "full_health": s.crisis.full_health,
        "quarry": [pair(where) for where in crisis.quarry(s)],
        "moves_on": s.calendar.day + 2 - s.calendar.day % 2,
        "lured_by": s.crisis.lured_by if s.crisis.lured_by >= 0 else None,
    }


def dispute(
    s: Position, site: int
) -> Literal["open", "adjourned", "impasse", "accord", "schism"] | None:
    sites = s.sites
    if not has(s.tables.disputes, site):
        return None
    if has(sites.cleared | sites.schisms, site):
        return "accord" if has(sites.cleared, site) else "schism"
    if sites.wakes[site] > s.calendar.day:
        return "impasse"
    return "adjourned" if has(sites.adjourned, site) else "open"


def offer(s: Position, viewer: int | None) -> shapes.Offer:
    made = barter.in_hand(s)
    sealed = made.thing >= actions.AN_INFORMATION and viewer != s.seat
    return {
        "verb": "sell"
        if made.verb == actions.SELL
        else "give"
        if made.verb == actions.GIVE
        else "ask",
        "partner": s.parties[made.partner].number if made.partner >= 0 else None,
        "thing": actions.ANY_INFORMATION if sealed else made.thing if made.thing >= 0 else None,
        "count": made.count,
    }
