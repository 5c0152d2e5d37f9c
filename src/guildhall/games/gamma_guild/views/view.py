"""What the player sees. The only unknowns are the face-down quests and the deck's order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from guildhall.core.text import count, listed
from guildhall.games.gamma_guild.rules import days, quests
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.text.notation import PLACE_NAMES

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.game import GammaGuild
    from guildhall.games.gamma_guild.state import GuildState

ASKING = ("move", "keep", "member", "place", "type")


def faces_of(state: GuildState) -> GammaGuild:
    return cast("GammaGuild", state.game)


def view(state: GuildState) -> dict[str, Any]:
    setup = state.setup
    return {
        "day": state.day,
        "days": setup.days,
        "completed": state.completed,
        "daily_draw": days.daily_draw(state),
        "lowered_today": state.lowered_today,
        "asking": ASKING[state.asking],
        "prompt": prompt(state),
        "perk_in_use": None if state.perk == t.NONE else state.perk,
        "member_chosen": None if state.member == t.NONE else state.member,
        "from_exhausted": state.perk != t.NONE and setup.cards[state.perk].perk == t.WAKE_MEMBER,
        "columns": [_column(state, place) for place in range(t.COLUMNS)],
        "mission": {"size": setup.mission_size, "members": _members(state, t.MISSION)},
        "hand": _members(state, t.HAND),
        "perks": _members(state, t.HELD_AS_PERK),
        "deck": _members(state, t.DECK),
        "exhausted": _members(state, t.EXHAUSTED),
        "unseen_quests": [card for card, unseen in enumerate(state.unseen) if unseen],
    }


def prompt(state: GuildState) -> str:
    if state.is_over():
        return f"The game is over, with {state.completed} of 12 quests complete."
    if state.asking == t.ASK_KEEP:
        return "The mission is complete. Choose one perk to keep."
    if state.asking != t.ASK_MOVE:
        cards = state.setup.cards
        member = "" if state.member == t.NONE else f" for {cards[state.member].name}"
        what = "quest" if state.asking == t.ASK_PLACE and not member else ASKING[state.asking]
        return f"{cards[state.perk].perk_name}: choose a {what}{member}."
    if state.counts[t.HAND]:
        return "Pick a member, then a quest or the mission."
    return "Everyone is assigned. Use a perk, or end the day."


def _members(state: GuildState, place: int) -> list[dict[str, Any]]:
    return [_member(state, card, place) for card in state.cards_at(place)]


def _member(state: GuildState, card: int, place: int) -> dict[str, Any]:
    face, level = faces_of(state).member_faces[card], state.levels[card]
    return face | {
        "id": card,
        "level": level,
        "type": t.TYPE_NAMES[state.types[card]],
        "printed_level": face["level"],
        "printed_type": face["type"],
        "worth": quests.worth(state, card, place) if place < t.COLUMNS else level,
        "perk": dict(face["perk"]),
    }


def _column(state: GuildState, place: int) -> dict[str, Any]:
    column = state.columns[place]
    quest = _quest(state, place) if column.is_open() else None
    return {"name": PLACE_NAMES[place], "row": column.row, "quest": quest}


def _quest(state: GuildState, place: int) -> dict[str, Any]:
    column = state.columns[place]
    face = faces_of(state).quest_faces[column.card]
    level = quests.level(state, place)
    return face | {
        "id": column.card,
        "printed_level": face["level"],
        "level": level or None,
        "level_changes": _level_changes(state, place) if level else [],
        "total": quests.total(state, place),
        "lacks": _lacks(state, place),
        "held_by_tie": _is_held_by_tie(state, place),
        "silenced": column.trait != column.quest.trait,
        "lead_waived": column.lead_waived,
        "days_up": state.day - column.turned_up_on,
        "adjacent": [
            PLACE_NAMES[other]
            for other in range(t.COLUMNS)
            if state.columns[other].is_open() and quests.are_adjacent(state, place, other)
        ],
        "members": _members(state, place),
    }


def _level_changes(state: GuildState, place: int) -> list[dict[str, Any]]:
    changes = [
        (quests.level_shift(state, source, place), "its trait" if source == place else c.quest.name)
        for source, c in enumerate(state.columns)
    ]
    changes += [(-state.columns[place].lowered, "a perk"), (-state.lowered_today, "a perk, today")]
    return [{"by": by, "from": source} for by, source in changes if by]


def _lacks(state: GuildState, place: int) -> list[str]:
    quest, here = state.columns[place].quest, state.counts[place]
    short = quests.level(state, place) - quests.total(state, place)
    fewest = quests.fewest_members(state, place)
    absent = [name for n, name in enumerate(t.TYPE_NAMES) if not quests.of_type(state, place, n)]
    equals = quest.amount - quests.most_equals(state, place)
    lead = f"more {t.TYPE_NAMES[quest.lead]} member"
    phrases = {
        t.LACKS_LEVELS: count(short, "more level"),
        t.OVER_LEVEL: count(-short, "level") + " fewer",
        t.LACKS_LEAD: count(quests.lead_missing(state, place), lead),
        t.LACKS_MEMBERS: count(fewest - here, "more member") if fewest > 1 else "",
        t.OVER_CAP: count(here - quest.amount, "member") + " fewer",
        t.LACKS_TYPES: listed(absent),
        t.LACKS_EQUALS: f"{equals} more of the same level",
    }
    lacking = quests.lacks(state, place)
    return [phrase for bit, phrase in phrases.items() if lacking & bit and phrase]


def _is_held_by_tie(state: GuildState, place: int) -> bool:
    """Whether the option `lead=ties` would complete the quest."""
    return (
        not state.setup.ties_lead
        and quests.lacks(state, place) == t.LACKS_LEAD
        and quests.lead_missing(state, place) == 1
        and quests.of_type(state, place, state.columns[place].quest.lead) > 0
    )
