"""The players' actions. A name with a range after it is the first of a run."""

from typing import Final

from guildhall.games.hexcrawl.rules.limits import (
    MOST_ACTIVITIES,
    MOST_CLASSES,
    MOST_GOODS,
    MOST_INFORMATION,
    MOST_ITEMS,
    MOST_LOOT_DICE,
    MOST_MEMBERS,
    MOST_OFFERS,
    MOST_PARTIES,
    MOST_PLAYERS,
    MOST_READY_MADE,
    MOST_REPUTATION,
    MOST_SITES,
    MOST_SKILLS,
    MOST_STALL_LOTS,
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
FIRST_ACTIONS: Final = SPREAD + MOST_SITES  # All of them, without the campaign.

# What can change hands: a good, an item, a named Information, or whatever Information is held.
AN_ITEM: Final = MOST_GOODS  # + item
AN_INFORMATION: Final = AN_ITEM + MOST_ITEMS  # + piece
ANY_INFORMATION: Final = AN_INFORMATION + MOST_INFORMATION
ALL: Final = 0  # As an amount. The others are 1 to 5.
AMOUNTS: Final = 6

MARCH: Final = FIRST_ACTIONS
HURRY: Final = MARCH + 1
LAY_LOW: Final = MARCH + 2
LEAVE: Final = MARCH + 3
TALK: Final = MARCH + 4
URGE: Final = MARCH + 5
PAY: Final = MARCH + 6
DARE: Final = MARCH + 7
FLEE: Final = MARCH + 8
BACK_WAY: Final = MARCH + 9
ADJOURN: Final = MARCH + 10
LURE: Final = MARCH + 11
TRUST: Final = MARCH + 12
SELL: Final = MARCH + 13
CAMP: Final = MARCH + 14  # + chore
KNACK: Final = CAMP + 4  # + class
STAKE: Final = KNACK + MOST_CLASSES  # + Luck
PRICE: Final = STAKE + MOST_REPUTATION + 1  # + times its worth
USE_ITEM: Final = PRICE + 3  # + item
BUY_ITEM: Final = USE_ITEM + MOST_ITEMS  # + item
BUY_LOT: Final = BUY_ITEM + MOST_ITEMS  # + place on the stall
ACTIVITY: Final = BUY_LOT + MOST_PLAYERS * MOST_STALL_LOTS  # + activity
STORE: Final = ACTIVITY + MOST_ACTIVITIES  # + kind of building
GIVE: Final = STORE + 3  # + place among all parties
ASK: Final = GIVE + MOST_PLAYERS * MOST_PARTIES  # likewise
AGREE: Final = ASK + MOST_PLAYERS * MOST_PARTIES  # + place among the open asks
REFUSE: Final = AGREE + MOST_PLAYERS * MOST_OFFERS  # likewise
TELL: Final = REFUSE + MOST_PLAYERS * MOST_OFFERS  # + site * MOST_PLAYERS + seat
THING: Final = TELL + MOST_SITES * MOST_PLAYERS  # + thing * AMOUNTS + amount
ACTION_COUNT: Final = THING + (ANY_INFORMATION + 1) * AMOUNTS
