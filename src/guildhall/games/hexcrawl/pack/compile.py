"""Turns a checked pack and the options into the tables that the rules read."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from guildhall.core import hexes
from guildhall.core.arrays import array
from guildhall.core.bits import bit, only_if, set_of
from guildhall.core.packed.axial import hex_at
from guildhall.games.hexcrawl.pack import effects as words
from guildhall.games.hexcrawl.pack import terms
from guildhall.games.hexcrawl.pack.campaign import compile_campaign
from guildhall.games.hexcrawl.pack.campaign_sheets import ScenarioRow
from guildhall.games.hexcrawl.pack.effects import slug
from guildhall.games.hexcrawl.pack.lore import Lore, commas, index_of
from guildhall.games.hexcrawl.pack.sheets import GoalRow, MemberRow
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.actions import ACTION_COUNT, FIRST_ACTIONS
from guildhall.games.hexcrawl.rules.limits import ALE_BOUGHT, ALE_PRICE, ALE_SOLD, MOST_LOOT_DICE
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.rulings import Rulings
from guildhall.games.hexcrawl.rules.world import HOME, Place, World

_TALK = 10  # Sites this far from home or further are the least talked of.


def compile_tables(
    lore: Lore, players: int, options: Mapping[str, Any], rulings: Rulings
) -> t.Tables:
    tables = t.Tables(players, len(lore.goods), rulings)
    tables.actions = ACTION_COUNT if rulings.campaign else FIRST_ACTIONS
    tables.endless = options["mode"] == "endless"
    tables.goals = [_goal(lore, tables, n + 1, options["days"]) for n in range(players)]
    tables.forage_needs = int(options["forage"] == "beat")
    tables.drawn_map = options["map"] == "pack"
    tables.first_season = [slug(rows[0].season) for rows in lore.seasons].index(options["season"])
    tables.pairs_ale = rulings.pairs_ale and options["ale"] != "literal"
    _compile_people(lore, tables)
    _compile_goods(lore, tables, drunk=not rulings.pairs_ale and options["ale"] != "literal")
    _compile_land(lore, tables)
    if rulings.campaign:
        compile_campaign(lore, tables)
        if any(row.table for row in lore.trades):
            tables.shifts = compile_shifts(lore, tables.pairs_ale)
            tables.fixed_trades = len(tables.markets[tables.shifts[0].row].trades)
    return tables


def goal_for(lore: Lore, players: int) -> GoalRow | ScenarioRow:
    return max((row for row in lore.goals if row.players <= players), key=lambda row: row.players)


def _goal(lore: Lore, tables: t.Tables, parties: int, days: int) -> t.Goal:
    row, deeds = goal_for(lore, parties), [0] * t.DEEDS
    for term in words.GOAL.parse(row.goal):
        deeds[words.CAMPAIGN_DEEDS.index(term.name)] = 0 if tables.endless else term.values[-1]
        if term.name == "deliver":
            tables.cargo = index_of(lore.goods, term.values[0])
    goal = t.Goal(array(deeds), days or (0 if tables.endless else row.days))
    if isinstance(row, ScenarioRow) and not tables.endless:
        goal.schisms, goal.wariness = row.schisms, row.wariness
    return goal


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


def compile_markets(lore: Lore, pairs_ale: bool, drunk: bool) -> list[t.Market]:
    """`drunk` is whether each sale of Ale takes one more."""
    return [_market(lore, row, 0, pairs_ale, drunk) for row in range(len(lore.markets))]


def compile_shifts(lore: Lore, pairs_ale: bool) -> list[t.Market]:
    """Home's market with each of its six tables."""
    home = index_of(lore.markets, lore.worlds[0].home)
    shifts = [_market(lore, home, die, pairs_ale, drunk=False) for die in range(1, 7)]
    for market in shifts:
        market.watched = any(other.loop for other in shifts)  # The fixed lines outlast a shift.
    return shifts


def _market(lore: Lore, row: int, table: int, pairs_ale: bool, drunk: bool) -> t.Market:
    gold, ale, name = lore.role("gold"), lore.role("ale"), slug(lore.markets[row].name)
    trades = [
        Trade(ALE_PRICE, gold, ALE_BOUGHT, ale),
        Trade(ALE_SOLD, ale, ALE_PRICE, gold, int(drunk)),
    ]
    lines = [x for x in lore.trades if x.table in (0, table) and slug(x.market) == name]
    for x in sorted(lines, key=lambda line: line.table):
        given, got = index_of(lore.goods, x.give), index_of(lore.goods, x.get)
        trades.append(Trade(x.pay, given, x.receive, got))
    market = t.Market(row, trades, len(lore.goods), pairs_ale)
    market.table = table
    return market


def site_spots(lore: Lore, drawn: bool, seats: int) -> list[list[int]]:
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
    spots = [
        [pinned[slug(site.name)]] if slug(site.name) in pinned else rings[site.distance]
        for site in lore.sites
    ]
    return [own if site.seats <= seats else [] for site, own in zip(lore.sites, spots, strict=True)]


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
                parts = words.SKILL.parse(skill.effect)
                bonus = [sum(x.values[0] for x in parts if x.name == b) for b in words.BONUSES]
                uses = terms.effects(lore, [x for x in parts if x.name not in words.BONUSES])
                skills.append(t.Skill(index, skill.pp, skill.wits, bonus, uses))
                skills[-1].once = skill.once
        pools = [getattr(calling, pool) for pool in words.POOLS]
        tables.callings.append(t.Calling(row, pools, skills))
    tables.ready_made = [[_member(lore, tables, row) for row in rows] for rows in lore.ready_made]
    tables.ready_knacks = array(-1 for _ in lore.ready_made)


def _member(lore: Lore, tables: t.Tables, row: MemberRow) -> tuple[int, int]:
    calling = index_of(lore.classes, row.member)
    known = {index_of(lore.skills, name) for name in commas(row.skills)}
    skills = tables.callings[calling].skills
    return calling, set_of(index for index, skill in enumerate(skills) if skill.row in known)


def _compile_goods(lore: Lore, tables: t.Tables, drunk: bool) -> None:
    tables.gold, tables.ration = lore.role("gold"), lore.role("ration")
    tables.starting_goods = array(good.start for good in lore.goods)
    tables.uses = [terms.read(lore, words.USE, good.use) for good in lore.goods]
    tables.usable = [good for good, uses in enumerate(tables.uses) if uses]
    tables.markets = compile_markets(lore, tables.pairs_ale, drunk)
    tables.worth = array(row.worth or _worth(tables, good) for good, row in enumerate(lore.goods))
    for building in map(lore.building, range(len(words.BUILDINGS))):
        costs = terms.read(lore, words.COST, building.cost)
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
            if slug(line.terrain) == slug(kind.name) and (tables.campaign or not kind.blocked)
        ]
        tables.terrains.append(
            t.Terrain(kind.weight, kind.forage, kind.scouting, kind.towns, table)
        )
        tables.terrains[-1].blocked = kind.blocked
    for row, spots in enumerate(site_spots(lore, tables.drawn_map, tables.players)):
        site = lore.sites[row]
        encounter = _encounter(lore, row, foes.get(slug(site.foe or "")), 0, site.effect)
        encounter.sheet = t.AT_A_SITE
        tables.sites.append(t.Site(encounter, site.returns, max(1, _TALK - site.distance), spots))
        tables.beacon_sites |= only_if(site.beacon, row)
    tables.quest_sites = tables.beacon_sites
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
    return t.Encounter(row, foe, avoid, terms.read(lore, words.HAPPENING, effect))
