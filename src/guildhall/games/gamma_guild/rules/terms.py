"""The game's words as numbers."""

from typing import Final

COLUMNS: Final = 4
ROWS: Final = 3
QUESTS: Final = COLUMNS * ROWS
DAILY_DRAW: Final = 4
MOST_GROWTH_DAYS: Final = 3
NONE: Final = -1
NO_LIMIT: Final = 1_000_000
PLAYER: Final = 0

TYPES: Final = 3
TYPE_NAMES: Final = ("strength", "agility", "intelligence")

# Where a guild card is. 0 to 3 are the columns' quests.
MISSION: Final = 4
PLACES: Final = 5
HAND: Final = 5
DECK: Final = 6
EXHAUSTED: Final = 7
HELD_AS_PERK: Final = 8
PILES: Final = 9

# Perks.
LOWER_QUEST: Final = 0
LOWER_ALL: Final = 1
SILENCE_TRAIT: Final = 2
WAIVE_LEAD: Final = 3
BOOST_MEMBER: Final = 4
BOOST_HAND: Final = 5
CHANGE_TYPE: Final = 6
MOVE_MEMBER: Final = 7
RECALL_MEMBER: Final = 8
WAKE_MEMBER: Final = 9
REPLACE_MEMBER: Final = 10
DRAW_MEMBERS: Final = 11

# What the player is being asked.
ASK_MOVE: Final = 0
ASK_KEEP: Final = 1
ASK_MEMBER: Final = 2
ASK_PLACE: Final = 3
ASK_TYPE: Final = 4

# Why a move is refused.
ALLOWED: Final = 0
OUT_OF_ORDER: Final = 1
NOT_IN_HAND: Final = 2
NO_QUEST: Final = 3
QUEST_FULL: Final = 4
TYPE_BANNED: Final = 5
LEVEL_TOO_HIGH: Final = 6
LEVEL_TOO_LOW: Final = 7
HAND_NOT_EMPTY: Final = 8
PERK_NOT_HELD: Final = 9
PERKS_BANNED: Final = 10
WRONG_TARGET: Final = 11
NO_TARGET: Final = 12
TRAIT_IS_REQUIREMENT: Final = 13
NOT_ON_MISSION: Final = 14

# What a quest still lacks, one bit each.
LACKS_LEVELS: Final = 1
LACKS_LEAD: Final = 2
LACKS_MEMBERS: Final = 4
LACKS_TYPES: Final = 8
LACKS_EQUALS: Final = 16
OVER_LEVEL: Final = 32
OVER_CAP: Final = 64
