"""Nets, takeovers and power that bear on one another, settled together by the ring rule."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest, without
from guildhall.core.packed.seating import with_seat
from guildhall.games.neuroshima.rules import markers
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import reach
from guildhall.games.neuroshima.rules.links import amount, linked, reaching
from guildhall.games.neuroshima.rules.tiles import OBJECT, POWER, TAKEOVER, TOUGHNESS

_NET: Final = 0
_TAKEOVER: Final = 1
_BLACKOUT: Final = 2  # A unit that needs power is netted unless one of the sources works.


def net_reach(board: Board, cell: i64) -> i64:
    """The hexes in a unit's nets, and under its side's marker in its tentacles."""
    tile, facing = board.tiles[cell], board.facing[cell]
    cells = reach(cell, facing, tile.nets)
    if tile.tentacles:
        gripped = markers.cells_with(
            board.markers, markers.TENTACLES, board.lineup.team(tile.owner)
        )
        cells |= reach(cell, facing, tile.tentacles) & gripped
    return cells


def takeover_reach(board: Board, cell: i64) -> i64:
    cells = linked(board, cell, TAKEOVER)
    if cells & board.hqs and board.lineup.rulings.objects_can_be_captured:
        return cells & (~board.hqs | board.having(OBJECT))
    return cells & ~board.hqs


def capture(board: Board, cell: i64, seat: i64) -> None:
    board.taken |= bit(cell)
    board.sides = with_seat(board.sides, cell, seat)
    board.served = board.sides


class Hold:
    """Something that points at a unit, and may or may not work."""

    def __init__(self, kind: i64, sources: i64, target: i64) -> None:
        self.kind = kind
        self.sources = sources
        self.target = target

    def waits_for(self, other: Hold) -> bool:
        if has(self.sources, other.target):
            return True
        return self.kind != _TAKEOVER and other.kind == _TAKEOVER and other.target == self.target


class Doubts:
    """What the holds that are still unsettled might yet do."""

    def __init__(self, unsettled: list[Hold], contested: i64) -> None:
        self.may_be_netted: i64 = 0
        self.may_change_side: i64 = 0
        self.contested = contested  # By two opposing takeovers, which cancel.
        for hold in unsettled:
            if hold.kind == _TAKEOVER:
                self.may_change_side |= bit(hold.target)
            else:
                self.may_be_netted |= bit(hold.target)


def untangle(board: Board, needy: i64, plants: i64) -> None:
    """Set `netted` and `taken` on a board where some holder is itself held."""
    unsettled = _holds(board, needy, plants)
    contested: i64 = 0
    while unsettled:
        doubts = Doubts(unsettled, contested)
        left = [hold for hold in unsettled if not _settle(board, hold, doubts)]
        contested = doubts.contested
        unsettled = left if len(left) < len(unsettled) else _without_rings(left)


def _holds(board: Board, needy: i64, plants: i64) -> list[Hold]:
    found: list[Hold] = []
    sources = board.holders
    while sources:
        source = lowest(sources)
        sources = rest(sources)
        targets = net_reach(board, source) & board.occupied
        while targets:
            target = lowest(targets)
            targets = rest(targets)
            if not _yields(board, source, target, needy, plants):
                found.append(Hold(_NET, bit(source), target))
        targets = takeover_reach(board, source) & board.occupied
        while targets:
            found.append(Hold(_TAKEOVER, bit(source), lowest(targets)))
            targets = rest(targets)
    while needy:
        target = lowest(needy)
        needy = rest(needy)
        found.append(Hold(_BLACKOUT, _linking(board, target, POWER, plants), target))
    return found


def _linking(board: Board, cell: i64, gift: i64, givers: i64) -> i64:
    found: i64 = 0
    while givers:
        if has(linked(board, lowest(givers), gift), cell):
            found |= bit(lowest(givers))
        givers = rest(givers)
    return found


def _yields(board: Board, netter: i64, rival: i64, needy: i64, plants: i64) -> bool:
    """A netter is beaten by its captor, and by a net on its power, Toughness or takeover."""
    if not has(board.holders, rival) or not board.lineup.rulings.some_nets_yield:
        return False
    side = board.side(netter)
    safe = ~(net_reach(board, rival) & board.enemies(board.side(rival)))
    captors = _linking(board, netter, TAKEOVER, board.holders & board.enemies(side))
    if captors and has(takeover_reach(board, lowest(captors)), netter):
        return has(captors, rival) or not captors & safe
    if has(needy, netter) and not _linking(
        board, netter, POWER, plants & board.friends(side) & safe
    ):
        return True
    if not has(board.overwounded, netter) or has(board.hqs, netter):
        return False
    givers = reaching(board, netter, TOUGHNESS, board.friends(side))
    left = board.tiles[netter].toughness + amount(board, givers & safe, TOUGHNESS)
    return givers & ~safe != 0 and board.wounds[netter] > left


def _settle(board: Board, hold: Hold, doubts: Doubts) -> bool:
    """Apply or dismiss a hold, if nothing that is still open could change the answer."""
    if hold.kind == _NET:
        return _settle_net(board, lowest(hold.sources), hold.target, doubts)
    if hold.kind == _TAKEOVER:
        return _settle_takeover(board, lowest(hold.sources), hold.target, doubts)
    return _settle_blackout(board, hold.sources, hold.target, doubts)


def _settle_net(board: Board, source: i64, target: i64, doubts: Doubts) -> bool:
    if has(board.netted, source) or has(board.netted, target):
        return True
    if has(doubts.may_change_side, source) or has(doubts.may_change_side, target):
        return False
    if has(board.friends(board.side(source)), target):
        return True
    if has(doubts.may_be_netted, source):
        return False
    board.netted |= bit(target)
    return True


def _settle_takeover(board: Board, source: i64, target: i64, doubts: Doubts) -> bool:
    taken, owner = has(board.taken, target), board.tiles[target].owner
    if has(board.netted, source) or has(doubts.contested, target):
        return True
    if taken and board.lineup.seats == 2:  # No third side could contest it.
        return True
    if has(doubts.may_change_side, source):
        return False
    side = board.side(source)
    if board.lineup.allied(side, owner) or board.lineup.allied(side, board.side(target)):
        return True
    if has(doubts.may_be_netted, source):
        return False
    capture(board, target, owner if taken else side)
    if taken:
        board.taken = without(board.taken, target)
        doubts.contested |= bit(target)
    return True


def _settle_blackout(board: Board, plants: i64, target: i64, doubts: Doubts) -> bool:
    if has(board.netted, target):
        return True
    if has(doubts.may_change_side, target):
        return False
    plants &= (board.friends(board.side(target)) | doubts.may_change_side) & ~board.netted
    if has(board.taken, target) or plants & ~(doubts.may_be_netted | doubts.may_change_side):
        return True
    if plants:
        return False
    board.netted |= bit(target)
    return True


def _without_rings(unsettled: list[Hold]) -> list[Hold]:
    """Cancel each ring that nothing outside it could still break."""
    awaited = [_all_awaited(hold, unsettled) for hold in unsettled]
    return [
        hold
        for hold, others in zip(unsettled, awaited)  # noqa: B905 - mypyc unrolls only this form
        if not all(hold in awaited[unsettled.index(other)] for other in others)
    ]


def _all_awaited(first: Hold, unsettled: list[Hold]) -> list[Hold]:
    found = [first]
    index = 0
    while index < len(found):
        for other in unsettled:
            if found[index].waits_for(other) and other not in found:
                found.append(other)
        index += 1
    return found
