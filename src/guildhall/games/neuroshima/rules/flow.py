"""The course of a game: set-up, turns, battles and the end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from guildhall.core.bits import lowest, size
from guildhall.core.state import CHANCE, GAME_OVER
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import effects, placement, turn
from guildhall.games.neuroshima.rules.battle import OVER, Battle, open_battle
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import CELLS, EVERYWHERE
from guildhall.games.neuroshima.rules.targets import new_facings
from guildhall.games.neuroshima.text import battles as battle_story
from guildhall.games.neuroshima.text import turns as turn_story

if TYPE_CHECKING:
    from guildhall.games.neuroshima.state import NeuroshimaState

# Stages.
SETUP: Final = 0
DRAWING: Final = 1
ACTING: Final = 2
FOUGHT: Final = 3

# Why a battle is fought.
BATTLE_TILE: Final = 0
FULL_BOARD: Final = 1
STILL_FULL: Final = 2
FINAL: Final = 3
TIE_BREAK: Final = 4
ON_ITS_OWN: Final = 5  # In the calculator, where nothing follows it.

MOST_REFIGHTS: Final = 200  # Healing could otherwise keep a full board fighting for ever.


def answer(state: NeuroshimaState, action: i64) -> None:
    question = state.question
    state.question = ask.NOTHING
    battle = state.battle
    if question == ask.TURN:
        turn.act(state, action)
    elif question == ask.DRAW:
        _draw(state, action)
    elif question == ask.TURN_TAKEN:
        _turn_taken(state, action)
    elif battle is not None:
        battle.answer(state.board, action)
    elif question == ask.GIVE_WAY or question >= ask.MOVER:
        effects.answer(state, question, action)
    else:
        placement.answer(state, question, action)
    if state.question == ask.NOTHING:
        carry_on(state)


def carry_on(state: NeuroshimaState) -> None:
    """Play what needs no choice, up to the next question or the end."""
    board = state.board
    state.tile = None
    state.cell = -1
    while state.question == ask.NOTHING:
        battle = state.battle
        if battle is None and board.fallen_hqs:
            _finish(state)
        elif board.taken != board.greeted:
            _greet(state)
        elif battle is not None:
            _fight(state, battle)
        elif state.stage == ACTING:
            if board.occupied == EVERYWHERE:
                start_battle(state, FULL_BOARD)
            else:
                state.ask(ask.TURN, state.mover, turn.options(state))
        elif state.stage == DRAWING:
            _fill_hand(state)
        elif state.stage == FOUGHT:
            _after_battle(state)
        else:
            _set_up(state)
        if state.acting == GAME_OVER:
            return


def _set_up(state: NeuroshimaState) -> None:
    board, seat = state.board, state.mover
    army = board.armies[seat]
    placed = size(board.hqs & board.units(seat))
    if placed < len(army.hqs):
        state.tile = army.hqs[placed]
        state.ask(ask.PLACE_HQ, seat, board.empty())
        return
    gained = board.earn(seat, army.gambles)
    if board.log is not None and gained:
        turn_story.stake(board, seat, gained)
    if seat == 0:
        state.mover = 1
    else:
        _next_turn(state)


def _next_turn(state: NeuroshimaState) -> None:
    board = state.board
    state.turn += 1
    state.mover = 1 - state.mover
    state.hand_size = state.turn if state.turn < ask.HAND else ask.HAND
    state.stage = DRAWING
    state.progress = turn.START
    board.moved = 0
    board.carried = 0
    board.pushed = 0
    if board.log is not None:
        turn_story.turn_begins(state)


def _fill_hand(state: NeuroshimaState) -> None:
    player = state.player(state.mover)
    if player.left and len(player.hand) < state.hand_size:
        state.ask(ask.DRAW, CHANCE, 0)
    else:
        state.owes_discard = len(player.hand) == ask.HAND
        state.stage = ACTING


def _draw(state: NeuroshimaState, index: i64) -> None:
    player = state.player(state.mover)
    tile = player.take_from_deck(index)
    player.hold(tile)
    last = player.left == 0 and state.final_turn == 0
    if last:
        state.final_turn = state.turn + 1
    if state.log is not None:
        turn_story.draws(state.board, tile, last)


def end_turn(state: NeuroshimaState) -> None:
    state.terrorised &= ~(1 << state.mover)
    if state.turn == state.final_turn:
        start_battle(state, TIE_BREAK if state.tie_break else FINAL)
    else:
        _next_turn(state)


def start_battle(state: NeuroshimaState, cause: i64) -> None:
    state.cause = cause
    state.battles += 1
    state.stage = FOUGHT
    if state.board.log is not None:
        battle_story.battle_begins(state.board, cause)
    state.battle = open_battle(state.board)


def _fight(state: NeuroshimaState, battle: Battle) -> None:
    board = state.board
    if battle.stage == OVER:
        if board.log is not None and board.fighting:
            battle_story.battle_ends(board)
        board.fighting = False
        state.battle = None
        return
    battle.advance(board)
    if battle.question != ask.NOTHING:
        state.cell = battle.subject
        state.ask(battle.question, battle.chooser, battle.offered)


def _after_battle(state: NeuroshimaState) -> None:
    board, cause, before = state.board, state.cause, state.before
    tied = board.hq_points(0) == board.hq_points(1)
    if cause >= TIE_BREAK or (cause == FINAL and not tied):
        _finish(state)
    elif board.revivals:
        placement.offer_revival(state)
    elif board.occupied == EVERYWHERE:
        if state.refights == MOST_REFIGHTS or (before is not None and _alike(before, board)):
            _finish(state)
        else:
            state.refights += 1
            state.before = board.copy()
            start_battle(state, STILL_FULL)
    elif cause == FINAL:
        state.tie_break = True
        state.final_turn = state.turn + 2
        if board.log is not None:
            battle_story.tied(board)
        _next_turn(state)
    else:
        state.before = None
        end_turn(state)


def _alike(before: Board, after: Board) -> bool:
    for cell in range(CELLS):
        if before.wounds[cell] != after.wounds[cell]:
            return False
    return before.revived == after.revived and before.gambles == after.gambles


def _greet(state: NeuroshimaState) -> None:
    """Whoever gains control of a unit may turn it."""
    board = state.board
    fresh = board.taken & ~board.greeted
    if not fresh:
        board.greeted = board.taken
        return
    cell = lowest(fresh)
    board.greeted |= 1 << cell
    if board.log is not None:
        turn_story.taken_over(board, cell)
    facings = new_facings(board, cell)
    if facings:
        state.cell = cell
        state.ask(ask.TURN_TAKEN, board.side(cell), facings << ask.FACE | 1 << ask.NO)


def _turn_taken(state: NeuroshimaState, action: i64) -> None:
    if action != ask.NO:
        effects.face(state, action - ask.FACE)


def _finish(state: NeuroshimaState) -> None:
    state.ask(ask.NOTHING, GAME_OVER, 0)
    if state.board.log is not None and state.cause != ON_ITS_OWN:
        battle_story.game_ends(state)
