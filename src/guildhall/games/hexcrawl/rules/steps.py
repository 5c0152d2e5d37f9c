"""Where a turn stands. A step either asks the player or runs by itself."""

from typing import Final

# Steps that ask.
PLAY_OR_PASS: Final = 0
SELECTING: Final = 1
BUILDING_PARTY: Final = 2
PLANNING: Final = 3
PROVISIONING: Final = 4
COUNTING: Final = 5
SHARING: Final = 6
ABILITIES: Final = 7
PAYING: Final = 8
WORKING: Final = 9
STEERING: Final = 10
AVOIDING: Final = 11
FIGHTING: Final = 12
GROUPING: Final = 13
MOURNING: Final = 14
FALTERING: Final = 15
CHOOSING_KNACK: Final = 16
PACING: Final = 17
HURRYING: Final = 18
APPROACHING: Final = 19
PARLEYING: Final = 20
DISPUTING: Final = 21
PLEADING: Final = 22
OFFERING: Final = 23
PRICING: Final = 24

# Steps that read the dice just thrown. First come those that no party throws.
FIRST_AUTOMATIC: Final = 25
WEATHER_ROLL: Final = 25
STRANGER_ROLL: Final = 26
WAKING_ROLL: Final = 27
PROWLING_ROLL: Final = 28
SHIFT_ROLL: Final = 29
TALE_ROLL: Final = 30
VARIANT_ROLL: Final = 31
FIRST_PARTY_ROLL: Final = 32
LOST_ROLL: Final = 32
FORAGE_ROLL: Final = 33
SCOUTING_ROLL: Final = 34
ENCOUNTER_ROLL: Final = 35
COMBAT_ROLL: Final = 36
SPOILS_ROLL: Final = 37
LOOT_ROLL: Final = 38
WOUNDS_ROLL: Final = 39
EXHAUSTION_ROLL: Final = 40
LURE_ROLL: Final = 41
CAMP_ROLL: Final = 42
ACTIVITY_ROLL: Final = 43
TALK_ROLL: Final = 44
PLEA_ROLL: Final = 45
VERDICT_ROLL: Final = 46

# Steps that follow by themselves.
SETTING_UP: Final = 47
OPENING_DAY: Final = 48
EMBARKING: Final = 49
ARRIVING: Final = 50
SETTLING: Final = 51
MEETING: Final = 52
AFTER_ENCOUNTER: Final = 53
RECOVERING: Final = 54
ENDING_TURN: Final = 55
ENDED: Final = 56

# What can break in before the step goes on. All but LUCK are moves by chance.
NOTHING: Final = 0
LUCK: Final = 1
DICE: Final = 2
HIDING_SITE: Final = 3
CHARTING: Final = 4
FINDING_TOWN: Final = 5
OPENING_POST: Final = 6
HEARING: Final = 7
