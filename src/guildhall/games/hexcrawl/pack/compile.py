"""Turns a checked pack and the options into the tables that the rules read."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from guildhall.core import hexes
from guildhall.core.arrays import array
from guildhall.core.bits import bit, only_if, set_of
from guildhall.core.effects import Effect as Written
from guildhall.core.packed.axial import hex_at
from guildhall.games.hexcrawl.pack import effects as words
from guildhall.games.hexcrawl.pack.effects import slug
from guildhall.games.hexcrawl.pack.lore import Lore, commas, grouped, index_of
from guildhall.games.hexcrawl.pack.sheets import GoalRow, MemberRow
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.limits import ALE_BOUGHT, ALE_PRICE, ALE_SOLD, MOST_LOOT_DICE
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.world import HOME, Place, World

_TALK = 10  # Sites this far from home or further are the least talked of.
_PLAIN = {"lost": t.GET_LOST, "rumour": t.HEAR_RUMOUR, "shake_off": t.SHAKE_OFF, "look": t.LOOK}


def compile_tables(lore: Lore, players: int, options: Mapping[str, Any]) -> t.Tables:
    tables = t.Tables(players, len(lore.goods))
    goal = goal_for(lore, players)
    tables.endless = options["mode"] == "endless"
    tables.last_day = options["days"] or (0 if tables.endless else goal.days)
    if not tables.endless:
        for term in words.GOAL.parse(goal.goal):
            tables.goal[words.DEEDS.index(term.name)] = term.values[0]
    tables.forage_needs = int(options["forage"] == "beat")
    tables.drawn_map = options["map"] == "pack"
    tables.first_season = [slug(rows[0].season) for rows in lore.seasons].index(options["season"])
    _compile_people(lore, tables)
    _compile_goods(lore, tables, literal_ale=options["ale"] == "literal")
    _compile_land(lore, tables)
    return tables


def goal_for(lore: Lore, players: int) -> GoalRow:
    return max((row for row in lore.goals if row.players <= players), key=lambda row: row.players)


def first_map(lore: Lore, tables: t.Tables) -> World:
    """Home, and the drawn map if it is in use. Notes in `tables` which markets stand on it."""
    world, home = World({}, {}, Place()), lore.worlds[0]
    drawn = [row for row in lore.hexes if tables.drawn_map]
    for where, terrain, market in [
        (HOME, home.terrain, home.home),
        *((hex_at(row.q, row.r), row.terrain, row.market) for row in drawn),
    ]:
        kind = index_of(lore.terrains, terrain)
        world.chart(where, kind, lore.terrains[kind].blocked)
        if market:
            row = index_of(lore.markets, market)
            place = world.alter(where)
            place.market, place.town = tables.markets[row], True
            tables.placed_markets |= bit(row)
    world.explore(HOME, -1)
    return world


def compile_markets(lore: Lore, literal_ale: bool = False) -> list[t.Market]:
    gold, ale = lore.role("gold"), lore.role("ale")
    always = [
        Trade(ALE_PRICE, gold, ALE_BOUGHT, ale),
        Trade(ALE_SOLD, ale, ALE_PRICE, gold, 0 if literal_ale else 1),
    ]
    lines = grouped(lore.trades, "market")
    markets = []
    for row, market in enumerate(lore.markets):
        trades = [
            Trade(x.pay, index_of(lore.goods, x.give), x.receive, index_of(lore.goods, x.get))
            for x in lines[slug(market.name)]
        ]
        markets.append(t.Market(row, always + trades, len(lore.goods)))
    return markets


def site_spots(lore: Lore, drawn: bool) -> list[list[int]]:
    """Where each site may lie. Any two sites have the same spots, or none in common."""
    pinned = {slug(row.site): hex_at(row.q, row.r) for row in lore.hexes if drawn and row.site}
    blocked = {slug(row.name) for row in lore.terrains if row.blocked}
    free = [
        (row.q, row.r)
        for row in lore.hexes
        if not (row.market or row.site or slug(row.terrain) in blocked)
    ]
    rings = {
        far: [hex_at(*at) for at in (free if drawn else _ring(far)) if hexes.distance(at) == far]
        for far in {site.distance for site in lore.sites}
    }
    return [
        [pinned[slug(site.name)]] if slug(site.name) in pinned else rings[site.distance]
        for site in lore.sites
    ]


def _ring(radius: int) -> list[hexes.Hex]:
    corners = [(q * radius, r * radius) for q, r in hexes.DIRECTIONS]
    sides = hexes.DIRECTIONS[2:] + hexes.DIRECTIONS[:2]
    return [
        (q + dq * step, r + dr * step)
        for (q, r), (dq, dr) in zip(corners, sides, strict=True)
        for step in range(radius)
    ]


def _compile_people(lore: Lore, tables: t.Tables) -> None:
    for row, calling in enumerate(lore.classes):
        skills = []
        for index, skill in enumerate(lore.skills):
            if slug(skill.learner) == slug(calling.name):
                terms = words.SKILL.parse(skill.effect)
                bonus = [sum(x.values[0] for x in terms if x.name == b) for b in words.BONUSES]
                uses = _effects(lore, [x for x in terms if x.name not in words.BONUSES])
                skills.append(t.Skill(index, skill.pp, skill.wits, bonus, uses))
        pools = [getattr(calling, pool) for pool in words.POOLS]
        tables.callings.append(t.Calling(row, pools, skills))
    tables.ready_made = [[_member(lore, tables, row) for row in rows] for rows in lore.ready_made]


def _member(lore: Lore, tables: t.Tables, row: MemberRow) -> tuple[int, int]:
    calling = index_of(lore.classes, row.member)
    known = {index_of(lore.skills, name) for name in commas(row.skills)}
    skills = tables.callings[calling].skills
    return calling, set_of(index for index, skill in enumerate(skills) if skill.row in known)


def _compile_goods(lore: Lore, tables: t.Tables, literal_ale: bool) -> None:
    tables.gold, tables.ration = lore.role("gold"), lore.role("ration")
    tables.starting_goods = array(good.start for good in lore.goods)
    tables.uses = [_effects(lore, words.USE.parse(good.use)) for good in lore.goods]
    tables.usable = [good for good, uses in enumerate(tables.uses) if uses]
    tables.markets = compile_markets(lore, literal_ale)
    tables.worth = array(row.worth or _worth(tables, good) for good, row in enumerate(lore.goods))
    for building in map(lore.building, range(len(words.BUILDINGS))):
        costs = _effects(lore, words.COST.parse(building.cost))
        tables.buildings.append(t.Building(building.days, building.stamina, costs))
    prizes = [_encounter(lore, row, None, 0, line.effect) for row, line in enumerate(lore.loot)]
    tables.loot = [prizes[_line(lore.loot, total)] for total in range(6 * MOST_LOOT_DICE + 1)]


def _worth(tables: t.Tables, good: int) -> int:
    """What ten of a good go for in Gold, on average."""
    trades, gold = [trade for market in tables.markets for trade in market.trades], tables.gold
    prices = [int(x.price) / int(x.amount) for x in trades if (x.given, x.got) == (gold, good)]
    prices += [int(x.amount) / int(x.cost) for x in trades if (x.given, x.got) == (good, gold)]
    return max(1, round(10 * fmean(prices))) if prices and good != gold else 10


def _compile_land(lore: Lore, tables: t.Tables) -> None:
    for row, foe in enumerate(lore.foes):
        tables.foes.append(t.Foe(row, foe.impact, foe.health, foe.loot is not None, foe.loot or 0))
    foes = {slug(lore.foes[foe.row].name): foe for foe in tables.foes}
    lines = sorted(enumerate(lore.encounters), key=lambda line: line[1].roll)
    for kind in lore.terrains:
        table = [
            _encounter(lore, row, foes.get(slug(line.foe or "")), line.avoid, line.effect)
            for row, line in lines
            if slug(line.terrain) == slug(kind.name) and not kind.blocked
        ]
        tables.terrains.append(
            t.Terrain(kind.weight, kind.forage, kind.scouting, kind.towns, table)
        )
    for row, spots in enumerate(site_spots(lore, tables.drawn_map)):
        site = lore.sites[row]
        encounter = _encounter(lore, row, foes.get(slug(site.foe or "")), 0, site.effect)
        tables.sites.append(t.Site(encounter, site.returns, max(1, _TALK - site.distance), spots))
        tables.beacon_sites |= only_if(site.beacon, row)
    for season in lore.seasons:
        kinds = [
            t.Weather(lore.weather.index(w), w.scouting, w.forage, w.ambush, w.recovery)
            for w in season
        ]
        tables.seasons.append([kinds[_line(season, total)] for total in range(13)])


def _line(rows: Any, total: int) -> int:
    """The row of a table that a sum of dice reads: the highest that it reaches."""
    return max(range(len(rows)), key=lambda n: rows[n].roll if rows[n].roll <= total else -1)


def _encounter(lore: Lore, row: int, foe: t.Foe | None, avoid: int, effect: str) -> t.Encounter:
    return t.Encounter(row, foe, avoid, _effects(lore, words.HAPPENING.parse(effect)))


def _effects(lore: Lore, written: list[Written]) -> list[t.Effect]:
    return [t.Effect(*_numbers(lore, term.name, term.values)) for term in written]


def _numbers(lore: Lore, name: str, values: tuple[Any, ...]) -> tuple[int, int, int]:
    if name in _PLAIN:
        return _PLAIN[name], 0, 0
    if name in words.POOLS:
        return t.CHANGE_POOL, words.POOLS.index(name), values[0]
    if name == "pp":
        return t.GAIN_PP, 0, values[0]
    if name == "boost":
        return t.BOOST, words.BONUSES.index(values[0]), values[1]
    sign = -1 if name == "lose" else 1
    return t.CHANGE_GOOD, index_of(lore.goods, values[0]), sign * values[1]
