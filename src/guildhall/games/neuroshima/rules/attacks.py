"""A unit strikes on all its sides. Blows are gathered first, since a phase strikes at once."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import between, bit, has, lowest, only_if, rest
from guildhall.games.neuroshima.rules import facts
from guildhall.games.neuroshima.rules.actions import SHOT
from guildhall.games.neuroshima.rules.battle_state import WHOLE, Battle
from guildhall.games.neuroshima.rules.blows import DEMOLITION, GAUSS_SHOT, SHOTGUN, hit
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import (
    around,
    direction_to,
    line,
    reach,
    step,
    two_away,
)
from guildhall.games.neuroshima.rules.links import helpers, linked
from guildhall.games.neuroshima.rules.shots import relays_of, shoot
from guildhall.games.neuroshima.rules.tiles import (
    GAUSS,
    GAUSS_TRANSFORMER,
    HEALING,
    MELEE,
    MORTAR,
    RANGED,
)
from guildhall.games.neuroshima.rules.wounds import heal

SHOTGUN_RANGE: Final = 3  # And its strength at point-blank range.


def strike(board: Board, battle: Battle) -> None:
    cell = battle.striker
    tile, seat = board.tiles[cell], board.side(cell)
    enemies = board.enemies(seat)
    in_the_way = enemies | relays_of(board, seat)
    facing = board.facing[cell]
    sides = tile.armed & battle.sides
    while sides:
        side = lowest(sides)
        sides = rest(sides)
        direction = (side + facing) % 6
        if not line(cell, direction) & in_the_way:
            continue
        if tile.melee[side]:
            as_shot = has(battle.converted, direction)
            _attack(board, battle, enemies, direction, tile.melee[side], as_shot)
        if tile.ranged[side]:
            as_shot = not has(battle.converted, SHOT + direction)
            _attack(board, battle, enemies, direction, tile.ranged[side], as_shot)
        if has(tile.shotguns, side):
            _fire_shotgun(board, battle, enemies, direction)
    if tile.demolition & battle.sides:
        _demolish(board, battle)
    if tile.gives(HEALING) and not board.lineup.rulings.healing_needs_an_action:
        friends = linked(board, cell, HEALING) & board.friends(seat)
        while friends:
            give_healing(board, cell, lowest(friends))
            friends = rest(friends)


def _attack(
    board: Board, battle: Battle, enemies: i64, direction: i64, printed: i64, as_shot: bool
) -> None:
    cell = battle.striker
    tile = board.tiles[cell]
    if not as_shot:
        if has(enemies, step(cell, direction)):
            hit(board, battle, cell, step(cell, direction), direction, MELEE, printed, WHOLE)
    elif has(battle.gaussed, direction):
        transformer = board.tiles[lowest(helpers(board, cell, GAUSS_TRANSFORMER))]
        shoot(board, battle, direction, GAUSS_SHOT, transformer.gift_amount[GAUSS_TRANSFORMER])
    elif not tile.has(MORTAR):
        shoot(board, battle, direction, GAUSS_SHOT if tile.has(GAUSS) else RANGED, printed)
    elif target := two_away(cell, direction) & enemies:
        hit(board, battle, cell, lowest(target), direction, RANGED, printed, WHOLE)


def _fire_shotgun(board: Board, battle: Battle, enemies: i64, direction: i64) -> None:
    target = battle.striker
    strength: i64 = SHOTGUN_RANGE
    while strength and line(target, direction):
        target = step(target, direction)
        if has(enemies, target):
            hit(board, battle, battle.striker, target, direction, SHOTGUN, strength, WHOLE)
            return
        strength -= 1


def demolished(cell: i64, facing: i64, sides: i64) -> i64:
    """The faced hexes, and the further hex that touches each two of them."""
    faced = area = reach(cell, facing, sides)
    while faced:
        first = lowest(faced)
        faced = rest(faced)
        beside = faced & around(first)
        while beside:
            area |= around(first) & around(lowest(beside)) & ~bit(cell)
            beside = rest(beside)
    return area


def _demolish(board: Board, battle: Battle) -> None:
    cell = battle.striker
    targets = demolished(cell, board.facing[cell], board.tiles[cell].demolition) & board.occupied
    while targets:
        target = lowest(targets)
        targets = rest(targets)
        hit(board, battle, cell, target, direction_to(cell, target), DEMOLITION, 1, WHOLE)


def give_healing(board: Board, cell: i64, friend: i64) -> None:
    healed = heal(board, friend, board.tiles[cell].gift_amount[HEALING])
    if board.heard is not None and healed:
        board.report(facts.Heals(cell, friend, healed))


def attacks_with_a_target(board: Board, battle: Battle) -> i64:
    """The striker's attacks that have an enemy or a relay in line, as the answers to CONVERT."""
    cell = battle.striker
    tile, seat = board.tiles[cell], board.side(cell)
    in_the_way = board.enemies(seat) | relays_of(board, seat)
    attacks: i64 = 0
    for side in range(i64(6)):
        direction = (side + board.facing[cell]) % 6
        if has(battle.sides, side) and line(cell, direction) & in_the_way:
            attacks |= only_if(tile.melee[side] != 0, direction)
            attacks |= only_if(tile.ranged[side] != 0, SHOT + direction)
    return attacks


def shots(attacks: i64, converted: i64) -> i64:
    """The directions in which those attacks are shots, once some have been converted."""
    return between(attacks & converted, 0, 6) | between(attacks & ~converted, SHOT, 6)
