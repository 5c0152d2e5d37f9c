"""Rolls and their odds, as people are shown them."""

from typing import TypedDict

from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules import facts, steps
from guildhall.games.hexcrawl.rules.facts import Roll, Term

Modifiers = list[list[str | int]]  # A label and a number each.

_PURPOSES = {
    steps.LOST_ROLL: "lost",
    steps.FORAGE_ROLL: "forage",
    steps.SCOUTING_ROLL: "scouting",
    steps.ENCOUNTER_ROLL: "encounter",
    steps.COMBAT_ROLL: "combat",
    steps.SPOILS_ROLL: "spoils",
    steps.LOOT_ROLL: "loot",
    steps.WOUNDS_ROLL: "wounds",
    steps.EXHAUSTION_ROLL: "exhaustion",
    steps.LURE_ROLL: "lure",
    steps.CAMP_ROLL: "camp",
    steps.ACTIVITY_ROLL: "activity",
    steps.TALK_ROLL: "talk",
    steps.PLEA_ROLL: "plea",
    steps.VERDICT_ROLL: "verdict",
}
_SOURCES = {
    facts.SKILLS: "Skills",
    facts.BOOSTS: "Today",
    facts.FOE: "Impact",
    facts.SUPPORT: "Support",
    facts.WORD: "Rumour",
    facts.RENOWN: "Reputation",
    facts.KNACK: "Knack",
    facts.URGING: "Will",
    facts.STAKE: "Stake",
    facts.DIFFICULTY: "Difficulty",
    facts.DISTANCE: "Distance",
    facts.WARINESS: "Wariness",
}
_SOURCES_OF_SPOILS = _SOURCES | {facts.FOE: "Foe", facts.SPOILS: "Base"}


class ShownRoll(TypedDict):
    purpose: str
    dice: list[int]
    modifiers: Modifiers
    total: int
    chance: float | None


def shown(lore: Lore, roll: Roll) -> ShownRoll:
    return {
        "purpose": _PURPOSES[roll.step],
        "dice": roll.faces,
        "modifiers": modifiers(lore, roll.terms, spoils=roll.step == steps.SPOILS_ROLL),
        "total": sum(roll.faces) + sum(term.amount for term in roll.terms),
        "chance": roll.chance,
    }


def modifiers(lore: Lore, terms: list[Term], spoils: bool = False) -> Modifiers:
    return [[_label(lore, term, spoils), term.amount] for term in terms]


def _label(lore: Lore, term: Term, spoils: bool) -> str:
    if term.source == facts.SKY:
        return lore.weather[term.row].name
    if term.source == facts.LAND:
        return lore.terrains[term.row].name
    return (_SOURCES_OF_SPOILS if spoils else _SOURCES)[term.source]


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    return f"{chance if chance in (0, 1) else min(0.99, max(0.01, chance)):.0%}"
