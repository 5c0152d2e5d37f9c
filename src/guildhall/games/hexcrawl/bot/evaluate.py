"""How an endless game stands, or one of the first rules: the days needed against those left."""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, size
from guildhall.games.hexcrawl.bot.features import features
from guildhall.games.hexcrawl.rules import steps
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.position import Position

# Days for one unit of each of `features`: set from games played by the policy.
WEIGHTS: Final = [0.8, 0.7, 2.6, 4.1, 0.2, 0.25, -0.9, -0.5, 1.8]


def evaluate(s: Position, seat: i64) -> float:
    measures = features(s, seat)
    needed = sum([WEIGHTS[index] * measures[index] for index in range(len(measures))])
    if s.tables.endless:  # There is nothing to win, so more of everything is better.
        deeds = 12 * s.deeds[t.LIT] + 4 * s.deeds[t.CLEARED] + s.deeds[t.EXPLORED]
        deeds += 20 * (s.deeds[t.HALLS] + s.deeds[t.SLAIN]) if s.tables.campaign else i64(0)
        odds = (float(deeds) - needed) / 100
        return odds / (1 + abs(odds))
    odds = (days_left(s) + 0.5 - needed) / (0.62 * math.sqrt(max(1.0, needed)))
    return math.tanh(odds / 2) * 0.9 + 0.1 * odds / (3 + abs(odds))


def days_left(s: Position) -> float:
    present = max(1, s.tables.players - size(s.guild.away))
    return float(s.calendar.last_day - s.calendar.day) + _still_to_move(s) / float(present)


def _still_to_move(s: Position) -> float:
    moved = s.turn.destination != 0 or s.step == steps.BUILDING_PARTY
    return float(size(~s.guild.away & (bit(s.tables.players) - bit(s.seat))) - int(moved))
