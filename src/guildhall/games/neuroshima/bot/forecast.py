"""The battle that a board holds, fought on a copy."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, lowest, rest
from guildhall.games.neuroshima.bot.lead import lead_in_health, lead_in_material
from guildhall.games.neuroshima.bot.reflexes import reflex
from guildhall.games.neuroshima.bot.timing import Timing
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import battle as phases
from guildhall.games.neuroshima.rules.battle_state import OVER, TENDING, Blow, open_battle
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import CELLS
from guildhall.games.neuroshima.rules.position import Position

_NOTHING: Final[vec[float]] = vec[float]([0.0] * CELLS)
_NOBODY: Final[vec[i64]] = zeros(CELLS)
_MOST_WOUNDS: Final = 20  # An endless shot counts for no more.
_HIT: Final = 0.6  # Of the worth of a unit that is wounded.


@mypyc_attr(acyclic=True)
class Forecast:
    """Harm is in HQ points, by the hex of the unit, before Medics."""

    def __init__(self, board: Board, starter: i64) -> None:
        self.after = after = board.copy()
        self.to_hqs = _NOTHING[:]
        self.dealt = _NOTHING[:]
        self.suffered = _NOTHING[:]
        self.victims = _NOBODY[:]
        battle = open_battle(after, starter)
        while battle.stage != OVER:
            if battle.question != ask.NOTHING:
                phases.answer(after, battle, reflex(after, battle))
            elif battle.stage >= TENDING:
                phases.land_blows(after, battle)
            else:
                phases.gather_blows(after, battle)
                if battle.stage == TENDING:
                    self._tally(battle.blows)
        phases.close(after)

    def _tally(self, blows: list[Blow]) -> None:
        board = self.after
        for blow in blows:
            if not has(board.enemies(board.side(blow.source)), blow.target):
                continue
            if has(board.hqs, blow.target):
                harm = float(min(blow.wounds, i64(_MOST_WOUNDS)))
                self.to_hqs[blow.source] += harm
            else:
                harm = _HIT * board.tiles[blow.target].worth
                self.victims[blow.source] |= bit(blow.target)
            self.dealt[blow.source] += harm
            self.suffered[blow.target] += harm


def total(harms: vec[float], cells: i64) -> float:
    found = 0.0
    while cells:
        found += harms[lowest(cells)]
        cells = rest(cells)
    return found


def greatest(harms: vec[float], cells: i64) -> float:
    found = 0.0
    while cells:
        found = max(found, harms[lowest(cells)])
        cells = rest(cells)
    return found


def battle_gain(position: Position) -> float:
    """What a battle now would gain the mover, in HQ points."""
    board, seat = position.board, position.turn.mover
    after = Forecast(board, seat).after
    material = lead_in_material(after, seat) - lead_in_material(board, seat)
    health = lead_in_health(after, seat) - lead_in_health(board, seat)
    return health + material * Timing(position).future
