"""Embark opens with a pace: march, hurry or camp. Home's market shifts as the party leaves it."""

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.core.packed.axial import beside
from guildhall.games.hexcrawl.rules import buildings, effects, facts, provisioning
from guildhall.games.hexcrawl.rules.actions import CAMP, GO, HURRY, MARCH, USE_ITEM
from guildhall.games.hexcrawl.rules.exploring import explore
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import (
    ARRIVING,
    HURRYING,
    PACING,
    SCOUTING_ROLL,
    SHIFT_ROLL,
)
from guildhall.games.hexcrawl.rules.tables import (
    BUILDING,
    GATHERING,
    GLEANING,
    HASTE,
    HEALTH,
    HURRIED,
    RECALL,
    RECALLED,
    RESTING,
    STAMINA,
    STUDYING,
    WILL,
)
from guildhall.games.hexcrawl.rules.world import HOME


def embark(s: Position) -> None:
    if s.visit.deals and s.party.where == HOME and provisioning.can_shift(s):
        s.visit.deals = 0
        s.throw(1, SHIFT_ROLL)
    elif s.tables.campaign and not s.turn.wandering:
        s.step = PACING
    else:
        march(s)


def pacing_moves(s: Position) -> list[int]:
    party, ahead = s.party, s.turn.destination
    moves: list[int] = []
    if not party.must_camp and ahead != party.where and s.can_enter(ahead):
        moves.append(MARCH)
        if hurry_price(s) <= party.pools[STAMINA]:
            moves.append(HURRY)
    moves.append(CAMP + RESTING)
    if harvest(s):
        moves.append(CAMP + GLEANING)
    if can_study(s):
        moves.append(CAMP + STUDYING)
    if buildings.can_work_on_any(s):
        moves.append(CAMP + BUILDING)
    if party.items and party.where != HOME and not party.must_camp:
        for item in s.tables.items:
            if item.kind == RECALL and party.carries(item.row):
                moves.append(USE_ITEM + item.row)
    return moves


def march(s: Position) -> None:
    s.party.must_camp = False
    s.throw(2, SCOUTING_ROLL)


def _go_unscouted(s: Position, pace: i64, where: i64) -> None:
    s.turn.pace, s.turn.margin, s.party.must_camp = pace, -1, False
    s.party.where = s.turn.destination = where
    s.step = ARRIVING
    explore(s, where)


def hurry_price(s: Position) -> i64:
    return hurry_price_through(s, s.turn.destination)


def hurry_price_through(s: Position, where: i64) -> i64:
    if has(s.party.swift, s.world.terrain(where)):
        return 0
    return max(i64(0), s.tables.house.hurry_stamina - s.party.knack[HASTE])


def hurry(s: Position) -> None:
    """The party crosses its destination, and sees what lies beyond before it chooses."""
    price, ahead = hurry_price(s), s.turn.destination
    s.party.adjust(STAMINA, -price)
    s.turn.pace, s.step = HURRIED, HURRYING
    if s.heard():
        s.report(facts.Hurried(s.party.where, ahead, s.world.terrain(ahead), price, False))
    explore(s, ahead)


def is_stopped(s: Position) -> bool:
    """By a site, by the crisis, or by having no way on."""
    ahead = s.turn.destination
    return s.waking_site(ahead) >= 0 or s.crisis.where == ahead or len(hurrying_moves(s)) == 0


def hurrying_moves(s: Position) -> list[int]:
    moves: list[int] = []
    for way in range(6):
        where = beside(s.turn.destination, way)
        if where != s.party.where and s.can_enter(where):
            moves.append(GO + way)
    return moves


def hurry_to(s: Position, where: i64) -> None:
    if s.heard():
        ahead = s.turn.destination
        s.report(facts.Hurried(ahead, where, s.world.terrain(where), -1, where == ahead))
    _go_unscouted(s, HURRIED, where)


def recall(s: Position, item: i64) -> None:
    s.party.unpack(item)
    if s.heard():
        s.report(facts.UsedItem(item, 0))
    _go_unscouted(s, RECALLED, HOME)


def harvest(s: Position) -> i64:
    """How much a camp would gather here."""
    where = s.party.where
    if s.terrain(where).harvest < 0 or s.commons.gathered.get(where, 0) > s.calendar.day:
        return 0
    return s.tables.house.gather_amount * max(i64(1), s.party.knack[GATHERING])


def can_study(s: Position) -> bool:
    site = s.site_here()
    keeps = site >= 0 and s.tables.sites[site].encounter.foe is not None
    return keeps or s.crisis.where == s.party.where


def camp(s: Position, chore: i64) -> None:
    party, house, day = s.party, s.tables.house, s.calendar.day
    if s.heard():
        s.report(facts.Camped(chore, s.world.terrain(party.where)))
    if chore == RESTING:
        effects.change_pool(s, HEALTH, i64(0) if party.poisoned else house.rest_health)
        effects.change_pool(s, STAMINA, house.rest_stamina)
        effects.change_pool(s, WILL, house.rest_will)
    elif chore == GLEANING:
        effects.change_good(s, s.terrain(party.where).harvest, harvest(s))
        bare = {where: first for where, first in s.commons.gathered.items() if first > day}
        bare[party.where] = day + house.gather_days
        s.share().gathered = bare
    _go_unscouted(s, chore, party.where)
