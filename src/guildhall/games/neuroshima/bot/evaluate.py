"""How a position stands: let rivals answer, fight two battles on a copy, and see what is left."""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.core.rng import Rng
from guildhall.core.state import GAME_OVER
from guildhall.games.neuroshima.bot.lead import future_of, is_decided, stake, static_lead
from guildhall.games.neuroshima.bot.policy import policy
from guildhall.games.neuroshima.bot.reflexes import fight_out
from guildhall.games.neuroshima.bot.threats import exposure, let_rivals_answer
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import ending, flow
from guildhall.games.neuroshima.rules.battle_state import open_battle
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.position import FINAL, FOUGHT, Position
from guildhall.games.neuroshima.rules.tiles import BATTLE
from guildhall.games.neuroshima.rules.wounds import settle

# Weights, in HQ points or as shares of a tile's worth.
_UNPLAYED: Final = 0.22
_KEPT: Final = 0.15  # A kept tile takes the place of a draw.
_TERROR: Final = 0.9
_EXPOSED: Final = 0.2
# Shares of what a battle would change, by the side that would gain.
_ARMED_BATTLE: Final = 0.9  # It is to move, and holds a Battle tile.
_OWN_BATTLE: Final = 0.55  # It is to move.
_WAITING_BATTLE: Final = 0.45
_SECOND_BATTLE: Final = 0.5
_ANSWERED: Final = 0.75  # How likely rivals are to use their free actions before a battle.


def standing(position: Position, seat: i64) -> float:
    """From -1 to 1."""
    if _is_unfinished(position.question):
        position = _finished(position)
        if position.acting == GAME_OVER:
            return float(ending.outcome(position)[seat])
    if has(position.ending.out, seat):
        return -1.0
    future = future_of(position)
    board = position.board.copy()
    settle(board)
    under_way = position.battle
    if under_way is not None:
        fight_out(board, under_way.copy())
    lead = static_lead(board, seat, future)
    spare = -_EXPOSED * exposure(board, seat)
    deciding = under_way is not None and position.turn.stage == FOUGHT and position.cause >= FINAL
    if not (deciding or is_decided(board, seat)):
        lead += _prospects(position, board, seat, lead, future)
    for each in range(board.lineup.seats):
        spare += stake(board, seat, each) * _unplayed(position, each)
    lead = (lead + spare * future) / (3.0 + 7.0 * future)
    return lead / math.sqrt(1.0 + lead * lead)


def _is_unfinished(question: i64) -> bool:
    """A push is judged once its victim has gone, and a takeover once the captive has turned."""
    return question in (ask.GIVE_WAY, ask.TURN_TAKEN)


def _finished(position: Position) -> Position:
    position, rng = position.copy(), Rng(1)
    while _is_unfinished(position.question) or ask.continues_a_move(position.question):
        flow.answer(position, policy(position, rng))
    return position


def _holds_a_battle(position: Position) -> bool:
    if position.battle is None and position.ending.final_turn == 0:
        for tile in position.hand():
            if tile.effect == BATTLE:
                return True
    return False


def _prospects(position: Position, board: Board, seat: i64, now: float, future: float) -> float:
    """Unless the seat's side can start the battle now, its rivals have a turn before it."""
    turn = position.turn
    last_turn = turn.number == position.ending.final_turn
    at_once = board.lineup.allied(seat, turn.mover) and (last_turn or _holds_a_battle(position))
    answered = None if at_once else let_rivals_answer(board, seat)
    gain = _from_battles(position, board, seat, now, future)
    if answered is None:
        return gain
    least = _from_battles(position, answered, seat, now, future)
    return gain + _ANSWERED * (least - gain) if least < gain else gain


def _from_battles(position: Position, board: Board, seat: i64, now: float, future: float) -> float:
    """What the next two battles would change, by how likely they are to be fought like this."""
    standing_now, turn = board.occupied, position.turn
    fight_out(board, open_battle(board, turn.mover))
    after = static_lead(board, seat, future)
    if after == now:
        return 0.0
    if position.ending.final_turn:
        return (after - now) * (0.97 if turn.number == position.ending.final_turn else 0.75)
    likely = _WAITING_BATTLE
    if (after > now) == board.lineup.allied(seat, turn.mover):
        likely = _ARMED_BATTLE if _holds_a_battle(position) else _OWN_BATTLE
    if is_decided(board, seat):
        return (after - now) * likely
    later = after - now  # If nobody fell, the second battle is the first over again.
    if board.occupied != standing_now:
        fight_out(board, open_battle(board, turn.mover))
        later = static_lead(board, seat, future) - after
    return likely * (after - now + later * _SECOND_BATTLE * future)


def _unplayed(position: Position, seat: i64) -> float:
    """The deck counts as the hand does, so that a draw alone changes nothing."""
    player = position.players[seat]
    worth = 0.0
    for tile in player.army.tiles:
        worth += tile.worth * float(player.deck[tile.index])
    for tile in player.hand:
        worth += tile.worth
    for tile in position.board.reserves.returned:
        worth += tile.worth if tile.owner == seat else 0.0
    kept = 0.0 if seat == position.turn.mover else _KEPT * float(len(player.hand))
    barred = _TERROR if has(position.terrorised, seat) else 0.0
    return _UNPLAYED * worth - kept - barred
