"""One column of the grid. Only its lowest remaining quest is face up."""

from __future__ import annotations

from mypy_extensions import i64, mypyc_attr

from guildhall.games.gamma_guild.rules.tables import Quest
from guildhall.games.gamma_guild.rules.terms import NONE, ROWS


@mypyc_attr(serializable=True)
class Column:
    def __init__(self, quest: Quest) -> None:
        self.row: i64 = 0  # Also the number of quests completed here.
        self.card: i64 = NONE  # The face-up quest's place in the pack.
        self.quest = quest  # Meaningful only while the column is open.
        self.trait: i64 = NONE  # The trait in force: none while it is silenced.
        self.turned_up_on: i64 = 0
        self.lowered: i64 = 0
        self.lead_waived = False

    def is_open(self) -> bool:
        return self.card != NONE

    def awaits_quest(self) -> bool:
        return self.card == NONE and self.row < ROWS

    def turn_up(self, card: i64, quest: Quest, day: i64) -> None:
        self.card = card
        self.quest = quest
        self.trait = quest.trait
        self.turned_up_on = day

    def discard(self) -> None:
        self.row += 1
        self.card = NONE
        self.trait = NONE
        self.lowered = 0
        self.lead_waived = False

    def copy(self) -> Column:
        twin = Column(self.quest)
        twin.row = self.row
        twin.card = self.card
        twin.trait = self.trait
        twin.turned_up_on = self.turned_up_on
        twin.lowered = self.lowered
        twin.lead_waived = self.lead_waived
        return twin
