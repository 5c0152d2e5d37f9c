"""Who a unit hits, and how hard. Blows are gathered first, since a phase strikes at once."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import has, lowest
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around, line, reach, step
from guildhall.games.neuroshima.rules.tiles import GAUSS, HEALING, HQ, MELEE, OBJECT, RANGED
from guildhall.games.neuroshima.text import battles as story

DESTROYS: Final = 1000  # The wounds of a blow that kills outright.


@mypyc_attr(serializable=True)
class Blow:
    """Wounds on their way. A blow from an instant has its target as its source."""

    def __init__(self, source: i64, target: i64, wounds: i64) -> None:
        self.source = source
        self.target = target
        self.wounds = wounds


def strike(board: Board, cell: i64, converted: i64, aimed: i64, blows: list[Blow]) -> None:
    """Attack on every side. `converted` has the bits of CONVERT answers; `aimed` has hexes."""
    tile = board.tiles[cell]
    enemies = board.units(1 - board.side(cell))
    sides = tile.armed
    while sides:
        side = lowest(sides)
        sides &= sides - 1
        direction = (side + board.facing[cell]) % 6
        in_line = line(cell, direction) & enemies
        if not in_line:
            continue
        if tile.melee[side]:
            kind = RANGED if has(converted, direction) else MELEE
            _attack(board, cell, direction, kind, tile.melee[side], in_line, aimed, blows)
        if tile.ranged[side]:
            kind = MELEE if has(converted, 6 + direction) else RANGED
            _attack(board, cell, direction, kind, tile.ranged[side], in_line, aimed, blows)
    if has(tile.gifts, HEALING):
        _heal(board, cell)


def _attack(
    board: Board,
    cell: i64,
    direction: i64,
    kind: i64,
    printed: i64,
    in_line: i64,
    aimed: i64,
    blows: list[Blow],
) -> None:
    targets = in_line & aimed if kind == RANGED and in_line & aimed else in_line
    target = cell
    while targets:
        target = step(target, direction)
        if has(targets, target):
            _hit(board, cell, target, direction, kind, printed, blows)
            targets &= ~(1 << target)
            if not board.tiles[cell].powers & GAUSS:
                return
        if kind == MELEE:
            return


def _hit(
    board: Board, cell: i64, target: i64, direction: i64, kind: i64, printed: i64, blows: list[Blow]
) -> None:
    attacker, defender = board.tiles[cell], board.tiles[target]
    side_hit = (direction + 9 - board.facing[target]) % 6
    reflected = has(defender.reflection, side_hit)
    armored = kind == RANGED and not reflected and has(defender.armor, side_hit)
    victim = attacker if reflected else defender
    spared = attacker.kind == HQ and victim.kind == HQ
    spared = spared and not (attacker.powers | victim.powers) & OBJECT
    wounds: i64 = 0 if spared else printed + board.bonus(cell, kind) - (1 if armored else 0)
    if board.log is not None:
        story.hits(board, cell, target, kind, printed, wounds, armored, reflected, spared)
    if wounds > 0:
        blows.append(Blow(target, cell, wounds) if reflected else Blow(cell, target, wounds))


def _heal(board: Board, cell: i64) -> None:
    friends = board.link_reach(cell, HEALING) & board.units(board.side(cell))
    while friends:
        friend = lowest(friends)
        friends &= friends - 1
        before = board.wounds[friend]
        board.wound(friend, -board.tiles[cell].gift_amount[HEALING])
        if board.log is not None and before:
            story.heals(board, cell, friend, before - board.wounds[friend])


def explode(board: Board, cell: i64, blows: list[Blow]) -> None:
    """The Clown's blast: a wound for every neighbour, friend or HQ."""
    targets = around(cell) & board.occupied
    if board.log is not None:
        story.explodes(board, cell, targets)
    while targets:
        blows.append(Blow(cell, lowest(targets), 1))
        targets &= targets - 1


def detonate(board: Board, cell: i64, blows: list[Blow]) -> bool:
    """Paid Explosives go off if they are free and touch an enemy."""
    touched = reach(cell, board.facing[cell], board.tiles[cell].explosive)
    targets: i64 = 0 if has(board.netted, cell) else touched & board.units(1 - board.side(cell))
    if board.log is not None:
        story.fuse(board, cell, targets)
    for direction in range(i64(6)):
        if targets & line(cell, direction):
            target = step(cell, direction)
            tile = board.tiles[target]
            reflected = has(tile.reflection, (direction + 9 - board.facing[target]) % 6)
            wounds: i64 = 0 if reflected else tile.exposure if tile.kind == HQ else DESTROYS
            if board.log is not None:
                story.blasts(board, cell, target, wounds, reflected)
            if wounds:
                blows.append(Blow(cell, target, wounds))
    return targets != 0


def from_instant(board: Board, target: i64, wounds: i64, blows: list[Blow]) -> i64:
    """An instant's blow, which spares an HQ and only grazes an Object. Returns its wounds."""
    tile = board.tiles[target]
    if tile.kind == HQ:
        wounds = tile.exposure
    if wounds:
        blows.append(Blow(target, target, wounds))
    return wounds


def attacks_with_a_target(board: Board, cell: i64) -> i64:
    """A unit's attacks that have an enemy in line, numbered as the answers to CONVERT."""
    tile, enemies = board.tiles[cell], board.units(1 - board.side(cell))
    attacks: i64 = 0
    for side in range(i64(6)):
        direction = (side + board.facing[cell]) % 6
        if line(cell, direction) & enemies:
            if tile.melee[side]:
                attacks |= 1 << direction
            if tile.ranged[side]:
                attacks |= 64 << direction
    return attacks
