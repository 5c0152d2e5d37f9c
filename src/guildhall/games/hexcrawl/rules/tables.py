"""A pack as numbers. Nothing here changes once the game is loaded, so all states share it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import array, zeros
from guildhall.core.bits import set_of
from guildhall.games.hexcrawl.rules.house import House
from guildhall.games.hexcrawl.rules.loops import Trade, find_loop, find_loop_beside_ale
from guildhall.games.hexcrawl.rules.rulings import Rulings

# A party's pools.
HEALTH: Final = 0
STAMINA: Final = 1
WILL: Final = 2
LUCK_POOL: Final = 3
WITS: Final = 4
POOLS: Final = 5

# A party's bonuses.
COMBAT: Final = 0
FORAGING: Final = 1
SCOUTING: Final = 2
LOOTING: Final = 3
WATCH: Final = 4
REST: Final = 5
GUARD: Final = 6
BONUSES: Final = 7

# Kinds of effect.
CHANGE_GOOD: Final = 0
CHANGE_POOL: Final = 1
GET_LOST: Final = 2
HEAR_RUMOUR: Final = 3
GAIN_PP: Final = 4
BOOST: Final = 5
SHAKE_OFF: Final = 6
LOOK: Final = 7
REPUTATION: Final = 8
GAIN_INFORMATION: Final = 9
GAIN_ITEM: Final = 10
LOOT_DICE: Final = 11
BURY: Final = 12
# An effect's `what`, for a rumour of one of the scenario's sites, and for an accord's Reputation.
LEAD: Final = 1
GREAT_DEED: Final = 1

# Knacks.
SOFTER_BLOWS: Final = 0
GATHERING: Final = 1
PERSUADING: Final = 2
HASTE: Final = 3
KNACKS: Final = 4

# Paces. A camp is named for its chore.
RESTING: Final = 0
GLEANING: Final = 1
STUDYING: Final = 2
BUILDING: Final = 3
MARCHING: Final = 4
HURRIED: Final = 5
RECALLED: Final = 6

# Variants of a foe, by the die, and the traits that a 6 brings out.
FIERCE: Final = 3
HARDY: Final = 4
LURKING: Final = 5
MARKED: Final = 6
SAVAGE: Final = 0
MENDING: Final = 1
DREAD: Final = 2
VENOM: Final = 3
PURSUING: Final = 4

# Kinds of item.
TOOL: Final = 0
VEHICLE: Final = 1
STRIKE: Final = 2
SHIELD: Final = 3
RECALL: Final = 4

# The sheet on which an encounter has its row.
ON_THE_ROAD: Final = 0
AT_A_SITE: Final = 1
FOE_ALONE: Final = 2

# Kinds of building.
BEACON: Final = 0
TRADING_POST: Final = 1
GUILDHALL: Final = 2

# Deeds that a goal can ask for.
LIT: Final = 0
CLEARED: Final = 1
EXPLORED: Final = 2
COLLAPSED: Final = 3
HALLS: Final = 4
ACCORDS: Final = 5
SLAIN: Final = 6
DELIVERED: Final = 7
DEEDS: Final = 8
FIRST_DEEDS: Final = 5  # Those that a game without the campaign has.


@mypyc_attr(serializable=True)
class Effect:
    def __init__(self, kind: i64, what: i64, amount: i64) -> None:
        self.kind = kind
        self.what = what  # The good, pool or bonus.
        self.amount = amount


@mypyc_attr(serializable=True)
class Skill:
    def __init__(self, row: i64, pp: i64, wits: i64, bonus: list[int], uses: list[Effect]) -> None:
        self.row = row
        self.pp = pp
        self.wits = wits
        self.bonus = array(bonus)
        self.uses = uses  # What it does as an ability in the Prepare Phase.
        self.once = True  # A turn.


@mypyc_attr(serializable=True)
class Calling:
    """A character class."""

    def __init__(self, row: i64, pools: list[int], skills: list[Skill]) -> None:
        self.row = row
        self.pools = array(pools)
        self.skills = skills
        self.abilities: i64 = set_of([n for n, skill in enumerate(skills) if skill.uses])
        self.knack = zeros(KNACKS)
        self.has_knack = False


@mypyc_attr(serializable=True)
class Foe:
    def __init__(self, row: i64, impact: i64, health: i64, has_loot: bool, loot: i64) -> None:
        self.row = row
        self.impact = impact
        self.health = health
        self.has_loot = has_loot
        self.loot = loot
        self.blow: i64 = 0
        self.variant: i64 = 0
        self.trait: i64 = -1  # Only a marked foe has one.
        self.variants: list[Foe] = []  # By the die, from 1. Empty if it never varies.

    def alike(self) -> "Foe":
        twin = Foe(self.row, self.impact, self.health, self.has_loot, self.loot)
        twin.blow, twin.variant, twin.trait = self.blow, self.variant, self.trait
        return twin


@mypyc_attr(serializable=True)
class Parley:
    """What makes an encounter a social one."""

    def __init__(
        self, difficulty: i64, price: list[Effect], success: list[Effect], failure: list[Effect]
    ) -> None:
        self.difficulty = difficulty
        self.price = price  # Empty if they cannot be paid.
        self.success = success
        self.failure = failure


@mypyc_attr(serializable=True)
class Encounter:
    def __init__(self, row: i64, foe: Foe | None, avoid: i64, effects: list[Effect]) -> None:
        self.row = row
        self.foe = foe
        self.avoid = avoid  # Wits that avoid it, or 0 if none can.
        self.effects = effects  # After a fight, only for the winner.
        self.sheet: i64 = ON_THE_ROAD
        self.parley: Parley | None = None


@mypyc_attr(serializable=True)
class Terrain:
    def __init__(
        self, weight: i64, forage: i64, scouting: i64, towns: i64, encounters: list[Encounter]
    ) -> None:
        self.weight = weight
        self.forage = forage
        self.scouting = scouting
        self.towns = towns  # In a hundred hexes.
        self.encounters = encounters
        self.blocked = len(encounters) == 0
        self.harvest: i64 = -1  # The good that a camp gathers here.


@mypyc_attr(serializable=True)
class Dispute:
    def __init__(self, pieces: list[int], difficulties: list[int]) -> None:
        self.pieces = array(pieces)  # Of Information.
        self.difficulties = array(difficulties)  # Of persuading each side.


@mypyc_attr(serializable=True)
class Site:
    def __init__(self, encounter: Encounter, returns: i64, fame: i64, spots: list[int]) -> None:
        self.fame = fame  # Its weight among rumours.
        self.encounter = encounter
        self.returns = returns  # Days until its encounter is back, or 0 for never.
        self.spots = array(spots)  # The hexes where it may lie.
        self.cache: list[Effect] = []
        self.dispute: Dispute | None = None
        self.apart_from: i64 = -1  # An earlier site that holds the other piece for a dispute.


@mypyc_attr(serializable=True)
class Activity:
    def __init__(
        self, price: list[Effect], effects: list[Effect], by_die: list[list[Effect]], repeats: bool
    ) -> None:
        self.price = price
        self.effects = effects
        self.by_die = by_die  # From 1. Empty if no die is rolled.
        self.repeats = repeats  # At double the last price.


@mypyc_attr(serializable=True)
class Item:
    def __init__(self, row: i64, price: i64, kind: i64) -> None:
        self.row = row
        self.price = price
        self.kind = kind
        self.wounds: i64 = 0
        self.bonus = zeros(BONUSES)
        self.crosses: i64 = 0  # A set of terrains.
        self.swift: i64 = 0  # Likewise.


@mypyc_attr(serializable=True)
class Beast:
    """A crisis. Its foe's health is what it has before any party is counted."""

    def __init__(self, foe: Foe, growth: i64, distance: i64, pieces: list[int]) -> None:
        self.foe = foe
        self.growth = growth
        self.distance = distance
        self.pieces = array(pieces)
        self.weakness: i64 = 0  # Impact that each piece takes off.
        self.trample: i64 = 0  # Health that guarding a building costs.
        self.pp: i64 = 0
        self.reputation: i64 = 0


@mypyc_attr(serializable=True)
class Goal:
    def __init__(self, deeds: vec[i64], days: i64) -> None:
        self.deeds = deeds
        self.days = days  # 0 if there is no limit.
        self.schisms: i64 = 0  # How many lose the game, or 0.
        self.wariness: i64 = 0  # Taken off rolls against the scenario's keepers and disputes.


@mypyc_attr(serializable=True)
class Weather:
    def __init__(self, row: i64, scouting: i64, forage: i64, ambush: i64, recovery: i64) -> None:
        self.row = row
        self.scouting = scouting
        self.forage = forage
        self.ambush = ambush
        self.recovery = recovery


@mypyc_attr(serializable=True)
class Building:
    def __init__(self, days: i64, stamina: i64, costs: list[Effect]) -> None:
        self.days = days
        self.stamina = stamina  # This and the costs are paid for each day of work.
        self.costs = costs


@mypyc_attr(serializable=True)
class Market:
    """A table of trades. The first two are Ale's."""

    def __init__(
        self, row: i64, trades: list[Trade], goods: i64, pairs_ale: bool, edition: i64 = 0
    ) -> None:
        self.row = row
        self.trades = trades
        self.edition = edition  # How often the pack's markets had run out when this one opened.
        self.loop = find_loop_beside_ale(trades, goods) if pairs_ale else find_loop(trades, goods)
        self.table: i64 = 0  # The die that brings it, for home's shifting market.
        self.watched = len(self.loop) > 0  # Whether its deals go in the ledger.


@mypyc_attr(serializable=True)
class Tables:
    """`pack/compile.py` fills these in."""

    def __init__(self, players: i64, goods: i64, rulings: Rulings) -> None:
        self.rulings = rulings
        self.campaign = rulings.campaign
        self.house = House()
        self.players = players
        self.goods = goods
        self.actions: i64 = 0
        self.goals: list[Goal] = []  # By the number of parties, from 1. Empty ones if endless.
        self.endless = False
        self.forage_needs: i64 = 0
        self.drawn_map = False
        self.first_season: i64 = 0
        self.gold: i64 = 0
        self.ration: i64 = 0
        self.starting_goods = zeros(goods)
        self.worth = zeros(goods)
        self.uses: list[list[Effect]] = []  # For each good.
        self.usable: list[int] = []  # The goods that have a use.
        self.callings: list[Calling] = []
        self.ready_made: list[list[tuple[int, int]]] = []  # Each character's class and skills.
        self.ready_knacks = zeros(0)  # The class whose knack each of those has, or -1.
        self.foes: list[Foe] = []
        self.terrains: list[Terrain] = []
        self.sites: list[Site] = []
        self.beacon_sites: i64 = 0  # One bit a site.
        self.markets: list[Market] = []
        self.placed_markets: i64 = 0  # One bit for each that is on the map from the start.
        self.seasons: list[list[Weather]] = []  # By the sum of 2d6.
        self.buildings: list[Building] = []
        self.loot: list[Encounter] = []  # By the sum of the dice.
        self.no_boost = zeros(BONUSES)
        self.pairs_ale = False
        self.oil: i64 = -1
        self.coal: i64 = -1
        self.cargo: i64 = -1  # The good that the goal wants brought home.
        self.only_ready_made = False
        self.quest_sites: i64 = 0  # The scenario's own.
        self.keepers: i64 = 0  # Those of them that have a foe.
        self.disputes: i64 = 0  # A set of sites.
        self.sources = zeros(0)  # The site that gives each Information, or -1.
        self.activities: list[Activity] = []
        self.items: list[Item] = []
        self.beast: Beast | None = None
        self.shifts: list[Market] = []  # Home's market, by the die. Empty if it never shifts.
        self.fixed_trades: i64 = 0  # The lines that all of those share.
        self.encounter_rows: i64 = 0


def changed(numbers: vec[i64], index: i64, value: i64) -> vec[i64]:
    """A copy with one number changed. States share the arrays that seldom change."""
    copy = numbers[:]
    copy[index] = value
    return copy


def clamp(value: i64, least: i64, most: i64) -> i64:
    return least if value < least else most if value > most else value
