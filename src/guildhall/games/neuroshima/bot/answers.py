"""The most that one new tile of each role could gain a seat, in HQ points, without trying any."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, lowest, rest, several
from guildhall.games.neuroshima.bot import roles
from guildhall.games.neuroshima.bot.forecast import Forecast, greatest, total
from guildhall.games.neuroshima.bot.prospects import Prospects, speed
from guildhall.games.neuroshima.bot.roles import FASTEST
from guildhall.games.neuroshima.bot.supply import Supply
from guildhall.games.neuroshima.bot.survey import would_reach
from guildhall.games.neuroshima.bot.threats import answerable
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around, line, nearest, neighbours, reach
from guildhall.games.neuroshima.rules.links import reached
from guildhall.games.neuroshima.rules.moving import pushable
from guildhall.games.neuroshima.rules.tiles import (
    EXTRA_ATTACK,
    INITIATIVE,
    MEDIC,
    MELEE,
    RANGED,
    TAKEOVER,
)

_NOTHING: Final[vec[float]] = vec[float]([0.0] * roles.COUNT)
_NOWHERE: Final[vec[i64]] = zeros(FASTEST + 2)
_GRAZE: Final = 0.25  # Of what a kill would bring.
_NET: Final = 0.5  # Likewise.
_TAKEOVER: Final = 1.7
_FORK: Final = 0.7  # For each victim but the best.


@mypyc_attr(acyclic=True)
class Answers:
    def __init__(
        self, board: Board, forecast: Forecast, prospects: Prospects, seat: i64, supply: Supply
    ) -> None:
        self._board = board
        self._forecast = forecast
        self._prospects = prospects
        self._supply = supply
        self._own = board.free_units(seat)
        self._friends = board.friends(seat)
        self._enemies = board.enemies(seat)
        self._struck = _NOWHERE[:]  # By speed: the hexes that an enemy strikes no later.
        self._empty = board.empty() & ~board.mines  # And in no net, once enemies are noted.
        self._quick: i64 = 0  # The hexes in its links, by gift.
        self._sharp: i64 = 0
        self._loaded: i64 = 0
        self._tended: i64 = 0  # By the enemies' Medics.
        self._captors: i64 = 0  # The hexes beside its units that have a takeover.
        self.gains = _NOTHING[:]  # By role, against units.
        self.wounds = _NOTHING[:]  # By role, against an HQ.
        self.lanes: i64 = 0  # The hexes from which a shot at an HQ would draw no fire.
        self._prey: i64 = 0  # The units that one wound would kill.
        cells = board.givers & ~board.netted
        while cells:
            self._note_links(lowest(cells))
            cells = rest(cells)
        cells = self._enemies & ~board.netted
        while cells:
            self._fear(lowest(cells))
            cells = rest(cells)
        cells = self._enemies
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            if has(board.hqs, cell):
                self._against_an_hq(cell)
            else:
                self._against_a_unit(cell)
        self._forks()
        self.free = 0.0  # What a free action could stop, with no tile.
        rivals = board.lineup.rivals(seat) if board.agents | board.holes else i64(0)
        while rivals:
            self.free = max(self.free, greatest(prospects.deeds, answerable(board, lowest(rivals))))
            rivals = rest(rivals)
        self._with_own_units()

    def _note_links(self, cell: i64) -> None:
        board = self._board
        tile = board.tiles[cell]
        if has(self._enemies, cell):
            self._tended |= reached(board, cell, MEDIC) if tile.gives(MEDIC) else i64(0)
            return
        gifts = tile.gifts
        while gifts:
            gift = lowest(gifts)
            gifts = rest(gifts)
            if gift == INITIATIVE:
                self._quick |= would_reach(board, cell, gift)
            if gift in (MELEE, EXTRA_ATTACK):
                self._sharp |= would_reach(board, cell, gift)
            if gift in (RANGED, EXTRA_ATTACK):
                self._loaded |= would_reach(board, cell, gift)
            if gift == TAKEOVER:
                self._captors |= around(cell)

    def _fear(self, cell: i64) -> None:
        board = self._board
        tile, facing = board.tiles[cell], board.facing[cell]
        if has(board.holders, cell):
            self._empty &= ~reach(cell, facing, tile.nets | tile.gift_sides[TAKEOVER])
        cells, sides = reach(cell, facing, tile.armed | tile.explosive), tile.shots
        while sides:
            cells |= _up_to(cell, (lowest(sides) + facing) % 6, self._friends)
            sides = rest(sides)
        if cells & self._empty:
            for phase in range(min(speed(board, cell), i64(FASTEST + 1)) + 1):
                self._struck[phase] |= cells

    def _safe(self, initiative: i64) -> i64:
        """The hexes where an attacker would live to strike."""
        later = self._struck[initiative + 2] if initiative < FASTEST else i64(0)
        return self._empty & (~self._struck[initiative + 1] | (self._quick & ~later))

    def _lines_to(self, cell: i64) -> i64:
        """The hexes from which a shot would reach an enemy, on a side with no armor."""
        armor, facing = self._board.tiles[cell].armor, self._board.facing[cell]
        found: i64 = 0
        for side in range(i64(6)):
            if not has(armor, side):
                found |= _up_to(cell, (side + facing) % 6, self._enemies)
        return found & self._empty

    def _against_an_hq(self, cell: i64) -> None:
        supply, wounds = self._supply, self.wounds
        doors, lanes = around(cell) & self._empty, self._lines_to(cell)
        self.lanes |= lanes & ~self._struck[0]
        for initiative in range(i64(FASTEST + 1)):
            safe = self._safe(initiative)
            if doors & safe:
                wounds[roles.MELEE + initiative] = supply.melee + float(
                    doors & safe & self._sharp != 0
                )
            if lanes & safe:
                wounds[roles.RANGED + initiative] = supply.ranged + float(
                    lanes & safe & self._loaded != 0
                )
        if self._board.tiles[cell].exposure:
            wounds[roles.WEAPON] = 1.0
        if doors:
            self._raise(roles.NET, self._prospects.deeds[cell])

    def _against_a_unit(self, cell: i64) -> None:
        board = self._board
        deeds, life = self._prospects.deeds[cell], self._prospects.lives[cell]
        doors, lanes = around(cell) & self._empty, self._lines_to(cell)
        if doors and not has(board.netted, cell):
            self._raise(roles.NET, deeds + _NET * life)
            self._raise(roles.TAKEOVER, deeds + _TAKEOVER * life)
        if has(self._captors, cell):
            self._raise(roles.TURN, deeds + _TAKEOVER * life)
            self._raise(roles.MOVE, deeds + _TAKEOVER * life)
        if has(self._tended, cell) or board.wounds[cell] < board.tiles[cell].toughness:
            deeds, life = _GRAZE * deeds, _GRAZE * life
        else:
            self._prey |= bit(cell)
        self._raise(roles.WEAPON, deeds + life)
        if not doors | lanes:
            return
        pace = speed(board, cell)
        for initiative in range(i64(FASTEST + 1)):
            safe = self._safe(initiative)
            first = safe if initiative > pace else safe & self._quick * i64(initiative == pace)
            if doors & safe:
                self._raise(roles.MELEE + initiative, life + deeds if doors & first else life)
            if lanes & safe:
                self._raise(roles.RANGED + initiative, life + deeds if lanes & first else life)

    def _forks(self) -> None:
        """One attacker may reach several units."""
        lives = self._prospects.lives
        spots = neighbours(self._prey) & self._empty
        while spots:
            spot = lowest(spots)
            spots = rest(spots)
            if several(near := around(spot) & self._prey):
                best = greatest(lives, near)
                gain = best + _FORK * (total(lives, near) - best)
                for initiative in range(i64(FASTEST + 1)):
                    if has(self._safe(initiative), spot):
                        self._raise(roles.MELEE + initiative, gain)

    def _with_own_units(self) -> None:
        board, forecast, deeds = self._board, self._forecast, self._prospects.deeds
        if self._supply.tiles[roles.PUSH] > 0.0:
            pushers, victims = self._own & neighbours(self._enemies), i64(0)
            while pushers:
                victims |= pushable(board, lowest(pushers))
                pushers = rest(pushers)
            self._raise(roles.PUSH, greatest(deeds, victims))
        movers = self._own & neighbours(self._empty)
        self._raise(roles.MOVE, greatest(forecast.suffered, movers & ~board.hqs))
        self.wounds[roles.MOVE] = greatest(forecast.suffered, movers & board.hqs)
        self._raise(roles.ACTION, greatest(deeds, self._own & board.hqs))
        hqs = self._friends & board.hqs
        while hqs:
            self._screen(lowest(hqs))
            hqs = rest(hqs)

    def _screen(self, hq: i64) -> None:
        """Any unit can stand in the way of a shot."""
        board, wounds = self._board, self.wounds
        for direction in range(i64(6)):
            if line(hq, direction) & self._enemies:
                shooter = nearest(hq, direction, self._enemies)
                if _up_to(hq, direction, bit(shooter)) & board.empty():
                    wounds[roles.UNARMED] = max(
                        wounds[roles.UNARMED], self._forecast.to_hqs[shooter]
                    )

    def _raise(self, role: i64, gain: float) -> None:
        if gain > self.gains[role]:
            self.gains[role] = gain


def _up_to(cell: i64, direction: i64, blockers: i64) -> i64:
    """A line, as far as the first of some hexes."""
    ahead = line(cell, direction)
    if ahead & blockers:
        return ahead & ~line(nearest(cell, direction, blockers), direction)
    return ahead
