"""A turn: Black Market, an Implant, the discard, and then the rest in any order."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, only_if, shifted
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import dancer, facts, free_actions, instants, moving, rounds
from guildhall.games.neuroshima.rules.gambles import earn
from guildhall.games.neuroshima.rules.placement import places
from guildhall.games.neuroshima.rules.position import (
    BATTLE_TILE,
    DRAWING,
    START,
    TRADED,
    UNDER_WAY,
    Position,
)
from guildhall.games.neuroshima.rules.targets import targets
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    BATTLE,
    BLACK_MARKET,
    INSTANT,
    REAPPEARANCE,
    TERROR,
    Tile,
)

REINFORCED_PLAYS: Final = 2


def options(position: Position) -> i64:
    board, turn, hand = position.board, position.turn, position.hand()
    offered: i64 = 0
    previous: i64 = -1
    discards, plays = may_discard(position), not has_played_enough(position)
    for slot in range(i64(len(hand))):
        tile = hand[slot]
        if tile.index != previous:  # Copies of a tile are one option.
            offered |= only_if(discards, ask.to_discard(slot))
            in_time = plays and (not turn.owes_discard or tile.effect == BLACK_MARKET)
            if in_time and _is_playable(position, tile):
                offered |= bit(ask.to_play(slot))
        previous = tile.index
    if turn.progress == START:
        offered |= only_if(_is_unlucky(position), ask.REDRAW)
        offered |= only_if(_may_dance(position), ask.DANCE)
    if board.agents | board.holes:
        offered |= shifted(free_actions.usable(position), ask.USE)
        if not turn.owes_discard:
            offered |= moving.free_movers(board, turn.mover)
    return offered | only_if(not turn.owes_discard, ask.END)


def may_discard(position: Position) -> bool:
    """With Reinforcements, a tile that is neither played nor the one discard is kept."""
    return position.turn.owes_discard or not position.board.lineup.reinforcements


def has_played_enough(position: Position) -> bool:
    return position.turn.plays >= REINFORCED_PLAYS and position.board.lineup.reinforcements


def terror_bars(position: Position, tile: Tile) -> bool:
    if not has(position.terrorised, position.turn.mover):
        return False
    barred = tile.effect == ACTION or tile.effect == REAPPEARANCE
    return barred and position.board.lineup.rulings.terror_bars_all_placing


def _is_playable(position: Position, tile: Tile) -> bool:
    turn = position.turn
    if tile.effect == BLACK_MARKET:
        # With the discard still owed, a tile must be left to discard.
        spare = len(position.hand()) > 1 or not turn.owes_discard
        return turn.progress < UNDER_WAY and spare
    if tile.kind != INSTANT:
        return places(position, tile) != 0
    if tile.effect == BATTLE:
        return position.ending.final_turn == 0
    if position.terrorised and terror_bars(position, tile):
        return False
    return tile.effect == TERROR or targets(position.board, turn.mover, tile) != 0


def _is_unlucky(position: Position) -> bool:
    player = position.players[position.turn.mover]
    for tile in player.hand:
        if tile.kind != INSTANT:
            return False
    return player.army.has_units and position.tiles_left(position.turn.mover) > 0


def _may_dance(position: Position) -> bool:
    lineup, seat = position.board.lineup, position.turn.mover
    dances = lineup.armies[seat].has_objects and lineup.rulings.dance
    return dances and not has(position.terrorised, seat)


def act(position: Position, action: i64) -> None:
    if action == ask.REDRAW or action == ask.DANCE:
        _give_up_three(position, action)
        return
    # What a tile may do is read before the turn moves on, since an Implant comes first.
    used = action - ask.USE
    effects = free_actions.available(position, used) if ask.USE <= action < ask.FACE else i64(0)
    position.turn.progress = UNDER_WAY
    if action == ask.END:
        rounds.end_turn(position)
    elif effects:
        free_actions.choose(position, used, effects)
    elif action < ask.USE:
        moving.begin_free_move(position, action)
    elif ask.is_play(action):
        _play(position, position.hand().pop(ask.slot_of(action)))
    else:
        _discard(position, position.hand().pop(ask.slot_of(action)), True)


def _discard(position: Position, tile: Tile, earns: bool) -> None:
    board = position.board
    board.reserves.discard(tile)
    position.turn.owes_discard = False
    gained = earn(board, tile.owner, tile.refund) if earns else i64(0)
    if board.heard is not None:
        board.report(facts.Discards(tile, gained))


def _play(position: Position, tile: Tile) -> None:
    board, seat = position.board, tile.owner
    position.turn.plays += 1
    if tile.kind != INSTANT:
        position.tile = tile
        position.ask(ask.PLACE, seat, places(position, tile))
        return
    board.reserves.discard(tile)
    if board.heard is not None:
        board.report(facts.Plays(tile))
    if tile.effect == BATTLE:
        rounds.start_battle(position, BATTLE_TILE)
    elif tile.effect == TERROR:
        position.terrorised |= board.lineup.rivals(seat) & ~position.ending.out
    elif tile.effect == BLACK_MARKET:
        position.turn.progress = TRADED
        gained = earn(board, seat, tile.amount)
        if board.heard is not None:
            board.report(facts.Gains(seat, gained))
    else:
        instants.begin(position, tile)


# An Unlucky Draw or a Dance discards the hand, or with Reinforcements three tiles of it.


def _give_up_three(position: Position, purpose: i64) -> None:
    hand = position.hand()
    position.shed_for = purpose
    if len(hand) > ask.HAND:
        position.owed = ask.HAND
        _ask_to_shed(position)
        return
    discarded = hand.copy()
    hand.clear()
    for tile in discarded:
        position.board.reserves.discard(tile)
    _after_shedding(position, discarded)


def _ask_to_shed(position: Position) -> None:
    hand, offered = position.hand(), i64(0)
    for slot in range(i64(len(hand))):
        if slot == 0 or hand[slot].index != hand[slot - 1].index:
            offered |= bit(ask.to_discard(slot))
    position.ask(ask.SHED, position.turn.mover, offered)


def shed(position: Position, action: i64) -> None:
    _discard(position, position.hand().pop(ask.slot_of(action)), False)
    position.owed -= 1
    if position.owed:
        _ask_to_shed(position)
    else:
        _after_shedding(position, [])


def _after_shedding(position: Position, discarded: list[Tile]) -> None:
    board, seat = position.board, position.turn.mover
    if position.shed_for == ask.REDRAW:
        if board.heard is not None:
            board.report(facts.Redraws(seat, discarded))
        position.turn.stage = DRAWING
    else:
        if board.heard is not None:
            board.report(facts.Dances(seat, discarded))
        position.turn.progress = UNDER_WAY
        position.turn.owes_discard = False
        dancer.begin_dance(position)
