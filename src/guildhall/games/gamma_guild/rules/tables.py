"""The pack and the options as tables that never change, shared by every state of a game."""

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import array
from guildhall.games.gamma_guild.rules.terms import COLUMNS, MISSION, PLACES, TYPES


@mypyc_attr(serializable=True)
class Quest:
    def __init__(
        self, name: str, level: i64, lead: i64, trait: i64, amount: i64, trait_type: i64
    ) -> None:
        self.name = name
        self.level = level  # 0 where the trait sets the requirement.
        self.lead = lead
        self.trait = trait
        self.amount = amount
        self.trait_type = trait_type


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
        days: i64,
        mission_size: i64,
        ties_lead: bool,
        columns_adjacent: bool,
    ) -> None:
        self.quests = quests
        self.cards = cards
        self.days = days
        self.mission_size = mission_size
        self.ties_lead = ties_lead
        self.columns_adjacent = columns_adjacent
        self.levels: vec[i64] = array([card.level for card in cards])
        self.types: vec[i64] = array([card.type for card in cards])

        # The first action of each kind. Sending is `card * PLACES + place`, from 0.
        size: i64 = len(cards)
        self.use: i64 = size * PLACES
        self.keep: i64 = self.use + size
        self.on_member: i64 = self.keep + size
        self.on_place: i64 = self.on_member + size
        self.as_type: i64 = self.on_place + PLACES
        self.end_day: i64 = self.as_type + TYPES
        self.action_count: i64 = max(self.end_day + 1, len(quests))
        # A card's sending actions, ready made for each set of quests that may accept it.
        self.sends = [
            [card * PLACES + p for p in range(PLACES) if p == MISSION or accepting >> p & 1]
            for card in range(len(cards))
            for accepting in range(1 << COLUMNS)
        ]
