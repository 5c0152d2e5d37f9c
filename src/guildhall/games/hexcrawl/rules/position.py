"""Everything that a state holds. The phases' modules are functions over it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.game import Game
from guildhall.core.state import State
from guildhall.games.hexcrawl.rules.actions import ACTION_COUNT
from guildhall.games.hexcrawl.rules.limits import AMBUSH_MISS, SEASON_DAYS
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.steps import DICE, NOTHING, SETTING_UP
from guildhall.games.hexcrawl.rules.tables import (
    DEEDS,
    FORAGING,
    SCOUTING,
    WATCH,
    Encounter,
    Tables,
    Terrain,
    Weather,
    changed,
)
from guildhall.games.hexcrawl.rules.world import World

NEVER: Final = 1 << 40  # A day that does not come.


@mypyc_attr(serializable=True)
class Position(State):
    """Arrays here are shared between clones: replace them with `changed`, never edit them."""

    def __init__(self, game: Game, tables: Tables, world: World, party: Party) -> None:
        super().__init__(game, ACTION_COUNT)
        self.tables = tables
        self.world = world
        self.step: i64 = SETTING_UP
        self.interrupt: i64 = NOTHING

        # The calendar and the table.
        self.day: i64 = 0
        self.weather: Weather = tables.seasons[0][0]
        self.day_used = False  # Someone has taken or passed a turn today.
        self.seat: i64 = 0
        self.turn: i64 = 0
        self.away: i64 = 0  # One bit a seat.
        self.cautious = False  # The player has gone, and the turn finishes by itself.

        # The parties.
        self.parties: list[Party] = []
        self.party = party  # The active one, one being built, or an empty one between turns.
        self.active: i64 = -1  # Its place in `parties`, if it has one.
        self.parties_formed: i64 = 0
        self.characters_made: i64 = 0
        self.hall_owners: i64 = 0  # One bit a seat.

        # Sites and rumours. Sets of sites have one bit each.
        self.site_at: vec[i64] = tables.no_boost  # Secret. 0 for a site that is not on the map.
        self.rumours: vec[i64] = tables.no_boost  # Secret. Each seat's unspread rumours.
        self.site_wakes: vec[i64] = tables.no_boost  # The day from which its encounter is there.
        self.sites_hidden: i64 = 0  # How many the set-up has dealt with.
        self.unknown: i64 = 0  # The sites on the map that are neither found nor spread.
        self.cleared: i64 = 0
        self.lit: i64 = 0
        self.rumours_due: i64 = 0
        self.beacon_rumour_due = False
        self.deeds: vec[i64] = tables.no_boost

        # Exploring.
        self.charting: i64 = 0  # The hex whose neighbours are being charted, or 0.
        self.spot: i64 = 0  # The hex that chance is deciding about.
        self.markets_used: i64 = tables.placed_markets
        self.edition: i64 = 0

        # This turn.
        self.payer: i64 = -1  # The party that pays for a recruit.
        self.tally: i64 = 0  # Changes of mind, deals, or rounds of a fight: what has a cap.
        self.destination: i64 = 0
        self.wandering = False  # The party began the turn Lost.
        self.market_left = False
        self.lots: i64 = 0  # The quantity typed so far.
        self.pp_to_share: i64 = 0
        self.used_skills: i64 = 0
        self.used_goods: i64 = 0
        self.boost: vec[i64] = tables.no_boost
        self.dice: i64 = 0  # Three bits a die.
        self.dice_due: i64 = 0
        self.margin: i64 = 0  # Of the scouting roll.
        self.encounter: Encounter | None = None
        self.at_site = False  # The encounter is the site's.
        self.foe_health: i64 = 0
        self.loot_dice: i64 = 0
        self.perils_faced: i64 = 0  # How far Recover has got.

    def copy_to(self, twin: "Position") -> None:
        """Give a twin, made with copies of the world and the party, all the other fields."""
        twin.parties = [twin.party if p is self.party else p.copy() for p in self.parties]
        twin.step, twin.interrupt, twin.active = self.step, self.interrupt, self.active
        twin.day, twin.weather, twin.day_used = self.day, self.weather, self.day_used
        twin.seat, twin.turn, twin.away = self.seat, self.turn, self.away
        twin.cautious, twin.hall_owners = self.cautious, self.hall_owners
        twin.parties_formed, twin.characters_made = self.parties_formed, self.characters_made
        twin.site_at, twin.rumours, twin.site_wakes = self.site_at, self.rumours, self.site_wakes
        twin.sites_hidden, twin.unknown = self.sites_hidden, self.unknown
        twin.cleared, twin.lit, twin.deeds = self.cleared, self.lit, self.deeds
        twin.rumours_due, twin.beacon_rumour_due = self.rumours_due, self.beacon_rumour_due
        twin.charting, twin.spot = self.charting, self.spot
        twin.markets_used, twin.edition = self.markets_used, self.edition
        twin.payer, twin.tally, twin.destination = self.payer, self.tally, self.destination
        twin.wandering, twin.market_left = self.wandering, self.market_left
        twin.lots, twin.pp_to_share = self.lots, self.pp_to_share
        twin.used_skills, twin.used_goods = self.used_skills, self.used_goods
        twin.boost, twin.dice, twin.dice_due = self.boost, self.dice, self.dice_due
        twin.margin, twin.encounter, twin.at_site = self.margin, self.encounter, self.at_site
        twin.foe_health, twin.loot_dice = self.foe_health, self.loot_dice
        twin.perils_faced = self.perils_faced

    def own_parties(self) -> list[Party]:
        return [party for party in self.parties if party.owner == self.seat]

    def season(self) -> i64:
        passed = (self.day - 1) // SEASON_DAYS if self.day > 0 else 0
        return (self.tables.first_season + passed) % len(self.tables.seasons)

    def terrain(self, where: i64) -> Terrain:
        return self.tables.terrains[self.world.terrain(where)]

    def bonus(self, kind: i64) -> i64:
        return self.party.bonus[kind] + self.boost[kind]

    def forage_modifier(self) -> i64:
        return self.bonus(FORAGING) + self.weather.forage - self.terrain(self.party.where).forage

    def scouting_modifier(self, where: i64) -> i64:
        return self.bonus(SCOUTING) + self.weather.scouting - self.terrain(where).scouting

    def combat_dice(self) -> i64:
        if self.margin >= 0:
            return 3
        return 1 if self.weather.ambush - self.bonus(WATCH) - self.margin >= AMBUSH_MISS else 2

    def count_deed(self, deed: i64) -> None:
        self.deeds = changed(self.deeds, deed, self.deeds[deed] + 1)

    def goal_reached(self) -> bool:
        for deed in range(DEEDS):
            if self.deeds[deed] < self.tables.goal[deed]:
                return False
        return not self.tables.endless

    def throw(self, dice: i64, step: i64) -> None:
        """Have chance throw dice, for a step that will read them."""
        self.dice, self.dice_due = 0, dice
        self.step, self.interrupt = step, DICE

    def dice_total(self) -> i64:
        total: i64 = 0
        dice = self.dice
        while dice:
            total += dice & 7
            dice >>= 3
        return total
