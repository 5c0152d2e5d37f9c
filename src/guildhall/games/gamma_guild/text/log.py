"""The log's sentences, one for each fact."""

from collections.abc import Iterable
from typing import assert_never

from guildhall.core.events import Event
from guildhall.core.text import count, listed
from guildhall.games.gamma_guild.rules import facts
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.tables import Setup
from guildhall.games.gamma_guild.text.notation import PLACE_NAMES, member_words, place_words


def events(setup: Setup, happened: Iterable[facts.Fact]) -> list[Event]:
    return [_event(setup, fact) for fact in happened]


def _event(setup: Setup, fact: facts.Fact) -> Event:
    cards, quests = setup.cards, setup.quests
    match fact:
        case facts.Dawned(day):
            return Event(f"Day {day} of {setup.days}", "heading")
        case facts.TurnedUp(quest, column):
            name = quests[quest].name
            text = f"{name} is turned up in column {PLACE_NAMES[column]}."
            return Event(text, "reveal", t.PLAYER, name)
        case facts.FirstPerkDrawn(card):
            perk = cards[card].perk_name
            return Event(f"The guild starts with the perk {perk}.", "perk", t.PLAYER, perk)
        case facts.DrawEnded(hand):
            members = listed([member_words(setup, member) for member in hand])
            return Event(f"After the draw, the hand is {members}.", "draw")
        case facts.DeckRanOut(0):
            return Event("Nobody is left to draw.", "shuffle")
        case facts.DeckRanOut():
            rested = count(fact.shuffled_in, "exhausted member")
            return Event(f"The deck is empty. A new one is shuffled from {rested}.", "shuffle")
        case facts.Sent(member, quest):
            text = f"{member_words(setup, member)} goes to {place_words(setup, quest)}."
            return Event(text, "send", t.PLAYER, cards[member.card].name)
        case facts.Completed(quest, column, so_far, members_there):
            text = f"{quests[quest].name} is complete: {so_far} of 12."
            text += f" {_exhausted(setup, members_there)}"
            return Event(text, "good", data={"place": PLACE_NAMES[column]})
        case facts.GivenUp(quest, members_there):
            text = f"The attempt on {quests[quest].name} has failed."
            return Event(f"{text} {_exhausted(setup, members_there)}", "bad")
        case facts.PerkKept(card):
            name, perk = cards[card].name, cards[card].perk_name
            text = f"The mission is complete. {name}'s card is kept as the perk {perk}."
            return Event(text, "perk", t.PLAYER, perk)
        case facts.PerkUsed():
            return Event(f"{cards[fact.card].perk_name} {_effect(setup, fact)}.", "perk", t.PLAYER)
        case facts.Ended():
            return _ending(fact)
        case _:
            assert_never(fact)


def _effect(setup: Setup, used: facts.PerkUsed) -> str:
    card = setup.cards[used.card]
    member = "" if used.member == t.NONE else setup.cards[used.member].name
    place = place_words(setup, used.quest)
    return {
        t.LOWER_QUEST: f"lowers {place} by {card.amount}",
        t.LOWER_ALL: f"lowers every quest by {card.amount} for today",
        t.SILENCE_TRAIT: f"silences the trait of {place} for today",
        t.WAIVE_LEAD: f"frees {place} from its lead type",
        t.BOOST_MEMBER: f"raises {member} by {card.amount}",
        t.BOOST_HAND: f"raises every member in hand by {card.amount}",
        t.CHANGE_TYPE: f"changes {member} to {t.TYPE_NAMES[used.type]}",
        t.MOVE_MEMBER: f"moves {member} to {place}",
        t.RECALL_MEMBER: f"brings {member} back to the hand",
        t.WAKE_MEMBER: f"wakes {member}, who joins the hand",
        t.REPLACE_MEMBER: f"exhausts {member} for a new draw",
        t.DRAW_MEMBERS: f"calls {count(card.amount, 'more member')}",
    }[card.perk]


def _ending(end: facts.Ended) -> Event:
    if end.undone:
        left = count(end.undone, "quest")
        return Event(f"The last day ends with {left} undone. The guild is disbanded.", "bad")
    text = f"All twelve quests are complete on day {end.day}. The guild keeps its status!"
    return Event(text, "good")


def _exhausted(setup: Setup, cards: list[int]) -> str:
    names = [setup.cards[card].name for card in cards]
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'} exhausted."
