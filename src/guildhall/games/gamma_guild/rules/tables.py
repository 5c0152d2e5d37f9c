"""The pack and the options as tables that never change, shared by every position of a game."""

from collections.abc import Sequence
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import array, total, zeros
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.rulings import Rulings


@mypyc_attr(serializable=True)
class Traits:
    """All of one quest's traits, under their names in a pack. A default changes nothing."""

    def __init__(
        self,
        *,
        exact_total: bool = False,
        max_members: int = t.NO_LIMIT,
        min_members: int = 1,
        one_of_each: bool = False,
        same_level: int = 0,
        level_per_face_up: int = 0,
        grows_daily: int = 0,
        ban_type: Sequence[int] = (0, 0, 0),
        member_max_level: int = t.NO_LIMIT,
        member_min_level: int = 0,
        weaken_here: Sequence[int] = (0, 0, 0),
        adjacent_level: int = 0,
        adjacent_min_members: int = 1,
        other_levels: int = 0,
        weaken_everywhere: Sequence[int] = (0, 0, 0),
        ban_perks: bool = False,
        daily_members: int = 0,
    ) -> None:
        self.exact_total = exact_total
        self.max_members: i64 = max_members
        self.min_members: i64 = min_members
        self.one_of_each = one_of_each
        self.same_level: i64 = same_level
        self.level_per_face_up: i64 = level_per_face_up
        self.grows_daily: i64 = grows_daily
        self.member_max_level: i64 = member_max_level
        self.member_min_level: i64 = member_min_level
        self.adjacent_level: i64 = adjacent_level
        self.adjacent_min_members: i64 = adjacent_min_members
        self.other_levels: i64 = other_levels
        self.ban_perks = ban_perks
        self.daily_members: i64 = daily_members
        # These three have an entry for each type.
        self.ban_type: vec[i64] = array(ban_type)
        self.weaken_here: vec[i64] = array(weaken_here)
        self.weaken_everywhere: vec[i64] = array(weaken_everywhere)

        self.caps_members = max_members != t.NO_LIMIT
        self.weakens_here = total(self.weaken_here) > 0
        self.weakens_everywhere = total(self.weaken_everywhere) > 0
        self.may_refuse = (
            self.caps_members
            or total(self.ban_type) > 0
            or member_max_level != t.NO_LIMIT
            or member_min_level > 0
        )

    def bars(self, type: i64, level: i64) -> i64:
        """Why a member of this type and level may not be sent, or ALLOWED."""
        if self.ban_type[type]:
            return t.TYPE_BANNED
        if level > self.member_max_level:
            return t.LEVEL_TOO_HIGH
        return t.LEVEL_TOO_LOW if level < self.member_min_level else t.ALLOWED

    def worth(self, type: i64, level: i64) -> i64:
        """What such a member counts on this quest, other quests' traits aside."""
        return max(level - self.weaken_here[type] - self.weaken_everywhere[type], i64(0))


NO_TRAITS: Final = Traits()


@mypyc_attr(serializable=True)
class Quest:
    def __init__(self, name: str, level: i64, lead: i64, traits: Traits | None) -> None:
        self.name = name
        self.level = level  # 0 where a trait sets the requirement.
        self.lead = lead
        self.has_traits = traits is not None
        self.traits: Traits = NO_TRAITS if traits is None else traits
        self.has_level = level > 0 or self.traits.level_per_face_up > 0


@mypyc_attr(serializable=True)
class GuildCard:
    """A member on one side and a perk on the other."""

    def __init__(
        self, name: str, level: i64, type: i64, perk_name: str, perk: i64, amount: i64
    ) -> None:
        self.name = name
        self.level = level
        self.type = type
        self.perk_name = perk_name
        self.perk = perk
        self.amount = amount


@mypyc_attr(serializable=True)
class Setup:
    def __init__(
        self,
        quests: list[Quest],
        cards: list[GuildCard],
        rulings: Rulings,
        days: i64,
        mission_size: i64,
        ties_lead: bool,
        columns_adjacent: bool,
        cards_key: str,
    ) -> None:
        self.quests = quests
        self.cards = cards
        self.rulings = rulings
        self.days = days
        self.mission_size = mission_size
        self.ties_lead = ties_lead
        self.columns_adjacent = columns_adjacent
        self.cards_key = cards_key  # Equal for packs whose quests and members play alike.
        self.levels: vec[i64] = array([card.level for card in cards])
        self.types: vec[i64] = array([card.type for card in cards])

        # Ready made for a new game, since an array is copied faster than it is built.
        self.quest_deck: vec[i64] = array([1] * len(quests))
        self.all_in_deck: vec[i64] = array([t.DECK] * len(cards))
        self.no_piles: vec[i64] = zeros(t.PILES)
        self.no_types: vec[i64] = zeros(t.COLUMNS * t.TYPES)

        # The first action of each kind. Sending is `card * PLACES + place`, from 0.
        size: i64 = len(cards)
        self.use: i64 = size * t.PLACES
        self.keep: i64 = self.use + size
        self.on_member: i64 = self.keep + size
        self.on_place: i64 = self.on_member + size
        self.as_type: i64 = self.on_place + t.PLACES
        self.end_day: i64 = self.as_type + t.TYPES
        self.action_count: i64 = max(self.end_day + 1, len(quests))
        self.actions: list[Any] = list(range(self.action_count))  # As objects, to be shared.
