"""The log's sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.events import Event
from guildhall.core.text import count, listed
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.text import notation

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.state import GuildState


def dawn(state: GuildState) -> None:
    state.tell(Event(f"Day {state.day} of {state.setup.days}", "heading"))


def turned_up(state: GuildState, place: int) -> None:
    name = notation.place_words(state, place)
    text = f"{name} is turned up in column {notation.PLACE_NAMES[place]}."
    state.tell(Event(text, "reveal", 0, name))


def drawn(state: GuildState, card: int) -> None:
    if state.awaits_first_perk:
        perk = state.setup.cards[card].perk_name
        state.tell(Event(f"The guild starts with the perk {perk}.", "perk", 0, perk))
    elif state.to_draw == 1 or state.counts[t.DECK] + state.counts[t.EXHAUSTED] == 1:
        hand = [notation.member_words(state, c) for c in sorted([*state.cards_at(t.HAND), card])]
        state.tell(Event(f"After the draw, the hand is {listed(hand)}.", "draw"))


def deck_ran_out(state: GuildState) -> None:
    if rested := state.counts[t.EXHAUSTED]:
        text = f"The deck is empty. A new one is shuffled from {count(rested, 'exhausted member')}."
    else:
        text = "Nobody is left to draw."
    state.tell(Event(text, "shuffle"))


def sent(state: GuildState, card: int, place: int) -> None:
    text = f"{notation.member_words(state, card)} goes to {notation.place_words(state, place)}."
    state.tell(Event(text, "send", 0, state.setup.cards[card].name))


def completed(state: GuildState, place: int) -> None:
    name = notation.place_words(state, place)
    text = f"{name} is complete: {state.completed} of 12. {_exhausted(state, place)}"
    state.tell(Event(text, "good", data={"place": notation.PLACE_NAMES[place]}))


def gave_up(state: GuildState, place: int) -> None:
    name = notation.place_words(state, place)
    state.tell(Event(f"The attempt on {name} has failed. {_exhausted(state, place)}", "bad"))


def perk_kept(state: GuildState, card: int) -> None:
    kept = state.setup.cards[card]
    text = f"The mission is complete. {kept.name}'s card is kept as the perk {kept.perk_name}."
    state.tell(Event(text, "perk", 0, kept.perk_name))


def perk_used(state: GuildState, choice: int) -> None:
    card = state.setup.cards[state.perk]
    member = "" if state.member == t.NONE else state.setup.cards[state.member].name
    place = notation.place_words(state, choice) if state.asking == t.ASK_PLACE else ""
    effect = {
        t.LOWER_QUEST: f"lowers {place} by {card.amount}",
        t.LOWER_ALL: f"lowers every quest by {card.amount} for today",
        t.SILENCE_TRAIT: f"silences the trait of {place} for today",
        t.WAIVE_LEAD: f"frees {place} from its lead type",
        t.BOOST_MEMBER: f"raises {member} by {card.amount}",
        t.BOOST_HAND: f"raises every member in hand by {card.amount}",
        t.CHANGE_TYPE: f"changes {member} to {t.TYPE_NAMES[choice % t.TYPES]}",
        t.MOVE_MEMBER: f"moves {member} to {place}",
        t.RECALL_MEMBER: f"brings {member} back to the hand",
        t.WAKE_MEMBER: f"wakes {member}, who joins the hand",
        t.REPLACE_MEMBER: f"exhausts {member} for a new draw",
        t.DRAW_MEMBERS: f"calls {count(card.amount, 'more member')}",
    }[card.perk]
    state.tell(Event(f"{card.perk_name} {effect}.", "perk", 0))


def ending(state: GuildState) -> None:
    if left := t.COLUMNS * t.ROWS - state.completed:
        text = f"The last day ends with {count(left, 'quest')} undone. The guild is disbanded."
    else:
        text = f"All twelve quests are complete on day {state.day}. The guild keeps its status!"
    state.tell(Event(text, "bad" if left else "good"))


def _exhausted(state: GuildState, place: int) -> str:
    names = [state.setup.cards[card].name for card in state.cards_at(place)]
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'} exhausted."
