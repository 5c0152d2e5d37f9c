"""When a game is over and who has won it, in each mode."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, members, only_if, rest, several
from guildhall.core.state import GAME_OVER
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts, markers
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import CELLS
from guildhall.games.neuroshima.rules.modes import (
    DEATHMATCH,
    LONER,
    ONE_AGAINST_TWO,
    SCORE,
    TEAMS,
    WINNING_SCORE,
)
from guildhall.games.neuroshima.rules.position import (
    ACTING,
    CLOSING,
    FINAL,
    FOUGHT,
    ON_ITS_OWN,
    Position,
)
from guildhall.games.neuroshima.rules.rounds import count_last_turns
from guildhall.games.neuroshima.rules.wounds import hq_points, score, settle

MOST_REFIGHTS: Final = 200  # Healing or Revival could keep a full board fighting for ever.
_UNBEATEN: Final = 10_000  # A side that has lost no HQ ranks above any that has.


def points(board: Board, seat: i64) -> i64:
    """What a seat's side is compared by at the end."""
    lineup = board.lineup
    if lineup.mode == SCORE:
        return board.reserves.scores[seat]
    own = hq_points(board, seat)
    if not lineup.teamed:
        return own
    partners = hq_points(board, lineup.partners[seat])
    return own + partners if lineup.mode == TEAMS else max(own, partners)


def _rank(board: Board, seat: i64) -> i64:
    if not board.reserves.fallen_hqs & board.lineup.team(seat):
        return _UNBEATEN + points(board, seat)
    if board.lineup.mode == ONE_AGAINST_TWO:  # If both sides lose an HQ, the team wins.
        return 0 if seat == LONER else 1
    return points(board, seat)


def contenders(position: Position) -> i64:
    """The seats that can still win: they are not out, and their side has not resigned."""
    lineup, found = position.board.lineup, i64(0)
    for seat in range(lineup.seats):
        found |= only_if(lineup.team(seat) & ~position.ending.resigned != 0, seat)
    return found & ~position.ending.out


def leaders(position: Position) -> i64:
    found: i64 = 0
    highest: i64 = -1
    seats = contenders(position)
    while seats:
        seat = lowest(seats)
        seats = rest(seats)
        rank = _rank(position.board, seat)
        if rank > highest:
            found, highest = 0, rank
        found |= only_if(rank == highest, seat)
    return found


def one_side(board: Board, seats: i64) -> bool:
    return seats == 0 or not seats & ~board.lineup.team(lowest(seats))


def outcome(position: Position) -> list[int]:
    first = leaders(position)
    best = 1 if one_side(position.board, first) else 0
    return [best if has(first, seat) else -1 for seat in range(len(position.players))]


def is_over(position: Position) -> bool:
    """Asked between battles, since a destroyed HQ loses only when its battle ends."""
    board = position.board
    fallen = board.reserves.fallen_hqs
    if fallen != position.ending.out:
        if board.lineup.mode != DEATHMATCH or not several(contenders(position) & ~fallen):
            return True
    elif board.lineup.mode == SCORE and _has_winning_score(position):
        return True
    if position.turn.stage != FOUGHT or position.cause < FINAL:
        return False
    return position.cause > FINAL or one_side(board, leaders(position))


def _has_winning_score(position: Position) -> bool:
    if WINNING_SCORE not in position.board.reserves.scores:
        return False
    return points(position.board, lowest(leaders(position))) == WINNING_SCORE


def finish(position: Position, deadlocked: bool) -> None:
    position.ask(ask.NOTHING, GAME_OVER, 0)
    if position.board.heard is not None and position.cause != ON_ITS_OWN:
        position.board.report(facts.GameEnds(leaders(position), contenders(position), deadlocked))


def resign(position: Position, seat: i64) -> None:
    """The seat's army plays on but cannot win. The game ends once only one side can."""
    position.ending.resigned |= bit(seat)
    if one_side(position.board, contenders(position) & ~position.board.reserves.fallen_hqs):
        position.acting = GAME_OVER


def put_out(position: Position) -> None:
    """In a deathmatch, the tiles and markers of a player whose HQ died leave, venom apart."""
    board, ending = position.board, position.ending
    for seat in members(board.reserves.fallen_hqs & ~ending.out):
        if board.heard is not None:
            board.report(facts.Out(seat))
        ending.out |= bit(seat)
        for cell in members(board.owned(seat)):
            board.discard(cell)
        for cell in members(board.foundations_of(bit(seat))):
            board.clear(cell)
        hand = position.players[seat].hand
        while hand:
            board.reserves.discard(hand.pop())
        board.markers = [m for m in board.markers if m.owner != seat or m.kind == markers.VENOM]
    settle(board)
    if ending.final_turn:
        count_last_turns(position)
    if has(ending.out, position.turn.mover) and position.turn.stage == ACTING:
        position.turn.stage = CLOSING


def is_deadlocked(position: Position) -> bool:
    """Whether the battle of a board that was still full has changed nothing."""
    before, after = position.ending.before, position.board
    if position.ending.refights == MOST_REFIGHTS:
        return True
    if before is None:
        return False
    for cell in range(CELLS):
        same_tile = before.tiles[cell].number == after.tiles[cell].number
        if not same_tile or before.wounds[cell] != after.wounds[cell]:
            return False
    return (
        before.revived == after.revived
        and before.reserves.gambles == after.reserves.gambles
        and before.reserves.scores == after.reserves.scores
        and before.marked(markers.PARALYSIS) == after.marked(markers.PARALYSIS)
    )


def offer_point(position: Position) -> None:
    """In a score match, a seat gives an opponent a point, or takes one from an opponent."""
    board = position.board
    seat, point = board.reserves.unassigned[0]
    rivals: i64 = 0
    for rival in members(board.lineup.rivals(seat)):
        rivals |= only_if(0 <= board.reserves.scores[rival] + point <= WINNING_SCORE, rival)
    if several(rivals):
        position.ask(ask.SCORE, seat, rivals)
    elif rivals:
        assign_point(board, lowest(rivals))
    else:
        board.reserves.unassigned = board.reserves.unassigned[1:]


def assign_point(board: Board, rival: i64) -> None:
    score(board, rival, board.reserves.unassigned[0][1])
    board.reserves.unassigned = board.reserves.unassigned[1:]
