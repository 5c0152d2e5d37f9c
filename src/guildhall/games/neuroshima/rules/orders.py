"""What a unit's side decides before it strikes: to explode, convert, transform, aim or steer."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, only_if, plus, rest, several
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts, rockets
from guildhall.games.neuroshima.rules.attacks import attacks_with_a_target, shots
from guildhall.games.neuroshima.rules.battle_state import CONVERTED, Battle
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import line
from guildhall.games.neuroshima.rules.links import bonus, helpers
from guildhall.games.neuroshima.rules.shots import in_line, relays_of
from guildhall.games.neuroshima.rules.tiles import (
    EXPLOSION,
    GAUSS,
    GAUSS_TRANSFORMER,
    MORTAR,
    QUARTERMASTER,
    SHARPSHOOTER,
)

_WITH_ORDERS: Final = 1 << EXPLOSION | 1 << SHARPSHOOTER
_GIVING_ORDERS: Final = 1 << QUARTERMASTER | 1 << GAUSS_TRANSFORMER


def ask_for_orders(board: Board, battle: Battle) -> bool:
    """True if the striker's side must choose first."""
    cell = battle.striker
    tile = board.tiles[cell]
    if not (tile.powers & _WITH_ORDERS or tile.rockets or board.lineup.gifts & _GIVING_ORDERS):
        return False
    seat = board.side(cell)
    if tile.has(EXPLOSION) and not has(battle.answered, ask.EXPLODE):
        if not has(battle.exploded, cell):
            return battle.put(ask.EXPLODE, seat, ask.YES_OR_NO, cell)
    elif has(battle.exploded & ~battle.sprung, cell):
        return False
    return (
        _ask_to_convert(board, battle, seat)
        or _ask_to_transform(board, battle, seat)
        or (tile.has(SHARPSHOOTER) and not tile.has(MORTAR) and _ask_to_aim(board, battle, seat))
        or (tile.rockets != 0 and rockets.launch(board, battle))
    )


def _ask_to_convert(board: Board, battle: Battle, seat: i64) -> bool:
    cell = battle.striker
    spare = bonus(board, cell, QUARTERMASTER) - battle.tally[CONVERTED + cell]
    if spare <= 0 or has(battle.answered, ask.CONVERT):
        return False
    attacks = attacks_with_a_target(board, battle) & ~battle.converted
    return attacks != 0 and battle.put(ask.CONVERT, seat, plus(attacks, ask.NO), cell)


def _ask_to_transform(board: Board, battle: Battle, seat: i64) -> bool:
    """It is offered only where a Gauss shot could reach more than the plain one."""
    cell = battle.striker
    if not helpers(board, cell, GAUSS_TRANSFORMER) or board.tiles[cell].has(GAUSS):
        return False
    if has(battle.transformed, cell) or has(battle.answered, ask.TRANSFORM):
        return False
    enemies, relays = board.enemies(seat), relays_of(board, seat)
    offered: i64 = 0
    directions = shots(attacks_with_a_target(board, battle), battle.converted)
    while directions:
        direction = lowest(directions)
        directions = rest(directions)
        ahead = line(cell, direction)
        further = several(ahead & enemies) or ahead & relays != 0
        offered |= only_if(further or board.tiles[cell].has(MORTAR), direction)
    return offered != 0 and battle.put(ask.TRANSFORM, seat, plus(offered, ask.NO), cell)


def _ask_to_aim(board: Board, battle: Battle, seat: i64) -> bool:
    cell = battle.striker
    directions = shots(attacks_with_a_target(board, battle), battle.converted) & ~battle.gaussed
    while directions:
        targets = in_line(board, seat, relays_of(board, seat), cell, lowest(directions))
        directions = rest(directions)
        if several(targets) and not targets & battle.aimed:
            return battle.put(ask.AIM, seat, targets, cell)
    return False


def answer(board: Board, battle: Battle, question: i64, action: i64) -> None:
    cell = battle.striker
    if question == ask.AIM:
        battle.aimed |= bit(action)
    elif question == ask.ROCKET:
        rockets.steer(board, battle, action)
    elif question == ask.ROCKET_SIDE:
        rockets.land(board, battle, battle.subject, action - ask.FACE)
    elif question == ask.EXPLODE or action == ask.NO:
        battle.answered |= bit(question)
        battle.exploded |= only_if(action == ask.YES, cell)
    elif question == ask.CONVERT:
        battle.converted |= bit(action)
        battle.tally[CONVERTED + cell] += 1
        if board.heard is not None:
            board.report(facts.Converts(cell, action))
    else:
        battle.gaussed |= bit(action)
        battle.transformed |= bit(cell)
        if board.heard is not None:
            board.report(facts.Transforms(cell, action))


def forget(battle: Battle) -> None:
    """The striker has struck."""
    battle.striker = -1
    battle.answered = 0
    battle.converted = 0
    battle.aimed = 0
    battle.gaussed = 0
    battle.launched = 0
