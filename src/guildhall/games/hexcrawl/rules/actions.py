"""The players' actions. A name with a range after it is the first of a run."""

from typing import Final

from guildhall.games.hexcrawl.rules.limits import (
    MOST_CLASSES,
    MOST_GOODS,
    MOST_LOOT_DICE,
    MOST_MEMBERS,
    MOST_PARTIES,
    MOST_READY_MADE,
    MOST_SITES,
    MOST_SKILLS,
    MOST_TRADES,
)

PLAY: Final = 0
PASS: Final = 1
SET_OUT: Final = 2
SEVERAL: Final = 3
FORAGE: Final = 4
RATION: Final = 5
HUNGER: Final = 6
REROLL: Final = 7
KEEP: Final = 8
MOVE_ON: Final = 9
AVOID: Final = 10
FACE: Final = 11
FIGHT: Final = 12
RETREAT: Final = 13
PARTY: Final = 14  # + which of the player's parties
RECRUIT: Final = PARTY + MOST_PARTIES  # + the party that pays
GO: Final = RECRUIT + MOST_PARTIES  # + direction
DIGIT: Final = GO + 6  # + digit
WORK: Final = DIGIT + 10  # + kind of building
ENTRY: Final = WORK + 3  # + line of the encounter table
GROUP: Final = ENTRY + 6  # + dice - 1
CHOOSE: Final = GROUP + MOST_LOOT_DICE  # + character
DISMISS: Final = CHOOSE + MOST_MEMBERS  # + character
SHARE: Final = DISMISS + MOST_MEMBERS  # + party * MOST_MEMBERS + character
HIRE: Final = SHARE + MOST_PARTIES * MOST_MEMBERS  # + class
READY_MADE: Final = HIRE + MOST_CLASSES  # + party in the pack
LEARN: Final = READY_MADE + MOST_READY_MADE  # + character * MOST_SKILLS + skill
FORGET: Final = LEARN + MOST_MEMBERS * MOST_SKILLS  # likewise
USE: Final = FORGET + MOST_MEMBERS * MOST_SKILLS  # likewise
TRADE: Final = USE + MOST_MEMBERS * MOST_SKILLS  # + line of the market's table
CONSUME: Final = TRADE + MOST_TRADES + 2  # + good
SPREAD: Final = CONSUME + MOST_GOODS  # + site
ACTION_COUNT: Final = SPREAD + MOST_SITES
