"""For bots: the chance of winning, from the days that the work needs and the days that are left."""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, size
from guildhall.games.hexcrawl.bot import routes as errands
from guildhall.games.hexcrawl.bot import values as worth
from guildhall.games.hexcrawl.rules import steps
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.limits import FOUNDERS
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import HOME, distance

# Days for one unit of each of `features`: set from games played by the policy.
WEIGHTS: Final = [0.8, 0.7, 2.6, 4.1, 0.2, 0.25, -0.9, -0.5, 1.8]
_UNHEARD_OF: Final = 7.0  # Days to a fire site that nobody has heard of yet.
_KEEPER: Final = 0.5  # Days that a keeper costs, on average.
_NEW_PARTY_SKILL: Final = 640.0
# Skill counts for each Beacon that is left. Were it unbounded, a mighty party would rather keep
# its Beacons dark than light them.
_SKILL_IN_FULL: Final = 700.0
_MOST_SKILL_BEYOND: Final = 250.0


def evaluate(s: Position, seat: i64) -> float:
    measures = features(s, seat)
    needed = sum([WEIGHTS[index] * measures[index] for index in range(len(measures))])
    if s.tables.endless:  # There is nothing to win, so more of everything is better.
        deeds = 12 * s.deeds[t.LIT] + 4 * s.deeds[t.CLEARED] + s.deeds[t.EXPLORED]
        odds = (float(deeds) - needed) / 100
        return odds / (1 + abs(odds))
    odds = (days_left(s) + 0.5 - needed) / (0.62 * math.sqrt(max(1.0, needed)))
    return math.tanh(odds / 2) * 0.9 + 0.1 * odds / (3 + abs(odds))


def days_left(s: Position) -> float:
    present = max(1, s.tables.players - size(s.away))
    return float(s.tables.last_day - s.day) + _still_to_move(s) / float(present)


def features(s: Position, seat: i64) -> list[float]:
    """What stands between the average party and the goal."""
    parties = [party for party in s.parties if not has(s.away, party.owner)]
    if s.step == steps.BUILDING_PARTY:
        parties.append(s.party)
    present = max(1, s.tables.players - size(s.away))
    to_come = max(0, present - len(parties))
    share = 1 / float(max(present, len(parties)))
    left = 1 if s.tables.endless else max(0, s.tables.goal[t.LIT] - s.deeds[t.LIT])
    walking, fetching, to_build = _tour(s, seat, parties, to_come, left)
    lacking, unpaid, vigour, skill = 0.0, 0.0, 0.0, _NEW_PARTY_SKILL * float(to_come)
    for party in parties:
        goods, gold = _lacking(s, party, to_build * share)
        lacking, unpaid = lacking + goods, unpaid + gold
        vigour += _vigour(s, party)
        skill += _skill(s, party)
    each = float(left) * share
    return [
        (walking + _other_deeds(s)) * share,
        fetching * share,
        each,
        float(s.tables.players - 1) * math.sqrt(each) / 4,  # Some parties will finish early.
        lacking / float(max(1, len(parties))) / worth.DAY,
        unpaid / float(max(1, len(parties))) / worth.DAY,
        vigour * share / worth.DAY,
        skill * share / worth.DAY * math.sqrt(each + 0.1) / 2,
        1.0,
    ]


def _lacking(s: Position, party: Party, beacons: float) -> tuple[float, float]:
    """The worth of the goods that it lacks for so many Beacons, and of those it cannot pay for."""
    beacon = s.tables.buildings[t.BEACON]
    lacking, means = 0.0, 0.0
    for good in range(len(party.goods)):
        price, held = float(s.tables.worth[good]), float(party.goods[good])
        short = beacons * float(beacon.days * worth.needed(beacon, good)) - held
        if short > 0:
            lacking += price * short
        else:
            means -= price * short * (1.0 if good == s.tables.gold else 0.6)
    gap = lacking - means
    return lacking, (gap + math.sqrt(gap * gap + 2500)) / 2


def _still_to_move(s: Position) -> float:
    moved = s.destination != 0 or s.step == steps.BUILDING_PARTY
    return float(size(~s.away & (bit(s.tables.players) - bit(s.seat))) - int(moved))


def _other_deeds(s: Position) -> float:
    days = 0.0
    for deed in range(t.CLEARED, t.DEEDS):
        each = 1.2 if deed == t.EXPLORED else 4.0 if deed == t.CLEARED else 12.0
        days += each * float(max(0, s.tables.goal[deed] - s.deeds[deed]))
    return days


def _vigour(s: Position, party: Party) -> float:
    members = len(party.members)
    if members < FOUNDERS and s.step == steps.BUILDING_PARTY and party is s.party:
        return float(members)
    vigour = 240.0 - (0.8 * worth.DAY if party.lost else 0.0)
    vigour += 9.0 * float(min(party.goods[s.tables.ration], 3))
    for pool in range(t.POOLS):
        vigour += worth.level(pool, party.pools[pool])
    if party is not s.party or not s.destination:
        return vigour
    encounter = s.encounter
    if encounter is None:
        if s.step <= steps.PAYING or s.step == steps.FORAGE_ROLL:
            vigour += worth.of_terrain(s, party, s.terrain(s.destination))
        return vigour + 7.0 * float(s.boost[t.SCOUTING] + s.boost[t.COMBAT])
    foe = encounter.foe
    if s.step == steps.AVOIDING:
        vigour += worth.of_encounter(s, party, encounter, s.combat_dice())
    elif foe is not None and s.foe_health > 0:
        prize = worth.of_effects(s, party, encounter.effects) + (worth.DAY if s.at_site else 0.0)
        mean = worth.edge(party, foe, s.combat_dice())
        vigour += max(0.0, worth.of_fight(party, foe, s.foe_health, mean, prize))
    return vigour + 24.0 * float(s.loot_dice)


def _skill(s: Position, party: Party) -> float:
    skill = 7.0 * float(party.pp + (s.pp_to_share if party is s.party else 0))
    if s.step == steps.BUILDING_PARTY and party is s.party:
        skill += 12.0 * float(party.pp)
    for kind in range(t.BONUSES):
        skill += worth.of_bonus(kind, party.bonus[kind])
    for member in party.members:
        skill += 0.9 * worth.of_abilities(s, member) + 8.0 * float(member.pp)
    skill += 4.0 * float(party.most[t.HEALTH] + 4 * party.most[t.STAMINA]) - 100
    beyond = max(0.0, skill - _SKILL_IN_FULL)
    return skill - beyond + _MOST_SKILL_BEYOND * beyond / (_MOST_SKILL_BEYOND + beyond)


def _tour(
    s: Position, seat: i64, parties: list[Party], to_come: i64, left: i64
) -> tuple[float, float, float]:
    """Days of walking and of fetching goods, for the Beacons that are left, and how many to build.

    Each in turn goes to whichever party could be there first.
    """
    dark = errands.known_sites(s, seat) & s.tables.beacon_sites & ~s.lit
    at = [int(s.destination if p is s.party and s.destination else p.where) for p in parties]
    at += [HOME] * to_come
    busy = [0.0] * len(parties) + [1.0] * to_come
    started: i64 = 0
    walking, supplies, to_build = float(to_come), 0.0, float(left)
    for _ in range(left):
        who: i64 = -1
        which: i64 = -1
        soonest, walk = 1e9, _UNHEARD_OF
        for index in range(len(at)):
            on_the_way = index < len(parties) and _is_arriving(s, parties[index])
            for site in range(len(s.site_at)):
                if has(dark, site):
                    there = s.site_at[site]
                    days = distance(at[index], there)
                    if days == 0 and not (on_the_way and _can_finish(s, parties[index], site)):
                        days = 2
                    if busy[index] + float(days) < soonest:
                        who, which, soonest, walk = (
                            index,
                            site,
                            busy[index] + float(days),
                            float(days),
                        )
        # Something nearer may turn up before a later leg, so no rumour is ever bad news.
        walking += min(walk, _UNHEARD_OF) if who >= 0 and has(started, who) else walk
        if which < 0:
            walking += _KEEPER
            continue
        walking += 0.0 if has(s.cleared, which) else _KEEPER
        if errands.is_built(s, which):
            to_build -= 1
        elif who < len(parties) and not has(started, who) and not errands.has_kit(s, parties[who]):
            trading = parties[who] is not s.party or s.step != steps.PROVISIONING
            if trading or not _can_buy_here(s):
                fetch = errands.resupply(s, parties[who], at[who], s.site_at[which], True)[1]
                supplies += fetch
                soonest += fetch
        started |= bit(who)
        dark &= ~bit(which)
        at[who], busy[who] = s.site_at[which], soonest + 2
    return walking, supplies, to_build


def _can_buy_here(s: Position) -> bool:
    market = s.world.market(s.party.where)
    return market is not None and errands.kit_shortfall(s, s.party, market) <= 0


def _is_arriving(s: Position, party: Party) -> bool:
    return party is s.party and s.destination != 0


def _can_finish(s: Position, party: Party, site: i64) -> bool:
    """Whether the party that is entering a fire site can still light it today."""
    may_build = s.step <= steps.WORKING or steps.LOST_ROLL <= s.step <= steps.SCOUTING_ROLL
    return errands.is_built(s, site) or (may_build and errands.has_kit(s, party))
