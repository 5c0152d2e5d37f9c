"""An action as notation, as plain words, and as things to click."""

from __future__ import annotations

from guildhall.core.state import CHANCE
from guildhall.games.gamma_guild.rules import perks
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.facts import Member
from guildhall.games.gamma_guild.rules.position import Position
from guildhall.games.gamma_guild.rules.tables import Setup

PLACE_NAMES = ("A", "B", "C", "D", "mission")


def split(position: Position, action: int) -> tuple[str, int]:
    """A player's action as its kind, and its number within that kind."""
    setup = position.setup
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


def member_words(setup: Setup, member: Member) -> str:
    return f"{setup.cards[member.card].name} ({t.TYPE_NAMES[member.type]} {member.level})"


def place_words(setup: Setup, quest: int) -> str:
    return "the perk mission" if quest == t.NONE else setup.quests[quest].name


def _member(position: Position, card: int) -> str:
    return member_words(position.setup, position.guild.member(card))


def _place(position: Position, place: int) -> str:
    return place_words(position.setup, position.quest_at(place))


def to_text(position: Position, action: int) -> str:
    cards = position.setup.cards
    if position.acting == CHANCE:
        if position.turning_up != t.NONE:
            return f"turn up {position.setup.quests[action].name}"
        return f"draw {cards[action].name}"
    match split(position, action):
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


def describe(position: Position, action: int) -> str:
    cards = position.setup.cards
    match split(position, action):
        case "send", number:
            card, place = divmod(number, t.PLACES)
            return f"Send {_member(position, card)} to {_place(position, place)}"
        case ("use" | "keep") as verb, card:
            return f"{verb.title()} {cards[card].perk_name}, on the back of {cards[card].name}"
        case "member", card:
            return f"Use {cards[position.perk].perk_name} on {_member(position, card)}"
        case "place", place if position.member != t.NONE:
            return f"Move {cards[position.member].name} to {_place(position, place)}"
        case "place", place:
            return f"Use {cards[position.perk].perk_name} on {_place(position, place)}"
        case "type", number:
            return f"Change {cards[position.member].name} to {t.TYPE_NAMES[number]}"
        case _:
            return "End the day"


def picks(position: Position, action: int) -> list[str]:
    match split(position, action):
        case "send", number:
            card, place = divmod(number, t.PLACES)
            return [f"member:{card}", f"place:{PLACE_NAMES[place]}"]
        case "use", card:
            # One with no target is spent at once, so a stray tap must not be enough.
            at_once = perks.first_question(position.setup.cards[card].perk) == t.ASK_MOVE
            usable = perks.refuses_use(position, card) == t.ALLOWED
            return [f"perk:{card}", "confirm"] if at_once and usable else [f"perk:{card}"]
        case "place", place:
            return [f"place:{PLACE_NAMES[place]}"]
        case "type", number:
            return [f"type:{t.TYPE_NAMES[number]}"]
        case "end", _:
            return ["end-day"]
        case kind, card:
            return [f"{kind}:{card}"]
