"""The units on the board, what they do to their neighbours, and the discards and Gambles."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import has, lowest
from guildhall.core.events import Event
from guildhall.games.neuroshima.rules.geometry import CELLS, EVERYWHERE, around, reach
from guildhall.games.neuroshima.rules.holds import untangle
from guildhall.games.neuroshima.rules.tiles import (
    FOUNDATION,
    HQ,
    IMPLANT,
    INITIATIVE,
    INSTANT,
    MEDIC,
    MOBILITY,
    MODULE,
    PUSHER,
    RECON_CENTER,
    REVIVAL,
    SCOPER,
    SLOW,
    SPY,
    TAKEOVER,
    TOUGHNESS,
    TRANSPORT,
    Army,
    Tile,
)
from guildhall.games.neuroshima.text import battles as story

_NO_TILE: Final = Tile("", 0, 0, 0, INSTANT)


@mypyc_attr(serializable=True)
class Board:
    """After a change, `settle` works out again who is netted, taken over or scoped."""

    def __init__(
        self,
        armies: list[Army],
        tiles: list[Tile],
        facing: vec[i64],
        wounds: vec[i64],
        discards: vec[i64],
        gambles: vec[i64],
    ) -> None:
        self.armies = armies
        self.tiles = tiles  # By hex. Only those in `occupied` or `mines` mean anything.
        self.facing = facing
        self.wounds = wounds
        self.discards = discards  # By tile number.
        self.gambles = gambles  # By seat.
        self.revivals: list[Tile] = []  # Replaced and never changed, so that copies share it.
        self.fallen_hqs: i64 = 0  # One bit a seat.
        self.fighting = False
        self.log: list[Event] | None = None
        # Sets of hexes, by what stands on them.
        self.occupied: i64 = 0
        self.mines: i64 = 0
        self.seconds: i64 = 0  # Owned by the second seat.
        self.hqs: i64 = 0
        self.holders: i64 = 0  # With a net or a takeover.
        self.givers: i64 = 0  # With a link.
        self.medics: i64 = 0
        self.scopers: i64 = 0
        self.agents: i64 = 0  # With something to offer in their side's turn.
        # By what has happened to them.
        self.overwounded: i64 = 0  # They live only while a link gives them Toughness.
        self.moved: i64 = 0
        self.carried: i64 = 0
        self.pushed: i64 = 0
        self.revived: i64 = 0
        self.greeted: i64 = 0  # Taken over, and the new master has had the chance to turn them.
        # As `settle` left them.
        self.netted: i64 = 0
        self.taken: i64 = 0
        self.scoped: i64 = 0

    def copy(self) -> Board:
        twin = Board(
            self.armies,
            self.tiles.copy(),
            self.facing[:],
            self.wounds[:],
            self.discards[:],
            self.gambles[:],
        )
        twin.revivals = self.revivals
        twin.fallen_hqs = self.fallen_hqs
        twin.fighting = self.fighting
        twin.occupied = self.occupied
        twin.mines = self.mines
        twin.seconds = self.seconds
        twin.hqs = self.hqs
        twin.holders = self.holders
        twin.givers = self.givers
        twin.medics = self.medics
        twin.scopers = self.scopers
        twin.agents = self.agents
        twin.overwounded = self.overwounded
        twin.moved = self.moved
        twin.carried = self.carried
        twin.pushed = self.pushed
        twin.revived = self.revived
        twin.greeted = self.greeted
        twin.netted = self.netted
        twin.taken = self.taken
        twin.scoped = self.scoped
        return twin

    # Who is where.

    def empty(self) -> i64:
        return EVERYWHERE & ~self.occupied

    def side(self, cell: i64) -> i64:
        """The seat that a unit fights for."""
        return ((self.seconds ^ self.taken) >> cell) & 1

    def units(self, seat: i64) -> i64:
        """The units that fight for a seat."""
        second = self.seconds ^ self.taken
        return self.occupied & (second if seat else ~second)

    def serving(self, seat: i64) -> i64:
        """The un-netted units whose abilities work for a seat."""
        second = self.seconds ^ self.taken ^ self.scoped
        return self.occupied & ~self.netted & (second if seat else ~second)

    def net_reach(self, cell: i64) -> i64:
        return reach(cell, self.facing[cell], self.tiles[cell].nets)

    def link_reach(self, cell: i64, gift: i64) -> i64:
        return reach(cell, self.facing[cell], self.tiles[cell].gift_sides[gift])

    def gift(self, cell: i64, gift: i64, givers: i64) -> i64:
        """How much of a gift some units' links bring to a hex."""
        amount: i64 = 0
        givers &= self.givers & around(cell)
        while givers:
            giver = lowest(givers)
            givers &= givers - 1
            tile = self.tiles[giver]
            if has(tile.gifts, gift) and has(self.link_reach(giver, gift), cell):
                amount += tile.gift_amount[gift]
        return amount

    def bonus(self, cell: i64, gift: i64) -> i64:
        """What a unit gets from its friends, and a Spy from its enemies too."""
        if not self.givers & around(cell):
            return 0
        if gift <= INITIATIVE and self.tiles[cell].powers & SPY:
            return self.gift(cell, gift, ~self.netted)
        return self.gift(cell, gift, self.serving(self.side(cell)))

    def haste(self, cell: i64) -> i64:
        """What links add to a unit's printed Initiative, or take from it."""
        if not self.givers & around(cell):
            return 0
        slowed = self.gift(cell, SLOW, self.serving(1 - self.side(cell)))
        return self.bonus(cell, INITIATIVE) - slowed

    def toughness(self, cell: i64) -> i64:
        tile = self.tiles[cell]
        return tile.toughness if tile.kind == HQ else tile.toughness + self.bonus(cell, TOUGHNESS)

    def hq_points(self, seat: i64) -> i64:
        """What a seat's HQ counts for at the end: of several, the weakest."""
        if has(self.fallen_hqs, seat):
            return 0
        least: i64 = 0
        hqs = self.hqs & self.units(seat)
        while hqs:
            cell = lowest(hqs)
            hqs &= hqs - 1
            points = self.tiles[cell].toughness + 1 - self.wounds[cell]
            if least == 0 or points < least:
                least = points
        return least * self.armies[seat].hq_weight

    # Changes.

    def put(self, cell: i64, tile: Tile, facing: i64) -> None:
        bit: i64 = 1 << cell
        self.tiles[cell] = tile
        self.facing[cell] = facing
        self.wounds[cell] = 0
        if tile.kind == FOUNDATION:
            self.mines |= bit
            return
        self.occupied |= bit
        self.seconds |= tile.owner << cell
        if tile.kind == HQ:
            self.hqs |= bit
        if tile.nets or has(tile.gifts, TAKEOVER):
            self.holders |= bit
        if tile.gifts:
            self.givers |= bit
            self.medics |= ((tile.gifts >> MEDIC) & 1) << cell
            self.scopers |= ((tile.gifts >> SCOPER) & 1) << cell
        acts = tile.powers & (MOBILITY | PUSHER | RECON_CENTER) != 0 or tile.kind == IMPLANT
        if acts or has(tile.gifts, TRANSPORT):
            self.agents |= bit

    def lift(self, cell: i64) -> None:
        """Take a unit or a Mine off the board."""
        self._drop_or_swap(1 << cell, 0)
        self.mines &= ~(1 << cell)
        self.tiles[cell] = _NO_TILE
        self.facing[cell] = 0
        self.wounds[cell] = 0

    def swap(self, first: i64, second: i64) -> None:
        """Exchange two units, or move one to a bare hex, with all that is known of them."""
        self._drop_or_swap(0, 1 << first | 1 << second)
        self.tiles[first], self.tiles[second] = self.tiles[second], self.tiles[first]
        self.facing[first], self.facing[second] = self.facing[second], self.facing[first]
        self.wounds[first], self.wounds[second] = self.wounds[second], self.wounds[first]

    def discard(self, cell: i64) -> None:
        self.discards[self.tiles[cell].number] += 1
        self.lift(cell)

    def destroy(self, cell: i64) -> None:
        tile = self.tiles[cell]
        if tile.kind == HQ:
            self.fallen_hqs |= 1 << tile.owner
        elif tile.powers & REVIVAL and self.fighting and not has(self.revived, cell):
            self.revivals = [*self.revivals, tile]
        self.discard(cell)

    def wound(self, cell: i64, wounds: i64) -> None:
        """Add wounds, or heal with a negative number. The dead stay until they are removed."""
        total = self.wounds[cell] + wounds
        self.wounds[cell] = total if total > 0 else 0
        if total > self.tiles[cell].toughness:
            self.overwounded |= 1 << cell
        else:
            self.overwounded &= ~(1 << cell)

    def dying(self) -> i64:
        dead: i64 = 0
        cells = self.overwounded
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            if self.wounds[cell] > self.toughness(cell):
                dead |= 1 << cell
        return dead

    def earn(self, seat: i64, gambles: i64) -> i64:
        """Gain Gambles up to the limit, and return how many that was."""
        room = self.armies[seat].gamble_limit - self.gambles[seat]
        gained: i64 = 0 if room < 0 else room if room < gambles else gambles
        self.gambles[seat] += gained
        return gained

    def settle(self) -> None:
        """Work out the holds, and destroy units whose borrowed Toughness is gone."""
        self.find_holds()
        while self.overwounded:
            dead = self.dying()
            if not dead:
                return
            while dead:
                if self.log is not None:
                    story.succumbs(self, lowest(dead))
                self.destroy(lowest(dead))
                dead &= dead - 1
            self.find_holds()

    def find_holds(self) -> None:
        self.netted = 0
        self.taken = 0
        self.scoped = 0
        if self.holders:
            self._find_nets_and_takeovers()
        if self.scopers:
            self._find_scoped()

    def _find_nets_and_takeovers(self) -> None:
        taken: i64 = 0
        by_first: i64 = 0
        by_second: i64 = 0
        holders = self.holders
        while holders:
            cell = lowest(holders)
            holders &= holders - 1
            owner = self.side(cell)
            taken |= self.link_reach(cell, TAKEOVER) & self.units(1 - owner) & ~self.hqs
            if owner:
                by_second |= self.net_reach(cell)
            else:
                by_first |= self.net_reach(cell)
        self.taken = taken
        self.netted = (by_first & self.units(1)) | (by_second & self.units(0))
        if (self.netted | taken) & self.holders:
            untangle(self)

    def _find_scoped(self) -> None:
        working = self.scopers & ~self.netted
        scopers = working
        while scopers:
            cell = lowest(scopers)
            scopers &= scopers - 1
            targets = self.link_reach(cell, SCOPER) & self.units(1 - self.side(cell))
            while targets:
                target = lowest(targets)
                targets &= targets - 1
                mutual = has(working, target) and has(self.link_reach(target, SCOPER), cell)
                if self.tiles[target].kind == MODULE and not mutual:
                    self.scoped |= 1 << target

    def _drop_or_swap(self, gone: i64, pair: i64) -> None:
        self.occupied = _changed(self.occupied, gone, pair)
        self.seconds = _changed(self.seconds, gone, pair)
        self.hqs = _changed(self.hqs, gone, pair)
        self.holders = _changed(self.holders, gone, pair)
        self.givers = _changed(self.givers, gone, pair)
        self.medics = _changed(self.medics, gone, pair)
        self.scopers = _changed(self.scopers, gone, pair)
        self.agents = _changed(self.agents, gone, pair)
        self.overwounded = _changed(self.overwounded, gone, pair)
        self.moved = _changed(self.moved, gone, pair)
        self.carried = _changed(self.carried, gone, pair)
        self.pushed = _changed(self.pushed, gone, pair)
        self.revived = _changed(self.revived, gone, pair)
        self.greeted = _changed(self.greeted, gone, pair)
        self.netted = _changed(self.netted, gone, pair)
        self.taken = _changed(self.taken, gone, pair)
        self.scoped = _changed(self.scoped, gone, pair)


def _changed(cells: i64, gone: i64, pair: i64) -> i64:
    within = cells & pair
    return (cells ^ pair if within != 0 and within != pair else cells) & ~gone


def empty_board(armies: list[Army]) -> Board:
    kinds = len(armies[0].tiles) + len(armies[1].tiles)
    return Board(armies, [_NO_TILE] * CELLS, zeros(CELLS), zeros(CELLS), zeros(kinds), zeros(2))
