"""Contracts, which are paid before each phase in which the Warrior would strike."""

from mypy_extensions import i64

from guildhall.core.bits import bit, lowest, only_if, plus, rest
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts
from guildhall.games.neuroshima.rules.battle_state import Battle
from guildhall.games.neuroshima.rules.blows import cannot_attack
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.gambles import gambles, spend
from guildhall.games.neuroshima.rules.initiative import is_due
from guildhall.games.neuroshima.rules.wounds import settle


def _owing(board: Board, battle: Battle, seat: i64) -> i64:
    owing: i64 = 0
    settled = battle.paid | battle.refused | cannot_attack(board) | board.taken
    cells = battle.contracts & board.units(seat) & ~settled
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        owing |= only_if(is_due(board, battle, cell, False), cell)
    return owing


def collect(board: Board, battle: Battle) -> bool:
    """Ask for payment, then let all the unpaid leave together. False once all is settled."""
    for place in range(i64(len(board.lineup.turns))):
        seat = battle.chooser_at(board, place)
        owing = cells = _owing(board, battle, seat)
        affordable: i64 = 0
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            affordable |= only_if(board.tiles[cell].cost <= gambles(board, seat), cell)
        if affordable:
            return battle.put(ask.CONTRACTS, seat, plus(affordable, ask.NO), -1)
        battle.refused |= owing
    if not battle.refused:
        return False
    if board.heard is not None:
        board.report(facts.Dismissed(battle.phase, battle.refused))
    while battle.refused:
        board.discard(lowest(battle.refused))
        battle.refused = rest(battle.refused)
    settle(board)
    return True


def answer(board: Board, battle: Battle, action: i64) -> None:
    if action == ask.NO:
        battle.refused |= _owing(board, battle, battle.chooser)
        return
    battle.paid |= bit(action)
    spend(board, battle.chooser, board.tiles[action].cost)
    if board.heard is not None:
        board.report(facts.ContractPaid(battle.phase, action))
