"""The quick moves that a search's playouts make."""

from mypy_extensions import i64

from guildhall.core.bits import between, bit, has, lowest, nth, rest, several, size, without
from guildhall.core.rng import Rng
from guildhall.games.neuroshima.bot.dials import Dials
from guildhall.games.neuroshima.bot.forecast import battle_gain
from guildhall.games.neuroshima.bot.placing import Outlook
from guildhall.games.neuroshima.bot.reflexes import reflex
from guildhall.games.neuroshima.bot.sensible import sensible
from guildhall.games.neuroshima.bot.targets import best_target
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import free_actions
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import CELLS, EVERYWHERE
from guildhall.games.neuroshima.rules.placement import places
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.targets import targets
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    ACTIVATE,
    BATTLE,
    BLACK_MARKET,
    CAST_NET,
    FOUNDATION,
    INSTANT,
    MOVE,
    POWER,
    PUSH_BACK,
    REAPPEARANCE,
    ROTATION,
    TERROR,
    TUNNEL,
    Tile,
)


def policy(position: Position, dials: Dials, rng: Rng) -> i64:
    board, question, battle = position.board, position.question, position.battle
    offered = sensible(position, dials)
    if not several(offered):
        return lowest(offered)
    if question == ask.TURN:
        return _turn(position, dials, rng)
    if question == ask.SCORE:
        return _rival_for_a_point(board, offered)
    if battle is not None and question != ask.TURN_TAKEN:
        return reflex(board, battle)
    if question == ask.PAY:
        return ask.YES
    if question == ask.AMOUNT:
        return nth(offered, 1)
    if question == ask.RAISE or question == ask.REAPPEAR:
        return _best_kind(position.players[position.acting].army.zombies, without(offered, ask.NO))
    if question == ask.RETURN_TILE:
        return _best_kind(position.players[position.acting].army.tiles, offered)
    return _on_the_board(position, Outlook(board, position.acting, dials, rng), offered, rng)


def _on_the_board(position: Position, outlook: Outlook, offered: i64, rng: Rng) -> i64:
    board, question, tile, cell = position.board, position.question, position.tile, position.cell
    if tile is not None and question in (ask.PLACE, ask.PLACE_HQ, ask.REVIVE):
        return outlook.best_hex(tile, offered & EVERYWHERE)
    if question in (ask.DESTINATION, ask.DANCE_TO):
        return outlook.best_hex(board.tiles[cell], offered)
    if question == ask.GIVE_WAY:
        return outlook.best_unturned(cell, offered)
    if question == ask.TURN_TAKEN:
        kept = bit(board.facing[cell])
        facing = outlook.best_facing(cell, between(offered, ask.FACE, 6) | kept)
        return i64(ask.NO) if has(kept, facing) else ask.FACE + facing
    if ask.asks_for_a_facing(question):
        return ask.FACE + outlook.best_facing(cell, between(offered, ask.FACE, 6))
    if question == ask.ACT:
        return best_target(outlook, ACTION, bit(cell), offered)[0]
    if question == ask.SWAP_WITH:
        return best_target(outlook, position.effect, bit(cell), offered)[0]
    if question in (ask.TARGET, ask.AREA, ask.MOVER, ask.PUSHING, ask.PUSHED):
        return best_target(outlook, position.effect, position.cells, offered)[0]
    return nth(offered, rng.below(size(offered)))


def _turn(position: Position, dials: Dials, rng: Rng) -> i64:
    """Units go first, then free actions and instants, and last a Battle, which ends the turn."""
    offered, hand = position.offered, position.hand()
    battle = _slot_of(hand, BATTLE)
    if has(offered, ask.REDRAW) and (battle < 0 or not _battle_pays(position, dials)):
        return ask.REDRAW
    market = _slot_of(hand, BLACK_MARKET)
    if market >= 0 and has(offered, ask.to_play(market)):
        return ask.to_play(market)
    opening = position.turn.owes_discard or has(offered, ask.DANCE)
    if not opening and (unit := _next_unit(position, dials)) >= 0:
        return ask.to_play(unit)
    outlook = Outlook(position.board, position.turn.mover, dials, rng)
    if has(offered, ask.DANCE) and _dance_pays(position, outlook):
        return ask.DANCE
    if (free := _free_action(position, outlook)) >= 0:
        return free
    if position.turn.owes_discard:
        return ask.to_discard(_least_useful(position, outlook))
    if (instant := _next_instant(position, outlook)) >= 0:
        return ask.to_play(instant)
    return _close_turn(position, dials, battle, rng)


def _slot_of(hand: list[Tile], effect: i64) -> i64:
    for slot in range(i64(len(hand))):
        if hand[slot].effect == effect:
            return slot
    return -1


def _next_unit(position: Position, dials: Dials) -> i64:
    """The place in the hand, or -1 if none should be placed."""
    hand = position.hand()
    last_play = position.board.lineup.reinforcements and position.turn.plays > 0
    if last_play and _slot_of(hand, BATTLE) >= 0 and _battle_pays(position, dials):
        return -1
    best: i64 = -1
    for slot in range(i64(len(hand))):
        playable = hand[slot].kind != INSTANT and has(position.offered, ask.to_play(slot))
        if playable and (best < 0 or _order(hand[slot]) < _order(hand[best])):
            best = slot
    fills = best >= 0 and hand[best].kind != FOUNDATION and not several(position.board.empty())
    return i64(-1) if fills and battle_gain(position) < dials.least_fill else best


def _next_instant(position: Position, outlook: Outlook) -> i64:
    """The place in the hand of the one that gains most, a Battle apart, or -1."""
    hand, best, highest = position.hand(), i64(-1), outlook.dials.least_instant
    for slot in range(i64(len(hand))):
        tile = hand[slot]
        playable = tile.kind == INSTANT and has(position.offered, ask.to_play(slot))
        if playable and tile.effect != BATTLE:
            use = _use_of(position, outlook, tile)
            if use > highest:
                best, highest = slot, use
    return best


def _order(tile: Tile) -> i64:
    """Power goes before the Warriors that need it, and they before the modules that serve them."""
    return i64(0) if tile.gives(POWER) else tile.kind


def _close_turn(position: Position, dials: Dials, battle: i64, rng: Rng) -> i64:
    """Spare instants are discarded, so that the next turn draws more."""
    offered, hand = position.offered, position.hand()
    may_fight = battle >= 0 and has(offered, ask.to_play(battle))
    gain = battle_gain(position) if may_fight else -1000.0
    for slot in range(i64(len(hand))):
        if hand[slot].kind == INSTANT and has(offered, ask.to_discard(slot)):
            if slot == battle:
                spare = gain < min(dials.least_kept_battle, dials.least_battle)
            else:
                spare = float(rng.below(100)) >= 100.0 * dials.keeping
            if spare:
                return ask.to_discard(slot)
    return ask.to_play(battle) if gain > dials.least_battle else i64(ask.END)


def _least_useful(position: Position, outlook: Outlook) -> i64:
    """A Battle gains from the best tile that is played before it."""
    hand, worst, least, most = position.hand(), i64(0), 1e9, 0.0
    battle: i64 = -1
    for slot in range(i64(len(hand))):
        if slot > 0 and hand[slot - 1].effect == BATTLE == hand[slot].effect:
            return slot - 1 if hand[slot - 1] is hand[slot] else slot  # A turn fights only once.
    for slot in range(i64(len(hand))):
        if hand[slot].effect == BATTLE:
            battle = slot
        elif has(position.offered, ask.to_discard(slot)):
            use = _use_of(position, outlook, hand[slot])
            most = max(most, use)
            if use < least:
                worst, least = slot, use
    if battle < 0:
        return worst
    use = _use_of(position, outlook, hand[battle]) + outlook.dials.battle_with_tile * most
    return battle if use < least or position.ending.final_turn else worst


def _use_of(position: Position, outlook: Outlook, tile: Tile) -> float:
    """What playing a tile now would gain."""
    dials, effect = outlook.dials, tile.effect
    if tile.kind != INSTANT:
        cells = places(position, tile) & ~position.board.mines
        if not cells:
            return 0.0
        outlook.best_hex(tile, cells)
        return dials.unit_in_hand + dials.own_worth * tile.worth + dials.place * outlook.best_score
    if effect == TERROR:
        return tile.worth + dials.unit_in_hand
    if effect == BATTLE:
        if position.ending.final_turn:
            return -1.0
        return battle_gain(position) + dials.battle_in_hand
    cells = targets(position.board, outlook.seat, tile)
    if not cells:
        return 0.0
    if effect == REAPPEARANCE:
        return tile.worth + dials.unit_in_hand
    return best_target(outlook, effect, 0, cells)[1]


def _battle_pays(position: Position, dials: Dials) -> bool:
    return position.ending.final_turn == 0 and battle_gain(position) > dials.least_battle


def _dance_pays(position: Position, outlook: Outlook) -> bool:
    """Whether turning every Object would gain more than the hand could."""
    board, gain = position.board, 0.0
    objects = board.hqs & board.units(outlook.seat)
    while objects:
        gain += best_target(outlook, ROTATION, 0, bit(lowest(objects)))[1]
        objects = rest(objects)
    for tile in position.hand():
        if gain > outlook.dials.least_dance:
            gain -= max(0.0, _use_of(position, outlook, tile))
    return gain > outlook.dials.least_dance


def _free_action(position: Position, outlook: Outlook) -> i64:
    """A free move or action that is worth taking, or -1."""
    offered = position.offered
    cells = between(offered, ask.USE, CELLS)
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        effects = free_actions.available(position, cell)
        while effects:
            if _pays(position, outlook, cell, lowest(effects)):
                return ask.USE + cell
            effects = rest(effects)
    if offered & EVERYWHERE:
        mover, gain = best_target(outlook, MOVE, 0, offered & EVERYWHERE)
        if gain > outlook.dials.least_free:
            return mover
    return -1


def _pays(position: Position, outlook: Outlook, cell: i64, effect: i64) -> bool:
    board, dials = position.board, outlook.dials
    cells, least = free_actions.reach_of(position, cell, effect), dials.least_free
    if effect == ACTIVATE:
        effect, least = board.tiles[cell].effect, least + dials.least_instant
    elif effect == CAST_NET:
        least = dials.least_steel_net
    picked = bit(cell) if effect in (TUNNEL, PUSH_BACK) else i64(0)
    return best_target(outlook, effect, picked, cells)[1] > least


def _best_kind(tiles: list[Tile], kinds: i64) -> i64:
    best = lowest(kinds)
    while kinds:
        if tiles[lowest(kinds)].worth > tiles[best].worth:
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
