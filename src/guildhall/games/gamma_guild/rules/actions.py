"""The player's moves: which are legal, why the others are not, and what each does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.bits import lowest
from guildhall.games.gamma_guild.rules import days, perks, quests
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.text import log as story

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.state import GuildState


def legal(state: GuildState) -> list[int]:
    setup = state.setup
    if state.asking != t.ASK_MOVE:
        return _answers(state)
    actions: list[int] = []
    open_quests: i64 = 0
    picky_quests: i64 = 0
    for place in range(i64(t.COLUMNS)):
        column = state.columns[place]
        open_quests |= i64(column.is_open()) << place
        picky_quests |= i64(quests.bars_members(column.trait)) << place
    hand = state.piles[t.HAND]
    while hand:
        card = lowest(hand)
        hand ^= 1 << card
        accepting = open_quests
        to_ask = picky_quests
        while to_ask:
            place = lowest(to_ask)
            to_ask ^= 1 << place
            accepting ^= i64(quests.refuses(state, place, card) != t.ALLOWED) << place
        actions.extend(setup.sends[(card << t.COLUMNS) + accepting])
    held = state.piles[t.HELD_AS_PERK]
    while held:
        card = lowest(held)
        held ^= 1 << card
        if perks.refuses_use(state, card) == t.ALLOWED:
            actions.append(setup.use + card)
    if state.counts[t.HAND] == 0:
        actions.append(setup.end_day)
    return actions


def _answers(state: GuildState) -> list[int]:
    first = _first_answer(state)
    actions: list[int] = []
    for action in range(first, _after_answers(state)):
        if _refuses_answer(state, action - first) == t.ALLOWED:
            actions.append(action)
    return actions


def refusal(state: GuildState, action: i64) -> i64:
    """Why the action is illegal, or ALLOWED."""
    setup = state.setup
    if state.asking != t.ASK_MOVE:
        if _first_answer(state) <= action < _after_answers(state):
            return _refuses_answer(state, action - _first_answer(state))
        return t.OUT_OF_ORDER
    if action < setup.use:
        card = action // t.PLACES
        if state.where[card] != t.HAND:
            return t.NOT_IN_HAND
        return quests.refuses(state, action % t.PLACES, card)
    if action < setup.keep:
        return perks.refuses_use(state, action - setup.use)
    if action == setup.end_day:
        return t.ALLOWED if state.counts[t.HAND] == 0 else t.HAND_NOT_EMPTY
    return t.OUT_OF_ORDER


def make(state: GuildState, action: i64) -> None:
    setup = state.setup
    if action == setup.end_day:
        days.end_day(state)
        return
    if action < setup.use:
        _send(state, action // t.PLACES, action % t.PLACES)
    elif action < setup.keep:
        perks.use(state, action - setup.use)
    elif action < setup.on_member:
        days.keep_perk(state, action - setup.keep)
    elif action < setup.on_place:
        perks.aim_at_member(state, action - setup.on_member)
    else:
        perks.resolve(state, action - _first_answer(state))
    days.advance(state)


def _send(state: GuildState, card: i64, place: i64) -> None:
    state.put(card, place)
    state.unchecked = place != t.MISSION and quests.is_met(state, place)
    if state.log is not None:
        story.sent(state, card, place)


def _first_answer(state: GuildState) -> i64:
    if state.asking == t.ASK_KEEP:
        return state.setup.keep
    if state.asking == t.ASK_MEMBER:
        return state.setup.on_member
    return state.setup.on_place if state.asking == t.ASK_PLACE else state.setup.as_type


def _after_answers(state: GuildState) -> i64:
    if state.asking == t.ASK_PLACE:
        return state.setup.as_type
    if state.asking == t.ASK_TYPE:
        return state.setup.end_day
    return _first_answer(state) + len(state.where)


def _refuses_answer(state: GuildState, answer: i64) -> i64:
    if state.asking == t.ASK_KEEP:
        return t.ALLOWED if state.where[answer] == t.MISSION else t.NOT_ON_MISSION
    if state.asking == t.ASK_TYPE:
        return t.WRONG_TARGET if state.types[state.member] == answer else t.ALLOWED
    perk = state.setup.cards[state.perk].perk
    if state.asking == t.ASK_MEMBER:
        return perks.refuses_member(state, perk, answer)
    return perks.refuses_place(state, perk, state.member, answer)
