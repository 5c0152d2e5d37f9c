"""What becomes of an attack that reaches a unit: armor, Reflection, Wastes, Traps and blasts."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest
from guildhall.games.neuroshima.rules import battle_state as cause
from guildhall.games.neuroshima.rules import facts, markers
from guildhall.games.neuroshima.rules.battle_state import UNSTOPPABLE, WHOLE, Battle, Blow
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import (
    OFF_BOARD,
    around,
    direction_to,
    opposite,
    reach,
    step,
)
from guildhall.games.neuroshima.rules.links import bonus, penalty
from guildhall.games.neuroshima.rules.tiles import HQ, MELEE, OBJECT, RANGED, WASTES, Tile
from guildhall.games.neuroshima.rules.wounds import DESTROYS, NOBODY, unless_hq

# Weapons, after MELEE and RANGED.
GAUSS_SHOT: Final = 2
SHOTGUN: Final = 3
ROCKET: Final = 4
DEMOLITION: Final = 5


def side_hit(board: Board, target: i64, direction: i64) -> i64:
    """The printed side on which something that flies in a direction meets a unit."""
    return (direction + 9 - board.facing[target]) % 6


def reflects(board: Board, target: i64, direction: i64) -> bool:
    if not has(board.tiles[target].reflection, side_hit(board, target, direction)):
        return False
    return not (has(board.netted, target) and board.lineup.rulings.reflection_reaches_one_hex)


def cannot_attack(board: Board) -> i64:
    return board.netted | board.marked(markers.PARALYSIS)


def separate(battle: Battle) -> i64:
    """A `part` that makes the next blow an attack of its own."""
    return len(battle.blows) + 1


def deal(board: Board, battle: Battle, blow: Blow) -> i64:
    """Send a blow on its way, and return what Wastes added: they add once to each attack."""
    wasted = penalty(board, blow.target, WASTES)
    if wasted:
        for other in battle.blows:
            if other.joins(blow):
                wasted = 0
        blow.wounds += wasted
    battle.blows.append(blow)
    return wasted


def hit(
    board: Board,
    battle: Battle,
    origin: i64,
    target: i64,
    direction: i64,
    weapon: i64,
    printed: i64,
    part: i64,
) -> None:
    """The striker's attack comes from `origin` and reaches a unit."""
    cell = battle.striker
    reflected = weapon != DEMOLITION and reflects(board, target, direction)
    victim = _turned_back_on(board, cell, target, direction) if reflected else target
    arriving = opposite(direction) if reflected else direction
    extra = _strength_bonus(board, cell, weapon)
    wounds: i64 = 0
    wasted: i64 = 0
    armored = spared = False
    if victim != NOBODY:
        shot = weapon != MELEE and weapon != DEMOLITION
        if shot and (not reflected or board.lineup.rulings.reflection_reaches_one_hex):
            armored = has(board.tiles[victim].armor, side_hit(board, victim, arriving))
        spared = _spares(board.tiles[cell], board.tiles[victim])
        wounds = i64(0) if spared else printed + extra - i64(armored)
    if wounds > 0:
        wounds = DESTROYS if part == UNSTOPPABLE else wounds
        if reflected:
            blow = Blow(target, victim, wounds, cause.REFLECTED, NOBODY, part)
        else:
            blow = Blow(cell, victim, wounds, cause.ATTACK, board.side(cell), part)
        wasted = deal(board, battle, blow)
    if board.heard is not None:
        sums = printed, extra, wasted, wounds + wasted
        board.report(
            facts.Hit(cell, origin, target, victim, weapon, *sums, armored, reflected, spared)
        )
    if victim != NOBODY and board.tiles[victim].traps:
        _spring(board, battle, target if reflected else cell, victim, arriving, weapon)


def _spring(
    board: Board, battle: Battle, source: i64, trap: i64, direction: i64, weapon: i64
) -> None:
    from_a_side = weapon != DEMOLITION or has(around(source), trap)
    if from_a_side and has(board.enemies(board.side(trap)), source):
        _touch_trap(board, battle, trap, direction)


def _strength_bonus(board: Board, cell: i64, weapon: i64) -> i64:
    if weapon in (MELEE, RANGED):
        return bonus(board, cell, weapon)
    if weapon == GAUSS_SHOT and not board.lineup.rulings.nothing_raises_gauss:
        return bonus(board, cell, RANGED)
    return 0


def _spares(attacker: Tile, victim: Tile) -> bool:
    """An HQ never wounds an HQ, but Objects wound and are wounded."""
    return (
        attacker.kind == HQ
        and victim.kind == HQ
        and not (attacker.has(OBJECT) or victim.has(OBJECT))
    )


def _turned_back_on(board: Board, attacker: i64, mirror: i64, direction: i64) -> i64:
    """A reflected attack goes back one hex, and only an enemy there takes it."""
    if not board.lineup.rulings.reflection_reaches_one_hex:
        return attacker
    behind = step(mirror, opposite(direction))
    if behind == OFF_BOARD or not has(board.enemies(board.side(mirror)), behind):
        return NOBODY
    return NOBODY if reflects(board, behind, opposite(direction)) else behind


def _touch_trap(board: Board, battle: Battle, cell: i64, direction: i64) -> None:
    trapped = has(board.tiles[cell].traps, side_hit(board, cell, direction))
    if trapped and not has(cannot_attack(board) | battle.exploded, cell):
        battle.sprung |= bit(cell)
        battle.exploded |= bit(cell)
        explode(board, battle, cell)


def explode(board: Board, battle: Battle, cell: i64) -> None:
    """The blast of a Clown or a Trap: a wound for every neighbour, friend or HQ."""
    if board.heard is not None:
        board.report(facts.Explodes(cell, has(battle.sprung, cell)))
    targets = around(cell) & board.occupied
    while targets:
        _blast(board, battle, cell, lowest(targets), 1, False)
        targets = rest(targets)


def _blast(
    board: Board, battle: Battle, cell: i64, target: i64, wounds: i64, explosives: bool
) -> None:
    direction = direction_to(cell, target)
    reflected = explosives and reflects(board, target, direction)
    if reflected:
        wounds = 0
    if wounds:
        wounds += deal(
            board, battle, Blow(cell, target, wounds, cause.BLAST, board.side(cell), WHOLE)
        )
    if board.heard is not None:
        board.report(facts.Blasts(cell, target, wounds, explosives, reflected))
    if not reflected:
        _touch_trap(board, battle, target, direction)


def detonate(board: Board, battle: Battle, cell: i64) -> None:
    """Explosives go off as a battle starts, if they are free and touch an enemy."""
    touched = reach(cell, board.facing[cell], board.tiles[cell].explosive)
    targets = touched & board.enemies(board.side(cell))
    if has(cannot_attack(board), cell):
        targets = 0
    if board.heard is not None:
        board.report(facts.Fuse(cell, targets))
    if targets:
        battle.exploded |= bit(cell)
    for direction in range(i64(6)):
        target = step(cell, direction)
        if target != OFF_BOARD and has(targets, target):
            _blast(board, battle, cell, target, unless_hq(board.tiles[target], DESTROYS), True)


def afflict(board: Board, battle: Battle, blow: Blow) -> None:
    """Wounds with no attacker. Only venom counts as an attack, for Wastes."""
    if blow.cause == cause.VENOM:
        deal(board, battle, blow)
    else:
        battle.blows.append(blow)
    if board.heard is not None:
        board.report(facts.Suffers(blow.target, blow.cause, blow.wounds))
