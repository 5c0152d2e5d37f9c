"""What a seat may know. Pack rows are given by their numbers, from 0."""

from functools import lru_cache
from typing import Any

from guildhall.core.bits import has, size
from guildhall.core.state import GAME_OVER
from guildhall.games.hexcrawl.pack.effects import BONUSES, DEEDS, POOLS
from guildhall.games.hexcrawl.pack.lore import Lore, lore_of
from guildhall.games.hexcrawl.rules import steps
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import NEVER, Position
from guildhall.games.hexcrawl.rules.provisioning import most_lots
from guildhall.games.hexcrawl.rules.world import SEEN, Place, beside
from guildhall.games.hexcrawl.text import rolls as odds
from guildhall.games.hexcrawl.text.bearings import coordinates, pair

STEP_NAMES = (
    "play or pass",
    "selecting",
    "building a party",
    "planning",
    "provisioning",
    "counting",
    "sharing",
    "abilities",
    "paying",
    "working",
    "steering",
    "avoiding",
    "fighting",
    "grouping",
    "mourning",
    "faltering",
)


def view(s: Position, seat: int | None) -> dict[str, Any]:
    lore, tables = lore_of(s.game), s.tables
    return {
        "viewer": seat,
        "day": s.day,
        "last_day": tables.last_day or None,
        "weather": s.weather.row if s.day else None,
        "goal": dict(zip(DEEDS, tables.goal, strict=True)),
        "deeds": dict(zip(DEEDS, s.deeds, strict=True)),
        "seats": [
            {
                "away": has(s.away, other),
                "guildhall": has(s.hall_owners, other),
                "rumours": size(s.rumours[other]),
            }
            for other in range(tables.players)
        ],
        "parties": [_party(lore, party) for party in s.parties],
        "map": [[*pair(corner), patch.letters] for corner, patch in s.world.patches.items()],
        "places": _places(s),
        "sites": _sites(s, 0 if seat is None else s.rumours[seat]),
        "turn": None if s.acting == GAME_OVER or not s.day else _turn(s, lore),
    }


def _party(lore: Lore, party: Party) -> dict[str, Any]:
    return {
        "number": party.number,
        "name": lore.party(party),
        "owner": party.owner,
        "at": pair(party.where),
        "lost": party.lost,
        "pp": party.pp,
        "pools": dict(zip(POOLS, party.pools, strict=True)),
        "most": dict(zip(POOLS, party.most, strict=True)),
        "bonus": dict(zip(BONUSES, party.bonus, strict=True)),
        "goods": list(party.goods),
        "members": [
            {
                "name": lore.character(member),
                "class": member.calling.row,
                "skills": [
                    skill.row
                    for index, skill in enumerate(member.calling.skills)
                    if has(member.skills, index)
                ],
                "pp": member.pp,
                "faltering": slot == party.faltering,
            }
            for slot, member in enumerate(party.members)
        ],
    }


@lru_cache(maxsize=2048)
def _shelf(latest: Place, explored: tuple[str, ...]) -> dict[str, str]:
    """Where `_places` keeps its work. Places change seldom, and a long game has hundreds."""
    return {}


def _places(s: Position) -> dict[str, str]:
    """Each explored hex that has a market, a building or gear, as `chart.Chart` reads it."""
    shelf = _shelf(s.world.latest, tuple(_explored(s)))
    if not shelf:
        places = s.world.places.items()
        shelf |= {coordinates(at): _place(p) for at, p in places if s.world.cell(at) & SEEN}
    return shelf.copy()


def _explored(s: Position) -> list[str]:
    """Only a drawn map has places on hexes that are still to be explored."""
    return [patch.letters for patch in s.world.patches.values()] if s.tables.drawn_map else []


def _place(place: Place) -> str:
    words = ["town"] * place.town + ["collapsed"] * place.collapsed + ["gear"] * any(place.gear)
    if place.market is not None:
        words += [f"market={place.market.row}", f"edition={place.market.edition}"]
    if place.building >= 0:
        words += [f"building={place.building}", f"work_left={place.work_left}"]
    return " ".join(words + [f"owner={place.owner}"] * (place.owner >= 0))


def _sites(s: Position, rumours: int) -> list[dict[str, Any]]:
    return [
        {
            "site": site,
            "at": pair(where),
            "known": "rumour"
            if has(rumours, site)
            else "found"
            if s.world.cell(where) & SEEN
            else "spread",
            "cleared": has(s.cleared, site),
            "lit": has(s.lit, site),
            "wakes": None if s.site_wakes[site] == NEVER else s.site_wakes[site],
        }
        for site, where in enumerate(s.site_at)
        if where and not has(s.unknown & ~rumours, site)
    ]


def _turn(s: Position, lore: Lore) -> dict[str, Any]:
    step = STEP_NAMES[s.step] if s.step < len(STEP_NAMES) else "rolling"
    turn: dict[str, Any] = {
        "seat": s.seat,
        "step": "luck" if s.interrupt == steps.LUCK else step,
        "party": s.party.number if s.active >= 0 else None,
        "destination": pair(s.destination) if s.destination else None,
        "wandering": s.wandering,
        "boost": dict(zip(BONUSES, s.boost, strict=True)),
    }
    if s.step == steps.BUILDING_PARTY:
        turn |= {"draft": _party(lore, s.party), "recruiting": s.payer >= 0}
    if s.interrupt == steps.LUCK:
        turn["roll"] = {**odds.thrown(s), "chance": odds.after_reroll(s)}
    if s.active >= 0 and s.step <= steps.PAYING:
        turn |= _preparing(s)
    if s.step == steps.STEERING:
        turn |= {"die": s.dice, "margin": s.margin}
    if s.encounter is not None:
        turn["encounter"] = {"row": s.encounter.row, "site": s.at_site, "loot_dice": s.loot_dice}
        if s.encounter.foe is not None:
            health = s.encounter.foe.health if s.step == steps.AVOIDING else s.foe_health
            turn["fight"] = {"foe": s.encounter.foe.row, "health": health, **odds.combat(s)}
    return turn


def _preparing(s: Position) -> dict[str, Any]:
    party, market = s.party, s.world.market(s.party.where)
    ways = [beside(party.where, way) for way in range(6)]
    return {
        "forage": odds.forage(s),
        "ways": [odds.scouting(s, where) if s.world.is_open(where) else None for where in ways],
        "pp_to_share": s.pp_to_share,
        "lots": s.lots,
        "trades": [
            {
                "pay": trade.price,
                "given": trade.given,
                "receive": trade.amount,
                "got": trade.got,
                "drunk": trade.drunk,
                "most": most_lots(party, trade),
            }
            for trade in (market.trades if market and not s.market_left else [])
        ],
    }
