"""Nets and takeovers that bear on one another, settled together by the ring rule."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.bits import has, lowest
from guildhall.games.neuroshima.rules.tiles import TAKEOVER

if TYPE_CHECKING:
    from guildhall.games.neuroshima.rules.board import Board


class Hold:
    """A net or a takeover that points at a unit, and may or may not work."""

    def __init__(self, source: i64, target: i64, is_net: bool) -> None:
        self.source = source
        self.target = target
        self.is_net = is_net

    def waits_for(self, other: Hold) -> bool:
        if other.target == self.source:
            return True
        return self.is_net and not other.is_net and other.target == self.target


def untangle(board: Board) -> None:
    """Set `netted` and `taken` on a board where some holder is itself held."""
    board.netted = 0
    board.taken = 0
    unsettled = _holds(board)
    while unsettled:
        left = _settle_what_is_certain(board, unsettled)
        unsettled = left if len(left) < len(unsettled) else _without_rings(left)


def _holds(board: Board) -> list[Hold]:
    found: list[Hold] = []
    sources = board.holders
    while sources:
        source = lowest(sources)
        sources &= sources - 1
        targets = board.net_reach(source) & board.occupied
        while targets:
            found.append(Hold(source, lowest(targets), True))
            targets &= targets - 1
        targets = board.link_reach(source, TAKEOVER) & board.occupied & ~board.hqs
        while targets:
            found.append(Hold(source, lowest(targets), False))
            targets &= targets - 1
    return found


def _settle_what_is_certain(board: Board, unsettled: list[Hold]) -> list[Hold]:
    may_be_netted: i64 = 0
    may_change_side: i64 = 0
    for hold in unsettled:
        if hold.is_net:
            may_be_netted |= 1 << hold.target
        else:
            may_change_side |= 1 << hold.target
    may_change_side &= ~board.taken
    left: list[Hold] = []
    for hold in unsettled:
        source, target = hold.source, hold.target
        if has(board.netted, source) or has(board.netted if hold.is_net else board.taken, target):
            continue
        if has(may_change_side, source) or (hold.is_net and has(may_change_side, target)):
            left.append(hold)
        elif board.side(source) == board.side(target):
            continue
        elif has(may_be_netted, source):
            left.append(hold)
        elif hold.is_net:
            board.netted |= 1 << target
        else:
            board.taken |= 1 << target
    return left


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
