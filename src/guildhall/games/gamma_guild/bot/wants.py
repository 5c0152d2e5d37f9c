"""What a quest still wants, in the form that a bot prices."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core import bits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules import traits
from guildhall.games.gamma_guild.rules.position import Position
from guildhall.games.gamma_guild.rules.tables import NO_TRAITS, Setup, Traits

_WIDEST_GAP: Final = 7  # In members, between the lead type and another. More makes no odds.
_SAFE_LEAD: Final = 3
_ALL_TYPES: Final = 0b111


@mypyc_attr(acyclic=True)
class Wants:
    def __init__(self, card: i64, traits: Traits, silenced: bool, lead: i64, levels: i64) -> None:
        self.card = card
        self.traits = traits
        self.silenced = silenced
        self.lead = lead
        self.levels = levels  # Below 0 only where an exact total is overshot.
        # The members of the lead type that it lacks against each other type. Below 0: to spare.
        self.behind_next: i64 = 0
        self.behind_last: i64 = 0
        self.types: i64 = 0  # The set of the types that must still come.
        self.members: i64 = 0
        self.room: i64 = 0  # Under a cap on members.
        self.equals: i64 = 0
        self.equal_level: i64 = 0

    def after(self, type: i64, level: i64, worth: i64) -> Wants:
        twin = Wants(self.card, self.traits, self.silenced, self.lead, self.levels)
        twin.behind_next = self.behind_next
        twin.behind_last = self.behind_last
        twin.types = self.types
        twin.members = self.members
        twin.room = self.room
        twin.equals = self.equals
        twin.equal_level = self.equal_level
        twin.add(type, level, worth)
        twin.trim()
        return twin

    def add(self, type: i64, level: i64, worth: i64) -> None:
        self.levels -= worth
        self.types = bits.without(self.types, type)
        self.members -= 1
        self.room -= 1
        if self.equals > 0 and self.equal_level in (0, level):
            self.equals -= 1
            self.equal_level = level
        if self.lead == type:
            self.behind_next -= 1
            self.behind_last -= 1
        elif self.lead != t.NONE:
            if type == (self.lead + 1) % t.TYPES:
                self.behind_next += 1
            else:
                self.behind_last += 1

    def trim(self) -> None:
        """Forget what makes no odds, so that more positions share a price."""
        self.levels = max(self.levels, i64(-1 if self.traits.exact_total else 0))
        self.members = max(self.members, i64(0))
        self.room = max(self.room, i64(0))
        if self.equals == 0:
            self.equal_level = 0
        self.behind_next = min(max(self.behind_next, i64(-_SAFE_LEAD)), i64(_WIDEST_GAP))
        self.behind_last = min(max(self.behind_last, i64(-_SAFE_LEAD)), i64(_WIDEST_GAP))

    def leaders(self) -> i64:
        return max(max(self.behind_next, self.behind_last), i64(0))

    def is_met(self) -> bool:
        return self.levels | self.types | self.members | self.equals | self.leaders() == 0

    def is_jammed(self) -> bool:
        full = self.traits.caps_members and self.room == 0
        return full or (self.traits.exact_total and self.levels <= 0)

    def is_nearer_than(self, other: Wants) -> bool:
        return (
            self.levels < other.levels
            or self.types < other.types
            or self.members < other.members
            or self.equals < other.equals
            or self.leaders() < other.leaders()
        )

    def key(self) -> i64:
        key = self.card * 2 + i64(self.silenced)
        key = (key * 4 + self.lead + 1) * 128 + self.levels + 1
        key = (key * 16 + self.behind_next + _SAFE_LEAD) * 16 + self.behind_last + _SAFE_LEAD
        key = ((key * 8 + self.types) * 16 + self.members) * 8 + self.room
        return (key * 8 + self.equals) * 64 + min(self.equal_level, i64(63))


def _untouched(
    setup: Setup, card: i64, silenced: bool, lead: i64, level: i64, fewest: i64
) -> Wants:
    own = NO_TRAITS if silenced else setup.quests[card].traits
    wants = Wants(card, own, silenced, lead, level)
    wants.members = fewest
    wants.equals = own.same_level
    if lead != t.NONE:
        wants.types = bits.bit(lead)
        wants.behind_next = wants.behind_last = 0 if setup.ties_lead else 1
    if own.one_of_each:
        wants.types = _ALL_TYPES
    if own.caps_members:
        wants.room = own.max_members
    return wants


def face_down(setup: Setup, card: i64) -> Wants:
    """What a quest will want when it turns up, the others' traits aside."""
    quest = setup.quests[card]
    own = quest.traits
    level = quest.level + own.level_per_face_up * t.COLUMNS + own.grows_daily
    return _untouched(setup, card, False, quest.lead, level, own.min_members)


def emptied(position: Position, place: i64, today: bool) -> Wants:
    """What an open quest would want with no members. Only `today` counts the day's perks."""
    column = position.columns[place]
    level = traits.level(position, place)
    if level > 0 and not today:
        level += position.lowered_today
    lead = i64(t.NONE) if column.lead_waived else column.quest.lead
    fewest = traits.fewest_members(position, place)
    silenced = today and column.silenced
    return _untouched(position.setup, column.card, silenced, lead, min(level, i64(120)), fewest)


def face_up(position: Position, place: i64, today: bool) -> Wants:
    wants = emptied(position, place, today)
    if position.guild.counts[place] == 0:
        return wants
    if wants.equals > 0:
        wants.equal_level = _commonest_level(position, place)
    guild = position.guild
    members = guild.piles[place]
    while members:
        card = bits.lowest(members)
        wants.add(guild.types[card], guild.levels[card], traits.worth(position, card, place))
        members = bits.rest(members)
    wants.trim()
    return wants


def _commonest_level(position: Position, place: i64) -> i64:
    levels = [position.guild.levels[card] for card in position.guild.cards_at(place)]
    return max(levels, key=levels.count)
