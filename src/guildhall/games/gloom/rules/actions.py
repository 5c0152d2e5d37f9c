"""What the acting seat may do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, size
from guildhall.games.gloom.rules import tasks
from guildhall.games.gloom.rules.tables import (
    DEATH,
    DISCARD_HAND,
    EVENT,
    FIRST_CHARACTER,
    FIRST_FAMILY,
    NOTHING,
    PASS,
    REDIRECT,
    Card,
)

if TYPE_CHECKING:
    from guildhall.games.gloom.state import GloomState


def moves(state: GloomState) -> list[int]:
    box, kind = state.box, tasks.kind(state.task)
    if kind == tasks.CHOOSE_FAMILY:
        return _each(FIRST_FAMILY, free_families(state))
    if kind == tasks.SET_ASIDE or kind == tasks.MOVE:
        return _each(FIRST_CHARACTER, choosable(state))
    hand = state.piles.hands[state.acting]
    if kind == tasks.DISCARD:
        return [box.first_card + card for card in sorted(set(hand))]
    if kind == tasks.PENDING and not _holds_a_response(state, hand):
        return [PASS]
    return _plays(state, hand)


def _holds_a_response(state: GloomState, hand: list[int]) -> bool:
    for card in hand:  # noqa: SIM110 - compiled, a loop is the faster
        if state.box.answers[card] != NOTHING:
            return True
    return False


def _plays(state: GloomState, hand: list[int]) -> list[Any]:
    """Most of a random game is spent here, so the list is made once, from ready-made ints."""
    box = state.box
    place: i64 = 2 if may_discard_hand(state) else 1
    length = place
    last: i64 = -1
    for held in hand:
        if i64(held) != last:
            last = held
            length += size(targets_now(state, box.cards[last]))
    found: list[Any] = [PASS] * length
    if place == 2:
        found[1] = DISCARD_HAND
    last = -1
    for held in hand:
        if place < length and i64(held) != last:
            last = held
            first, targets = box.play_action(last, 0), targets_now(state, box.cards[last])
            while targets != 0:
                found[place] = box.actions[first + lowest(targets)]
                place += 1
                targets &= targets - 1
    return found


def _each(first: i64, choices: i64) -> list[int]:
    found: list[int] = []
    while choices != 0:
        found.append(first + lowest(choices))
        choices &= choices - 1
    return found


def allows(state: GloomState, action: i64) -> bool:
    box, kind = state.box, tasks.kind(state.task)
    if kind == tasks.CHOOSE_FAMILY:
        family = action - FIRST_FAMILY
        return 0 <= family <= box.misfits and has(free_families(state), family)
    if kind == tasks.SET_ASIDE or kind == tasks.MOVE:
        character = action - FIRST_CHARACTER
        return 0 <= character < box.characters and has(choosable(state), character)
    if kind == tasks.DISCARD:
        return state.piles.place_in_hand(action - box.first_card, state.acting) >= 0
    if action < box.first_play:
        return action == PASS or (action == DISCARD_HAND and may_discard_hand(state))
    card = box.card_of(action)
    if state.piles.place_in_hand(card, state.acting) < 0:
        return False
    return has(targets_now(state, box.cards[card]), box.target_of(action))


def targets_now(state: GloomState, card: Card) -> i64:
    """Where the acting seat may play a card from its hand at this moment."""
    kind = tasks.kind(state.task)
    if kind == tasks.PENDING:
        return _targets_in_response(state, card)
    if card.answers != NOTHING or (card.kind == EVENT and barred_from_events(state, state.acting)):
        return 0
    if card.kind == DEATH and too_late_for_a_death(state):
        return 0
    return state.tableau.targets(card)


def _targets_in_response(state: GloomState, card: Card) -> i64:
    if card.answers == NOTHING:
        return 0
    answered = state.box.cards[tasks.number(state.task)]
    if card.answers != answered.kind or barred_from_events(state, state.acting):
        return 0
    if card.deed == REDIRECT:
        return state.tableau.targets(answered) & ~bit(tasks.target(state.task))
    return bit(state.box.nobody)


def barred_from_events(state: GloomState, seat: i64) -> bool:
    return state.tableau.no_events & state.tableau.members[seat] != 0


def too_late_for_a_death(state: GloomState) -> bool:
    if tasks.kind(state.task) != tasks.SECOND_ACTION:
        return False
    return state.tableau.late_death & state.tableau.members[state.acting] == 0


def may_discard_hand(state: GloomState) -> bool:
    kind = tasks.kind(state.task)
    if kind != tasks.FIRST_ACTION and kind != tasks.SECOND_ACTION:
        return False
    return len(state.piles.hands[state.acting]) > 0


def choosable(state: GloomState) -> i64:
    """Who may be set aside, or be given the modifier that is moving."""
    if tasks.kind(state.task) == tasks.SET_ASIDE:
        return state.tableau.members[state.acting]
    return state.tableau.living & ~bit(tasks.target(state.task))


def free_families(state: GloomState) -> i64:
    """One bit for each family on offer. With five players, someone must take the misfits."""
    box = state.box
    free = bit(box.misfits + 1 if box.players == 5 else box.misfits) - 1
    waiting: i64 = 0
    for family in state.families:
        if family < 0:
            waiting += 1
        else:
            free &= ~bit(family)
    return bit(box.misfits) if waiting == 1 and has(free, box.misfits) else free
