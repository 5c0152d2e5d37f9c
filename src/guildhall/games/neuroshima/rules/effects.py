"""Moves, pushes and the other things that instants, Implants and free actions do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.bits import has, lowest, several
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import placement
from guildhall.games.neuroshima.rules.attacks import DESTROYS, Blow, from_instant
from guildhall.games.neuroshima.rules.battle import skirmish
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around
from guildhall.games.neuroshima.rules.targets import (
    destinations,
    free_units,
    new_facings,
    pushable,
    retreats,
    targets,
)
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    AIR_STRIKE,
    CASTLING,
    GRENADE,
    HQ,
    INSTANT,
    MOVE,
    PAID_SNIPER,
    PUSH_BACK,
    SNIPER,
    Tile,
)
from guildhall.games.neuroshima.text import turns as story

if TYPE_CHECKING:
    from guildhall.games.neuroshima.state import NeuroshimaState


def begin(state: NeuroshimaState, effect: i64) -> None:
    question = ask.MOVER if effect == MOVE else ask.PUSHING if effect == PUSH_BACK else ask.TARGET
    state.ask(question, state.mover, targets(state.board, state.mover, effect))


def answer(state: NeuroshimaState, question: i64, action: i64) -> None:
    board, cell, tile = state.board, state.cell, state.tile
    if question == ask.MOVER:
        state.cell = action
        state.ask(ask.DESTINATION, state.mover, destinations(board, action))
    elif question == ask.DESTINATION:
        _move(state, action)
    elif question == ask.FACE_MOVED:
        face(state, action - ask.FACE)
    elif question == ask.PUSHING:
        state.cell = action
        state.ask(ask.PUSHED, state.mover, pushable(board, action))
    elif question == ask.PUSHED:
        if board.log is not None:
            story.pushes(board, cell, action)
        state.cell = action
        give_way(state, retreats(board, cell, action))
    elif question == ask.GIVE_WAY:
        _retreat(state, action)
    elif question == ask.SWAP_WITH:
        if board.log is not None:
            story.swaps(board, cell, action)
        board.swap(cell, action)
        board.settle()
    else:
        assert tile is not None
        if question == ask.TARGET:
            _target(state, tile, action)
        else:
            board.gambles[state.mover] -= action
            _shoot(state, tile, 1 << cell, action * tile.amount)


def _enter(board: Board, origin: i64, cell: i64) -> bool:
    """Move a unit to an empty hex, and say whether it lives."""
    if board.log is not None:
        story.moves(board, origin, cell)
    mined = has(board.mines, cell)
    if mined:
        board.discard(cell)
    board.swap(origin, cell)
    if mined:
        tile = board.tiles[cell]
        board.wound(cell, tile.exposure if tile.kind == HQ else DESTROYS)
        killed = board.wounds[cell] > tile.toughness
        if board.log is not None:
            story.trips_mine(board, cell, killed)
        if killed:
            board.destroy(cell)
    return has(board.occupied, cell)


def _move(state: NeuroshimaState, cell: i64) -> None:
    board, origin = state.board, state.cell
    state.cell = cell
    if cell == origin:
        state.ask(ask.FACE_MOVED, state.mover, new_facings(board, cell) << ask.FACE)
    elif _enter(board, origin, cell) and board.tiles[cell].facings > 1:
        state.ask(ask.FACE_MOVED, state.mover, ask.ANY_FACING)
    else:
        board.settle()


def face(state: NeuroshimaState, facing: i64) -> None:
    board = state.board
    if board.log is not None and facing != board.facing[state.cell]:
        story.turns(board, state.acting, state.cell, facing)
    board.facing[state.cell] = facing
    board.settle()


def give_way(state: NeuroshimaState, cells: i64) -> None:
    """The unit on `state.cell` must leave it, and its side picks where to."""
    if several(cells):
        state.ask(ask.GIVE_WAY, 1 - state.mover, cells)
    else:
        _retreat(state, lowest(cells))


def _retreat(state: NeuroshimaState, cell: i64) -> None:
    _enter(state.board, state.cell, cell)
    boarder = state.tile
    if boarder is not None and boarder.kind != INSTANT:
        placement.arrive(state, boarder)
    else:
        state.board.settle()


def _target(state: NeuroshimaState, tile: Tile, cell: i64) -> None:
    board, seat = state.board, state.mover
    state.cell = cell
    if tile.effect == SNIPER:
        _shoot(state, tile, 1 << cell, tile.amount)
    elif tile.effect == GRENADE:
        _shoot(state, tile, 1 << cell, DESTROYS)
    elif tile.effect == PAID_SNIPER:
        most: i64 = 1 if has(board.hqs, cell) else board.gambles[seat]
        state.ask(ask.AMOUNT, seat, (2 << most) - 2)
    elif tile.effect == AIR_STRIKE:
        _air_strike(state, tile, around(cell) | 1 << cell)
    elif tile.effect == CASTLING:
        state.ask(ask.SWAP_WITH, seat, around(cell) & free_units(board, seat))
    elif tile.effect == ACTION:
        state.battle = skirmish(1 << cell, [])
    else:
        state.ask(ask.FACE_MOVED, seat, new_facings(board, cell) << ask.FACE)


def _air_strike(state: NeuroshimaState, tile: Tile, area: i64) -> None:
    board = state.board
    while mines := area & board.mines:
        if board.log is not None:
            story.clears_mine(board, lowest(mines))
        board.discard(lowest(mines))
    _shoot(state, tile, area & board.occupied, tile.amount)


def _shoot(state: NeuroshimaState, tile: Tile, cells: i64, wounds: i64) -> None:
    board = state.board
    blows: list[Blow] = []
    while cells:
        dealt = from_instant(board, lowest(cells), wounds, blows)
        if board.log is not None and dealt:
            story.instant_hits(board, tile, lowest(cells), dealt)
        cells &= cells - 1
    state.battle = skirmish(0, blows)
