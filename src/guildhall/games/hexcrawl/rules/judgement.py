"""For bots: the chance of winning, from the days that the work needs and the days that are left."""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.games.hexcrawl.rules import errands, steps, worth
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.limits import FOUNDERS
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import HOME, distance

# Fitted by logistic regression to games played by the policy, in the order of `features`.
WEIGHTS: Final = [1.0, -1.1, -0.8, -1.5, -1.5, 0.6, 0.5, 0.4, 1.0]
_UNHEARD_OF: Final = 6.0  # Days to a fire site that nobody has heard of yet.


def evaluate(s: Position, seat: i64) -> float:
    measures = features(s, seat)
    _, walking, supplies, _, _, goods, vigour, skill, _ = measures
    if s.tables.endless:  # There is nothing to win, so more of everything is better.
        deeds = 8 * s.deeds[t.LIT] + 4 * s.deeds[t.CLEARED] + s.deeds[t.EXPLORED]
        odds = (float(deeds) + goods + vigour + skill - walking) / 100
        return odds / (1 + abs(odds))
    odds = sum([WEIGHTS[index] * measures[index] for index in range(len(measures))])
    odds /= math.sqrt(1 + max(0.0, walking + supplies))
    return math.tanh(odds / 2) * 0.9 + 0.1 * odds / (3 + abs(odds))


def features(s: Position, seat: i64) -> list[float]:
    """Each is for the average party, and roughly in days."""
    parties = [party for party in s.parties if not t.has(s.away, party.owner)]
    if s.step == steps.BUILDING_PARTY:
        parties.append(s.party)
    present = max(1, s.tables.players - t.count_bits(s.away))
    to_come = max(0, present - len(parties))
    share = 1 / float(max(present, len(parties)))
    goods, vigour, skill = 0.0, 0.0, 0.0
    for party in parties:
        for good in range(len(party.goods)):
            if party.goods[good]:
                goods += worth.holding(s, good, party.goods[good])
        vigour += _vigour(s, party)
        skill += _skill(s, party)
    left = max(0, s.tables.goal[t.LIT] - s.deeds[t.LIT])
    walking, supplies, keepers = _tour(s, seat, parties, to_come, 1 if s.tables.endless else left)
    newcomers = float(to_come)  # They will be about as well off as any new party.
    return [
        float(s.tables.last_day - s.day) + _still_to_move(s) * share,
        (walking + _other_deeds(s)) * share,
        supplies * share,
        float(left) * share,
        keepers * share,
        (min(goods, 350.0 * float(left) + 0.05 * goods) + 220 * newcomers) * share / worth.DAY,
        (vigour + 40 * newcomers) * share / worth.DAY,
        (skill + 560 * newcomers) * share / worth.DAY * math.sqrt(float(left) * share) / 2,
        1.0,
    ]


def _still_to_move(s: Position) -> float:
    moved = s.destination != 0 or s.step == steps.BUILDING_PARTY
    return float(t.count_bits(~s.away & (t.bit(s.tables.players) - t.bit(s.seat))) - int(moved))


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
        skill += 9.0 * float(party.pp)
    for kind in range(t.BONUSES):
        skill += worth.of_bonus(kind, party.bonus[kind])
    for member in party.members:
        skill += 0.6 * worth.of_abilities(s, member) + 8.0 * float(member.pp)
    return skill + 4.0 * float(party.most[t.HEALTH] + 4 * party.most[t.STAMINA]) - 100


def _tour(
    s: Position, seat: i64, parties: list[Party], to_come: i64, left: i64
) -> tuple[float, float, float]:
    """Days of walking and of fetching goods, and keepers to beat, for the Beacons that are left.

    Each in turn goes to whichever party could be there first.
    """
    dark = errands.known_sites(s, seat) & s.tables.beacon_sites & ~s.lit
    at = [int(s.destination if p is s.party and s.destination else p.where) for p in parties]
    at += [HOME] * to_come
    busy = [0.0] * len(parties) + [1.0] * to_come
    started: i64 = 0
    walking, supplies, keepers = float(to_come), 0.0, 0.0
    for _ in range(left):
        who: i64 = -1
        which: i64 = -1
        soonest, walk = 1e9, _UNHEARD_OF
        for index in range(len(at)):
            on_the_way = index < len(parties) and _is_arriving(s, parties[index])
            for site in range(len(s.site_at)):
                if t.has(dark, site):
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
        walking += walk
        if which < 0:
            keepers += 1
            continue
        keepers += 0.0 if t.has(s.cleared, which) else 1.0
        if errands.is_built(s, which):
            supplies -= 4.0  # The goods that went into it are not lost.
        elif (
            who < len(parties) and not t.has(started, who) and not errands.has_kit(s, parties[who])
        ):
            trading = parties[who] is not s.party or s.step != steps.PROVISIONING
            if trading or not _can_buy_here(s):
                fetch = errands.resupply(s, parties[who], at[who], s.site_at[which], True)[1]
                supplies += fetch
                soonest += fetch
        started |= t.bit(who)
        dark &= ~t.bit(which)
        at[who], busy[who] = s.site_at[which], soonest + 2
    return walking + 4.0 * float(left), supplies, keepers


def _can_buy_here(s: Position) -> bool:
    market = s.world.market(s.party.where)
    return market is not None and errands.kit_shortfall(s, s.party, market) <= 0


def _is_arriving(s: Position, party: Party) -> bool:
    return party is s.party and s.destination != 0


def _can_finish(s: Position, party: Party, site: i64) -> bool:
    """Whether the party that is entering a fire site can still light it today."""
    may_build = s.step <= steps.WORKING or steps.LOST_ROLL <= s.step <= steps.SCOUTING_ROLL
    return errands.is_built(s, site) or (may_build and errands.has_kit(s, party))
