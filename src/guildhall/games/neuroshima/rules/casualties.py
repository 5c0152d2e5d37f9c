"""The end of a phase: the blows land, kills pay off, and the dead leave together."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest
from guildhall.games.neuroshima.rules import facts, markers
from guildhall.games.neuroshima.rules.battle_state import ATTACK, Battle, Blow
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.gambles import earn
from guildhall.games.neuroshima.rules.links import helpers
from guildhall.games.neuroshima.rules.markers import Marker
from guildhall.games.neuroshima.rules.tiles import (
    CAPITAL,
    CHARGE,
    DEVOURING,
    GIVE_PARALYZING,
    PARALYZING,
    REVIVAL,
    VENOM,
)
from guildhall.games.neuroshima.rules.wounds import (
    NOBODY,
    bury,
    destroy,
    dying,
    harm,
    heal,
    settle,
    weakest_hq,
)


def land(board: Board, battle: Battle) -> None:
    wounded: i64 = 0
    for blow in battle.blows:
        harm(board, blow.target, blow.wounds, blow.seat)
        wounded |= bit(blow.target)
    dead = _dead(board, battle)
    if dead and has(board.lineup.powers, DEVOURING):
        _devour(board, battle, dead)
        dead = _dead(board, battle)
    if board.heard is not None:
        board.report(facts.Casualties(dead, wounded & ~dead))
    if dead and board.fighting:
        for blow in battle.blows:
            if has(dead, blow.target):
                _reward(board, battle, blow, dead)
    if wounded & ~dead:
        _note_markers(board, battle, dead | battle.spent)
    _remove(board, battle, dead)


def _dead(board: Board, battle: Battle) -> i64:
    return (dying(board) | battle.exploded) & ~battle.spent


def _on_an_enemy(board: Board, blow: Blow) -> bool:
    return has(board.enemies(board.side(blow.source)), blow.target)


def _devour(board: Board, battle: Battle, dead: i64) -> None:
    """The HQ's gain is set against the same phase's wounds, so it may save the HQ."""
    devourers = board.having(DEVOURING)
    while devourers:
        cell = lowest(devourers)
        devourers = rest(devourers)
        hq, left = weakest_hq(board, board.side(cell)), dead
        for blow in battle.blows:
            own_attack = blow.source == cell and blow.cause == ATTACK
            if hq != NOBODY and own_attack and has(left, blow.target) and _on_an_enemy(board, blow):
                left &= ~bit(blow.target)
                if heal(board, hq, 1) and board.heard is not None:
                    board.report(facts.Devours(cell, hq))


def _reward(board: Board, battle: Battle, blow: Blow, dead: i64) -> None:
    """What a blow on a unit that died brings: Capital, a Charge, a hex for Revival."""
    cell, tile = blow.source, board.tiles[blow.source]
    if tile.has(CAPITAL) and not has(battle.capitalised, cell) and _on_an_enemy(board, blow):
        battle.capitalised |= bit(cell)
        gained = earn(board, board.side(cell), tile.capital)
        if board.heard is not None:
            board.report(facts.Capital(cell, gained))
    survives = not has(dead | battle.spent, cell)
    if tile.has(CHARGE) and survives and blow.cause == ATTACK and _on_an_enemy(board, blow):
        battle.charges = [*battle.charges, blow]
    if blow.seat != NOBODY and can_revive(board, blow.seat):
        grave = Marker(markers.GRAVE, blow.seat, blow.target)
        board.reserves.graves = [*board.reserves.graves, grave]


def can_revive(board: Board, seat: i64) -> bool:
    """Revival needs its HQ, un-netted."""
    if not board.lineup.armies[seat].has_pool:
        return False
    return board.having(REVIVAL) & board.hqs & board.free_units(seat) != 0


def _note_markers(board: Board, battle: Battle, leaving: i64) -> None:
    """Each attack that wounds leaves one marker, from the army whose ability it is."""
    powers = board.lineup.powers
    if not (
        has(powers, VENOM) or has(powers, PARALYZING) or has(board.lineup.gifts, GIVE_PARALYZING)
    ):
        return
    seen: list[Blow] = []
    for blow in battle.blows:
        if blow.cause != ATTACK or has(leaving, blow.target) or any(blow.joins(b) for b in seen):
            continue
        seen.append(blow)
        tile = board.tiles[blow.source]
        if tile.has(VENOM):
            battle.markings = [*battle.markings, Marker(markers.VENOM, tile.owner, blow.target)]
        lenders = helpers(board, blow.source, GIVE_PARALYZING)
        if tile.has(PARALYZING) or lenders:
            owner = tile.owner if tile.has(PARALYZING) else board.tiles[lowest(lenders)].owner
            battle.markings = [*battle.markings, Marker(markers.PARALYSIS, owner, blow.target)]


def _remove(board: Board, battle: Battle, dead: i64) -> None:
    leaving = cells = dead | battle.spent
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        if has(dead, cell):
            destroy(board, cell)
        else:
            medic = board.tiles[cell]
            board.lift(cell)
            bury(board, medic, False)
    battle.blows.clear()
    battle.exploded = 0
    battle.sprung = 0
    battle.spent = 0
    if leaving:
        settle(board)
