"""The course of a game: setting up, turns, draws and the end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.bits import bit
from guildhall.core.state import CHANCE, GAME_OVER
from guildhall.games.gloom.rules import actions as legality
from guildhall.games.gloom.rules import resolving, tasks
from guildhall.games.gloom.rules.tables import (
    EVENT,
    HAND_SIZE,
    MOST_PLAYS,
    MOST_ROUNDS,
    NOTHING,
    NOTHING_CAN_CHANGE,
    OUT_OF_ROUNDS,
)
from guildhall.games.gloom.rules.tasks import task
from guildhall.games.gloom.text import log as telling

if TYPE_CHECKING:
    from guildhall.games.gloom.state import GloomState


def set_up(state: GloomState, first: i64) -> None:
    """Families are chosen, members set aside and hands dealt, each in turn order."""
    players = state.box.players
    state.turn = first
    state.push(task(tasks.START_TURN, first))
    for kind in (tasks.DRAW, tasks.SET_ASIDE, tasks.CHOOSE_FAMILY):
        if kind != tasks.SET_ASIDE or players >= 4:
            for later in range(players - 1, -1, -1):
                state.push(task(kind, (first + later) % players, HAND_SIZE))


def choose_family(state: GloomState, seat: i64, family: i64) -> None:
    state.families[seat] = family
    if family != state.box.misfits:
        state.tableau.adopt(seat, state.box.families[family])
    if state.log is not None:
        telling.chose_family(state, seat)


def set_aside(state: GloomState, seat: i64, character: i64) -> None:
    state.tableau.disown(seat, character)
    for other in range(state.box.players):
        if state.families[other] == state.box.misfits:
            state.tableau.adopt(other, bit(character))
    if state.log is not None:
        telling.set_aside(state, seat, character)


def advance(state: GloomState) -> None:
    """Work through the tasks until one needs a decision, or the game ends."""
    while state.ending == NOTHING:
        state.task = state.pop()
        actor = _attend(state, tasks.kind(state.task), tasks.seat(state.task))
        if actor != tasks.DONE:
            state.acting = actor
            return
    _finish(state)


def _attend(state: GloomState, kind: i64, seat: i64) -> i64:
    """Who must decide the task in hand. If nobody need, it is carried out and DONE."""
    piles, number = state.piles, tasks.number(state.task)
    if kind == tasks.PENDING:
        return resolving.ask_after(state, seat)
    if kind == tasks.DEAL:
        if piles.deck_size == 0:
            piles.reshuffle()
            if state.log is not None:
                telling.reshuffled(state)
        return CHANCE
    if kind == tasks.FREE_PLAY:
        return seat if len(piles.hands[seat]) > 0 and state.plays < MOST_PLAYS else tasks.DONE
    if kind == tasks.SET_ASIDE:
        return tasks.DONE if state.families[seat] == state.box.misfits else seat
    if kind == tasks.DISCARD and i64(len(piles.hands[seat])) <= number:
        discard_hand(state, seat)
    elif kind < tasks.PENDING:
        return seat
    else:
        _carry_out(state, kind, seat, number)
    return tasks.DONE


def _carry_out(state: GloomState, kind: i64, seat: i64, number: i64) -> None:
    if kind == tasks.START_TURN:
        _start_turn(state, seat)
    elif kind == tasks.REFILL:
        _draw(state, seat, state.tableau.hand_size(seat) - len(state.piles.hands[seat]))
    elif kind == tasks.END_TURN:
        _end_turn(state, seat)
    elif kind == tasks.DRAW:
        _draw(state, seat, number)
    elif kind == tasks.DISCARD_ALL:
        discard_hand(state, seat)
    elif kind == tasks.SPEND:
        state.piles.discard(number)
    elif kind == tasks.MISS_TURN:
        state.misses[seat] += 1
        if state.log is not None:
            telling.will_miss_turn(state, seat)
    else:
        each: i64 = tasks.DRAW if kind == tasks.RIVALS_DRAW else tasks.DISCARD
        players = state.box.players
        for later in range(players - 1, 0, -1):
            state.push(task(each, (seat + later) % players, number))


def discard_hand(state: GloomState, seat: i64) -> None:
    if state.log is not None:
        telling.discarded(state, seat, state.piles.hands[seat], whole_hand=True)
    state.piles.discard_hand(seat)


def _draw(state: GloomState, seat: i64, wanted: i64) -> None:
    there = state.piles.deck_size + state.piles.discards_size
    cards = wanted if wanted < there else there
    if cards > 0:
        state.push(task(tasks.DEAL, seat, cards))
    if wanted > 0 and state.log is not None:
        telling.drew(state, seat, cards)


def _start_turn(state: GloomState, seat: i64) -> None:
    state.turn = seat
    state.plays = 0
    state.push(task(tasks.END_TURN, seat))
    missed = state.misses[seat] > 0
    if missed:
        state.misses[seat] -= 1
    else:
        state.push(task(tasks.REFILL, seat))
        state.push(task(tasks.SECOND_ACTION, seat))
        state.push(task(tasks.FIRST_ACTION, seat))
    if state.log is not None:
        telling.started_turn(state, seat, missed=missed)


def _end_turn(state: GloomState, seat: i64) -> None:
    players = state.box.players
    if not _can_still_change(state):
        state.ending = NOTHING_CAN_CHANGE
    elif state.turns + 1 == MOST_ROUNDS * players:
        state.ending = OUT_OF_ROUNDS
    else:
        state.turns += 1
        state.push(task(tasks.START_TURN, (seat + 1) % players))


def _can_still_change(state: GloomState) -> bool:
    """Whether any card that is not on the table has a target. Who holds it makes no odds."""
    piles = state.piles
    for hand in piles.hands:
        for held in hand:
            if _would_change(state, held):
                return True
    for card in range(len(piles.deck)):
        if piles.deck[card] + piles.discards[card] > 0 and _would_change(state, card):
            return True
    return False


def _would_change(state: GloomState, number: i64) -> bool:
    card = state.box.cards[number]
    if card.kind == EVENT:
        if card.deed == NOTHING or card.answers != NOTHING:
            return False
        seat: i64 = 0
        while legality.barred_from_events(state, seat):
            seat += 1
            if seat == state.box.players:
                return False
    return state.tableau.targets(card) != 0


def _finish(state: GloomState) -> None:
    while len(state.agenda) > 0:
        left = state.pop()
        if tasks.kind(left) == tasks.SPEND:
            state.piles.discard(tasks.number(left))
    state.task = task(tasks.END_TURN, state.turn)
    state.acting = GAME_OVER
    if state.log is not None:
        telling.ended(state)


def outcome(state: GloomState) -> list[int]:
    """The lowest total wins, and a tie shares the win. A tie of everyone is a draw."""
    scores = [state.tableau.score(seat) for seat in range(state.box.players)]
    standing = [scores[seat] for seat in range(state.box.players) if not state.has_resigned(seat)]
    lowest = min(standing)
    win = 0 if lowest == max(standing) and state.resigned == 0 else 1
    return [win if score == lowest else -1 for score in scores]
