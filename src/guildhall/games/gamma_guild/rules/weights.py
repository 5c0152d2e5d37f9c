"""The numbers in a bot's judgement, fitted by self-play. The unit is one average member."""

from typing import Final

BODY: Final = 0.6  # What a member is worth for being there at all, in levels.

# The loss in passing a member over, by the number of open columns.
PASS_OF_ONE: Final = 0.5
PASS_OF_TWO: Final = 0.25
PASS_OF_THREE: Final = 0.14
PASS_OF_FOUR: Final = 0.1

COLUMN: Final = 0.3  # What an open column will cost besides its quests.
NARROWING: Final = 0.2  # For each face-down quest and each closed column.
FACE_DOWN: Final = 0.15  # For each face-down quest, besides its price.
JAM: Final = 0.8  # For starting a quest again.
TODAY: Final = 0.13  # The share of a one-day perk that counts, for each member in hand.

# How much more a quest's cost weighs while its trait does harm.
URGENT_DRAW: Final = 0.25
URGENT_GROWTH: Final = 0.1
URGENT_OTHERS: Final = 0.08

# What a perk is worth in hand: for each level that it gives, or else whole.
PERK_LEVEL: Final = 0.8
PERK_ALL_LEVELS: Final = 1.5
PERK_HAND_LEVELS: Final = 2.8
PERK_DRAW: Final = 0.85
PERK_WAKE: Final = 1.2
PERK_BEND: Final = 0.7  # It waives a lead or changes a type.
PERK_MINOR: Final = 0.4
MISSION_BASE: Final = 0.5  # What a perk is expected to be worth, besides a share of the best.
MISSION_BEST: Final = 0.6

REGRET: Final = 0.3  # How much the policy hurries a member who has only one good place.
CLOSING: Final = 0.2  # What the policy expects a closed column to cost each open one.
