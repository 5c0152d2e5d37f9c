"""What things are worth to a party, in tenths of a Gold. All of it reads the pack."""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import has, size
from guildhall.core.packed.axial import beside
from guildhall.games.hexcrawl.bot import battle
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.party import Character, Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import HOME

DAY: Final = 45.0
PP: Final = 16.0
POINTLESS: Final = -1e6
# In camp, trades come before lessons, and those before abilities, which end the trading.
TRADING: Final = 3e4
LEARNING: Final = 2e4
SPREADING: Final = 1e4
_LOOT_DIE: Final = 24.0
_LIFE: Final = 900.0
_BREATH: Final = 480.0
_SPARE: Final = 0.55  # Goods that nothing needs are worth this much of their price.


def beacons_each(s: Position) -> i64:
    """How many more Beacons one party should carry goods for."""
    if s.tables.endless:
        return 1
    left = s.calendar.goal.deeds[t.LIT] - s.deeds[t.LIT]
    parties = max(1, len(s.parties))
    return (left + parties - 1) // parties if left > 0 else 0


def wants_hall(s: Position) -> bool:
    if s.tables.endless:
        return not has(s.guild.hall_owners, s.seat)
    return s.deeds[t.HALLS] < s.calendar.goal.deeds[t.HALLS]


def needed(building: t.Building, good: i64) -> i64:
    for cost in building.costs:
        if cost.what == good:
            return cost.amount
    return 0


def holding(s: Position, good: i64, count: i64) -> float:
    """Goods for the next Beacon are worth most, then those for later ones, then spares."""
    tables = s.tables
    price = float(tables.worth[good])
    if good == tables.gold:
        return price * float(count)
    worth = _SPARE * price * float(count)
    if good == tables.cargo:
        return 4 * DAY * float(count)
    if good == tables.oil and tables.cargo == tables.coal and s.left_to_do(t.DELIVERED):
        worth += 0.6 * price * float(min(count, i64(1)))
    if good == tables.ration or tables.uses[good]:
        return worth + price * (1.3 if count > 1 else 0.8 if count else 0.0)
    each = needed(tables.buildings[t.BEACON], good)
    if each:
        premium = 2.5
        for _ in range(beacons_each(s) * tables.buildings[t.BEACON].days):
            taken = min(count, each)
            worth += price * premium * float(taken)
            count -= taken
            premium = 0.8 + 0.3 * premium
    if wants_hall(s):
        premium = 1.5 if tables.campaign else 0.8
        worth += price * premium * float(min(count, needed(tables.buildings[t.GUILDHALL], good)))
    return worth


def gaining(s: Position, party: Party, good: i64, change: i64) -> float:
    held = party.goods[good]
    return holding(s, good, max(0, held + change)) - holding(s, good, held)


def level_of_health(points: float) -> float:
    return -_LIFE / (points + 2)


def level(pool: i64, points: i64) -> float:
    """The last points of a pool matter most."""
    if pool == t.HEALTH:
        return level_of_health(float(points))
    if pool == t.STAMINA:
        return -_BREATH / float(points + 2)
    if pool == t.WILL:
        return -60.0 / float(points + 1)
    if pool == t.WITS:
        return -260.0 / float(points + 3)
    return 8.0 * float(points)


def adjusting(party: Party, pool: i64, change: i64) -> float:
    now = party.pools[pool]
    return level(pool, t.clamp(now + change, 0, party.most[pool])) - level(pool, now)


def of_effects(s: Position, party: Party, effects: list[t.Effect]) -> float:
    worth = 0.0
    for effect in effects:
        if effect.kind == t.CHANGE_GOOD:
            worth += gaining(s, party, effect.what, effect.amount)
        elif effect.kind == t.CHANGE_POOL:
            worth += adjusting(party, effect.what, effect.amount)
        elif effect.kind == t.GET_LOST:
            worth -= 0.0 if s.world.is_near_beacon(party.where) else 0.8 * DAY
        elif effect.kind == t.HEAR_RUMOUR:
            worth += _of_rumour(s, effect.what == t.LEAD)
        elif effect.kind == t.GAIN_PP:
            worth += PP * float(effect.amount)
        elif effect.kind >= t.REPUTATION:
            worth += _of_campaign_effect(s, party, effect)
    return worth


def _of_campaign_effect(s: Position, party: Party, effect: t.Effect) -> float:
    if effect.kind == t.REPUTATION:
        return of_reputation(s, party, effect.amount)
    if effect.kind == t.GAIN_ITEM:
        item = s.tables.items[effect.what]
        return 6.0 * float(item.price) if party.has_room_for(item) else 0.0
    if effect.kind == t.LOOT_DICE:
        return _LOOT_DIE * float(effect.amount)
    return PP * float(party.unburied) if effect.kind == t.BURY else 3 * DAY


def of_reputation(s: Position, party: Party, change: i64) -> float:
    most = max(party.reputation, s.tables.house.common_fame)
    real = t.clamp(party.reputation + change, 0, most) - party.reputation
    return float(real) * (DAY if s.left_to_do(t.ACCORDS) else 6.0)


def of_price(s: Position, party: Party, price: list[t.Effect], times: i64) -> float:
    """Of paying it, so below 0."""
    worth = 0.0
    for part in price:
        if part.kind == t.CHANGE_GOOD:
            worth += gaining(s, party, part.what, -part.amount * times)
        else:
            worth += adjusting(party, part.what, -part.amount * times)
    return worth


def of_loot(party: Party, foe: t.Foe) -> float:
    dice = max(0.0, 1.6 + float(foe.loot + party.bonus[t.LOOTING])) if foe.has_loot else 0.0
    return _LOOT_DIE * (dice + float(foe.variant > 0))


def _of_rumour(s: Position, lead: bool) -> float:
    """Each fire site heard of may shorten the way."""
    unheard = size(s.sites.unknown & ~s.sites.heard[s.seat] & s.tables.quest_sites)
    if lead and unheard:
        return 1.5 * DAY / float(1 + size(s.sites.rumours[s.seat] & s.tables.quest_sites))
    if s.tables.campaign:
        return 4.0 + 3.5 * float(unheard)
    return 2.0 + float(unheard * min(beacons_each(s), 3)) * 1.6


def edge(party: Party, foe: t.Foe, dice: i64) -> float:
    """The mean result of a round."""
    return 3.5 * float(dice) + float(party.bonus[t.COMBAT] - foe.impact)


def of_fight(party: Party, foe: t.Foe, health: i64, mean: float, prize: float) -> float:
    """Fighting to the end, or one round and a retreat if that is better."""
    blur = math.sqrt(mean * mean + 4.5)
    dealt, taken = (
        (blur + mean) / 2,
        max(0.0, (blur - mean) / 2 - 0.3 * float(party.bonus[t.GUARD])),
    )
    taken += battle.blow(party, foe) * max(0.0, 1 - 0.7 * dealt / float(health))
    life, breath = float(party.pools[t.HEALTH]), float(party.pools[t.STAMINA])
    one_round = _LIFE / (life + 2) - _LIFE / (max(0.0, life - taken) + 2)
    rounds = float(health) / dealt + 0.5
    if rounds > breath + 1.5 or taken * rounds >= life:
        return one_round
    prize += of_loot(party, foe)
    hurt = _LIFE / (life + 2) - _LIFE / (life - taken * rounds + 2)
    tired = _BREATH / (breath + 2) - _BREATH / (max(0.0, breath - max(0.0, rounds - 1)) + 2)
    return max(one_round, prize + hurt + 0.7 * tired)


def of_facing(s: Position, party: Party, encounter: t.Encounter, dice: i64) -> float:
    prize, foe = of_effects(s, party, encounter.effects), encounter.foe
    return prize if foe is None else of_fight(party, foe, foe.health, edge(party, foe, dice), prize)


def of_encounter(s: Position, party: Party, encounter: t.Encounter, dice: i64) -> float:
    faced, parley = of_facing(s, party, encounter, dice), encounter.parley
    if parley is not None:
        return max(
            faced, of_talk(s, party, encounter, party.reputation + party.knack[t.PERSUADING])
        )
    if 0 < encounter.avoid <= party.pools[t.WITS]:
        return max(faced, adjusting(party, t.WITS, -encounter.avoid))
    return faced


def of_talk(s: Position, party: Party, encounter: t.Encounter, bonus: i64) -> float:
    parley = encounter.parley
    assert parley is not None
    chance, failed = chance_2d6(parley.difficulty - bonus), of_effects(s, party, parley.failure)
    if encounter.foe is not None:
        failed += of_facing(s, party, encounter, 1)
    return chance * of_effects(s, party, parley.success) + (1 - chance) * failed


def chance_2d6(needs: i64) -> float:
    """Of this or more."""
    if needs > 7:
        return 0.0 if needs > 12 else float((13 - needs) * (14 - needs)) / 72
    return 1.0 if needs < 3 else 1 - float((needs - 2) * (needs - 1)) / 72


def of_terrain(s: Position, party: Party, terrain: t.Terrain) -> float:
    """A day there: its encounter, with some say in which, and tomorrow's foraging."""
    scouts = chance_2d6(terrain.scouting - party.bonus[t.SCOUTING] - s.calendar.weather.scouting)
    mean, best = 0.0, -1000.0
    for encounter in terrain.encounters:
        worth = of_encounter(s, party, encounter, 3 if scouts > 0.6 else 2)
        mean += worth / 6
        best = max(best, worth)
    hungry = 1 - chance_2d6(terrain.forage - party.bonus[t.FORAGING])
    meal = 10.0 if party.goods[s.tables.ration] > 0 else 40.0
    say = min(0.5, 0.1 + 0.15 * float(s.tables.house.steering))
    return mean + say * scouts * (best - mean) - hungry * meal


def of_bonus(kind: i64, points: i64) -> float:
    """Each point adds less than the last. The sizes follow games played with random parties."""
    if kind == t.COMBAT:
        return _tapering(100.0, points, 14.0)
    if kind == t.SCOUTING:
        return _tapering(66.0, points, 8.0)
    if kind == t.FORAGING:
        return _tapering(28.0, points, 5.0)
    if kind == t.LOOTING:
        return _tapering(38.0, points, 10.0)
    return _tapering(6.0 if kind == t.WATCH else 10.0, points, 3.0)


def _tapering(first: float, points: i64, half: float) -> float:
    return first * float(points) * half / (half + float(points))


def of_ability(s: Position, skill: t.Skill) -> float:
    worth = 0.0
    for use in skill.uses:
        amount = float(use.amount)
        if use.kind == t.CHANGE_GOOD:
            worth += 1.6 * amount * float(s.tables.worth[use.what])
        elif use.kind == t.CHANGE_POOL:
            worth += amount * (20.0 if use.what == t.STAMINA else 4.5)
        elif use.kind == t.BOOST:
            worth += (0.55 if use.what == t.COMBAT else 0.25) * of_bonus(use.what, use.amount)
        else:
            worth += 70.0 if use.kind == t.HEAR_RUMOUR else 12.0 if use.kind == t.SHAKE_OFF else 2.0
    return worth * 3 / float(skill.wits + 2)


def of_skill(s: Position, party: Party, skill: t.Skill) -> float:
    """Learning it now. An ability is worth little when the party has its like already."""
    worth = 0.0
    for kind in range(t.BONUSES):
        if skill.bonus[kind]:
            now = party.bonus[kind]
            worth += of_bonus(kind, now + skill.bonus[kind]) - of_bonus(kind, now)
    if skill.uses:
        worth += of_ability(s, skill) * (0.15 if _has_like(party, skill.uses[0]) else 1.0)
    return worth


def _has_like(party: Party, use: t.Effect) -> bool:
    for member in party.members:
        skills = member.calling.skills
        for index in range(len(skills)):
            if has(member.skills & member.calling.abilities, index):
                known = skills[index].uses[0]
                if known.kind == use.kind and known.what == use.what:
                    return True
    return False


def of_abilities(s: Position, member: Character) -> float:
    worth = 0.0
    skills = member.calling.skills
    for index in range(len(skills)):
        if has(member.skills & member.calling.abilities, index):
            worth += of_ability(s, skills[index])
    return worth


def of_character(s: Position, member: Character) -> float:
    worth = of_abilities(s, member) + PP * float(member.pp)
    worth += 10.0 * float(member.calling.pools[t.HEALTH] + 3 * member.calling.pools[t.STAMINA])
    skills = member.calling.skills
    for index in range(len(skills)):
        if has(member.skills, index):
            for kind in range(t.BONUSES):
                worth += 0.7 * of_bonus(kind, skills[index].bonus[kind])
    return worth


def taste(s: Position, which: i64) -> float:
    """From 0.75 to 1.25, by the seat and the lie of the land, so that parties differ."""
    mixed = which * 37 + s.seat * 101 + s.calendar.day
    for way in range(6):
        mixed = (mixed * mixed * 31 + mixed * 7 + s.world.cell(beside(HOME, way))) % 10007
    return 0.75 + float(mixed % 51) / 100
