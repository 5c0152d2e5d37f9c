"""A pack as numbers. Nothing here changes once the game is loaded, so all states share it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import array, zeros
from guildhall.core.bits import set_of
from guildhall.games.hexcrawl.rules.loops import Trade, find_loop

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
DEEDS: Final = 5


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


@mypyc_attr(serializable=True)
class Calling:
    """A character class."""

    def __init__(self, row: i64, pools: list[int], skills: list[Skill]) -> None:
        self.row = row
        self.pools = array(pools)
        self.skills = skills
        self.abilities: i64 = set_of([n for n, skill in enumerate(skills) if skill.uses])


@mypyc_attr(serializable=True)
class Foe:
    def __init__(self, row: i64, impact: i64, health: i64, has_loot: bool, loot: i64) -> None:
        self.row = row
        self.impact = impact
        self.health = health
        self.has_loot = has_loot
        self.loot = loot


@mypyc_attr(serializable=True)
class Encounter:
    def __init__(self, row: i64, foe: Foe | None, avoid: i64, effects: list[Effect]) -> None:
        self.row = row
        self.foe = foe
        self.avoid = avoid  # Wits that avoid it, or 0 if none can.
        self.effects = effects  # After a fight, only for the winner.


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


@mypyc_attr(serializable=True)
class Site:
    def __init__(self, encounter: Encounter, returns: i64, fame: i64, spots: list[int]) -> None:
        self.fame = fame  # Its weight among rumours.
        self.encounter = encounter
        self.returns = returns  # Days until its encounter is back, or 0 for never.
        self.spots = array(spots)  # The hexes where it may lie.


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

    def __init__(self, row: i64, trades: list[Trade], goods: i64, edition: i64 = 0) -> None:
        self.row = row
        self.trades = trades
        self.edition = edition  # How often the pack's markets had run out when this one opened.
        self.loop = find_loop(trades, goods)


@mypyc_attr(serializable=True)
class Tables:
    """`pack/compile.py` fills these in."""

    def __init__(self, players: i64, goods: i64) -> None:
        self.players = players
        self.goods = goods
        self.last_day: i64 = 0  # 0 if there is no limit.
        self.goal = zeros(DEEDS)  # All 0 in the endless mode.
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


def changed(numbers: vec[i64], index: i64, value: i64) -> vec[i64]:
    """A copy with one number changed. States share the arrays that seldom change."""
    copy = numbers[:]
    copy[index] = value
    return copy


def clamp(value: i64, least: i64, most: i64) -> i64:
    return least if value < least else most if value > most else value
