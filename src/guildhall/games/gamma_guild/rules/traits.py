"""Active traits: what the face-up quests do to levels, members, perks and the daily draw."""

from mypy_extensions import i64

from guildhall.core import bits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.guild import Guild
from guildhall.games.gamma_guild.rules.position import Column, Position


def are_adjacent(position: Position, a: i64, b: i64) -> bool:
    if a - b != 1 and b - a != 1:
        return False
    return position.setup.columns_adjacent or position.columns[a].row == position.columns[b].row


def level_shift(position: Position, source: i64, place: i64) -> i64:
    """What the traits in force at `source` add to the level of the quest at `place`."""
    column = position.columns[source]
    traits = column.traits
    if source != place:
        reaches = traits.adjacent_level != 0 and are_adjacent(position, source, place)
        return traits.other_levels + (traits.adjacent_level if reaches else i64(0))
    shift = traits.grows_daily * min(position.day - column.turned_up_on, i64(t.MOST_GROWTH_DAYS))
    if traits.level_per_face_up:
        shift += traits.level_per_face_up * position.face_up()
    return shift


def level(position: Position, place: i64) -> i64:
    """At least 1, or 0 for a quest with no level, which nothing raises."""
    column = position.columns[place]
    if not column.quest.has_level:
        return 0
    result = column.quest.level - column.lowered - position.lowered_today
    for source in range(i64(t.COLUMNS)):
        result += level_shift(position, source, place)
    return max(result, i64(1))


def worth(position: Position, card: i64, place: i64) -> i64:
    """What a member adds to the total at `place`."""
    type = position.guild.types[card]
    result = position.guild.levels[card] - position.columns[place].traits.weaken_here[type]
    for column in position.columns:
        result -= column.traits.weaken_everywhere[type]
    return max(result, i64(0))


def total(position: Position, place: i64) -> i64:
    if not _weakens_anyone(position, place):
        return position.guild.sums[place]
    result: i64 = 0
    members = position.guild.piles[place]
    while members:
        result += worth(position, bits.lowest(members), place)
        members = bits.rest(members)
    return result


def _weakens_anyone(position: Position, place: i64) -> bool:
    for column in position.columns:
        if column.traits.weakens_everywhere:
            return True
    return position.columns[place].traits.weakens_here


def fewest_members(position: Position, place: i64) -> i64:
    fewest = position.columns[place].traits.min_members
    for source in range(i64(t.COLUMNS)):
        asked = position.columns[source].traits.adjacent_min_members
        if asked > fewest and are_adjacent(position, source, place):
            fewest = asked
    return fewest


def refuses(position: Position, place: i64, card: i64) -> i64:
    """Why a place will not take a member, or ALLOWED. The mission always does."""
    if place == t.MISSION:
        return t.ALLOWED
    column, guild = position.columns[place], position.guild
    if not column.is_open():
        return t.NO_QUEST
    if not column.traits.may_refuse:
        return t.ALLOWED
    return _quest_refuses(guild, column, place, card)


def takes(position: Position, place: i64, members: i64) -> i64:
    """Those of a set of members whom a column does not refuse."""
    column = position.columns[place]
    if not column.traits.may_refuse:
        return members if column.is_open() else i64(0)
    taken: i64 = 0
    while members:
        card = bits.lowest(members)
        taken |= bits.only_if(
            _quest_refuses(position.guild, column, place, card) == t.ALLOWED, card
        )
        members = bits.rest(members)
    return taken


def _quest_refuses(guild: Guild, column: Column, place: i64, card: i64) -> i64:
    if guild.counts[place] >= column.traits.max_members:
        return t.QUEST_FULL
    return column.traits.bars(guild.types[card], guild.levels[card])


def perk_ban(position: Position) -> i64:
    """The column whose quest bans perks, or NONE."""
    for place in range(i64(t.COLUMNS)):
        if position.columns[place].traits.ban_perks:
            return place
    return t.NONE


def daily_draw(position: Position) -> i64:
    """A silence ends before dawn, so the printed traits count."""
    members: i64 = t.DAILY_DRAW
    for column in position.columns:
        if column.is_open():
            members += column.quest.traits.daily_members
    return max(members, i64(1))
