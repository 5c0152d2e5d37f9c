"""The numbers in a bot's judgement that training turns. The unit is one average member."""

from typing import Final

from guildhall.core.learning import Dial

DIALS: Final = {
    "column": Dial(0.28, 0.15),  # What an open column will cost besides its quests.
    "narrowing": Dial(0.11, 0.05),  # For each face-down quest and each closed column.
    "face down": Dial(0.22, 0.15),  # For each face-down quest, besides its price.
    "jam": Dial(0.27, 0.2, 0),  # For starting a quest again.
    "wait": Dial(1.5, 0.7, 0),  # For a quest that is out of reach until another's trait has gone.
    "today": Dial(0.13, 0.05, 0, 0.25),  # The share of a one-day perk, for each member in hand.
    # How much more a quest's cost weighs while its trait does harm.
    "urgent draw": Dial(0.61, 0.2, 0),
    "urgent growth": Dial(0.17, 0.1, 0),
    "urgent others": Dial(0.16, 0.08, 0, 0.9),
    "urgent ban": Dial(0.0, 0.1, 0),
    # What a perk is worth in hand: for each level that it gives, or else whole.
    "perk level": Dial(0.75, 0.12, 0),
    "perk all levels": Dial(1.1, 0.3, 0),
    "perk hand levels": Dial(1.9, 0.4, 0),
    "perk draw": Dial(0.87, 0.15, 0),
    "perk wake": Dial(1.13, 0.3, 0),
    "perk bend": Dial(0.83, 0.25, 0),  # It waives a lead or changes a type.
    "perk recall": Dial(0.38, 0.25, 0),  # It takes back or moves a member who was sent.
    "perk minor": Dial(0.38, 0.25, 0),
    "mission base": Dial(1.05, 0.3),  # What a perk should be worth, besides a share of the best.
    "mission best": Dial(0.5, 0.15),
    "late mission": Dial(1.0, 0.3, 0, 1),  # The share of a half-earned perk on the last day.
    "regret": Dial(0.22, 0.15),  # How much the policy hurries a member with one good place.
    "closing": Dial(0.04, 0.06),  # What the policy expects a closed column to cost the others.
    "deep": Dial(0.0, 0.03),  # How much the policy favours a column for each quest beneath.
    "spend": Dial(0.0, 0.15),  # What the policy asks of a perk, beyond its worth in hand.
}


class Dials:
    def __init__(self, values: dict[str, float]) -> None:
        self.column = values["column"]
        self.narrowing = values["narrowing"]
        self.face_down = values["face down"]
        self.jam = values["jam"]
        self.wait = values["wait"]
        self.today = values["today"]
        self.urgent_draw = values["urgent draw"]
        self.urgent_growth = values["urgent growth"]
        self.urgent_others = values["urgent others"]
        self.urgent_ban = values["urgent ban"]
        self.perk_level = values["perk level"]
        self.perk_all_levels = values["perk all levels"]
        self.perk_hand_levels = values["perk hand levels"]
        self.perk_draw = values["perk draw"]
        self.perk_wake = values["perk wake"]
        self.perk_bend = values["perk bend"]
        self.perk_recall = values["perk recall"]
        self.perk_minor = values["perk minor"]
        self.mission_base = values["mission base"]
        self.mission_best = values["mission best"]
        self.late_mission = values["late mission"]
        self.regret = values["regret"]
        self.closing = values["closing"]
        self.deep = values["deep"]
        self.spend = values["spend"]
