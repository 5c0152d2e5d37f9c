"""Which moves a bot need think about, and the quick ones that its playouts make."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from guildhall.core.bits import has, lowest, size
from guildhall.core.rng import Rng
from guildhall.games.neuroshima.bot.evaluate import fight_out, future_of, reflex, static_lead
from guildhall.games.neuroshima.bot.features import Outlook
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.battle import open_battle
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around
from guildhall.games.neuroshima.rules.targets import destinations, neighbours, targets
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    AIR_STRIKE,
    BATTLE,
    BLACK_MARKET,
    GRENADE,
    HQ,
    INSTANT,
    MOVE,
    PAID_SNIPER,
    PUSH_BACK,
    ROTATE_ENEMY,
    ROTATION,
    SNIPER,
    TERROR,
    Tile,
)

if TYPE_CHECKING:
    from guildhall.games.neuroshima.state import NeuroshimaState

_HEXES: Final = (1 << ask.USE) - 1
_WORTH_A_MOVE: Final = 12  # On Outlook's scale.
_WORTH_A_BATTLE: Final = 1.0


def sensible(state: NeuroshimaState) -> i64:
    board, question, offered, tile = state.board, state.question, state.offered, state.tile
    wanted = offered
    if question in (ask.FACE_PLACED, ask.FACE_MOVED, ask.TURN_TAKEN):
        wanted &= ((1 << board.tiles[state.cell].facings) - 1) << ask.FACE | 1 << ask.NO
    elif question == ask.PLACE or question == ask.REVIVE:
        wanted &= ~board.mines
    elif question == ask.DESTINATION or question == ask.GIVE_WAY:
        wanted &= -1 if has(board.hqs, state.cell) else ~board.mines
    elif question == ask.AMOUNT and tile is not None:
        needed = board.toughness(state.cell) + 1 - board.wounds[state.cell]
        wanted &= 2 | 1 << min((needed + tile.amount - 1) // tile.amount, 18)
    elif question == ask.TARGET and tile is not None and tile.effect == AIR_STRIKE:
        enemies = board.units(1 - state.mover)
        wanted &= enemies | neighbours(enemies)
    return wanted or offered


def policy(state: NeuroshimaState, rng: Rng) -> i64:
    board, question, tile, battle = state.board, state.question, state.tile, state.battle
    offered = sensible(state)
    if offered & (offered - 1) == 0:
        return lowest(offered)
    if question == ask.TURN:
        return _turn(state, rng)
    if battle is not None and question != ask.TURN_TAKEN:
        return reflex(board, battle)
    if question == ask.PAY:
        return ask.YES
    if question == ask.AMOUNT:
        return lowest(offered & (offered - 1))
    outlook = Outlook(board, state.acting, rng)
    if tile is not None and question in (ask.PLACE, ask.PLACE_HQ, ask.REVIVE):
        return outlook.best_hex(tile, offered & _HEXES)
    if question == ask.DESTINATION or question == ask.GIVE_WAY:
        return outlook.best_hex(board.tiles[state.cell], offered)
    if question in (ask.FACE_PLACED, ask.FACE_MOVED, ask.TURN_TAKEN):
        return ask.FACE + outlook.best_facing(state.cell, (offered >> ask.FACE) & 63)
    if question == ask.MOVER:
        return _best_mover(outlook, offered, -1000)
    if question == ask.PUSHING:
        offered = offered & neighbours(_besiegers(board, state.mover)) or offered
    elif question == ask.PUSHED:
        offered = offered & _besiegers(board, state.mover) or offered
    elif question == ask.TARGET and tile is not None:
        return _best_target(outlook, tile, offered)
    for _ in range(rng.below(size(offered))):
        offered &= offered - 1
    return lowest(offered)


def _turn(state: NeuroshimaState, rng: Rng) -> i64:
    board, seat, offered = state.board, state.mover, state.offered
    hand = state.player(seat).hand
    if has(offered, ask.REDRAW) and not _battle_pays(state):
        return ask.REDRAW
    outlook = Outlook(board, seat, rng)
    best: i64 = -1
    worst: i64 = -1
    highest, least = 0.0, 1000.0
    for slot in range(i64(len(hand))):
        tile = hand[slot]
        if not has(offered, ask.DISCARD + slot):
            continue
        playable = has(offered, ask.PLAY + slot)
        if playable and tile.effect == BLACK_MARKET:
            return ask.PLAY + slot
        use = _use_of(state, outlook, tile) if playable or state.owes_discard else 0.0
        if use < least:
            worst, least = slot, use
        if playable and use > highest:
            best, highest = slot, use
    if state.owes_discard:
        return ask.DISCARD + worst
    if offered & _HEXES:
        mover = _best_mover(outlook, offered & _HEXES, _WORTH_A_MOVE)
        if mover >= 0:
            return mover
    if best >= 0:
        # A Battle ends the turn, so it waits for the rest of the hand.
        for slot in range(i64(len(hand))):
            if hand[slot].kind != INSTANT and has(offered, ask.PLAY + slot):
                return ask.PLAY + slot
        return ask.PLAY + best
    return ask.END if worst < 0 or hand[worst].effect == BATTLE else ask.DISCARD + worst


def _use_of(state: NeuroshimaState, outlook: Outlook, tile: Tile) -> float:
    """What playing a tile now is worth, or 0 if it would be wasted."""
    board, seat, effect = state.board, state.mover, tile.effect
    if tile.kind != INSTANT or effect == TERROR:
        return tile.worth
    if effect == BATTLE:
        return 2.0 if state.final_turn == 0 and _battle_pays(state) else 0.0
    cells = targets(board, seat, effect)
    if not cells:
        return 0.0
    if effect == MOVE:
        return 2.1 if _best_mover(outlook, cells, _WORTH_A_MOVE) >= 0 else 0.0
    if effect == PUSH_BACK:
        return 2.1 if cells & neighbours(_besiegers(board, seat)) else 0.0
    gain = _target_value(outlook, tile, _best_target(outlook, tile, cells))
    return 2.1 if gain > 0.0 else 0.0


def _battle_pays(state: NeuroshimaState) -> bool:
    holds_one = False
    for tile in state.player(state.mover).hand:
        holds_one = holds_one or tile.effect == BATTLE
    if not holds_one:
        return False
    board, future = state.board.copy(), future_of(state)
    before = static_lead(board, future)
    fight_out(board, open_battle(board))
    gain = static_lead(board, future) - before
    return (-gain if state.mover else gain) > _WORTH_A_BATTLE


def _besiegers(board: Board, seat: i64) -> i64:
    return neighbours(board.hqs & board.units(seat)) & board.units(1 - seat) & ~board.netted


def _best_mover(outlook: Outlook, cells: i64, least_gain: i64) -> i64:
    board = outlook.board
    best: i64 = -1
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        tile = board.tiles[cell]
        outlook.best_hex(tile, destinations(board, cell))
        gain = outlook.best_score - outlook.score(tile, cell, board.facing[cell])
        if gain > least_gain:
            best, least_gain = cell, gain
    return best


def _best_target(outlook: Outlook, tile: Tile, cells: i64) -> i64:
    best = lowest(cells)
    highest = -1000.0
    while cells:
        value = _target_value(outlook, tile, lowest(cells))
        if value > highest:
            best, highest = lowest(cells), value
        cells &= cells - 1
    return best


def _target_value(outlook: Outlook, tile: Tile, cell: i64) -> float:
    board, effect = outlook.board, tile.effect
    if effect == ACTION:
        return float(outlook.harm(board.tiles[cell], cell, board.facing[cell], outlook.enemies))
    if effect in (ROTATION, ROTATE_ENEMY):
        harm = outlook.harm(board.tiles[cell], cell, board.facing[cell], outlook.friends)
        return float(harm) if has(outlook.enemies, cell) else 0.0
    if effect not in (SNIPER, PAID_SNIPER, GRENADE, AIR_STRIKE):
        return 0.0
    value = 0.0
    hit = (around(cell) | 1 << cell) & board.occupied if effect == AIR_STRIKE else 1 << cell
    while hit:
        victim = board.tiles[lowest(hit)]
        frail = effect == GRENADE or board.wounds[lowest(hit)] >= victim.toughness
        worth = float(victim.exposure) if victim.kind == HQ else victim.worth if frail else 0.4
        value += worth if has(outlook.enemies, lowest(hit)) else -worth
        hit &= hit - 1
    return value
