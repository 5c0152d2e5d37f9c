"""All that there is to know about a game in progress."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.state import CHANCE
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.facts import Fact
from guildhall.games.gamma_guild.rules.guild import Guild
from guildhall.games.gamma_guild.rules.tables import NO_TRAITS, Quest, Setup, Traits


@mypyc_attr(serializable=True, acyclic=True)
class Column:
    """One column of the grid. Only its lowest remaining quest is face up."""

    def __init__(self, quest: Quest, traits: Traits) -> None:
        self.row: i64 = 0  # Also the number of quests completed here.
        self.card: i64 = t.NONE  # The face-up quest's place in the pack.
        self.quest = quest  # Meaningful only while the column is open.
        self.traits = traits  # Those in force: none while it is silenced or closed.
        self.turned_up_on: i64 = 0
        self.lowered: i64 = 0
        self.lead_waived = False
        self.silenced = False

    def is_open(self) -> bool:
        return self.card != t.NONE

    def awaits_quest(self) -> bool:
        return self.card == t.NONE and self.row < t.ROWS

    def turn_up(self, card: i64, quest: Quest, day: i64) -> None:
        self.card = card
        self.quest = quest
        self.traits = quest.traits
        self.turned_up_on = day

    def silence(self) -> None:
        self.silenced = True
        self.traits = NO_TRAITS

    def end_silence(self) -> None:
        if self.silenced:
            self.silenced = False
            self.traits = self.quest.traits

    def discard(self) -> None:
        self.row += 1
        self.card = t.NONE
        self.traits = NO_TRAITS
        self.lowered = 0
        self.lead_waived = False
        self.silenced = False

    def copy(self) -> Column:
        twin = Column(self.quest, self.traits)
        twin.row = self.row
        twin.card = self.card
        twin.turned_up_on = self.turned_up_on
        twin.lowered = self.lowered
        twin.lead_waived = self.lead_waived
        twin.silenced = self.silenced
        return twin


@mypyc_attr(serializable=True, acyclic=True)
class Position:
    def __init__(self, setup: Setup, guild: Guild, columns: list[Column], unseen: vec[i64]) -> None:
        self.setup = setup
        self.guild = guild
        self.columns = columns
        self.unseen = unseen  # 1 for each quest that has not been turned up.
        self.day: i64 = 1
        self.completed: i64 = 0
        self.shuffles: i64 = 0
        self.lowered_today: i64 = 0
        self.acting: i64 = CHANCE
        # Work still to do before the player acts.
        self.turning_up: i64 = 0
        self.awaits_first_perk = True
        self.unchecked = False
        self.dawning = True
        self.to_draw: i64 = 0
        # The question put to the player, and the perk and member chosen so far.
        self.asking: i64 = t.ASK_MOVE
        self.perk: i64 = t.NONE
        self.member: i64 = t.NONE
        self.facts: list[Fact] | None = None  # A list only while someone listens.

    def copy(self) -> Position:
        columns = [column.copy() for column in self.columns]
        twin = Position(self.setup, Guild(self.setup, self.guild), columns, self.unseen[:])
        twin.day = self.day
        twin.completed = self.completed
        twin.shuffles = self.shuffles
        twin.lowered_today = self.lowered_today
        twin.acting = self.acting
        twin.turning_up = self.turning_up
        twin.awaits_first_perk = self.awaits_first_perk
        twin.unchecked = self.unchecked
        twin.dawning = self.dawning
        twin.to_draw = self.to_draw
        twin.asking = self.asking
        twin.perk = self.perk
        twin.member = self.member
        return twin

    def face_up(self) -> i64:
        quests: i64 = 0
        for column in self.columns:
            quests += i64(column.is_open())
        return quests

    def quest_at(self, place: i64) -> i64:
        """The face-up quest's place in the pack, or NONE for the mission."""
        return t.NONE if place == t.MISSION else self.columns[place].card

    def is_won(self) -> bool:
        return self.completed == t.QUESTS

    def mid_perk(self) -> bool:
        return self.perk != t.NONE


def set_up(setup: Setup) -> Position:
    """Every card is in its deck. Chance turns up the bottom row, and then the first perk."""
    columns = [Column(setup.quests[0], NO_TRAITS) for _ in range(t.COLUMNS)]
    return Position(setup, Guild(setup), columns, setup.quest_deck[:])
