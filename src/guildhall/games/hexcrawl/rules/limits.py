"""The rules' fixed numbers, and the caps that keep every pack and every game finite."""

from typing import Final

FOUNDERS: Final = 4  # A new party has this many characters at no cost.
STARTING_PP: Final = 30
HIRE_PP: Final = 5
STARTING_RUMOURS: Final = 3
RECRUIT_FEE: Final = 1000
COLLAPSE_PP: Final = 10
HUNGER_STAMINA: Final = 2
SEASON_DAYS: Final = 90
NIGHT_HEALTH: Final = 2
TOWN_WILL: Final = 2
AMBUSH_MISS: Final = 3  # Scouting that fails by this much walks into an ambush.
SPOILS_BASE: Final = -2
FATAL_ROLL: Final = 3  # Or less, at 0 Health or 0 Stamina.
BEACON_REACH: Final = 2
ALE_PRICE: Final = 2
ALE_BOUGHT: Final = 6
ALE_SOLD: Final = 5
MOST_REPUTATION: Final = 5
FLEE_STAMINA: Final = 1
ITEM_SLOTS: Final = 3  # Besides one vehicle.
LARGEST_LOT: Final = 5  # Of a good, at the stall.
CRISIS_REACH: Final = 3  # It smells a building, or a lure, from so far.

MOST_PLAYERS: Final = 6
MOST_MEMBERS: Final = 6
MOST_PARTIES: Final = 4  # For each player.
MOST_CLASSES: Final = 8
MOST_SKILLS: Final = 10  # For each class.
MOST_READY_MADE: Final = 12
MOST_TERRAINS: Final = 24
MOST_GOODS: Final = 60
MOST_MARKETS: Final = 60
MOST_TRADES: Final = 60  # For each market, besides the two in Ale.
MOST_SITES: Final = 60  # For each scenario.
MOST_ACTIVITIES: Final = 12
MOST_ITEMS: Final = 24
MOST_INFORMATION: Final = 30
MOST_OFFERS: Final = 6  # In one turn.
MOST_STALL_LOTS: Final = 6  # For each player.
MOST_USES: Final = 200  # Of abilities, goods, lures and the stall, in one turn.
MOST_STOCK: Final = 999_999
MOST_PP: Final = 999
MOST_LOTS: Final = 9999  # In one deal.
MOST_DEALS: Final = 1000  # In one visit to a market.
MOST_CHANGES: Final = 100  # Of mind, while building one party.
MOST_ROUNDS: Final = 50  # In one fight.
MOST_LOOT_DICE: Final = 12
MOST_DAYS: Final = 9999
# A deal takes six moves at most, and all the rest of a turn fewer than 2,000.
LONGEST_TURN: Final = 6 * MOST_DEALS + 2000
LONGEST_CAMPAIGN_TURN: Final = LONGEST_TURN + 20 * MOST_USES
