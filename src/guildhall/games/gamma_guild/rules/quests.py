"""Resolving quests: what one still lacks, and what follows when it lacks nothing."""

from mypy_extensions import i64

from guildhall.core import bits
from guildhall.games.gamma_guild.rules import facts, traits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.guild import Guild
from guildhall.games.gamma_guild.rules.position import Position


def lead_missing(position: Position, place: i64) -> i64:
    """How many more members of the lead type the quest needs."""
    column, guild = position.columns[place], position.guild
    lead = column.quest.lead
    if lead == t.NONE or column.lead_waived:
        return 0
    rivals = max(
        guild.of_type(place, (lead + 1) % t.TYPES), guild.of_type(place, (lead + 2) % t.TYPES)
    )
    needed = rivals if position.setup.ties_lead and rivals > 0 else rivals + 1
    return max(needed - guild.of_type(place, lead), i64(0))


def most_equals(guild: Guild, place: i64) -> i64:
    """The size of the largest group of members here who share a level."""
    most: i64 = 0
    members = guild.piles[place]
    while members:
        level = guild.levels[bits.lowest(members)]
        equals: i64 = 0
        others = members
        while others:
            equals += i64(guild.levels[bits.lowest(others)] == level)
            others = bits.rest(others)
        most = max(most, equals)
        members = bits.rest(members)
    return most


def lacks(position: Position, place: i64) -> i64:
    """Every requirement that the open quest at `place` fails, as flags."""
    guild, own = position.guild, position.columns[place].traits
    members = guild.counts[place]
    spare = traits.total(position, place) - traits.level(position, place)
    result: i64 = 0
    if spare < 0:
        result |= t.LACKS_LEVELS
    if own.exact_total and spare > 0:
        result |= t.OVER_LEVEL
    if lead_missing(position, place) > 0:
        result |= t.LACKS_LEAD
    if members < traits.fewest_members(position, place):
        result |= t.LACKS_MEMBERS
    if members > own.max_members:
        result |= t.OVER_CAP
    if own.same_level > 0 and most_equals(guild, place) < own.same_level:
        result |= t.LACKS_EQUALS
    if own.one_of_each and guild.fewest_of_a_type(place) == 0:
        result |= t.LACKS_TYPES
    return result


def is_met(position: Position, place: i64) -> bool:
    guild = position.guild
    if guild.counts[place] == 0 or lead_missing(position, place) > 0:  # The cheap tests first.
        return False
    return guild.sums[place] >= traits.level(position, place) and lacks(position, place) == 0


def is_held_by_tie(position: Position, place: i64) -> bool:
    """Whether the quest would be complete if a tie for the lead were enough."""
    return (
        not position.setup.ties_lead
        and lacks(position, place) == t.LACKS_LEAD
        and lead_missing(position, place) == 1
        and position.guild.of_type(place, position.columns[place].quest.lead) > 0
    )


def is_jammed(position: Position, place: i64) -> bool:
    """Whether no further member could complete the quest."""
    own = position.columns[place].traits
    if own.caps_members and position.guild.counts[place] >= own.max_members:
        return True
    return own.exact_total and traits.total(position, place) >= traits.level(position, place)


def complete_those_met(position: Position) -> None:
    """All that are met leave together, so none is judged without another's trait."""
    met: i64 = 0
    for place in range(i64(t.COLUMNS)):
        met |= bits.only_if(is_met(position, place), place)
    position.unchecked = False
    if not met:
        return
    while met:
        _complete(position, bits.lowest(met))
        met = bits.rest(met)
    position.turning_up = _next_to_turn_up(position)
    if position.turning_up == t.NONE:  # Otherwise the check repeats once the new quests are up.
        complete_those_met(position)


def _complete(position: Position, place: i64) -> None:
    column, guild = position.columns[place], position.guild
    position.completed += 1
    if position.facts is not None:
        position.facts.append(
            facts.Completed(column.card, place, position.completed, guild.cards_at(place))
        )
    guild.put_all(place, t.EXHAUSTED)
    column.discard()


def give_up(position: Position, place: i64) -> None:
    guild = position.guild
    if position.facts is not None:
        position.facts.append(facts.GivenUp(position.quest_at(place), guild.cards_at(place)))
    guild.put_all(place, t.EXHAUSTED)


def turn_up(position: Position, card: i64) -> None:
    place = position.turning_up
    position.unseen[card] = 0
    position.columns[place].turn_up(card, position.setup.quests[card], position.day)
    position.turning_up = _next_to_turn_up(position)
    position.unchecked = True
    if position.facts is not None:
        position.facts.append(facts.TurnedUp(card, place))


def _next_to_turn_up(position: Position) -> i64:
    for place in range(i64(t.COLUMNS)):
        if position.columns[place].awaits_quest():
            return place
    return t.NONE
