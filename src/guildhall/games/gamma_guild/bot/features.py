"""What a quest still wants, in the form that a bot prices."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from guildhall.games.gamma_guild.rules import quests
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.tables import Setup

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.state import GuildState

_WIDEST_GAP: Final = 7  # In members, between the lead type and another. More makes no odds.
_SAFE_LEAD: Final = 3
_ALL_TYPES: Final = 0b111


class Wants:
    def __init__(self, card: i64, trait: i64, lead: i64, levels: i64) -> None:
        self.card = card
        self.trait = trait
        self.lead = lead
        self.levels = levels  # Below 0 only where an exact total is overshot.
        # The members of the lead type that it lacks against each other type. Below 0: to spare.
        self.behind_next: i64 = 0
        self.behind_last: i64 = 0
        self.types: i64 = 0  # One bit for each type that must still come.
        self.members: i64 = 0
        self.room: i64 = 0  # Under a cap on members.
        self.equals: i64 = 0
        self.equal_level: i64 = 0

    def after(self, type: i64, level: i64, worth: i64) -> Wants:
        twin = Wants(self.card, self.trait, self.lead, self.levels)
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
        self.types &= ~(1 << type)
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
        self.levels = max(self.levels, i64(-1 if self.trait == t.EXACT_TOTAL else 0))
        self.members = max(self.members, i64(0))
        self.room = max(self.room, i64(0))
        self.behind_next = min(max(self.behind_next, i64(-_SAFE_LEAD)), i64(_WIDEST_GAP))
        self.behind_last = min(max(self.behind_last, i64(-_SAFE_LEAD)), i64(_WIDEST_GAP))

    def leaders(self) -> i64:
        return max(max(self.behind_next, self.behind_last), i64(0))

    def is_met(self) -> bool:
        return self.levels | self.types | self.members | self.equals | self.leaders() == 0

    def is_jammed(self) -> bool:
        if self.trait == t.MAX_MEMBERS:
            return self.room == 0
        return self.trait == t.EXACT_TOTAL and self.levels <= 0

    def is_nearer_than(self, other: Wants) -> bool:
        return (
            self.levels < other.levels
            or self.types < other.types
            or self.members < other.members
            or self.equals < other.equals
            or self.leaders() < other.leaders()
        )

    def key(self) -> i64:
        key = self.card * 2 + (1 if self.trait == t.NONE else 0)
        key = (key * 4 + self.lead + 1) * 128 + self.levels + 1
        key = (key * 16 + self.behind_next + _SAFE_LEAD) * 16 + self.behind_last + _SAFE_LEAD
        key = ((key * 8 + self.types) * 16 + self.members) * 8 + self.room
        return (key * 8 + self.equals) * 64 + min(self.equal_level, i64(63))


def _untouched(setup: Setup, card: i64, trait: i64, lead: i64, level: i64, fewest: i64) -> Wants:
    wants = Wants(card, trait, lead, level)
    wants.members = fewest
    if lead != t.NONE:
        wants.types = 1 << lead
        wants.behind_next = wants.behind_last = 0 if setup.ties_lead else 1
    if trait == t.ONE_OF_EACH:
        wants.types = _ALL_TYPES
    elif trait == t.MAX_MEMBERS:
        wants.room = setup.quests[card].amount
    elif trait == t.SAME_LEVEL:
        wants.equals = setup.quests[card].amount
    return wants


def face_down(setup: Setup, card: i64) -> Wants:
    """What a quest will want when it turns up, the others' traits aside."""
    quest = setup.quests[card]
    level = quest.level
    if quest.trait == t.LEVEL_PER_FACE_UP:
        level += quest.amount * t.COLUMNS
    elif quest.trait == t.GROWS_DAILY:
        level += quest.amount
    fewest = quest.amount if quest.trait == t.MIN_MEMBERS else 1
    return _untouched(setup, card, quest.trait, quest.lead, level, fewest)


def emptied(state: GuildState, place: i64, today: bool) -> Wants:
    """What an open quest would want with no members. Only `today` counts the day's perks."""
    column = state.columns[place]
    level = quests.level(state, place)
    if level > 0 and not today:
        level += state.lowered_today
    trait = column.trait if today else column.quest.trait
    lead = t.NONE if column.lead_waived else column.quest.lead
    fewest = quests.fewest_members(state, place)
    return _untouched(state.setup, column.card, trait, lead, min(level, i64(120)), fewest)


def face_up(state: GuildState, place: i64, today: bool) -> Wants:
    wants = emptied(state, place, today)
    if state.counts[place] == 0:
        return wants
    if wants.equals > 0:
        wants.equal_level = _commonest_level(state, place)
    where = state.where
    for card in range(i64(len(where))):
        if where[card] == place:
            wants.add(state.types[card], state.levels[card], quests.worth(state, card, place))
    wants.trim()
    return wants


def _commonest_level(state: GuildState, place: i64) -> i64:
    levels = [state.levels[card] for card in state.cards_at(place)]
    return max(levels, key=levels.count)
