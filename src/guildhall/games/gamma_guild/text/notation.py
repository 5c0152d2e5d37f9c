"""An action as notation, as plain words, and as things to click."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.state import CHANCE
from guildhall.games.gamma_guild.rules import perks
from guildhall.games.gamma_guild.rules import terms as t

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.state import GuildState

PLACE_NAMES = ("A", "B", "C", "D", "mission")


def split(state: GuildState, action: int) -> tuple[str, int]:
    """A player's action as its kind, and its number within that kind."""
    setup = state.setup
    if action < setup.use:
        return "send", action
    starts = (
        ("end", setup.end_day),
        ("type", setup.as_type),
        ("place", setup.on_place),
        ("member", setup.on_member),
        ("keep", setup.keep),
        ("use", setup.use),
    )
    return next((kind, action - start) for kind, start in starts if action >= start)


def member_words(state: GuildState, card: int) -> str:
    name = state.setup.cards[card].name
    return f"{name} ({t.TYPE_NAMES[state.types[card]]} {state.levels[card]})"


def place_words(state: GuildState, place: int) -> str:
    return "the perk mission" if place == t.MISSION else state.columns[place].quest.name


def to_text(state: GuildState, action: int) -> str:
    cards = state.setup.cards
    if state.actor() == CHANCE:
        if state.turning_up != t.NONE:
            return f"turn up {state.setup.quests[action].name}"
        return f"draw {cards[action].name}"
    match split(state, action):
        case "send", number:
            card, place = divmod(number, t.PLACES)
            return f"send {cards[card].name} to {PLACE_NAMES[place]}"
        case ("use" | "keep") as verb, card:
            return f"{verb} {cards[card].perk_name} ({cards[card].name})"
        case "member", card:
            return f"on {cards[card].name}"
        case "place", place:
            return f"at {PLACE_NAMES[place]}"
        case "type", number:
            return f"as {t.TYPE_NAMES[number]}"
        case _:
            return "end day"


def describe(state: GuildState, action: int) -> str:
    cards = state.setup.cards
    match split(state, action):
        case "send", number:
            card, place = divmod(number, t.PLACES)
            return f"Send {member_words(state, card)} to {place_words(state, place)}"
        case ("use" | "keep") as verb, card:
            return f"{verb.title()} {cards[card].perk_name}, on the back of {cards[card].name}"
        case "member", card:
            return f"Use {cards[state.perk].perk_name} on {member_words(state, card)}"
        case "place", place if state.member != t.NONE:
            return f"Move {cards[state.member].name} to {place_words(state, place)}"
        case "place", place:
            return f"Use {cards[state.perk].perk_name} on {place_words(state, place)}"
        case "type", number:
            return f"Change {cards[state.member].name} to {t.TYPE_NAMES[number]}"
        case _:
            return "End the day"


def picks(state: GuildState, action: int) -> list[str]:
    match split(state, action):
        case "send", number:
            card, place = divmod(number, t.PLACES)
            return [f"member:{card}", f"place:{PLACE_NAMES[place]}"]
        case "use", card:
            # One with no target is spent at once, so a stray tap must not be enough.
            at_once = perks.first_question(state.setup.cards[card].perk) == t.ASK_MOVE
            usable = perks.refuses_use(state, card) == t.ALLOWED
            return [f"perk:{card}", "confirm"] if at_once and usable else [f"perk:{card}"]
        case "place", place:
            return [f"place:{PLACE_NAMES[place]}"]
        case "type", number:
            return [f"type:{t.TYPE_NAMES[number]}"]
        case "end", _:
            return ["end-day"]
        case kind, card:
            return [f"{kind}:{card}"]
