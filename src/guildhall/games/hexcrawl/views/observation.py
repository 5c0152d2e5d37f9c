"""A view as numbers, for learning agents: the viewer's party, the turn, and the map around it."""

from collections.abc import Mapping
from typing import Any, cast

from guildhall.core import hexes
from guildhall.core.observations import one_hot
from guildhall.games.hexcrawl.pack.effects import BONUSES, BUILDINGS, CAMPAIGN_DEEDS, DEEDS, POOLS
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules.limits import MOST_MEMBERS
from guildhall.games.hexcrawl.views.chart import Chart
from guildhall.games.hexcrawl.views.shapes import View
from guildhall.games.hexcrawl.views.view import CAMPAIGN_STEP_NAMES, STEP_NAMES

_AROUND = hexes.within(3)
_STEPS = (*STEP_NAMES, "luck")
_NEAREST = 8  # Known sites.


def observe(lore: Lore, view: Mapping[str, Any]) -> list[float]:
    turn = view["turn"] or {}
    mine = turn.get("seat") == view["viewer"]
    own = [party for party in view["parties"] if party["owner"] == view["viewer"]]
    active = [party for party in own if mine and party["number"] == turn["party"]]
    party = (mine and turn.get("draft")) or next(iter(active + own), None)
    here = tuple(party["at"]) if party else (0, 0)
    sky = view["weather"]
    numbers = [
        view["day"] / view["last_day"] if view["last_day"] else _soft(view["day"], 360),
        *one_hot(sky, len(lore.weather)),
        *(_soft(max(0, view["goal"][deed] - view["deeds"][deed]), 4) for deed in DEEDS),
        mine,
        *(turn.get("step") == step for step in _STEPS),
        *_turn(lore, turn, here),
        *_party(lore, party),
        *_surroundings(lore, view, here),
        *_sites(lore, view, here),
        *(_campaign(lore, view, party or {}, here) if view.get("campaign") else ()),
    ]
    return [float(number) for number in numbers]


def _soft(number: float, half: float) -> float:
    return number / (number + half)


def _offset(at: list[int] | None, here: hexes.Hex) -> list[float]:
    steps = (at[0] - here[0], at[1] - here[1]) if at else (0, 0)
    return [0.5 + 0.5 * step / (abs(step) + 4) for step in steps]


def _turn(lore: Lore, turn: Mapping[str, Any], here: hexes.Hex) -> list[float]:
    fight, roll, trades = turn.get("fight", {}), turn.get("roll", {}), turn.get("trades", [])
    met = turn.get("encounter", {})
    numbers = [
        *_offset(turn.get("destination"), here),
        turn.get("wandering", False),
        turn.get("forage", {}).get("chance", 0),
        *((way or {}).get("chance", 0) for way in turn.get("ways", [None] * 6)),
        *one_hot(turn.get("die", 0) - 1, 6),
        _soft(turn.get("margin", 0), 3),
        _soft(turn.get("lots", 0), 10),
        _soft(turn.get("pp_to_share", 0), 5),
        _soft(met.get("loot_dice", 0), 3),
        *one_hot(None if met.get("sheet") else met.get("row"), len(lore.encounters)),
        _soft(fight.get("health", 0), 8),
        *(fight.get(chance, 0) for chance in ("chance", "finish", "hurt")),
        roll.get("chance") or 0,
        _soft(sum(roll.get("dice", [])), 7),
    ]
    longest = 2 + max(
        sum(x.market == y.market and x.table in (0, y.table) for x in lore.trades)
        for y in lore.trades
    )
    for line in range(longest):
        trade = trades[line] if line < len(trades) else dict.fromkeys(("given", "got"), -1)
        numbers += [(trade[side] + 1) / len(lore.goods) for side in ("given", "got")]
        numbers += [_soft(trade.get(side, 0), 4) for side in ("pay", "receive")]
    return numbers


def _party(lore: Lore, party: Mapping[str, Any] | None) -> list[float]:
    party = party or {}
    members = party.get("members", [])
    numbers = [
        party.get("lost", False),
        _soft(party.get("pp", 0), 10),
        *_offset([0, 0], tuple(party.get("at", (0, 0)))),
        *(_soft(party.get(of, {}).get(pool, 0), 6) for of in ("pools", "most") for pool in POOLS),
        *(_soft(party.get("bonus", {}).get(kind, 0), 4) for kind in BONUSES),
        *(_soft(count, 8) for count in party.get("goods", [0] * len(lore.goods))),
    ]
    for slot in range(MOST_MEMBERS):
        member = members[slot] if slot < len(members) else {}
        numbers += one_hot(member.get("class"), len(lore.classes))
        numbers += [skill in member.get("skills", ()) for skill in range(len(lore.skills))]
        numbers += [_soft(member.get("pp", 0), 5), member.get("faltering", False)]
    return numbers


def _surroundings(lore: Lore, view: Mapping[str, Any], here: hexes.Hex) -> list[float]:
    chart = Chart(lore, cast(View, view))
    crowd = {tuple(party["at"]) for party in view["parties"]}
    numbers: list[float] = []
    for q, r in _AROUND:
        at = (here[0] + q, here[1] + r)
        place: Mapping[str, Any] = chart.place(at) or {}
        numbers += one_hot(chart.terrain(at), len(lore.terrains))
        numbers += [chart.is_explored(at), at in crowd, at in chart.sites, place.get("gear", False)]
        numbers += [place.get("market") is not None and not place["collapsed"]]
        numbers += [place.get("building") == kind for kind in BUILDINGS]
    return numbers


def _sites(lore: Lore, view: Mapping[str, Any], here: hexes.Hex) -> list[float]:
    """The nearest sites that still matter, old fire sites first."""
    sites = sorted(
        (site for site in view["sites"] if not site["lit"]),
        key=lambda site: (not lore.sites[site["site"]].beacon, hexes.distance(site["at"], here)),
    )[:_NEAREST]
    numbers: list[float] = []
    for site in sites:
        flags = [True, lore.sites[site["site"]].beacon, site["cleared"], site["known"] == "rumour"]
        numbers += [*flags, *_offset(site["at"], here)]
    return numbers + [0] * 6 * (_NEAREST - len(sites))


def _campaign(
    lore: Lore, view: Mapping[str, Any], party: Mapping[str, Any], here: hexes.Hex
) -> list[float]:
    """What revision 2 adds: its steps, the party's standing, the beast and the scenario's sites."""
    turn, campaign = view["turn"] or {}, view["campaign"]
    fight, crisis = turn.get("fight", {}), campaign["crisis"] or {}
    asks = sum(ask["seat"] == view["viewer"] for ask in campaign["asks"])
    numbers = [
        *(
            _soft(max(0, view["goal"][x] - view["deeds"][x]), 4)
            for x in CAMPAIGN_DEEDS[len(DEEDS) :]
        ),
        *(turn.get("step") == step for step in CAMPAIGN_STEP_NAMES),
        _soft(campaign["schisms"], 1),
        _soft(campaign["purse"], 1000),
        _soft(len(campaign["stall"]), 4),
        _soft(asks, 1),
        _soft(turn.get("support", 0), 2),
        _soft(fight.get("blow", 0), 2),
        _soft(fight.get("rounds", 0), 2),
        _soft(crisis.get("health", 0), 40),
        *_offset(crisis.get("at"), here),
        _soft(party.get("reputation", 0), 2),
        party.get("must_camp", False),
        party.get("poisoned", False),
        *one_hot(party.get("knack"), len(lore.classes)),
        *(item in party.get("items", ()) for item in range(len(lore.items))),
        *(piece in party.get("pieces", ()) for piece in range(len(lore.information))),
    ]
    known = {site["site"]: site for site in view["sites"]}
    for site in (known.get(n) for n, row in enumerate(lore.sites) if row.scenario):
        if site is None:
            numbers += [0] * 6
        else:
            awake = site["wakes"] is not None and site["wakes"] <= view["day"]
            numbers += [True, awake, site["held"], site["dispute"] == "adjourned"]
            numbers += _offset(site["at"], here)
    return numbers
