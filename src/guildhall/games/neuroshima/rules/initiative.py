"""Which units strike in a phase. Initiative is worked out anew for each."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest
from guildhall.games.neuroshima.rules.battle_state import EXTRAS, LAST, USED, Battle
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.links import bonus, haste, is_paced
from guildhall.games.neuroshima.rules.tiles import EXTRA_ATTACK


def hastened(printed: i64, change: i64) -> i64:
    """Initiative never falls below 0."""
    return printed + change if printed + change > 0 else i64(0)


def first_phase(board: Board, fighters: i64) -> i64:
    highest: i64 = 0
    while fighters:
        cell = lowest(fighters)
        fighters = rest(fighters)
        first = board.tiles[cell].initiative[0] + haste(board, cell)
        if first > highest:
            highest = first
    return highest


def is_due(board: Board, battle: Battle, cell: i64, commit: bool) -> bool:
    """Whether a unit has an attack in this phase. `commit` uses up the Initiatives passed."""
    printed = board.tiles[cell].initiative
    used, last = battle.tally[USED + cell], battle.tally[LAST + cell]
    due, paced = False, is_paced(board, cell)
    if used < len(printed):
        change = haste(board, cell) if paced else i64(0)
        while used < len(printed) and hastened(printed[used], change) >= battle.phase:
            last = hastened(printed[used], change)
            due = due or last == battle.phase
            used += 1
        if commit:
            battle.tally[USED + cell] = used
            battle.tally[LAST + cell] = last
    if used == 0:
        return False
    extras = bonus(board, cell, EXTRA_ATTACK) if paced else i64(0)
    if extras and board.lineup.rulings.extra_attack_fills_a_gap:
        return _extra_is_due(board, battle, cell, extras, commit) or due
    return due or (used == len(printed) and last - battle.phase <= extras)


def _extra_is_due(board: Board, battle: Battle, cell: i64, extras: i64, commit: bool) -> bool:
    """Each extra attack takes the highest Initiative that the unit lacks below its highest."""
    printed, change = board.tiles[cell].initiative, haste(board, cell)
    own: i64 = 0
    for value in printed:
        own |= bit(hastened(value, change))
    used = battle.tally[EXTRAS + cell]
    passed: i64 = 0
    due = False
    gap = hastened(printed[0], change) - 1
    while gap >= battle.phase and passed < extras:
        if not has(own, gap):
            passed += 1
            due = gap == battle.phase and passed > used
        gap -= 1
    if commit and passed > used:
        battle.tally[EXTRAS + cell] = passed
    return due
