"""The course of a game: each answer goes to its rule, and play runs on to the next question."""

from mypy_extensions import i64

from guildhall.core.bits import bit, lowest, plus, size
from guildhall.core.state import GAME_OVER
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import (
    battle,
    dancer,
    ending,
    facts,
    free_actions,
    instants,
    markers,
    moving,
    placement,
    revival,
    rounds,
    turn,
)
from guildhall.games.neuroshima.rules.battle_state import OVER, Battle
from guildhall.games.neuroshima.rules.board import empty_board
from guildhall.games.neuroshima.rules.deck import new_player
from guildhall.games.neuroshima.rules.gambles import earn
from guildhall.games.neuroshima.rules.geometry import EVERYWHERE
from guildhall.games.neuroshima.rules.modes import Lineup
from guildhall.games.neuroshima.rules.position import (
    ACTING,
    CLOSING,
    DRAWING,
    FINAL,
    FOUGHT,
    FULL_BOARD,
    SETUP,
    STILL_FULL,
    Ending,
    Position,
    Turn,
)
from guildhall.games.neuroshima.rules.tiles import NO_EFFECT, Tile


def opening(lineup: Lineup) -> Position:
    players = [new_player(army) for army in lineup.armies]
    setup = Turn(0, -1, lineup.placing[0], SETUP, 0)
    position = Position(empty_board(lineup), players, setup, Ending())
    carry_on(position)
    return position


def answer(position: Position, action: i64) -> None:
    question, fought, tile = position.question, position.battle, position.tile
    boarding = question == ask.GIVE_WAY and position.is_boarding()
    position.question = ask.NOTHING
    if question == ask.TURN:
        turn.act(position, action)
    elif question == ask.DRAW:
        rounds.draw(position, position.players[position.turn.mover].take_from_deck(action))
    elif question == ask.TURN_TAKEN:
        if action != ask.NO:
            moving.face(position, action - ask.FACE)
    elif question == ask.SCORE:
        ending.assign_point(position.board, action)
    elif fought is not None:
        battle.answer(position.board, fought, action)
    elif tile is None or not _answer_for_a_tile(position, tile, question, action, boarding):
        _answer_for_a_unit(position, question, action)
    if position.question == ask.NOTHING:
        carry_on(position)


def _answer_for_a_tile(
    position: Position, tile: Tile, question: i64, action: i64, boarding: bool
) -> bool:
    """False if the question is not about the tile in play."""
    if question == ask.PLACE or question == ask.PLACE_HQ:
        placement.choose_hex(position, tile, action)
    elif question == ask.FACE_PLACED:
        placement.face(position, tile, action - ask.FACE)
    elif question == ask.PAY:
        placement.pay(position, tile, action == ask.YES)
    elif boarding:
        placement.give_way(position, tile, action)
    elif question == ask.RETURN_TILE:
        placement.shuffle_back(position, tile, action)
    elif question == ask.SABOTAGE_WHOM:
        placement.sabotage(position, tile, action)
    elif question == ask.SABOTAGED:
        placement.lose(position, position.players[position.victim].take_from_deck(action))
    elif question == ask.TARGET:
        instants.target(position, tile, action)
    elif question == ask.AMOUNT:
        instants.pay_sniper(position, tile, action)
    elif question == ask.AREA:
        instants.widen(position, tile, action)
    elif question == ask.REVIVE:
        revival.revive(position, tile, action)
    else:
        return False
    return True


def _answer_for_a_unit(position: Position, question: i64, action: i64) -> None:
    if question == ask.MOVER:
        moving.begin_move(position, action)
    elif question == ask.DESTINATION:
        moving.move_to(position, action)
    elif question == ask.FACE_MOVED:
        moving.face(position, action - ask.FACE)
    elif question == ask.PUSHING:
        moving.begin_push(position, action)
    elif question == ask.PUSHED:
        moving.push(position, action)
    elif question == ask.GIVE_WAY:
        moving.force(position.board, position.cell, action)
    elif question == ask.SWAP_WITH:
        moving.swap(position, action)
    elif question == ask.WHICH_ACTION:
        free_actions.begin(position, action)
    elif question == ask.TARGET:
        free_actions.target(position, action)
    elif question == ask.ACT:
        dancer.act(position, action)
    elif question == ask.DANCE_TO:
        dancer.dance_to(position, action)
    elif question == ask.FACE_DANCED:
        dancer.face_danced(position, action - ask.FACE)
    elif question == ask.SHED:
        turn.shed(position, action)
    elif question == ask.REAPPEAR:
        revival.reappear(position, action)
    else:
        revival.raise_zombie(position, action)


def carry_on(position: Position) -> None:
    """Play what needs no choice, up to the next question or the end."""
    board = position.board
    position.tile = None
    position.cell = -1
    position.effect = NO_EFFECT
    position.cells = 0
    while position.question == ask.NOTHING:
        fought = position.battle
        if board.reserves.unassigned:
            ending.offer_point(position)
        elif fought is None and ending.is_over(position):
            ending.finish(position, False)
        elif fought is None and board.reserves.fallen_hqs != position.ending.out:
            ending.put_out(position)
        elif board.taken != board.greeted and _greet(position):
            continue
        elif fought is not None:
            _fight(position, fought)
        elif board.markers and board.marked(markers.STRAIN):
            dancer.take_strain(position)
        else:
            _go_on(position)
        if position.acting == GAME_OVER:
            return


def _go_on(position: Position) -> None:
    stage = position.turn.stage
    if stage == ACTING:
        if position.board.occupied == EVERYWHERE:
            rounds.start_battle(position, FULL_BOARD)
        else:
            position.ask(ask.TURN, position.turn.mover, turn.options(position))
    elif stage == DRAWING:
        rounds.fill_hand(position)
    elif stage == FOUGHT:
        _after_battle(position)
    elif stage == CLOSING:
        rounds.end_turn(position)
    else:
        _set_up(position)


def _set_up(position: Position) -> None:
    board, seat = position.board, position.turn.mover
    army = board.lineup.armies[seat]
    placed = size(board.hqs & board.owned(seat))
    if placed < len(army.hqs):
        position.tile = army.hqs[placed]
        position.ask(ask.PLACE_HQ, seat, board.empty())
        return
    gained = earn(board, seat, army.gambles)
    if board.heard is not None and gained:
        board.report(facts.Gains(seat, gained))
    for following in board.lineup.placing:
        if not board.hqs & board.owned(following):
            position.turn.mover = following
            return
    rounds.next_turn(position)


def _fight(position: Position, fought: Battle) -> None:
    board = position.board
    if fought.stage == OVER:
        reported = board.heard is not None and board.fighting
        battle.close(board)
        if reported:
            board.report(facts.BattleEnds())
        position.battle = None
        return
    if fought.question == ask.NOTHING:
        battle.advance(board, fought)
    if fought.question != ask.NOTHING and not board.reserves.unassigned:
        position.cell = fought.subject
        position.ask(fought.question, fought.chooser, fought.offered)


def _after_battle(position: Position) -> None:
    board, end = position.board, position.ending
    if board.reserves.revivals:
        revival.offer_own_revival(position)
    elif board.reserves.graves:
        revival.offer_zombies(position)
    elif board.occupied == EVERYWHERE:
        if ending.is_deadlocked(position):
            ending.finish(position, True)
        else:
            end.refights += 1
            end.before = board.copy()
            rounds.start_battle(position, STILL_FULL)
    elif position.cause == FINAL:  # It was a tie, or the game would be over.
        end.tie_break = True
        rounds.end_after(position, board.lineup.everyone)
        if board.heard is not None:
            board.report(facts.Tied())
        rounds.next_turn(position)
    else:
        end.before = None
        rounds.end_turn(position)


def _greet(position: Position) -> bool:
    """Whoever gains control of a unit may turn it. False if there is nobody to greet now."""
    board = position.board
    board.greeted &= board.taken
    fresh = board.taken & ~board.greeted
    if not fresh or (board.fighting and board.lineup.rulings.captives_turn_after_battle):
        return False
    cell = lowest(fresh)
    board.greeted |= bit(cell)
    if board.heard is not None:
        board.report(facts.TakenOver(cell))
    if moving.turnable(board, bit(cell)):
        position.cell = cell
        position.ask(
            ask.TURN_TAKEN, board.side(cell), plus(moving.new_facings(board, cell), ask.NO)
        )
    return True
