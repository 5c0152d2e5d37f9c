"""What stands on each hex, and whom it fights for."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, lowest, only_if, rest, set_of
from guildhall.core.packed.seating import exchanged, places_of, seat_at, with_seat
from guildhall.games.neuroshima.rules.facts import Fact
from guildhall.games.neuroshima.rules.geometry import CELLS, EVERYWHERE
from guildhall.games.neuroshima.rules.markers import Marker, after_leaving, after_swap, cells_with
from guildhall.games.neuroshima.rules.modes import Lineup
from guildhall.games.neuroshima.rules.reserves import Reserves
from guildhall.games.neuroshima.rules.tiles import (
    EXTRA_ATTACK,
    HOLE,
    HQ,
    INITIATIVE,
    INSTANT,
    MEDIC,
    MINE,
    MOBILITY,
    RECON_CENTER,
    SCOPER,
    SLOW,
    TAKEOVER,
    TRANSPORT,
    Tile,
)

_PACE: Final[i64] = set_of([INITIATIVE, SLOW, EXTRA_ATTACK])
_NO_TILE: Final = Tile("", 0, 0, 0, INSTANT)
_BARE: Final = [_NO_TILE] * CELLS
_NO_MARKERS: Final[list[Marker]] = []


@mypyc_attr(serializable=True)
class Board:
    """After a change, `wounds.settle` works out again who is netted, taken over or scoped."""

    def __init__(
        self,
        lineup: Lineup,
        tiles: list[Tile],
        facing: vec[i64],
        wounds: vec[i64],
        reserves: Reserves,
    ) -> None:
        self.lineup = lineup
        self.tiles = tiles  # By hex. Only those in `occupied` mean anything.
        self.facing = facing
        self.wounds = wounds
        self.reserves = reserves
        # These two are replaced and never changed, so that copies share them.
        self.foundations = _BARE  # By hex. Only those in `founded` mean anything.
        self.markers = _NO_MARKERS
        self.fighting = False
        self.heard: list[tuple[Fact, Board]] | None = None  # A list only while someone listens.
        # Sets of hexes, by what lies on them.
        self.founded: i64 = 0
        self.mines: i64 = 0
        self.holes: i64 = 0
        # By what stands on them.
        self.occupied: i64 = 0
        self.hqs: i64 = 0
        self.holders: i64 = 0  # With a net, tentacles or a takeover.
        self.givers: i64 = 0  # With a link.
        self.pacers: i64 = 0  # With a link that changes when a unit strikes.
        self.medics: i64 = 0
        self.scopers: i64 = 0
        self.agents: i64 = 0  # With something to offer in their side's turn.
        # By what has happened to them.
        self.overwounded: i64 = 0  # They live only while a link gives them Toughness.
        self.moved: i64 = 0  # By their Mobility, in this turn.
        self.revived: i64 = 0  # By a Revival of their own, which works once.
        self.greeted: i64 = 0  # Taken over, and the new master has had the chance to turn them.
        # As they were last settled.
        self.netted: i64 = 0
        self.taken: i64 = 0
        self.scoped: i64 = 0
        self.motherland: i64 = 0
        self.far_givers: i64 = 0  # They may serve more than their neighbours.
        # A seat for each hex.
        self.owners: i64 = 0
        self.sides: i64 = 0  # Whom the unit fights for.
        self.served: i64 = 0  # Whom its links work for.

    def copy(self) -> Board:
        twin = Board(
            self.lineup, self.tiles.copy(), self.facing[:], self.wounds[:], self.reserves.copy()
        )
        twin.foundations = self.foundations
        twin.markers = self.markers
        twin.fighting = self.fighting
        twin.founded = self.founded
        twin.mines = self.mines
        twin.holes = self.holes
        twin.occupied = self.occupied
        twin.hqs = self.hqs
        twin.holders = self.holders
        twin.givers = self.givers
        twin.pacers = self.pacers
        twin.medics = self.medics
        twin.scopers = self.scopers
        twin.agents = self.agents
        twin.overwounded = self.overwounded
        twin.moved = self.moved
        twin.revived = self.revived
        twin.greeted = self.greeted
        twin.netted = self.netted
        twin.taken = self.taken
        twin.scoped = self.scoped
        twin.motherland = self.motherland
        twin.far_givers = self.far_givers
        twin.owners = self.owners
        twin.sides = self.sides
        twin.served = self.served
        return twin

    def report(self, fact: Fact) -> None:
        """Callers test `heard` first, so that silent play builds no fact."""
        if self.heard is not None:
            self.heard.append((fact, self.copy()))

    # Who is where.

    def empty(self) -> i64:
        return EVERYWHERE & ~self.occupied

    def side(self, cell: i64) -> i64:
        """The seat that a unit fights for."""
        return seat_at(self.sides, cell)

    def serves(self, cell: i64) -> i64:
        """The seat that a unit's links work for."""
        return seat_at(self.served, cell)

    def owned(self, seat: i64) -> i64:
        return self.occupied & places_of(self.owners, seat)

    def units(self, seat: i64) -> i64:
        """The units that fight for a seat."""
        return self.occupied & places_of(self.sides, seat)

    def free_units(self, seat: i64) -> i64:
        return self.units(seat) & ~self.netted

    def friends(self, seat: i64) -> i64:
        return self.occupied & self._of_team(self.sides, seat)

    def enemies(self, seat: i64) -> i64:
        return self.occupied & ~self._of_team(self.sides, seat)

    def serving(self, seat: i64) -> i64:
        """The un-netted units whose abilities work for a seat."""
        return self.occupied & ~self.netted & self._of_team(self.served, seat)

    def _of_team(self, seating: i64, seat: i64) -> i64:
        if self.lineup.teamed:
            return places_of(seating, seat) | places_of(seating, self.lineup.partners[seat])
        return places_of(seating, seat)

    def having(self, power: i64) -> i64:
        found: i64 = 0
        cells = self.occupied if has(self.lineup.powers, power) else i64(0)
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            found |= only_if(self.tiles[cell].has(power), cell)
        return found

    def giving(self, gift: i64) -> i64:
        found: i64 = 0
        cells = self.givers if has(self.lineup.gifts, gift) else i64(0)
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            found |= only_if(self.tiles[cell].gives(gift), cell)
        return found

    def foundations_of(self, seats: i64) -> i64:
        found: i64 = 0
        cells = self.founded
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            found |= only_if(has(seats, self.foundations[cell].owner), cell)
        return found

    def marked(self, kind: i64) -> i64:
        return cells_with(self.markers, kind, -1) if self.markers else i64(0)

    # Changes.

    def put(self, cell: i64, tile: Tile, facing: i64) -> None:
        self.tiles[cell] = tile
        self.facing[cell] = facing
        self.wounds[cell] = 0
        self._give(cell, tile.owner)
        self.occupied |= bit(cell)
        self.hqs |= only_if(tile.kind == HQ, cell)
        self.holders |= only_if(tile.nets | tile.tentacles != 0 or tile.gives(TAKEOVER), cell)
        self.givers |= only_if(tile.gifts != 0, cell)
        self.pacers |= only_if(tile.gifts & _PACE != 0, cell)
        self.medics |= only_if(tile.gives(MEDIC), cell)
        self.scopers |= only_if(tile.gives(SCOPER), cell)
        moves = tile.has(MOBILITY) or tile.has(RECON_CENTER) or tile.gives(TRANSPORT)
        self.agents |= only_if(moves or tile.free_actions != 0, cell)

    def lift(self, cell: i64) -> None:
        self._drop_or_swap(bit(cell), 0)
        self._give(cell, 0)
        self.tiles[cell] = _NO_TILE
        self.facing[cell] = 0
        self.wounds[cell] = 0
        if self.markers:
            self.markers = after_leaving(self.markers, cell)

    def discard(self, cell: i64) -> None:
        self.reserves.discard(self.tiles[cell])
        self.lift(cell)

    def swap(self, first: i64, second: i64) -> None:
        """Exchange two units, or move one to an empty hex, with all that is known of them."""
        self._drop_or_swap(0, bit(first) | bit(second))
        self.owners = exchanged(self.owners, first, second)
        self.sides = exchanged(self.sides, first, second)
        self.served = exchanged(self.served, first, second)
        self.tiles[first], self.tiles[second] = self.tiles[second], self.tiles[first]
        self.facing[first], self.facing[second] = self.facing[second], self.facing[first]
        self.wounds[first], self.wounds[second] = self.wounds[second], self.wounds[first]
        if self.markers:
            self.markers = after_swap(self.markers, first, second)

    def lay(self, cell: i64, foundation: Tile) -> None:
        self.foundations = self.foundations.copy()
        self.foundations[cell] = foundation
        self.founded |= bit(cell)
        self.mines |= only_if(foundation.effect == MINE, cell)
        self.holes |= only_if(foundation.effect == HOLE, cell)

    def clear(self, cell: i64) -> None:
        """Discard the foundation on a hex."""
        self.reserves.discard(self.foundations[cell])
        self.founded &= ~bit(cell)
        self.mines &= self.founded
        self.holes &= self.founded

    def wound(self, cell: i64, wounds: i64) -> None:
        """Add wounds, or heal with a negative number. The dead stay until they are removed."""
        total = self.wounds[cell] + wounds
        self.wounds[cell] = total if total > 0 else i64(0)
        self.overwounded &= ~bit(cell)
        self.overwounded |= only_if(total > self.tiles[cell].toughness, cell)

    def mark(self, marker: Marker) -> None:
        self.markers = [*self.markers, marker]

    def unmark(self, kind: i64, cells: i64) -> None:
        self.markers = [m for m in self.markers if m.kind != kind or not has(cells, m.cell)]

    def _give(self, cell: i64, seat: i64) -> None:
        self.owners = with_seat(self.owners, cell, seat)
        self.sides = with_seat(self.sides, cell, seat)
        self.served = with_seat(self.served, cell, seat)

    def _drop_or_swap(self, gone: i64, pair: i64) -> None:
        self.occupied = relocated(self.occupied, pair) & ~gone
        self.hqs = relocated(self.hqs, pair) & ~gone
        self.holders = relocated(self.holders, pair) & ~gone
        self.givers = relocated(self.givers, pair) & ~gone
        self.pacers = relocated(self.pacers, pair) & ~gone
        self.medics = relocated(self.medics, pair) & ~gone
        self.scopers = relocated(self.scopers, pair) & ~gone
        self.agents = relocated(self.agents, pair) & ~gone
        self.overwounded = relocated(self.overwounded, pair) & ~gone
        self.moved = relocated(self.moved, pair) & ~gone
        self.revived = relocated(self.revived, pair) & ~gone
        self.greeted = relocated(self.greeted, pair) & ~gone
        self.netted = relocated(self.netted, pair) & ~gone
        self.taken = relocated(self.taken, pair) & ~gone
        self.scoped = relocated(self.scoped, pair) & ~gone
        self.motherland = relocated(self.motherland, pair) & ~gone
        self.far_givers = relocated(self.far_givers, pair) & ~gone


def relocated(cells: i64, pair: i64) -> i64:
    """A set of units, after those on a pair of hexes have changed places."""
    within = cells & pair
    return cells ^ pair if within != 0 and within != pair else cells


def empty_board(lineup: Lineup) -> Board:
    reserves = Reserves(zeros(lineup.kinds), zeros(lineup.seats))
    return Board(lineup, _BARE.copy(), zeros(CELLS), zeros(CELLS), reserves)
