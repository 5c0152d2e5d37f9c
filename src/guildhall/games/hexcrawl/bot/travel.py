"""Scores for a campaign's ways and paces."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, size
from guildhall.core.packed.axial import beside, distance
from guildhall.games.hexcrawl.bot import aims, battle, errands, routes, values
from guildhall.games.hexcrawl.bot.errands import Errand
from guildhall.games.hexcrawl.bot.values import DAY, POINTLESS
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import (
    buildings,
    information,
    paces,
    rolls,
    steps,
    support,
    towns,
)
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import HOME

_STRIDE: Final = 1.3 * DAY  # A hex nearer to the errand.


def ways(s: Position, moves: list[int]) -> list[float]:
    party, errand = s.party, errands.of(s, s.party)
    hurrying = s.step == steps.HURRYING
    start = s.turn.destination if hurrying else party.where
    known = routes.known_sites(s, s.seat) & ~s.tables.disputes
    if errand.site >= 0:
        known &= ~bit(errand.site)
    far = distance(start, errand.where) if errand.where else i64(0)
    days = [POINTLESS] * len(s.tables.terrains)
    scores: list[float] = []
    for move in moves:
        where = beside(start, move - a.GO)
        if 0 < far < distance(where, errand.where) and len(moves) > 3:
            scores.append(POINTLESS)
            continue
        terrain = s.world.terrain(where)
        if days[terrain] == POINTLESS:
            days[terrain] = values.of_terrain(s, party, s.tables.terrains[terrain])
        appeal = routes.appeal(s, party, where, errand.where, known)
        if far > 1 and not hurrying and has(party.swift, terrain):
            appeal += 0.5 * DAY
        scores.append(days[terrain] + appeal + _of_ending_on(s, errand, where))
    return scores


def _of_ending_on(s: Position, errand: Errand, where: i64) -> float:
    """What a hex holds for the party, besides its terrain and the errand."""
    score = 4.0 * float(support.at(s, where)) + 1.2 * DAY * float(_would_support(s, where))
    if where == s.crisis.where and errand.kind != aims.HUNT:
        score -= 2 * DAY
    if would_botch(s, where):
        score -= 5 * DAY
    return score + _of_welcome(s) if where == HOME else score


def _would_support(s: Position, where: i64) -> bool:
    """Whether the hex is beside a wary keeper that another party has reached."""
    if s.calendar.goal.wariness and s.tables.house.support_most:
        for other in s.parties:
            if other is not s.party and distance(other.where, where) <= 1:
                site = s.waking_site(other.where)
                if site >= 0 and has(s.tables.keepers, site):
                    return True
    return False


def _of_welcome(s: Position) -> float:
    party, score = s.party, 0.2 * DAY
    for pool in range(t.LUCK_POOL):
        score += 0.7 * values.adjusting(party, pool, party.most[pool])
    return score if towns.welcome_from(party, HOME) <= s.calendar.day else 0.0


def would_botch(s: Position, where: i64) -> bool:
    """Whether the party would have to finish a dispute there, without the Information for it."""
    if s.sites.adjourned == 0:
        return False
    site = s.waking_site(where)
    if site < 0 or not has(s.sites.adjourned, site) or errands.days_left(s) < 2:
        return False
    lacking = size(errands.pieces_for(s, site) & ~information.held_by(s, s.party))
    if s.tables.house.offers == 0 and errands.sources_of(s, errands.pieces_for(s, site)) == 0:
        lacking -= 1  # The other piece cannot be had.
    return lacking > 0


def pace_scores(s: Position, moves: list[int]) -> list[float]:
    party, errand = s.party, errands.of(s, s.party)
    camp = 0.33 * values.of_terrain(s, party, s.terrain(party.where))
    camp += _of_welcome(s) if party.where == HOME else 0.0
    if party.where == s.crisis.where:
        camp += _of_arriving(s, errand, party.where, 0.0, 0) - 2 * DAY
    road = values.of_terrain(s, party, s.terrain(s.turn.destination))
    scores: list[float] = []
    for move in moves:
        if move == a.MARCH:
            scores.append(road + _marching(s, errand))
        elif move == a.HURRY:
            scores.append(road + _hurrying(s, errand))
        elif move >= a.USE_ITEM:
            saved = _progress(s, errand, HOME) + _of_ending_on(s, errand, HOME)
            scores.append(saved - 0.7 * _STRIDE if errand.where == HOME else POINTLESS)
        else:
            scores.append(camp + _camping(s, errand, move - a.CAMP))
    return scores


def _progress(s: Position, errand: Errand, where: i64) -> float:
    if errand.where == 0:
        return 0.6 * DAY
    early = s.sites.wakes[errand.site] - s.calendar.day if errand.site >= 0 else i64(0)
    before, after = distance(s.party.where, errand.where), distance(where, errand.where)
    waiting = errand.kind != aims.LIGHT and errand.kind != aims.SUPPLY and early >= before > after
    return float(before - after) * (0.3 * _STRIDE if waiting else _STRIDE)


def _of_arriving(s: Position, errand: Errand, where: i64, scouted: float, spent: i64) -> float:
    """Beyond the step itself: a fight that is likely to be won is worth more than a rest."""
    if where != errand.where:
        return 0.0
    if errand.kind == aims.HUNT:
        wounds = battle.against_beast(s, s.party, 0) * (0.65 + 0.35 * scouted) - 2.5 * float(spent)
        hurry = 0.0 if distance(where, HOME) > 1 else DAY
        return 14.0 * (min(wounds, 14.0) - (0.0 if errands.is_fit(s.party) else 8.0)) + hurry
    if errand.site < 0 or s.sites.wakes[errand.site] > s.calendar.day:
        return 0.0
    building = errand.kind == aims.LIGHT and not routes.is_built(s, errand.site)
    work, most = s.tables.buildings[t.BEACON].stamina if building else i64(0), s.party.most
    stamina = s.party.pools[t.STAMINA] - spent - work
    rested = battle.against_keeper(
        s, s.party, errand.site, scouted, most[t.STAMINA] - work, most[t.HEALTH]
    )
    rested = max(
        rested, battle.against_keeper(s, s.party, errand.site, 1.0, stamina) if spent else 0.0
    )
    return (
        3 * DAY * (battle.against_keeper(s, s.party, errand.site, scouted, stamina) - 0.8 * rested)
    )


def _marching(s: Position, errand: Errand) -> float:
    ahead = s.turn.destination
    scouted = values.chance_2d6(-rolls.scouting_margin(s, ahead, 0))
    score = _progress(s, errand, ahead) + _of_ending_on(s, errand, ahead)
    return score + _of_arriving(s, errand, ahead, scouted, 0)


def _hurrying(s: Position, errand: Errand) -> float:
    party, ahead, price = s.party, s.turn.destination, paces.hurry_price(s)
    if errand.where in (0, ahead, party.where) or s.waking_site(ahead) >= 0:
        return POINTLESS
    score = _progress(s, errand, ahead) + _STRIDE - 0.3 * DAY  # It cannot steer.
    tired = values.adjusting(party, t.STAMINA, -price)
    if distance(ahead, errand.where) == 1:
        refills = errand.where == HOME and towns.welcome_from(party, HOME) <= s.calendar.day
        tired = 0.0 if refills else tired
        score += _of_ending_on(s, errand, errand.where)
        score += _of_arriving(s, errand, errand.where, 0.0, price)
    return score + 0.7 * tired


def _camping(s: Position, errand: Errand, chore: i64) -> float:
    party, house = s.party, s.tables.house
    if chore == t.BUILDING:
        for kind in range(3):
            if should_build(s, kind) and buildings.can_work(s, kind):
                return 4 * DAY
        return POINTLESS
    if chore == t.STUDYING:
        here = party.where == errand.where
        bonus = 2 * DAY if party.where == s.crisis.where else 0.0
        return _STRIDE + bonus + _of_arriving(s, errand, party.where, 1.0, 0) if here else POINTLESS
    hearing = errand.kind == aims.ARBITRATE and errand.site == s.site_here()
    score = 3 * DAY if hearing else 0.0
    fresh = (
        party.pools[t.HEALTH] == party.most[t.HEALTH]
        and party.pools[t.STAMINA] == party.most[t.STAMINA]
    )
    waiting = errand.kind == aims.SUPPORT or errand.kind == aims.MEET or errand.where == party.where
    if fresh and not waiting:
        score -= DAY if chore == t.RESTING else 0.4 * DAY  # Tomorrow would look no better.
    if chore == t.GLEANING:
        return (
            score + values.gaining(s, party, s.terrain(party.where).harvest, paces.harvest(s)) / 2
        )
    score += values.adjusting(party, t.HEALTH, i64(0) if party.poisoned else house.rest_health)
    score += values.adjusting(party, t.STAMINA, house.rest_stamina)
    return 0.8 * score + values.adjusting(party, t.WILL, house.rest_will)


def should_build(s: Position, kind: i64) -> bool:
    if kind == t.BEACON:
        site = s.world.site(s.party.where)
        return site >= 0 and has(s.tables.beacon_sites, site) and values.beacons_each(s) > 0
    if kind != t.GUILDHALL or not values.wants_hall(s):
        return False
    home = s.world.place(HOME)
    taken = home is not None and home.building >= 0 and home.work_left == 0
    return s.party.where == HOME or taken


def laying_low(s: Position) -> float:
    """Against the worth of an encounter. A day in camp is no loss to a party that needs one."""
    party, site = s.party, s.site_here()
    if would_botch(s, party.where):
        return 4 * DAY
    worn = 2 * party.pools[t.HEALTH] <= party.most[t.HEALTH] or party.pools[t.STAMINA] <= 1
    score = (-0.3 * DAY if worn else -_STRIDE) + 0.5 * values.adjusting(party, t.HEALTH, 2)
    if site >= 0 and has(s.tables.quest_sites, site):
        score += (
            2 * DAY * (0.5 - battle.against_keeper(s, s.party, site, 1.0, party.pools[t.STAMINA]))
        )
    return score
