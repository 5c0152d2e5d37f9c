"""Who is netted, taken over or scoped: nets and takeovers first, then Scopers, then links."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest, set_of, without
from guildhall.core.packed.seating import with_seat
from guildhall.games.neuroshima.rules import markers
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import reach
from guildhall.games.neuroshima.rules.links import find_far_givers, linked, reaching
from guildhall.games.neuroshima.rules.nets import capture, net_reach, takeover_reach, untangle
from guildhall.games.neuroshima.rules.tiles import (
    LONG_LINK,
    MODULE,
    MOTHERLAND,
    NEEDS_POWER,
    OBJECT,
    POWER,
    SCOPER,
    TAKEOVER,
)

_BOARD_WIDE: Final[i64] = set_of([NEEDS_POWER, MOTHERLAND, LONG_LINK])


def find_holds(board: Board) -> None:
    if not (board.holders | board.scopers or board.lineup.powers & _BOARD_WIDE):
        _release(board)
        return
    needy = board.having(NEEDS_POWER)
    plants = board.giving(POWER) if needy else i64(0)
    _find_nets_and_takeovers(board, needy, plants)
    if board.scopers:
        _find_scoped(board)
        if lost := plants & board.scoped:
            _find_nets_and_takeovers(board, needy & ~_powered(board, lost), plants & ~lost)
            _find_scoped(board)
    if has(board.lineup.powers, MOTHERLAND) or has(board.lineup.powers, LONG_LINK):
        find_far_givers(board)


def _release(board: Board) -> None:
    board.netted = board.marked(markers.STEEL_NET)
    board.taken = 0
    board.scoped = 0
    board.motherland = 0
    board.sides = board.owners
    board.served = board.owners


def _find_nets_and_takeovers(board: Board, needy: i64, plants: i64) -> None:
    _release(board)
    if (board.holders or needy) and not _hold_directly(board, needy, plants):
        _release(board)
        untangle(board, needy, plants)


def _hold_directly(board: Board, needy: i64, plants: i64) -> bool:
    """Apply every hold at once. False if one bears on another, so that this will not do."""
    captors = board.holders & board.givers
    while captors:
        cell = lowest(captors)
        captors = rest(captors)
        captives = takeover_reach(board, cell) & board.occupied
        if captives & board.taken:
            return False
        captives &= board.enemies(board.side(cell))
        while captives:
            capture(board, lowest(captives), board.side(cell))
            captives = rest(captives)
    netters = board.holders
    while netters:
        cell = lowest(netters)
        netters = rest(netters)
        board.netted |= net_reach(board, cell) & board.enemies(board.side(cell))
    if needy:
        board.netted |= needy & ~board.taken & ~_powered(board, plants)
    return not (board.netted | board.taken) & (board.holders | plants)


def _powered(board: Board, plants: i64) -> i64:
    found: i64 = 0
    while plants:
        plant = lowest(plants)
        plants = rest(plants)
        found |= linked(board, plant, POWER) & board.friends(board.serves(plant))
    return found


def _find_scoped(board: Board) -> None:
    working = board.scopers & ~board.netted
    contested: i64 = 0
    scopers = working
    while scopers:
        cell = lowest(scopers)
        scopers = rest(scopers)
        side = board.side(cell)
        targets = linked(board, cell, SCOPER) & board.enemies(side) & ~contested
        while targets:
            target = lowest(targets)
            targets = rest(targets)
            mutual = has(working, target) and has(linked(board, target, SCOPER), cell)
            if mutual or not _can_be_scoped(board, target):
                continue
            if not has(board.scoped, target):
                board.scoped |= bit(target)
                board.served = with_seat(board.served, target, side)
            elif not board.lineup.allied(side, board.serves(target)):
                contested |= bit(target)
                board.scoped = without(board.scoped, target)
                board.served = with_seat(board.served, target, board.side(target))


def _can_be_scoped(board: Board, cell: i64) -> bool:
    tile = board.tiles[cell]
    return tile.kind == MODULE or (tile.has(OBJECT) and board.lineup.rulings.scopers_reach_objects)


def grippers(board: Board, cell: i64, seat: i64) -> i64:
    """A side's un-netted units whose tentacles face a hex."""
    found: i64 = 0
    cells = board.holders & board.friends(seat) & ~board.netted
    while cells:
        gripper = lowest(cells)
        cells = rest(cells)
        if has(reach(gripper, board.facing[gripper], board.tiles[gripper].tentacles), cell):
            found |= bit(gripper)
    return found


def drop_loose_tentacles(board: Board) -> None:
    for marker in board.markers:
        if marker.kind == markers.TENTACLES and not grippers(board, marker.cell, marker.owner):
            board.markers = [other for other in board.markers if other is not marker]


def netters_of(board: Board, cell: i64) -> i64:
    """The units whose nets hold one. A marker is no unit's."""
    found: i64 = 0
    cells = board.holders & board.enemies(board.side(cell)) & ~board.netted
    while cells:
        netter = lowest(cells)
        cells = rest(cells)
        if has(reach(netter, board.facing[netter], board.tiles[netter].nets), cell):
            found |= bit(netter)
    return found if has(board.netted, cell) else 0


def captors_of(board: Board, cell: i64) -> i64:
    if not has(board.taken, cell):
        return 0
    return reaching(board, cell, TAKEOVER, board.friends(board.side(cell)) & ~board.netted)
