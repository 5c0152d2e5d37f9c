"""The quick moves that a search's playouts make."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import between, bit, has, lowest, nth, rest, several, size, without
from guildhall.core.rng import Rng
from guildhall.games.neuroshima.bot.features import Outlook
from guildhall.games.neuroshima.bot.lead import future_of, static_lead
from guildhall.games.neuroshima.bot.reflexes import fight_out, reflex
from guildhall.games.neuroshima.bot.sensible import sensible
from guildhall.games.neuroshima.bot.targets import best_act, best_target, target_value
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import free_actions
from guildhall.games.neuroshima.rules.battle_state import open_battle
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import CELLS, EVERYWHERE, neighbours
from guildhall.games.neuroshima.rules.moving import destinations
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.targets import targets
from guildhall.games.neuroshima.rules.tiles import (
    ACTIVATE,
    BATTLE,
    BLACK_MARKET,
    INSTANT,
    MOVE,
    PUSH_BACK,
    REAPPEARANCE,
    TERROR,
    Tile,
)

_WORTH_A_MOVE: Final = 12  # On Outlook's scale.
_WORTH_A_BATTLE: Final = 1.0


def policy(position: Position, rng: Rng) -> i64:
    board, question, battle = position.board, position.question, position.battle
    offered = sensible(position)
    if not several(offered):
        return lowest(offered)
    if question == ask.TURN:
        return _turn(position, rng)
    if question == ask.SCORE:
        return _rival_for_a_point(board, offered)
    if battle is not None and question != ask.TURN_TAKEN:
        return reflex(board, battle)
    if question == ask.PAY:
        return ask.YES
    if question == ask.AMOUNT:
        return nth(offered, 1)
    if question == ask.RAISE or question == ask.REAPPEAR:
        return _best_zombie(position, without(offered, ask.NO))
    return _on_the_board(position, Outlook(board, position.acting, rng), offered, rng)


def _on_the_board(position: Position, outlook: Outlook, offered: i64, rng: Rng) -> i64:
    board, question, tile = position.board, position.question, position.tile
    if tile is not None and question in (ask.PLACE, ask.PLACE_HQ, ask.REVIVE):
        return outlook.best_hex(tile, offered & EVERYWHERE)
    if question in (ask.DESTINATION, ask.GIVE_WAY, ask.DANCE_TO):
        return outlook.best_hex(board.tiles[position.cell], offered)
    if ask.asks_for_a_facing(question):
        return ask.FACE + outlook.best_facing(position.cell, between(offered, ask.FACE, 6))
    if question == ask.MOVER:
        return _best_mover(outlook, offered, -1000)
    if question == ask.ACT:
        return best_act(outlook, position.cell, offered)
    if question == ask.TARGET or question == ask.AREA:
        return best_target(outlook, position.effect, position.cells, offered)
    if question == ask.PUSHING:
        offered = offered & neighbours(_besiegers(outlook)) or offered
    elif question == ask.PUSHED:
        offered = offered & _besiegers(outlook) or offered
    return nth(offered, rng.below(size(offered)))


def _turn(position: Position, rng: Rng) -> i64:
    turn, offered, hand = position.turn, position.offered, position.hand()
    if has(offered, ask.REDRAW) and not _battle_pays(position):
        return ask.REDRAW
    outlook = Outlook(position.board, turn.mover, rng)
    best: i64 = -1
    worst: i64 = -1
    highest, least = 0.0, 1000.0
    for slot in range(i64(len(hand))):
        tile, playable = hand[slot], has(offered, ask.to_play(slot))
        if not playable and not has(offered, ask.to_discard(slot)):
            continue
        if playable and tile.effect == BLACK_MARKET:
            return ask.to_play(slot)
        use = _use_of(position, outlook, tile) if playable or turn.owes_discard else 0.0
        if use < least and has(offered, ask.to_discard(slot)):
            worst, least = slot, use
        if playable and use > highest:
            best, highest = slot, use
    if turn.owes_discard:
        return ask.to_discard(worst)
    free = _free_action(position, outlook)
    if free >= 0:
        return free
    if best >= 0:
        # A Battle ends the turn, so it waits for the rest of the hand.
        for slot in range(i64(len(hand))):
            last_play = turn.plays > 0 and position.board.lineup.reinforcements
            if hand[slot].kind != INSTANT and has(offered, ask.to_play(slot)) and not last_play:
                return ask.to_play(slot)
        return ask.to_play(best)
    return ask.END if worst < 0 or hand[worst].effect == BATTLE else ask.to_discard(worst)


def _free_action(position: Position, outlook: Outlook) -> i64:
    """A free move or action that is worth taking, or -1."""
    offered = position.offered
    if offered & EVERYWHERE:
        mover = _best_mover(outlook, offered & EVERYWHERE, _WORTH_A_MOVE)
        if mover >= 0:
            return mover
    cells = between(offered, ask.USE, CELLS)
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        effects = without(without(free_actions.available(position, cell), ACTIVATE), PUSH_BACK)
        while effects:
            effect = lowest(effects)
            effects = rest(effects)
            if _best_gain(outlook, effect, free_actions.reach_of(position, cell, effect)) > 0.0:
                return ask.USE + cell
    return -1


def _best_gain(outlook: Outlook, effect: i64, cells: i64) -> float:
    return target_value(outlook, effect, bit(best_target(outlook, effect, 0, cells)))


def _use_of(position: Position, outlook: Outlook, tile: Tile) -> float:
    """What playing a tile now is worth, or 0 if it would be wasted."""
    effect = tile.effect
    if tile.kind != INSTANT or effect == TERROR:
        return tile.worth
    if effect == BATTLE:
        return 2.0 if position.ending.final_turn == 0 and _battle_pays(position) else 0.0
    cells = targets(position.board, outlook.seat, tile)
    if not cells:
        return 0.0
    if effect == REAPPEARANCE:
        return 2.1
    if effect == MOVE:
        return 2.1 if _best_mover(outlook, cells, _WORTH_A_MOVE) >= 0 else 0.0
    if effect == PUSH_BACK:
        return 2.1 if cells & neighbours(_besiegers(outlook)) else 0.0
    return 2.1 if _best_gain(outlook, effect, cells) > 0.0 else 0.0


def _battle_pays(position: Position) -> bool:
    holds_one = False
    for tile in position.hand():
        holds_one = holds_one or tile.effect == BATTLE
    if not holds_one:
        return False
    board, seat, future = position.board.copy(), position.turn.mover, future_of(position)
    before = static_lead(board, seat, future)
    fight_out(board, open_battle(board, seat))
    return static_lead(board, seat, future) - before > _WORTH_A_BATTLE


def _besiegers(outlook: Outlook) -> i64:
    board = outlook.board
    return neighbours(board.hqs & outlook.friends) & outlook.enemies & ~board.netted


def _best_mover(outlook: Outlook, cells: i64, least_gain: i64) -> i64:
    board = outlook.board
    best: i64 = -1
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        tile = board.tiles[cell]
        outlook.best_hex(tile, destinations(board, outlook.seat, cell))
        gain = outlook.best_score - outlook.score(tile, cell, board.facing[cell])
        if gain > least_gain:
            best, least_gain = cell, gain
    return best


def _best_zombie(position: Position, kinds: i64) -> i64:
    zombies, best = position.players[position.acting].army.zombies, lowest(kinds)
    while kinds:
        if zombies[lowest(kinds)].worth > zombies[best].worth:
            best = lowest(kinds)
        kinds = rest(kinds)
    return best


def _rival_for_a_point(board: Board, rivals: i64) -> i64:
    """A point goes to whoever has fewest, and is taken from whoever has most."""
    scores, point = board.reserves.scores, board.reserves.unassigned[0][1]
    best = lowest(rivals)
    while rivals:
        if scores[lowest(rivals)] * point < scores[best] * point:
            best = lowest(rivals)
        rivals = rest(rivals)
    return best
