"""How a position stands, for bots: fight the next two battles on a copy and see what is left."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from guildhall.core.bits import has, lowest, size
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.battle import OVER, Battle, open_battle
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around, step
from guildhall.games.neuroshima.rules.medics import incoming
from guildhall.games.neuroshima.rules.player import Player
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    AIR_STRIKE,
    BATTLE,
    BLACK_MARKET,
    FOUNDATION,
    GRENADE,
    HQ,
    IMPLANT,
    INSTANT,
    ON_PLACEMENT,
    PAID_SNIPER,
    SNIPER,
    Tile,
)

if TYPE_CHECKING:
    from guildhall.games.neuroshima.state import NeuroshimaState

# Weights, in HQ points or as shares of a tile's worth.
_UNIT: Final = 0.7
_UNPLAYED: Final = 0.22
_KEPT: Final = 0.15  # A kept tile takes the place of a draw.
_GAMBLE: Final = 0.15
_OPENING: Final = 0.25  # An empty hex beside the own HQ.
# Shares of what a battle would change, by the side that would gain.
_ARMED_BATTLE: Final = 0.9  # It is to move, and holds a Battle tile.
_OWN_BATTLE: Final = 0.55  # It is to move.
_WAITING_BATTLE: Final = 0.45
_SECOND_BATTLE: Final = 0.5

_FALL: Final = 8.0  # Losing the HQ, beyond its last points.
_LONG_GAME: Final = 14.0  # With this many tiles to draw, units have their full worth.


def appraise(tile: Tile) -> float:
    """A tile's worth from its printed facts alone, so that any pack can be played."""
    if tile.kind == INSTANT:
        if tile.effect in (SNIPER, GRENADE, AIR_STRIKE, PAID_SNIPER, ACTION):
            return 1.5
        return 1.2 if tile.effect in (BATTLE, BLACK_MARKET) else 0.6
    if tile.kind in (FOUNDATION, IMPLANT):
        return 0.8
    best: i64 = 0
    attacks = 0.0
    for side in range(6):
        strength = tile.melee[side] + tile.ranged[side]
        best = strength if strength > best else best
        attacks += 0.1 * float(tile.melee[side]) + 0.25 * float(tile.ranged[side])
    worth = 0.6 + 0.35 * float(size(tile.gifts)) + 0.45 * float(size(tile.nets))
    for initiative in tile.initiative:
        worth += 0.2 * float(best) + 0.1 * float(initiative) + attacks
    worth += 0.2 * float(size(tile.powers & ~ON_PLACEMENT)) + 0.07 * float(size(tile.armor))
    return worth if tile.kind == HQ else worth + 0.3 * float(tile.toughness)


def standing(state: NeuroshimaState) -> float:
    """From -1 to 1 for the first seat."""
    future = future_of(state)
    board = state.board.copy()
    board.settle()
    under_way = state.battle
    if under_way is not None:
        fight_out(board, under_way.copy())
    lead = static_lead(board, future)
    deciding = under_way is not None and state.battle_decides()
    if not (board.fallen_hqs or deciding):
        lead += _prospects(state, board, lead, future)
    spare = _unplayed(state, state.first, 0) - _unplayed(state, state.second, 1)
    lead = (lead + spare * future) / (3.0 + 7.0 * future)
    return lead / math.sqrt(1.0 + lead * lead)


def future_of(state: NeuroshimaState) -> float:
    """How much game is left for units to matter in, from nearly 0 to 1."""
    if state.final_turn:
        return 0.02
    left = state.first.left if state.first.left < state.second.left else state.second.left
    return min(1.0, (float(left) + 1.0) / _LONG_GAME)


def _prospects(state: NeuroshimaState, board: Board, now: float, future: float) -> float:
    """What the next two battles would change, by how likely they are to be fought like this."""
    standing_now = board.occupied
    fight_out(board, open_battle(board))
    after = static_lead(board, future)
    if after == now:
        return 0.0
    gainer: i64 = 0 if after > now else 1
    likely = _OWN_BATTLE if gainer == state.mover else _WAITING_BATTLE
    if state.final_turn:
        return (after - now) * (0.97 if state.turn == state.final_turn else 0.75)
    if gainer == state.mover and state.battle is None:
        for tile in state.player(gainer).hand:
            if tile.effect == BATTLE:
                likely = _ARMED_BATTLE
    if board.fallen_hqs:
        return (after - now) * likely
    later = after - now  # If nobody fell, the second battle is the first over again.
    if board.occupied != standing_now:
        fight_out(board, open_battle(board))
        later = static_lead(board, future) - after
    return likely * (after - now + later * _SECOND_BATTLE * future)


def static_lead(board: Board, future: float) -> float:
    lead = float(board.hq_points(0) - board.hq_points(1))
    lead += _FALL * float((board.fallen_hqs >> 1) - (board.fallen_hqs & 1))
    assets = _GAMBLE * float(board.gambles[0] - board.gambles[1])
    cells = board.occupied | board.mines
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        tile, wounds = board.tiles[cell], float(board.wounds[cell])
        if tile.kind == HQ:
            # The wounds count a little here too, since only the weakest Object gives points.
            worth = -_OPENING * float(size(around(cell) & ~board.occupied)) - 0.2 * wounds
        else:
            worth = _UNIT * (tile.worth - 0.3 * wounds)
            if has(board.taken, cell):
                worth *= -0.4
            elif has(board.netted, cell):
                worth *= 0.6
        assets += -worth if tile.owner else worth
    return lead + assets * future


def _unplayed(state: NeuroshimaState, player: Player, seat: i64) -> float:
    """The deck counts as the hand does, so that a draw alone changes nothing."""
    worth = 0.0
    for tile in player.army.tiles:
        worth += tile.worth * float(player.deck[tile.index])
    for tile in player.hand:
        worth += tile.worth
    kept = 0.0 if seat == state.mover else _KEPT * float(len(player.hand))
    return _UNPLAYED * worth - kept


def fight_out(board: Board, battle: Battle) -> None:
    while battle.stage != OVER:
        if battle.question == ask.NOTHING:
            battle.advance(board)
        else:
            battle.answer(board, reflex(board, battle))
    board.fighting = False


def reflex(board: Board, battle: Battle) -> i64:
    """A quick answer to a battle's question."""
    question, offered, cell = battle.question, battle.offered, battle.subject
    if question == ask.EXPLODE:
        hit = around(cell) & board.occupied
        gain = _worth(board, hit & board.units(1 - battle.chooser))
        loss = _worth(board, (hit | 1 << cell) & board.units(battle.chooser))
        return ask.YES if gain > loss + 1.0 else ask.NO
    if question == ask.CONVERT:
        enemies = board.units(1 - battle.chooser)
        for direction in range(6):
            if has(offered, direction) and not has(enemies, step(cell, direction)):
                return direction
        return ask.NO
    if question in (ask.CONTRACTS, ask.SPEND):
        return lowest(offered)
    best: i64 = -1
    highest = -1.0
    while offered:
        option = lowest(offered)
        offered &= offered - 1
        if question == ask.AGAINST:
            value = float(incoming(battle.blows, cell, 1 << option))
        else:
            value = _worth(board, 1 << option)
        if value > highest:
            best, highest = option, value
    return best


def _worth(board: Board, cells: i64) -> float:
    worth = 0.0
    while cells:
        tile = board.tiles[lowest(cells)]
        worth += 1.5 if tile.kind == HQ else tile.worth
        cells &= cells - 1
    return worth
