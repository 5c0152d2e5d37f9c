"""What stands between the parties and the goal, as numbers for `evaluate` to weigh."""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, size, without
from guildhall.core.packed.axial import distance
from guildhall.games.hexcrawl.bot import routes, values
from guildhall.games.hexcrawl.rules import rolls, steps
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.limits import FOUNDERS
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import HOME

_UNHEARD_OF: Final = 7.0  # Days to a fire site that nobody has heard of yet.
_KEEPER: Final = 0.5  # Days that a keeper costs, on average.
_NEW_PARTY_SKILL: Final = 640.0
# Skill counts for each Beacon that is left. Were it unbounded, a mighty party would rather keep
# its Beacons dark than light them.
_SKILL_IN_FULL: Final = 700.0
_MOST_SKILL_BEYOND: Final = 250.0


def features(s: Position, seat: i64) -> list[float]:
    """What stands between the average party and the goal."""
    parties = [party for party in s.parties if not has(s.guild.away, party.owner)]
    if s.step == steps.BUILDING_PARTY:
        parties.append(s.party)
    to_come, share, left = _shares(s, parties)
    vigour, skill = 0.0, _NEW_PARTY_SKILL * float(to_come)
    for party in parties:
        vigour += _vigour(s, party)
        skill += skill_of(s, party)
    measures = of_beacons(s, seat, parties)
    measures[0] += _other_deeds(s) * share
    lasting = math.sqrt(float(left) * share + 0.1) / 2
    return [*measures, vigour * share / values.DAY, skill * share / values.DAY * lasting, 1.0]


def _shares(s: Position, parties: list[Party]) -> tuple[i64, float, i64]:
    """The parties still to be built, each one's share of the work, and the Beacons to light."""
    present = max(1, s.tables.players - size(s.guild.away))
    left = i64(1) if s.tables.endless else s.left_to_do(t.LIT)
    return max(0, present - len(parties)), 1 / float(max(present, len(parties))), left


def of_beacons(s: Position, seat: i64, parties: list[Party]) -> list[float]:
    to_come, share, left = _shares(s, parties)
    walking, fetching, to_build = _tour(s, seat, parties, to_come, left)
    lacking, unpaid = 0.0, 0.0
    for party in parties:
        goods, gold = _lacking(s, party, to_build * share)
        lacking, unpaid = lacking + goods, unpaid + gold
    each = float(left) * share
    return [
        walking * share,
        fetching * share,
        each,
        float(s.tables.players - 1) * math.sqrt(each) / 4,  # Some parties will finish early.
        lacking / float(max(1, len(parties))) / values.DAY,
        unpaid / float(max(1, len(parties))) / values.DAY,
    ]


def _lacking(s: Position, party: Party, beacons: float) -> tuple[float, float]:
    """The worth of the goods that it lacks for so many Beacons, and of those it cannot pay for."""
    beacon = s.tables.buildings[t.BEACON]
    lacking, means = 0.0, 0.0
    for good in range(len(party.goods)):
        price, held = float(s.tables.worth[good]), float(party.goods[good])
        short = beacons * float(beacon.days * values.needed(beacon, good)) - held
        if short > 0:
            lacking += price * short
        else:
            means -= price * short * (1.0 if good == s.tables.gold else 0.6)
    gap = lacking - means
    return lacking, (gap + math.sqrt(gap * gap + 2500)) / 2


def _other_deeds(s: Position) -> float:
    days = 0.0
    for deed in range(t.CLEARED, t.FIRST_DEEDS):
        each = 1.2 if deed == t.EXPLORED else 4.0 if deed == t.CLEARED else 12.0
        days += each * float(max(0, s.calendar.goal.deeds[deed] - s.deeds[deed]))
    return days


def _vigour(s: Position, party: Party) -> float:
    members = len(party.members)
    if members < FOUNDERS and s.step == steps.BUILDING_PARTY and party is s.party:
        return float(members)
    vigour = 240.0 - (0.8 * values.DAY if party.lost else 0.0)
    vigour += 9.0 * float(min(party.goods[s.tables.ration], 3))
    for pool in range(t.POOLS):
        vigour += values.level(pool, party.pools[pool])
    if party is not s.party or not s.turn.destination:
        return vigour
    encounter = s.meeting.encounter
    if encounter is None:
        if s.step <= steps.PAYING or s.step == steps.FORAGE_ROLL:
            vigour += values.of_terrain(s, party, s.terrain(s.turn.destination))
        return vigour + 7.0 * float(s.turn.boost[t.SCOUTING] + s.turn.boost[t.COMBAT])
    foe = encounter.foe
    if s.step == steps.AVOIDING:
        vigour += values.of_encounter(s, party, encounter, rolls.combat_dice(s, s.turn.margin))
    elif foe is not None and s.meeting.foe_health > 0:
        prize = values.of_effects(s, party, encounter.effects) + (
            values.DAY if s.meeting.at_site else 0.0
        )
        mean = values.edge(party, foe, rolls.combat_dice(s, s.turn.margin))
        vigour += max(0.0, values.of_fight(party, foe, s.meeting.foe_health, mean, prize))
    return vigour + 24.0 * float(s.meeting.loot_dice)


def skill_of(s: Position, party: Party) -> float:
    skill = 7.0 * float(party.pp + (s.visit.pp_to_share if party is s.party else 0))
    if s.step == steps.BUILDING_PARTY and party is s.party:
        skill += 12.0 * float(party.pp)
    for kind in range(t.BONUSES):
        skill += values.of_bonus(kind, party.bonus[kind])
    for member in party.members:
        skill += 0.9 * values.of_abilities(s, member) + 8.0 * float(member.pp)
    skill += 4.0 * float(party.most[t.HEALTH] + 4 * party.most[t.STAMINA]) - 100
    beyond = max(0.0, skill - _SKILL_IN_FULL)
    return skill - beyond + _MOST_SKILL_BEYOND * beyond / (_MOST_SKILL_BEYOND + beyond)


def _tour(
    s: Position, seat: i64, parties: list[Party], to_come: i64, left: i64
) -> tuple[float, float, float]:
    """Days of walking and of fetching goods, for the Beacons that are left, and how many to build.

    Each in turn goes to whichever party could be there first.
    """
    dark = routes.known_sites(s, seat) & s.tables.beacon_sites & ~s.sites.lit
    at = [
        int(s.turn.destination if p is s.party and s.turn.destination else p.where) for p in parties
    ]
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
            for site in range(len(s.sites.at)):
                if has(dark, site):
                    there = s.sites.at[site]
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
        walking += 0.0 if has(s.sites.cleared, which) else _KEEPER
        if routes.is_built(s, which):
            to_build -= 1
        elif who < len(parties) and not has(started, who) and not routes.has_kit(s, parties[who]):
            trading = parties[who] is not s.party or s.step != steps.PROVISIONING
            if trading or not _can_buy_here(s):
                fetch = routes.resupply(s, parties[who], at[who], s.sites.at[which], True)[1]
                supplies += fetch
                soonest += fetch
        started |= bit(who)
        dark = without(dark, which)
        at[who], busy[who] = s.sites.at[which], soonest + 2
    return walking, supplies, to_build


def _can_buy_here(s: Position) -> bool:
    market = s.world.market(s.party.where)
    return market is not None and routes.kit_shortfall(s, s.party, market) <= 0


def _is_arriving(s: Position, party: Party) -> bool:
    return party is s.party and s.turn.destination != 0


def _can_finish(s: Position, party: Party, site: i64) -> bool:
    """Whether the party that is entering a fire site can still light it today."""
    may_build = s.step <= steps.WORKING or steps.LOST_ROLL <= s.step <= steps.SCOUTING_ROLL
    return routes.is_built(s, site) or (may_build and routes.has_kit(s, party))
