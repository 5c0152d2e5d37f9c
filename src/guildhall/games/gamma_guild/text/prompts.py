"""What the player is asked, and what a quest still needs."""

from guildhall.core.text import count, listed
from guildhall.games.gamma_guild.rules import quests, traits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position

ASKING = ("move", "keep", "member", "place", "type")
TIE_NOTE = "Held up by a tie. In a game where “A tie is enough”, it would be complete."


def prompt(position: Position, over: bool = False) -> str:
    if over:
        return f"The game is over, with {position.completed} of 12 quests complete."
    if position.asking == t.ASK_KEEP:
        return "The mission is complete. Choose one perk to keep."
    if position.asking != t.ASK_MOVE:
        cards = position.setup.cards
        member = "" if position.member == t.NONE else f" for {cards[position.member].name}"
        what = "quest" if position.asking == t.ASK_PLACE and not member else ASKING[position.asking]
        return f"{cards[position.perk].perk_name}: choose a {what}{member}."
    if position.guild.counts[t.HAND]:
        return "Pick a member, then a quest or the mission."
    return "Everyone is assigned. Use a perk, or end the day."


def needs(position: Position, place: int) -> list[str]:
    guild, column = position.guild, position.columns[place]
    here = guild.counts[place]
    short = traits.level(position, place) - traits.total(position, place)
    fewest = traits.fewest_members(position, place)
    absent = [name for type, name in enumerate(t.TYPE_NAMES) if not guild.of_type(place, type)]
    equals = column.traits.same_level - quests.most_equals(guild, place)
    lead = f"more {t.TYPE_NAMES[column.quest.lead]} member"
    phrases = {
        t.LACKS_LEVELS: count(short, "more level"),
        t.OVER_LEVEL: count(-short, "level") + " fewer",
        t.LACKS_LEAD: count(quests.lead_missing(position, place), lead),
        t.LACKS_MEMBERS: count(fewest - here, "more member") if fewest > 1 else "",
        t.OVER_CAP: count(here - column.traits.max_members, "member") + " fewer",
        t.LACKS_TYPES: listed(absent),
        t.LACKS_EQUALS: f"{equals} more of the same level",
    }
    lacking = quests.lacks(position, place)
    return [phrase for flag, phrase in phrases.items() if lacking & flag and phrase]
