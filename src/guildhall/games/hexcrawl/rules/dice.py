"""Dice, and Luck. Chance throws up to three dice in one move, as the digits of a base-6 number."""

from mypy_extensions import i64

from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import (
    DICE,
    EXHAUSTION_ROLL,
    FORAGE_ROLL,
    LOST_ROLL,
    LUCK,
    NOTHING,
    WEATHER_ROLL,
)
from guildhall.games.hexcrawl.rules.tables import LUCK_POOL
from guildhall.games.hexcrawl.rules.world import beside
from guildhall.games.hexcrawl.text import camp as story


def throws(s: Position) -> i64:
    """How many ways the next handful can fall."""
    return 6 if s.dice_due == 1 else 36 if s.dice_due == 2 else 216


def can_fall(s: Position, throw: i64) -> bool:
    if s.step == LOST_ROLL:  # As if a blocked direction were rolled again.
        return throw < 6 and s.world.is_open(beside(s.party.where, throw))
    return throw < throws(s)


def land(s: Position, throw: i64) -> None:
    handful = s.dice_due if s.dice_due < 3 else 3
    for _ in range(handful):
        s.dice = s.dice << 3 | (throw % 6 + 1)
        throw //= 6
    s.dice_due -= handful
    if s.dice_due == 0:
        s.interrupt = LUCK if _luck_could_help(s) else NOTHING


def reroll(s: Position) -> None:
    """One Luck re-rolls a die that shows 1."""
    s.party.adjust(LUCK_POOL, -1)
    shift = _first_one(s.dice)
    below = s.dice - (s.dice >> shift << shift)
    s.dice = s.dice >> (shift + 3) << shift | below
    s.dice_due, s.interrupt = 1, DICE
    if s.log is not None:
        story.rerolled(s)


def _first_one(dice: i64) -> i64:
    shift: i64 = 0
    while dice >> shift:
        if (dice >> shift) & 7 == 1:
            return shift
        shift += 3
    return -1


def _luck_could_help(s: Position) -> bool:
    if s.step == WEATHER_ROLL or s.party.pools[LUCK_POOL] == 0 or _first_one(s.dice) < 0:
        return False
    if s.step == FORAGE_ROLL:
        return s.dice_total() + s.forage_modifier() < s.tables.forage_needs
    return s.step != EXHAUSTION_ROLL or s.dice_total() <= 3
