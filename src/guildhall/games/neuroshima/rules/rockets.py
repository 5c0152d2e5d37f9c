"""A rocket enters the faced hex and up to two more, turning as its owner likes."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, plus, rest, several, shifted
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts
from guildhall.games.neuroshima.rules.battle_state import WHOLE, Battle
from guildhall.games.neuroshima.rules.blows import ROCKET, hit, side_hit
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import (
    OFF_BOARD,
    around,
    neighbours,
    opposite,
    step,
)

STRENGTH: Final = 3


def _waiting(board: Board, battle: Battle) -> i64:
    return board.tiles[battle.striker].rockets & battle.sides & ~battle.launched


def heading(board: Board, battle: Battle) -> i64:
    """The direction in which the striker's next rocket sets out."""
    return (lowest(_waiting(board, battle)) + board.facing[battle.striker]) % 6


def _course(board: Board, battle: Battle) -> i64:
    """The hexes free of enemies from which the rocket can still fly on."""
    faced = step(battle.striker, heading(board, battle))
    return (bit(faced) | around(faced)) & ~board.enemies(board.side(battle.striker))


def launch(board: Board, battle: Battle) -> bool:
    """Fire the striker's rockets. True if its side must steer one first."""
    cell = battle.striker
    seat = board.side(cell)
    while _waiting(board, battle):
        direction = heading(board, battle)
        faced = step(cell, direction)
        if faced == OFF_BOARD:
            _spend(board, battle)
        elif has(board.enemies(seat), faced):
            land(board, battle, faced, direction)
        elif targets := neighbours(_course(board, battle)) & board.enemies(seat):
            return battle.put(ask.ROCKET, seat, plus(targets, ask.NO), cell)
        else:
            _spend(board, battle)
    return False


def steer(board: Board, battle: Battle, target: i64) -> None:
    """The side by which it enters is asked for only where that matters."""
    if target == ask.NO:
        if board.heard is not None:
            board.report(facts.RocketMisses(battle.striker))
        _spend(board, battle)
        return
    tile, course = board.tiles[target], _course(board, battle)
    directions: i64 = 0
    for direction in range(i64(6)):
        before = step(target, opposite(direction))
        if before != OFF_BOARD and has(course, before):
            directions |= bit(direction)
    left = directions if several(directions) else 0
    while left:
        if has(tile.armor | tile.reflection | tile.traps, side_hit(board, target, lowest(left))):
            battle.put(ask.ROCKET_SIDE, battle.chooser, shifted(directions, ask.FACE), target)
            return
        left = rest(left)
    land(board, battle, target, lowest(directions))


def land(board: Board, battle: Battle, target: i64, direction: i64) -> None:
    hit(board, battle, battle.striker, target, direction, ROCKET, STRENGTH, WHOLE)
    _spend(board, battle)


def _spend(board: Board, battle: Battle) -> None:
    battle.launched |= bit(lowest(_waiting(board, battle)))
