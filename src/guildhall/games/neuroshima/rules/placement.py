"""Placing a tile: its hex, its facing, and what a Guild Warrior pays for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.core.state import CHANCE
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import effects, flow
from guildhall.games.neuroshima.rules.geometry import EVERYWHERE, around
from guildhall.games.neuroshima.rules.tiles import RECONNAISSANCE, SABOTAGE, Tile
from guildhall.games.neuroshima.text import turns as story

if TYPE_CHECKING:
    from guildhall.games.neuroshima.state import NeuroshimaState


def answer(state: NeuroshimaState, question: i64, action: i64) -> None:
    tile = state.tile
    assert tile is not None
    if question == ask.FACE_PLACED:
        _face(state, tile, action - ask.FACE)
    elif question == ask.PAY:
        _pay(state, tile, action == ask.YES)
    elif question == ask.RETURN_TILE:
        _return_tile(state, action)
        _sabotage(state)
    elif question == ask.SABOTAGED:
        _lose_tile(state, action)
        _sabotage(state)
    elif question == ask.REVIVE:
        _revive(state, tile, action)
    else:
        _choose_hex(state, tile, action)


def _choose_hex(state: NeuroshimaState, tile: Tile, cell: i64) -> None:
    board = state.board
    state.cell = cell
    state.paid = has(board.occupied, cell)
    if not state.paid:
        arrive(state, tile)
        return
    board.gambles[tile.owner] -= tile.cost
    if board.log is not None:
        story.boards(board, tile, cell)
    effects.give_way(state, around(cell) & board.empty())


def arrive(state: NeuroshimaState, tile: Tile) -> None:
    """Put the tile on the chosen hex. Its nets and links wait until it has a facing."""
    board, cell = state.board, state.cell
    if has(board.mines, cell):
        if board.log is not None:
            story.placed_on_mine(board, tile, cell)
        board.discard(cell)
        board.discards[tile.number] += 1
        board.settle()
        return
    board.put(cell, tile, 0)
    if state.stage == flow.FOUGHT:
        board.revived |= 1 << cell
    if tile.facings > 1:
        state.ask(ask.FACE_PLACED, tile.owner, ask.ANY_FACING)
    else:
        _face(state, tile, 0)


def _face(state: NeuroshimaState, tile: Tile, facing: i64) -> None:
    board = state.board
    board.facing[state.cell] = facing
    if board.log is not None:
        story.places(board, state.cell)
    if state.stage != flow.ACTING or not (
        tile.lasting or tile.powers & (RECONNAISSANCE | SABOTAGE)
    ):
        board.settle()
    elif state.paid or tile.cost == 0:
        _activate(state, tile)
    elif board.gambles[tile.owner] >= tile.cost and (tile.lasting or usable_now(state, tile)):
        state.ask(ask.PAY, tile.owner, ask.YES_OR_NO)
    else:
        _pay(state, tile, False)


def usable_now(state: NeuroshimaState, tile: Tile) -> i64:
    """Which of Reconnaissance and Sabotage the tile just placed could use."""
    if state.board.occupied == EVERYWHERE:
        return 0
    powers: i64 = 0
    if tile.powers & RECONNAISSANCE and state.final_turn == 0 and _returnable(state):
        powers |= RECONNAISSANCE
    if tile.powers & SABOTAGE and state.player(1 - tile.owner).left > 1:
        powers |= SABOTAGE
    return powers


def _pay(state: NeuroshimaState, tile: Tile, paid: bool) -> None:
    board, cell = state.board, state.cell
    if paid:
        board.gambles[tile.owner] -= tile.cost
    if board.log is not None:
        story.pays(board, cell, paid)
    if paid:
        _activate(state, tile)
        return
    if tile.lasting:
        facing = board.facing[cell]
        board.lift(cell)
        board.put(cell, board.armies[tile.owner].deactivated[tile.index], facing)
    board.settle()


def _activate(state: NeuroshimaState, tile: Tile) -> None:
    powers = usable_now(state, tile)
    state.board.settle()
    state.sabotage = tile.sabotage if powers & SABOTAGE else 0
    if powers & RECONNAISSANCE:
        state.ask(ask.RETURN_TILE, tile.owner, _returnable(state))
    else:
        _sabotage(state)


def _returnable(state: NeuroshimaState) -> i64:
    found: i64 = 0
    for tile in state.player(state.mover).army.tiles:
        if state.board.discards[tile.number]:
            found |= 1 << tile.index
    return found


def _return_tile(state: NeuroshimaState, index: i64) -> None:
    player = state.player(state.mover)
    tile = player.army.tiles[index]
    state.board.discards[tile.number] -= 1
    player.shuffle_in(index)
    if state.log is not None:
        story.returns(state.board, tile)


def _sabotage(state: NeuroshimaState) -> None:
    if state.sabotage and state.player(1 - state.mover).left > 1:
        state.sabotage -= 1
        state.ask(ask.SABOTAGED, CHANCE, 0)
    else:
        state.sabotage = 0


def _lose_tile(state: NeuroshimaState, index: i64) -> None:
    tile = state.player(1 - state.mover).take_from_deck(index)
    state.board.discards[tile.number] += 1
    if state.log is not None:
        story.sabotaged(state.board, tile)


def offer_revival(state: NeuroshimaState) -> None:
    board = state.board
    tile = board.revivals[0]
    state.tile = tile
    state.ask(ask.REVIVE, tile.owner, board.empty() | 1 << ask.NO)


def _revive(state: NeuroshimaState, tile: Tile, action: i64) -> None:
    board = state.board
    board.revivals = board.revivals[1:]
    if action != ask.NO:
        board.discards[tile.number] -= 1
        _choose_hex(state, tile, action)
