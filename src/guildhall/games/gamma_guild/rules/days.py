"""What happens by itself: quests complete, cards turn up, days end and begin."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.state import CHANCE, GAME_OVER
from guildhall.games.gamma_guild.rules import quests
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.text import log as story

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.state import GuildState


def advance(state: GuildState) -> None:
    """Run the game on until chance or the player must act."""
    if state.unchecked and state.turning_up == t.NONE:
        _complete_quests(state)
    if state.completed == t.COLUMNS * t.ROWS:
        _finish(state)
    elif state.turning_up != t.NONE or state.awaits_first_perk:
        state.acting = CHANCE
    else:
        if state.dawning:
            _dawn(state)
        if state.to_draw > 0 and state.counts[t.DECK] == 0:
            _reshuffle(state)
        if state.counts[t.MISSION] >= state.setup.mission_size:
            state.asking = t.ASK_KEEP
        state.acting = CHANCE if state.to_draw > 0 else 0


def turn_up(state: GuildState, card: i64) -> None:
    place = state.turning_up
    state.unseen[card] = 0
    state.columns[place].turn_up(card, state.setup.quests[card], state.day)
    state.turning_up = _next_to_turn_up(state)
    state.unchecked = True
    if state.log is not None:
        story.turned_up(state, place)


def draw(state: GuildState, card: i64) -> None:
    if state.log is not None:
        story.drawn(state, card)
    if state.awaits_first_perk:
        state.awaits_first_perk = False
        state.put(card, t.HELD_AS_PERK)
    else:
        state.to_draw -= 1
        state.put(card, t.HAND)


def keep_perk(state: GuildState, card: i64) -> None:
    if state.log is not None:
        story.perk_kept(state, card)
    state.put(card, t.HELD_AS_PERK)
    state.put_all(t.MISSION, t.EXHAUSTED)
    state.asking = t.ASK_MOVE


def end_day(state: GuildState) -> None:
    if state.day == state.setup.days:
        _finish(state)
        return
    state.day += 1
    state.lowered_today = 0
    for column in state.columns:
        if column.is_open():
            column.trait = column.quest.trait
    state.dawning = True
    state.unchecked = True
    advance(state)


def daily_draw(state: GuildState) -> i64:
    members: i64 = t.DAILY_DRAW
    for column in state.columns:
        if column.is_open() and column.quest.trait == t.DAILY_MEMBERS:
            members += column.quest.amount
    return members if members > 1 else 1


def _complete_quests(state: GuildState) -> None:
    """All that are met leave together, so none is judged without another's trait."""
    met: i64 = 0
    for place in range(i64(t.COLUMNS)):
        if quests.is_met(state, place):
            met |= 1 << place
    state.unchecked = False
    if met == 0:
        return
    for place in range(i64(t.COLUMNS)):
        if met & (1 << place):
            state.completed += 1
            if state.log is not None:
                story.completed(state, place)
            state.put_all(place, t.EXHAUSTED)
            state.columns[place].discard()
    state.turning_up = _next_to_turn_up(state)
    if state.turning_up == t.NONE:  # Otherwise the check repeats once the new quests are up.
        _complete_quests(state)


def _next_to_turn_up(state: GuildState) -> i64:
    for place in range(i64(t.COLUMNS)):
        if state.columns[place].awaits_quest():
            return place
    return t.NONE


def _dawn(state: GuildState) -> None:
    state.dawning = False
    state.to_draw = daily_draw(state)
    if state.log is not None:
        story.dawn(state)
    for place in range(i64(t.COLUMNS)):
        if quests.is_jammed(state, place):
            if state.log is not None:
                story.gave_up(state, place)
            state.put_all(place, t.EXHAUSTED)


def _reshuffle(state: GuildState) -> None:
    if state.log is not None:
        story.deck_ran_out(state)
    if state.counts[t.EXHAUSTED] == 0:
        state.to_draw = 0
    else:
        state.put_all(t.EXHAUSTED, t.DECK)
        state.shuffles += 1


def _finish(state: GuildState) -> None:
    state.acting = GAME_OVER
    if state.log is not None:
        story.ending(state)
