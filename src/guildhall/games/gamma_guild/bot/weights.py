"""The numbers in a bot's judgement, fitted by self-play. The unit is one average member."""

from typing import Final

BODY: Final = 0.97  # What a member is worth for being there at all, in levels.

# The loss in passing a member over, by the number of open columns.
PASS_OF_ONE: Final = 0.61
PASS_OF_TWO: Final = 0.31
PASS_OF_THREE: Final = 0.24
PASS_OF_FOUR: Final = 0.17

COLUMN: Final = 0.28  # What an open column will cost besides its quests.
NARROWING: Final = 0.11  # For each face-down quest and each closed column.
FACE_DOWN: Final = 0.22  # For each face-down quest, besides its price.
JAM: Final = 0.27  # For starting a quest again.
WAIT: Final = 1.5  # For a quest that is out of reach until another's trait has gone.
TODAY: Final = 0.13  # The share of a one-day perk that counts, for each member in hand.

# How much more a quest's cost weighs while its trait does harm.
URGENT_DRAW: Final = 0.61
URGENT_GROWTH: Final = 0.17
URGENT_OTHERS: Final = 0.16

# What a perk is worth in hand: for each level that it gives, or else whole.
PERK_LEVEL: Final = 0.75
PERK_ALL_LEVELS: Final = 1.1
PERK_HAND_LEVELS: Final = 1.9
PERK_DRAW: Final = 0.87
PERK_WAKE: Final = 1.13
PERK_BEND: Final = 0.83  # It waives a lead or changes a type.
PERK_MINOR: Final = 0.38
MISSION_BASE: Final = 1.05  # What a perk is expected to be worth, besides a share of the best.
MISSION_BEST: Final = 0.5

REGRET: Final = 0.22  # How much the policy hurries a member who has only one good place.
CLOSING: Final = 0.04  # What the policy expects a closed column to cost each open one.
