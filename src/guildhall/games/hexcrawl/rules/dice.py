"""Dice, and Luck. Chance throws up to three dice in one move, as the digits of a base-6 number."""

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.core.packed.axial import beside
from guildhall.games.hexcrawl.rules import crisis, facts, rolls
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import (
    CAMP_ROLL,
    DICE,
    EXHAUSTION_ROLL,
    FIRST_PARTY_ROLL,
    FORAGE_ROLL,
    LOST_ROLL,
    LUCK,
    LURE_ROLL,
    NOTHING,
    PROWLING_ROLL,
    TALK_ROLL,
)
from guildhall.games.hexcrawl.rules.tables import LUCK_POOL


def throws(s: Position) -> i64:
    """How many ways the next handful can fall."""
    return 6 if s.dice.due == 1 else 36 if s.dice.due == 2 else 216


def can_fall(s: Position, throw: i64) -> bool:
    if s.step == LOST_ROLL:  # As if a blocked direction were rolled again.
        return throw < 6 and s.can_enter(beside(s.party.where, throw))
    if s.step == PROWLING_ROLL:  # The die only breaks a tie.
        return throw < 6 and has(crisis.ways_on(s), throw)
    return throw < throws(s)


def land(s: Position, throw: i64) -> None:
    handful = s.dice.due if s.dice.due < 3 else 3
    for _ in range(handful):
        s.dice.add(throw % 6 + 1)
        throw //= 6
    s.dice.due -= handful
    if s.dice.due == 0:
        s.interrupt = LUCK if _luck_could_help(s) else NOTHING


def reroll(s: Position) -> None:
    """One Luck re-rolls a die that shows 1."""
    s.party.adjust(LUCK_POOL, -1)
    s.dice.remove(1)
    s.dice.due, s.interrupt = 1, DICE
    if s.heard():
        s.report(facts.Rerolled())


def _luck_could_help(s: Position) -> bool:
    if s.step < FIRST_PARTY_ROLL or s.party.pools[LUCK_POOL] == 0 or not s.dice.shows(1):
        return False
    if s.step == FORAGE_ROLL:
        return not rolls.finds_food(s, s.dice.total())
    if s.step == CAMP_ROLL:
        return not rolls.is_quiet(s, s.dice.total())
    if s.step == LURE_ROLL:
        return rolls.lure_margin(s, s.dice.total()) < 0
    if s.step == TALK_ROLL:
        return rolls.persuasion_margin(s, rolls.difficulty_now(s), s.dice.total()) < 0
    return s.step != EXHAUSTION_ROLL or rolls.is_fatal(s.dice.total())
