"""Quick answers to a battle's questions, so that a bot can fight one out on a copy."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest, without
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.battle_state import Battle
from guildhall.games.neuroshima.rules.blows import side_hit
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around, reach, step
from guildhall.games.neuroshima.rules.medics import incoming
from guildhall.games.neuroshima.rules.tiles import HQ


def reflex(board: Board, battle: Battle) -> i64:
    question, offered, cell = battle.question, battle.offered, battle.subject
    enemies = board.enemies(battle.chooser)
    if question == ask.EXPLODE:
        gain = _worth(board, around(cell) & enemies)
        loss = _worth(board, (around(cell) | bit(cell)) & board.friends(battle.chooser))
        return ask.YES if gain > loss + 1.0 else ask.NO
    if question == ask.CONVERT:
        for direction in range(i64(6)):
            if has(offered, direction) and not has(enemies, step(cell, direction)):
                return direction
        return ask.NO
    if question in (ask.CONTRACTS, ask.SPEND, ask.TRANSFORM):
        return lowest(offered)
    if question == ask.CHARGE:
        return _charge(board, enemies, cell, without(offered, ask.NO))
    if question == ask.FACE_CHARGED or question == ask.ROCKET_SIDE:
        return ask.FACE + _best_direction(board, battle, enemies)
    best: i64 = -1
    highest = -1.0
    offered = without(offered, ask.NO)
    while offered:
        option = lowest(offered)
        offered = rest(offered)
        if question == ask.AGAINST:
            value = float(incoming(battle.blows, cell, bit(option)))
        elif has(board.hqs, option) and (question == ask.ROCKET or question == ask.MARK):
            value = 3.0
        else:
            value = _worth(board, bit(option))
        if value > highest:
            best, highest = option, value
    return best


def _charge(board: Board, enemies: i64, cell: i64, cells: i64) -> i64:
    """Towards the enemy, unless it would leave an enemy HQ."""
    best: i64 = ask.NO
    highest = 3.0 if around(cell) & enemies & board.hqs else _worth(board, around(cell) & enemies)
    while cells:
        near = around(lowest(cells)) & enemies
        value = _worth(board, near) + (3.0 if near & board.hqs else 0.1)
        if value > highest:
            best, highest = lowest(cells), value
        cells = rest(cells)
    return best


def _best_direction(board: Board, battle: Battle, enemies: i64) -> i64:
    cell = battle.subject
    tile = board.tiles[cell]
    best: i64 = 0
    highest = -10.0
    for direction in range(i64(6)):
        if battle.question == ask.FACE_CHARGED:
            value = _worth(board, reach(cell, direction, tile.armed) & enemies)
        else:
            side = side_hit(board, cell, direction)
            value = -3.0 if has(tile.reflection, side) else -1.0 if has(tile.armor, side) else 0.0
        if has(battle.offered, ask.FACE + direction) and value > highest:
            best, highest = direction, value
    return best


def _worth(board: Board, cells: i64) -> float:
    worth = 0.0
    while cells:
        tile = board.tiles[lowest(cells)]
        worth += 1.5 if tile.kind == HQ else tile.worth
        cells = rest(cells)
    return worth
