"""What instants and Implants do, once they have a target."""

from mypy_extensions import i64

from guildhall.core.bits import below, bit, has, lowest, rest, size, without
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import dancer, facts, markers
from guildhall.games.neuroshima.rules.aftermath import put_marker
from guildhall.games.neuroshima.rules.battle_state import INSTANT, WHOLE, Blow, skirmish
from guildhall.games.neuroshima.rules.blows import deal
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.gambles import gambles, spend
from guildhall.games.neuroshima.rules.geometry import around, whole_line
from guildhall.games.neuroshima.rules.moving import new_facings
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.targets import swap_partners, targets
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    AIR_STRIKE,
    CASTLING,
    ENEMY_CASTLING,
    GRENADE,
    MOVE,
    PAID_SNIPER,
    PARALYSIS,
    PUSH_BACK,
    RAY,
    REAPPEARANCE,
    SMALL_BOMB,
    SNIPER,
    Tile,
)
from guildhall.games.neuroshima.rules.wounds import DESTROYS, settle, unless_hq


def begin(position: Position, tile: Tile) -> None:
    effect, seat = tile.effect, position.turn.mover
    question: i64 = ask.TARGET
    if effect == MOVE:
        question = ask.MOVER
    elif effect == PUSH_BACK:
        question = ask.PUSHING
    elif effect == REAPPEARANCE:
        question = ask.REAPPEAR
    position.tile = tile
    position.effect = effect
    position.ask(question, seat, targets(position.board, seat, tile))


def target(position: Position, tile: Tile, cell: i64) -> None:
    board, seat, effect = position.board, position.turn.mover, tile.effect
    position.cell = cell % ask.USE
    if effect in (SNIPER, GRENADE, PAID_SNIPER):
        _snipe(position, tile, cell)
    elif effect == AIR_STRIKE:
        _bombard(position, tile, area_of(effect, bit(cell)))
    elif effect in (SMALL_BOMB, RAY):
        position.cells = bit(cell)
        position.ask(ask.AREA, seat, around(cell))
    elif effect in (CASTLING, ENEMY_CASTLING):
        position.ask(ask.SWAP_WITH, seat, swap_partners(board, seat, effect, cell))
    elif effect == ACTION:
        dancer.begin_action(position, cell)
    elif effect == PARALYSIS:
        put_marker(board, markers.PARALYSIS, seat, cell)
    else:
        position.ask(ask.FACE_MOVED, seat, new_facings(board, cell))


def _snipe(position: Position, tile: Tile, cell: i64) -> None:
    board, seat = position.board, position.turn.mover
    if not has(board.occupied, cell):
        spend(board, seat, 1 if tile.effect == PAID_SNIPER else 0)
        _clear(board, bit(position.cell))
    elif tile.effect == PAID_SNIPER:
        most: i64 = 1 if has(board.hqs, cell) else gambles(board, seat)
        position.ask(ask.AMOUNT, seat, without(below(most + 1), 0))
    else:
        _shoot(position, tile, bit(cell), DESTROYS if tile.effect == GRENADE else tile.amount)


def pay_sniper(position: Position, tile: Tile, paid: i64) -> None:
    spend(position.board, position.turn.mover, paid)
    _shoot(position, tile, bit(position.cell), paid * tile.amount)


def area_of(effect: i64, picked: i64) -> i64:
    """The hexes that an instant hits, given those that were picked for it."""
    if effect == AIR_STRIKE:
        return picked | around(lowest(picked))
    return whole_line(lowest(picked), lowest(rest(picked))) if effect == RAY else picked


def widen(position: Position, tile: Tile, cell: i64) -> None:
    """Two neighbours give a Ray its line. A Small Bomb needs a third that touches both."""
    position.cells |= bit(cell)
    if tile.effect == SMALL_BOMB and size(position.cells) < 3:
        position.ask(ask.AREA, position.turn.mover, around(position.cell) & around(cell))
    else:
        _bombard(position, tile, area_of(tile.effect, position.cells))


def _bombard(position: Position, tile: Tile, area: i64) -> None:
    _clear(position.board, area & position.board.founded)
    _shoot(position, tile, area & position.board.occupied, tile.amount)


def _clear(board: Board, cells: i64) -> None:
    while cells:
        if board.heard is not None:
            board.report(facts.Clears(lowest(cells)))
        board.clear(lowest(cells))
        cells = rest(cells)
        if not cells and board.motherland:  # Roots may have held it together.
            settle(board)


def _shoot(position: Position, tile: Tile, cells: i64, wounds: i64) -> None:
    board, seat = position.board, position.turn.mover
    battle = position.battle = skirmish(seat)
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        if dealt := unless_hq(board.tiles[cell], wounds):
            dealt += deal(board, battle, Blow(cell, cell, dealt, INSTANT, seat, WHOLE))
            if board.heard is not None:
                board.report(facts.InstantHits(tile, cell, dealt))
