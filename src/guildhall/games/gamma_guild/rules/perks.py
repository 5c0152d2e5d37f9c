"""Using a perk: choose it, then its member, place or type, and it takes effect."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.bits import lowest
from guildhall.games.gamma_guild.rules import quests
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.text import log as story

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.state import GuildState


def first_question(perk: i64) -> i64:
    if perk in (t.LOWER_QUEST, t.SILENCE_TRAIT, t.WAIVE_LEAD):
        return t.ASK_PLACE
    if perk in (t.LOWER_ALL, t.BOOST_HAND, t.DRAW_MEMBERS):
        return t.ASK_MOVE
    return t.ASK_MEMBER


def refuses_use(state: GuildState, card: i64) -> i64:
    """Why a perk cannot be used now, or ALLOWED. It must have something to act on."""
    if state.where[card] != t.HELD_AS_PERK:
        return t.PERK_NOT_HELD
    perk = state.setup.cards[card].perk
    question = first_question(perk)
    if question == t.ASK_MEMBER:
        return _refuses_every_member(state, perk)
    if question == t.ASK_PLACE:
        return _refuses_every_place(state, perk, t.NONE)
    if perk == t.LOWER_ALL:
        return _refuses_every_place(state, t.LOWER_QUEST, t.NONE)
    if perk == t.BOOST_HAND:
        return t.ALLOWED if state.counts[t.HAND] > 0 else t.NO_TARGET
    return t.ALLOWED if state.counts[t.DECK] + state.counts[t.EXHAUSTED] > 0 else t.NO_TARGET


def _refuses_every_member(state: GuildState, perk: i64) -> i64:
    if perk in (t.BOOST_MEMBER, t.REPLACE_MEMBER, t.WAKE_MEMBER):  # Anyone in the pile will do.
        pile: i64 = t.EXHAUSTED if perk == t.WAKE_MEMBER else t.HAND
        return t.ALLOWED if state.counts[pile] > 0 else t.NO_TARGET
    reason: i64 = t.NO_TARGET
    in_play: i64 = 0
    for place in range(i64(t.HAND + 1)):
        in_play |= state.piles[place]
    while in_play:
        member = lowest(in_play)
        in_play ^= 1 << member
        refusal = refuses_member(state, perk, member)
        if refusal == t.ALLOWED:
            return t.ALLOWED
        if refusal == t.PERKS_BANNED:
            reason = refusal
    return reason


def _refuses_every_place(state: GuildState, perk: i64, member: i64) -> i64:
    reason: i64 = t.NO_TARGET
    for place in range(i64(t.PLACES)):
        refusal = refuses_place(state, perk, member, place)
        if refusal == t.ALLOWED:
            return t.ALLOWED
        if refusal == t.PERKS_BANNED:
            reason = refusal
    return reason


def refuses_member(state: GuildState, perk: i64, member: i64) -> i64:
    place = state.where[member]
    if perk == t.WAKE_MEMBER:
        fits = place == t.EXHAUSTED
    elif perk in (t.MOVE_MEMBER, t.RECALL_MEMBER):
        fits = place <= t.MISSION
    elif perk == t.CHANGE_TYPE:
        fits = place == t.HAND or place < t.COLUMNS
    else:
        fits = place == t.HAND
    if not fits:
        return t.WRONG_TARGET
    if place < t.COLUMNS and quests.perk_ban(state) != t.NONE:
        return t.PERKS_BANNED
    return _refuses_every_place(state, perk, member) if perk == t.MOVE_MEMBER else t.ALLOWED


def refuses_place(state: GuildState, perk: i64, member: i64, place: i64) -> i64:
    if place != t.MISSION and quests.perk_ban(state) != t.NONE:
        return t.PERKS_BANNED
    if perk == t.MOVE_MEMBER:
        if state.where[member] == place:
            return t.WRONG_TARGET
        return quests.refuses(state, place, member)
    if place == t.MISSION:
        return t.WRONG_TARGET
    column = state.columns[place]
    if not column.is_open():
        return t.NO_QUEST
    if perk == t.LOWER_QUEST:
        fits = quests.has_level(state, place)
    elif perk == t.WAIVE_LEAD:
        fits = column.quest.lead != t.NONE and not column.lead_waived
    elif column.quest.level == 0:
        return t.TRAIT_IS_REQUIREMENT
    else:
        fits = column.trait != t.NONE
    return t.ALLOWED if fits else t.WRONG_TARGET


def use(state: GuildState, card: i64) -> None:
    state.perk = card
    state.asking = first_question(state.setup.cards[card].perk)
    if state.asking == t.ASK_MOVE:
        resolve(state, t.NONE)


def aim_at_member(state: GuildState, member: i64) -> None:
    state.member = member
    perk = state.setup.cards[state.perk].perk
    if perk == t.MOVE_MEMBER:
        state.asking = t.ASK_PLACE
    elif perk == t.CHANGE_TYPE:
        state.asking = t.ASK_TYPE
    else:
        resolve(state, t.NONE)


def resolve(state: GuildState, choice: i64) -> None:
    """The perk takes effect and is exhausted. `choice` is its place or type, if it has one."""
    card = state.setup.cards[state.perk]
    perk = card.perk
    member = state.member
    if state.log is not None:
        story.perk_used(state, choice)
    if perk == t.LOWER_QUEST:
        state.columns[choice].lowered += card.amount
    elif perk == t.LOWER_ALL:
        state.lowered_today += card.amount
    elif perk == t.SILENCE_TRAIT:
        state.columns[choice].trait = t.NONE
    elif perk == t.WAIVE_LEAD:
        state.columns[choice].lead_waived = True
    elif perk == t.BOOST_MEMBER:
        state.levels[member] += card.amount
    elif perk == t.BOOST_HAND:
        for other in range(i64(len(state.where))):
            if state.where[other] == t.HAND:
                state.levels[other] += card.amount
    elif perk == t.CHANGE_TYPE:
        place = state.where[member]
        state.put(member, t.HAND)  # Out and back, so that the quest counts the new type.
        state.types[member] = choice
        state.put(member, place)
    elif perk == t.MOVE_MEMBER:
        state.put(member, choice)
    elif perk in (t.RECALL_MEMBER, t.WAKE_MEMBER):
        state.put(member, t.HAND)
    elif perk == t.REPLACE_MEMBER:
        state.put(member, t.EXHAUSTED)
        state.to_draw += 1
    else:
        state.to_draw += card.amount
    state.put(state.perk, t.EXHAUSTED)
    state.perk = t.NONE
    state.member = t.NONE
    state.asking = t.ASK_MOVE
    state.unchecked = True
