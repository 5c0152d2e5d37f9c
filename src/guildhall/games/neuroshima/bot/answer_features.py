"""The features of a seat's next hand: its tiles, each times the most that it could gain."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import array
from guildhall.games.neuroshima.bot import features as f
from guildhall.games.neuroshima.bot import roles
from guildhall.games.neuroshima.bot.answers import Answers
from guildhall.games.neuroshima.bot.supply import Supply
from guildhall.games.neuroshima.bot.timing import Timing

_BY_ROLE: Final[vec[i64]] = array(
    [f.KILLS] * roles.NET
    + [f.NETTINGS, f.TAKEOVERS, f.KILLS, f.SNIPINGS, f.ACTIONS, f.PUSHES, f.DODGES, f.TAKEOVERS]
)


def add_answers(
    values: vec[float], answers: Answers, supply: Supply, timing: Timing, stake: float, waiting: i64
) -> float:
    """It returns about what the best tile would gain, times the stake."""
    tiles, gains, wounds = supply.tiles, answers.gains, answers.wounds
    screen, squares = wounds[roles.UNARMED], answers.free * answers.free
    for role in range(i64(roles.OTHER)):
        gain = max(gains[role], wounds[role])
        gain = max(gain, screen) if role <= roles.UNARMED else gain
        squares += tiles[role] * gain * gain
        values[_BY_ROLE[role] + waiting] += stake * tiles[role] * gains[role]
    for role in range(i64(roles.NET)):
        feature = f.ASSAULTS if role < roles.RANGED else f.BARRAGES
        values[feature + waiting] += stake * tiles[role] * wounds[role]
    if answers.lanes:
        values[f.NESTS + waiting] += stake * timing.future * supply.shooters * supply.ranged
    values[f.SCREENS + waiting] += stake * supply.units * screen
    values[f.ESCAPES + waiting] += stake * tiles[roles.MOVE] * wounds[roles.MOVE]
    best = stake * math.sqrt(squares)
    values[f.BEST_ANSWER + waiting] += best
    if timing.rounds <= 1.0:
        values[f.LATE_ANSWER + waiting] += best
    return best
