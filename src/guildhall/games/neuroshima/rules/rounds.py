"""Whose turn comes next, the draw, and what starts a battle."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, without
from guildhall.core.state import CHANCE
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts, markers
from guildhall.games.neuroshima.rules.battle_state import open_battle
from guildhall.games.neuroshima.rules.modes import LONER, ONE_AGAINST_TWO, Lineup
from guildhall.games.neuroshima.rules.position import (
    ACTING,
    DRAWING,
    FINAL,
    FOUGHT,
    TIE_BREAK,
    Position,
    Turn,
)
from guildhall.games.neuroshima.rules.reserves import owned_by, without_one
from guildhall.games.neuroshima.rules.tiles import Tile

_REINFORCEMENTS: Final = 3  # Further tiles in the hand.


def full_hand(lineup: Lineup) -> i64:
    return ask.HAND + _REINFORCEMENTS if lineup.reinforcements else ask.HAND


def _seat_in(lineup: Lineup, slot: i64) -> i64:
    return lineup.turns[slot % len(lineup.turns)]


def next_turn(position: Position) -> None:
    """The first turn draws two tiles short of a full hand, and the second one short."""
    board = position.board
    lineup, number, slot = board.lineup, position.turn.number + 1, position.turn.slot + 1
    while has(position.ending.out, _seat_in(lineup, slot)):
        slot += 1
    short = ask.HAND - number if number < ask.HAND else i64(0)
    position.turn = Turn(number, slot, _seat_in(lineup, slot), DRAWING, full_hand(lineup) - short)
    board.moved = 0
    if board.markers:
        board.markers = [marker for marker in board.markers if marker.kind < markers.CARRIED]
    if board.heard is not None:
        board.report(facts.TurnBegins(number, position.turn.mover))


def fill_hand(position: Position) -> None:
    turn = position.turn
    player = position.players[turn.mover]
    if len(player.hand) >= turn.hand_size or not position.tiles_left(turn.mover):
        turn.owes_discard = len(player.hand) == full_hand(position.board.lineup)
        turn.stage = ACTING
    elif (tile := take_returned(position, turn.mover)) is not None:
        draw(position, tile)
    else:
        position.ask(ask.DRAW, CHANCE, 0)


def take_returned(position: Position, seat: i64) -> Tile | None:
    """The top tile of a deck, if it is one that returned there and so needs no chance."""
    reserves = position.board.reserves
    if not reserves.returned or not (own := owned_by(reserves.returned, seat)):
        return None
    reserves.returned = without_one(reserves.returned, own[0])
    return own[0]


def draw(position: Position, tile: Tile) -> None:
    """After a last tile, each other player has one turn; after a loner's, only the next."""
    board, seat, ending = position.board, tile.owner, position.ending
    player = position.players[seat]
    player.hold(tile)
    last = player.left == 0 and ending.final_turn == 0 and position.tiles_left(seat) == 0
    if last:
        others = without(board.lineup.everyone, seat)
        if board.lineup.mode == ONE_AGAINST_TWO and seat == LONER:
            others = bit(_seat_in(board.lineup, position.turn.slot + 1))
        end_after(position, others)
    if board.heard is not None:
        board.report(facts.Draws(tile, last, ending.final_turn - position.turn.number))


def end_after(position: Position, seats: i64) -> None:
    """A deciding battle is fought once each of these seats has had a turn."""
    slot = position.turn.slot
    while seats:
        slot += 1
        seats = without(seats, _seat_in(position.board.lineup, slot))
    position.ending.final_slot = slot
    count_last_turns(position)


def count_last_turns(position: Position) -> None:
    ending = position.ending
    ending.final_turn = position.turn.number
    for slot in range(position.turn.slot + 1, ending.final_slot + 1):
        if not has(ending.out, _seat_in(position.board.lineup, slot)):
            ending.final_turn += 1


def end_turn(position: Position) -> None:
    position.terrorised = without(position.terrorised, position.turn.mover)
    if position.turn.number == position.ending.final_turn:
        start_battle(position, TIE_BREAK if position.ending.tie_break else FINAL)
    else:
        next_turn(position)


def start_battle(position: Position, cause: i64) -> None:
    board = position.board
    position.cause = cause
    position.battles += 1
    position.turn.stage = FOUGHT
    if board.heard is not None:
        board.report(facts.BattleBegins(cause))
    position.battle = open_battle(board, position.turn.mover)
