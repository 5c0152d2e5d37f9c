"""Contracts, which are paid before each phase in which the Warrior would strike."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.bits import lowest
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.text import battles as story

if TYPE_CHECKING:
    from guildhall.games.neuroshima.rules.battle import Battle


def _owing(battle: Battle, board: Board, seat: i64) -> i64:
    owing: i64 = 0
    settled = battle.paid | battle.refused | board.netted | board.taken
    cells = battle.contracts & board.units(seat) & ~settled
    while cells:
        if battle.is_due(board, lowest(cells), False):
            owing |= cells & -cells
        cells &= cells - 1
    return owing


def collect(battle: Battle, board: Board) -> bool:
    """Ask for payment, then let all the unpaid leave together. False once all is settled."""
    for seat in range(i64(2)):
        owing = _owing(battle, board, seat)
        affordable: i64 = 0
        cells = owing
        while cells:
            if board.tiles[lowest(cells)].cost <= board.gambles[seat]:
                affordable |= cells & -cells
            cells &= cells - 1
        if affordable:
            return battle.put(ask.CONTRACTS, seat, affordable | 1 << ask.NO, -1)
        battle.refused |= owing
    if not battle.refused:
        return False
    if board.log is not None:
        story.dismissed(board, battle.phase, battle.refused)
    while battle.refused:
        board.discard(lowest(battle.refused))
        battle.refused &= battle.refused - 1
    board.settle()
    return True


def answer(battle: Battle, board: Board, action: i64) -> None:
    if action == ask.NO:
        battle.refused |= _owing(battle, board, battle.chooser)
        return
    battle.paid |= 1 << action
    board.gambles[battle.chooser] -= board.tiles[action].cost
    if board.log is not None:
        story.contract_paid(board, battle.phase, action)
