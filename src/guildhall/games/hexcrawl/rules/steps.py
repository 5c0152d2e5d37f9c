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

# Steps that read the dice just thrown.
FIRST_AUTOMATIC: Final = 16
WEATHER_ROLL: Final = 16
LOST_ROLL: Final = 17
FORAGE_ROLL: Final = 18
SCOUTING_ROLL: Final = 19
ENCOUNTER_ROLL: Final = 20
COMBAT_ROLL: Final = 21
SPOILS_ROLL: Final = 22
LOOT_ROLL: Final = 23
WOUNDS_ROLL: Final = 24
EXHAUSTION_ROLL: Final = 25

# Steps that follow by themselves.
SETTING_UP: Final = 26
EMBARKING: Final = 27
ARRIVING: Final = 28
MEETING: Final = 29
AFTER_ENCOUNTER: Final = 30
RECOVERING: Final = 31
ENDING_TURN: Final = 32
ENDED: Final = 33

# What can break in before the step goes on. All but LUCK are moves by chance.
NOTHING: Final = 0
LUCK: Final = 1
DICE: Final = 2
HIDING_SITE: Final = 3
CHARTING: Final = 4
FINDING_TOWN: Final = 5
OPENING_POST: Final = 6
HEARING: Final = 7
