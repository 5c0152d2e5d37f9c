"""What a quest asks for once every trait is counted, and whom it accepts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from guildhall.core.bits import lowest
from guildhall.games.gamma_guild.rules import terms as t

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.state import GuildState


def are_adjacent(state: GuildState, a: i64, b: i64) -> bool:
    if a - b != 1 and b - a != 1:
        return False
    return state.setup.columns_adjacent or state.columns[a].row == state.columns[b].row


def has_level(state: GuildState, place: i64) -> bool:
    quest = state.columns[place].quest
    return quest.level > 0 or quest.trait == t.LEVEL_PER_FACE_UP


def level_shift(state: GuildState, source: i64, place: i64) -> i64:
    """What the trait in force at `source` adds to the level of the quest at `place`."""
    column = state.columns[source]
    trait = column.trait
    if source != place:
        reaches = trait == t.ADJACENT_LEVEL and are_adjacent(state, source, place)
        return column.quest.amount if reaches or trait == t.OTHER_LEVELS else 0
    if trait == t.GROWS_DAILY:
        return column.quest.amount * min(state.day - column.turned_up_on, t.MOST_GROWTH_DAYS)
    if trait == t.LEVEL_PER_FACE_UP:
        face_up: i64 = 0
        for other in state.columns:
            if other.is_open():
                face_up += 1
        return column.quest.amount * face_up
    return 0


def level(state: GuildState, place: i64) -> i64:
    """At least 1, or 0 for a quest with no level, which nothing raises."""
    if not has_level(state, place):
        return 0
    column = state.columns[place]
    result = column.quest.level - column.lowered - state.lowered_today
    for source in range(i64(t.COLUMNS)):
        result += level_shift(state, source, place)
    return result if result > 1 else 1


def worth(state: GuildState, card: i64, place: i64) -> i64:
    """What a member adds to the total at `place`."""
    result = state.levels[card]
    for source in range(i64(t.COLUMNS)):
        column = state.columns[source]
        reaches = column.trait == t.WEAKEN_HERE and source == place
        weakens = reaches or column.trait == t.WEAKEN_EVERYWHERE
        if weakens and column.quest.trait_type == state.types[card]:
            result -= column.quest.amount
    return result if result > 0 else 0


def _is_any_weakened(state: GuildState, place: i64) -> bool:
    for source in range(i64(t.COLUMNS)):
        trait = state.columns[source].trait
        if trait == t.WEAKEN_EVERYWHERE or (trait == t.WEAKEN_HERE and source == place):
            return True
    return False


def total(state: GuildState, place: i64) -> i64:
    if not _is_any_weakened(state, place):
        return state.sums[place]
    result: i64 = 0
    members = state.piles[place]
    while members:
        result += worth(state, lowest(members), place)
        members &= members - 1
    return result


def of_type(state: GuildState, place: i64, type: i64) -> i64:
    return state.type_counts[place * t.TYPES + type]


def lead_missing(state: GuildState, place: i64) -> i64:
    """How many more members of the lead type the quest needs."""
    column = state.columns[place]
    lead = column.quest.lead
    if lead == t.NONE or column.lead_waived:
        return 0
    needed = max(
        of_type(state, place, (lead + 1) % t.TYPES), of_type(state, place, (lead + 2) % t.TYPES)
    )
    if needed == 0 or not state.setup.ties_lead:
        needed += 1
    missing = needed - of_type(state, place, lead)
    return missing if missing > 0 else 0


def fewest_members(state: GuildState, place: i64) -> i64:
    fewest: i64 = 1
    for source in range(i64(t.COLUMNS)):
        column = state.columns[source]
        own = column.trait == t.MIN_MEMBERS and source == place
        if own or (column.trait == t.ADJACENT_MIN_MEMBERS and are_adjacent(state, source, place)):
            fewest = max(fewest, column.quest.amount)
    return fewest


def most_equals(state: GuildState, place: i64) -> i64:
    """The size of the largest group of members here who share a level."""
    most: i64 = 0
    where = state.where
    for card in range(i64(len(where))):
        if where[card] == place:
            equals: i64 = 0
            for other in range(card, i64(len(where))):
                if where[other] == place and state.levels[other] == state.levels[card]:
                    equals += 1
            most = max(most, equals)
    return most


def lacks(state: GuildState, place: i64) -> i64:
    """Every requirement that the open quest at `place` fails, one bit each."""
    column = state.columns[place]
    trait = column.trait
    spare = total(state, place) - level(state, place)
    result: i64 = 0
    if spare < 0:
        result |= t.LACKS_LEVELS
    if lead_missing(state, place) > 0:
        result |= t.LACKS_LEAD
    if state.counts[place] < fewest_members(state, place):
        result |= t.LACKS_MEMBERS
    if trait == t.EXACT_TOTAL and spare > 0:
        result |= t.OVER_LEVEL
    elif trait == t.MAX_MEMBERS and state.counts[place] > column.quest.amount:
        result |= t.OVER_CAP
    elif trait == t.SAME_LEVEL and most_equals(state, place) < column.quest.amount:
        result |= t.LACKS_EQUALS
    elif trait == t.ONE_OF_EACH:
        for type in range(i64(t.TYPES)):
            if of_type(state, place, type) == 0:
                result |= t.LACKS_TYPES
    return result


def is_met(state: GuildState, place: i64) -> bool:
    if state.counts[place] == 0 or lead_missing(state, place) > 0:  # The cheap tests first.
        return False
    return state.sums[place] >= level(state, place) and lacks(state, place) == 0


def is_jammed(state: GuildState, place: i64) -> bool:
    """Whether no further member could complete the open quest."""
    column = state.columns[place]
    if column.trait == t.MAX_MEMBERS:
        return state.counts[place] >= column.quest.amount
    return column.trait == t.EXACT_TOTAL and total(state, place) >= level(state, place)


def refuses(state: GuildState, place: i64, card: i64) -> i64:
    """Why a place will not take a member, or ALLOWED. The mission always does."""
    if place == t.MISSION:
        return t.ALLOWED
    column = state.columns[place]
    trait = column.trait
    if not column.is_open():
        return t.NO_QUEST
    if trait == t.MAX_MEMBERS and state.counts[place] >= column.quest.amount:
        return t.QUEST_FULL
    if trait == t.BAN_TYPE and state.types[card] == column.quest.trait_type:
        return t.TYPE_BANNED
    if trait == t.MEMBER_MAX_LEVEL and state.levels[card] > column.quest.amount:
        return t.LEVEL_TOO_HIGH
    if trait == t.MEMBER_MIN_LEVEL and state.levels[card] < column.quest.amount:
        return t.LEVEL_TOO_LOW
    return t.ALLOWED


def bars_members(trait: i64) -> bool:
    """Whether `refuses` may turn a member away from an open quest with this trait."""
    return trait in (t.MAX_MEMBERS, t.BAN_TYPE, t.MEMBER_MAX_LEVEL, t.MEMBER_MIN_LEVEL)


def perk_ban(state: GuildState) -> i64:
    """The column whose quest bans perks, or NONE."""
    for place in range(i64(t.COLUMNS)):
        if state.columns[place].trait == t.BAN_PERKS:
            return place
    return t.NONE
