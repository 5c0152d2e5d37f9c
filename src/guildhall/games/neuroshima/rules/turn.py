"""A turn: Black Market, an Implant, the discard, and then the rest in any order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from guildhall.core.bits import has, lowest
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import effects, flow
from guildhall.games.neuroshima.rules.targets import (
    free_movers,
    free_units,
    places,
    pushable,
    targets,
    transported,
)
from guildhall.games.neuroshima.rules.tiles import (
    BATTLE,
    BLACK_MARKET,
    FOUNDATION,
    IMPLANT,
    INSTANT,
    PUSHER,
    TERROR,
    Tile,
)
from guildhall.games.neuroshima.text import turns as story

if TYPE_CHECKING:
    from guildhall.games.neuroshima.state import NeuroshimaState

# Progress through the order of a turn.
START: Final = 0
TRADED: Final = 1  # Black Market has been played. An Implant may still follow.
UNDER_WAY: Final = 2


def options(state: NeuroshimaState) -> i64:
    board, seat = state.board, state.mover
    hand = state.player(seat).hand
    offered: i64 = 0
    previous: i64 = -1
    for slot in range(i64(len(hand))):
        tile = hand[slot]
        if tile.index != previous:  # Copies of a tile are one option.
            offered |= 1 << (ask.DISCARD + slot)
            if _is_playable(state, tile):
                offered |= 1 << (ask.PLAY + slot)
        previous = tile.index
    if state.progress == START and _is_unlucky(state):
        offered |= 1 << ask.REDRAW
    if board.agents:
        offered |= _usable(state) << ask.USE
        if not state.owes_discard:
            offered |= free_movers(board, seat)
    return offered if state.owes_discard else offered | 1 << ask.END


def _is_playable(state: NeuroshimaState, tile: Tile) -> bool:
    if tile.kind != INSTANT:
        if state.owes_discard:
            return False
        if tile.kind == FOUNDATION:
            return places(state.board, tile) != 0
        return not has(state.terrorised, state.mover)
    if tile.effect == BLACK_MARKET:
        # With the discard still owed, a tile must be left to discard.
        spare = len(state.player(state.mover).hand) > 1 or not state.owes_discard
        return state.progress < UNDER_WAY and spare
    if state.owes_discard:
        return False
    if tile.effect == BATTLE:
        return state.final_turn == 0
    return tile.effect == TERROR or targets(state.board, state.mover, tile.effect) != 0


def _is_unlucky(state: NeuroshimaState) -> bool:
    player = state.player(state.mover)
    for tile in player.hand:
        if tile.kind != INSTANT:
            return False
    return player.left > 0 and player.army.has_units


def implant_cost(state: NeuroshimaState, cell: i64) -> i64:
    """An Implant that has been taken over counts as paid."""
    return 0 if has(state.board.taken, cell) else state.board.tiles[cell].cost


def _usable(state: NeuroshimaState) -> i64:
    board, seat = state.board, state.mover
    found: i64 = 0
    agents = board.agents & free_units(board, seat)
    while agents:
        cell = lowest(agents)
        agents &= agents - 1
        tile = board.tiles[cell]
        if tile.kind == IMPLANT:
            affordable = implant_cost(state, cell) <= board.gambles[seat]
            if state.implant_in_time() and affordable and targets(board, seat, tile.effect):
                found |= 1 << cell
        elif tile.powers & PUSHER and not state.owes_discard and pushable(board, cell):
            found |= (1 << cell) & ~board.pushed
    return found


def act(state: NeuroshimaState, action: i64) -> None:
    if action == ask.REDRAW:
        _redraw(state)
        return
    state.progress = UNDER_WAY
    if action == ask.END:
        flow.end_turn(state)
    elif action >= ask.DISCARD:
        _discard(state, _from_hand(state, action - ask.DISCARD))
    elif action >= ask.PLAY:
        _play(state, _from_hand(state, action - ask.PLAY))
    elif action >= ask.USE:
        _use(state, action - ask.USE)
    else:
        _free_move(state, action)


def _from_hand(state: NeuroshimaState, slot: i64) -> Tile:
    return state.player(state.mover).hand.pop(slot)


def _redraw(state: NeuroshimaState) -> None:
    hand = state.player(state.mover).hand
    if state.log is not None:
        story.redraws(state.board, hand)
    for tile in hand:
        state.board.discards[tile.number] += 1
    hand.clear()
    state.stage = flow.DRAWING


def _discard(state: NeuroshimaState, tile: Tile) -> None:
    board = state.board
    board.discards[tile.number] += 1
    state.owes_discard = False
    gained = board.earn(state.mover, tile.refund)
    if board.log is not None:
        story.discards(board, tile, gained)


def _play(state: NeuroshimaState, tile: Tile) -> None:
    board = state.board
    state.tile = tile
    if tile.kind != INSTANT:
        state.ask(ask.PLACE, state.mover, places(board, tile))
        return
    board.discards[tile.number] += 1
    if board.log is not None:
        story.plays(board, tile)
    if tile.effect == BATTLE:
        flow.start_battle(state, flow.BATTLE_TILE)
    elif tile.effect == TERROR:
        state.terrorised |= 1 << (1 - state.mover)
    elif tile.effect == BLACK_MARKET:
        state.progress = TRADED
        gained = board.earn(state.mover, tile.amount)
        if board.log is not None:
            story.stake(board, state.mover, gained)
    else:
        effects.begin(state, tile.effect)


def _use(state: NeuroshimaState, cell: i64) -> None:
    board = state.board
    tile = board.tiles[cell]
    if tile.kind != IMPLANT:
        board.pushed |= 1 << cell
        effects.answer(state, ask.PUSHING, cell)
        return
    cost = implant_cost(state, cell)
    board.gambles[state.mover] -= cost
    if board.log is not None:
        story.activates(board, cell, cost)
    state.tile = tile
    effects.begin(state, tile.effect)


def _free_move(state: NeuroshimaState, cell: i64) -> None:
    board = state.board
    # The Transport's move goes first, since the unit may be about to leave its link.
    if has(transported(board, state.mover), cell):
        board.carried |= 1 << cell
    else:
        board.moved |= 1 << cell
    effects.answer(state, ask.MOVER, cell)
