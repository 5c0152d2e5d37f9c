"""What each unit stands to do in the next battle and after it, in HQ points."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import bit, has, lowest, rest
from guildhall.games.neuroshima.bot.forecast import Forecast, total
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import CELLS, line, nearest, reach, step
from guildhall.games.neuroshima.rules.links import bonus, haste, linked, reached
from guildhall.games.neuroshima.rules.tiles import (
    EXPLOSIVES,
    EXTRA_ATTACK,
    GAUSS,
    HQ,
    MELEE,
    POWER,
    RANGED,
    SHARPSHOOTER,
    TAKEOVER,
)

_NOTHING: Final[vec[float]] = vec[float]([0.0] * CELLS)
_BEFORE_ANY: Final = 9  # The speed of Explosives.
_BYSTANDER: Final = 1  # One that never strikes is of use until about this phase.
# As shares of a tile's worth.
_KILLED: Final = 0.7
_HELD: Final = 0.3
_TAKEN: Final = 1.2
_SERVED: Final = 0.4  # A link's share in what it helps to do.


@mypyc_attr(acyclic=True)
class Prospects:
    def __init__(self, board: Board, forecast: Forecast, future: float) -> None:
        self._board = board
        self._forecast = forecast
        self._future = future
        self.aimed = _NOTHING[:]  # Its wounds to an HQ, if it were free and lived to strike.
        self.again = _NOTHING[:]  # Those of a survivor in the battle after.
        self.deeds = _NOTHING[:]  # What is lost if it is stopped before it strikes.
        self.lives = _NOTHING[:]  # What is lost if it dies at all.
        after = forecast.after
        cells = board.occupied
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            self.aimed[cell] = max(forecast.to_hqs[cell], _aim(board, cell))
            if has(after.occupied, cell):
                if not has(after.netted, cell):
                    self.again[cell] = max(forecast.to_hqs[cell], _aim(after, cell))
                self.lives[cell] = future * (_KILLED * board.tiles[cell].worth + self.again[cell])
        cells = board.occupied & ~board.netted
        while cells:
            self.deeds[lowest(cells)] = self._blows(lowest(cells))
            cells = rest(cells)
        cells = (board.holders | board.givers) & ~board.netted & ~board.hqs
        while cells:
            self.deeds[lowest(cells)] += self._services(lowest(cells))
            cells = rest(cells)

    def _blows(self, cell: i64) -> float:
        forecast = self._forecast
        slain = forecast.victims[cell] & ~forecast.after.occupied
        return forecast.to_hqs[cell] + self._thwarted(slain, _KILLED)

    def _services(self, cell: i64) -> float:
        board = self._board
        tile, seat = board.tiles[cell], board.side(cell)
        nets = reach(cell, board.facing[cell], tile.nets | tile.tentacles)
        found = self._thwarted(nets & board.netted & board.enemies(seat), _HELD)
        if tile.gives(TAKEOVER):
            captives = linked(board, cell, TAKEOVER) & board.taken
            found += total(self.deeds, captives) + self._thwarted(captives, _TAKEN)
        elif tile.gifts:
            friends = reached(board, cell, lowest(tile.gifts)) & board.friends(seat) & ~board.givers
            found += total(self.deeds, friends) * (1.0 if tile.gives(POWER) else _SERVED)
        return found

    def _thwarted(self, cells: i64, share: float) -> float:
        """The wounds that some units are kept from dealing, and a share of their worth."""
        found = 0.0
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            found += self.aimed[cell] - self._forecast.to_hqs[cell]
            found += share * self._future * self._board.tiles[cell].worth
        return found


def speed(board: Board, cell: i64) -> i64:
    """The phase in which a unit first counts."""
    tile = board.tiles[cell]
    if tile.has(EXPLOSIVES):
        return _BEFORE_ANY
    if not len(tile.initiative):
        return _BYSTANDER
    return max(i64(0), tile.initiative[0] + haste(board, cell))


def _aim(board: Board, cell: i64) -> float:
    tile, facing = board.tiles[cell], board.facing[cell]
    if not tile.armed or (tile.kind == HQ and not tile.exposure):
        return 0.0
    enemies = board.enemies(board.side(cell))
    hqs, sides, wounds = enemies & board.hqs, tile.armed, i64(0)
    while sides:
        side = lowest(sides)
        sides = rest(sides)
        direction = (side + facing) % 6
        if not line(cell, direction) & hqs:
            continue
        if tile.melee[side] and has(hqs, step(cell, direction)):
            wounds += tile.melee[side] + bonus(board, cell, MELEE)
        if has(tile.shots, side):
            pierces = tile.has(GAUSS) or tile.has(SHARPSHOOTER)
            if pierces or bit(nearest(cell, direction, enemies)) & hqs:
                wounds += max(tile.ranged[side], i64(1)) + bonus(board, cell, RANGED)
    if not wounds:
        return 0.0
    return float(wounds * (i64(len(tile.initiative)) + bonus(board, cell, EXTRA_ATTACK)))
