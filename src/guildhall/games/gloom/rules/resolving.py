"""A card's way from the hand to the table: played, open to responses, and resolved."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.games.gloom.rules import faces, tasks
from guildhall.games.gloom.rules.tables import (
    CANCEL,
    EVENT,
    FAMILY_GONE,
    MOST_PLAYS,
    MOVE_MODIFIER,
    REDIRECT,
    REMOVE_ALL_MODIFIERS,
    REMOVE_MODIFIER,
    REVIVE,
    Card,
)
from guildhall.games.gloom.rules.tasks import task
from guildhall.games.gloom.text import log as telling

if TYPE_CHECKING:
    from guildhall.games.gloom.state import GloomState


def play_card(state: GloomState, seat: i64, card: i64, target: i64) -> None:
    if state.log is not None:
        telling.played(state, seat, card, target)
    if tasks.kind(state.task) == tasks.PENDING:
        state.push(state.task)  # If it survives this response, its rivals are asked afresh.
    state.piles.take(card, seat)
    state.plays += 1
    state.push(task(tasks.PENDING, seat, card, target))


def next_to_ask(state: GloomState, after: i64) -> i64:
    """The next rival in turn order who holds any card at all, so that asking tells nothing."""
    player, seat = tasks.seat(state.task), after
    while state.plays < MOST_PLAYS:
        seat += 1
        if seat == state.box.players:
            seat = 0
        if seat == player:
            break
        if len(state.piles.hands[seat]) > 0:
            return seat
    return tasks.DONE


def ask_after(state: GloomState, seat: i64) -> i64:
    """Who is asked next about the pending card. Once all have passed it resolves, and is DONE."""
    asked = next_to_ask(state, seat)
    if asked == tasks.DONE:
        number, target = tasks.number(state.task), tasks.target(state.task)
        if state.box.cards[number].kind == EVENT:
            _resolve_event(state, tasks.seat(state.task), number, target)
        else:
            _resolve_on_character(state, number, target)
    return asked


def _resolve_on_character(state: GloomState, number: i64, target: i64) -> None:
    tableau, card = state.tableau, state.box.cards[number]
    owner = tableau.owner(target)
    triggered = card.trigger == faces.NO_ICON or card.trigger == faces.icon(tableau.faces[target])
    tableau.lay(number, target)
    if state.log is not None:
        telling.laid(state, number, target)
    if tableau.members[owner] & tableau.living == 0:
        state.ending = FAMILY_GONE
    elif triggered:
        _queue_immediate(state, card, owner)


def _resolve_event(state: GloomState, seat: i64, number: i64, target: i64) -> None:
    tableau, card = state.tableau, state.box.cards[number]
    if card.deed == CANCEL:
        _cancel(state, state.pop())
    elif card.deed == REDIRECT:
        _redirect(state, state.pop(), target)
    state.push(task(tasks.SPEND, seat, number))
    _queue_immediate(state, card, seat)
    if card.deed == MOVE_MODIFIER:
        # There is always somewhere to move it, as each of two families has someone alive.
        state.push(task(tasks.MOVE, seat, number, target))
    elif card.deed == REMOVE_MODIFIER:
        _remove(state, tableau.top_card(target), target)
    elif card.deed == REMOVE_ALL_MODIFIERS:
        while tableau.faces[target] != 0:
            _remove(state, tableau.top_card(target), target)
    elif card.deed == REVIVE:
        _remove(state, tableau.death_card(target), target)


def _queue_immediate(state: GloomState, card: Card, seat: i64) -> None:
    for index in range(len(card.immediate) - 1, -1, -1):
        state.push(card.immediate[index] | task(0, seat))


def _cancel(state: GloomState, answered: i64) -> None:
    state.piles.discard(tasks.number(answered))
    if state.log is not None:
        telling.cancelled(state, tasks.number(answered))


def _redirect(state: GloomState, answered: i64, target: i64) -> None:
    state.push(task(tasks.PENDING, tasks.seat(answered), tasks.number(answered), target))
    if state.log is not None:
        telling.redirected(state, tasks.number(answered), target)


def _remove(state: GloomState, card: i64, character: i64) -> None:
    state.tableau.lift(card, character)
    state.piles.discard(card)
    if state.log is not None:
        telling.removed(state, card, character)


def move_modifier(state: GloomState, source: i64, destination: i64) -> None:
    """Moving is not playing: no requirement applies, and no immediate effect fires."""
    card = state.tableau.top_card(source)
    state.tableau.lift(card, source)
    state.tableau.lay(card, destination)
    if state.log is not None:
        telling.moved(state, card, source, destination)
