"""A position, made of parts that are each about one thing. The phases are functions over it.

Clones share arrays, so replace one with `changed`, and never edit it.
"""

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import has
from guildhall.games.hexcrawl.rules.campaign import Calendar, Commons, Crisis, Guild, Sites, Survey
from guildhall.games.hexcrawl.rules.facts.reports import Fact, Report
from guildhall.games.hexcrawl.rules.party import Party, empty_party
from guildhall.games.hexcrawl.rules.steps import DICE, NOTHING, SETTING_UP
from guildhall.games.hexcrawl.rules.tables import DEEDS, Tables, Terrain, changed
from guildhall.games.hexcrawl.rules.turn import Dice, Meeting, Offer, Turn, Visit
from guildhall.games.hexcrawl.rules.world import World


@mypyc_attr(serializable=True)
class Position:
    def __init__(
        self,
        tables: Tables,
        world: World,
        sites: Sites,
        survey: Survey,
        calendar: Calendar,
        guild: Guild,
        commons: Commons,
        crisis: Crisis,
        deeds: vec[i64],
        party: Party,
        parties: list[Party],
        turn: Turn,
        visit: Visit,
        dice: Dice,
        meeting: Meeting,
    ) -> None:
        self.tables = tables
        self.world = world
        self.sites = sites
        self.survey = survey
        self.calendar = calendar
        self.guild = guild
        self.commons = commons
        self.crisis = crisis
        self.deeds = deeds
        self.party = party  # The one in play, one being built, or the last to have played.
        self.parties = parties
        self.turn = turn
        self.visit = visit
        self.dice = dice
        self.meeting = meeting
        self.offer: Offer | None = None
        self.seat: i64 = 0
        self.step: i64 = SETTING_UP
        self.interrupt: i64 = NOTHING
        self.reports: list[Report] | None = None  # A list only while someone listens.

    def copy(self) -> "Position":
        party = self.party.copy()
        twin = Position(
            self.tables,
            self.world.copy(),
            self.sites.copy(),
            self.survey.copy(),
            self.calendar.copy(),
            self.guild.copy(),
            self.commons,
            self.crisis.copy(),
            self.deeds,
            party,
            [party if other is self.party else other.copy() for other in self.parties],
            self.turn.copy(),
            self.visit.copy(),
            self.dice.copy(),
            self.meeting.copy(),
        )
        twin.seat, twin.step, twin.interrupt = self.seat, self.step, self.interrupt
        twin.offer = self.offer
        return twin

    def share(self) -> Commons:
        """The commons, to change. Replace its lists, and never edit them."""
        self.commons = self.commons.copy()
        return self.commons

    def heard(self) -> bool:
        """Whether anyone listens. Ask before making a fact, so that silent play makes none."""
        return self.reports is not None

    def report(self, fact: Fact) -> None:
        if self.reports is not None:
            party = self.party
            day = self.calendar.day
            self.reports.append(Report(fact, day, self.seat, party.number, party.ready_made))

    def report_of(self, party: Party, fact: Fact) -> None:
        """What befalls a party outside its own turn."""
        if self.reports is not None:
            day = self.calendar.day
            self.reports.append(Report(fact, day, party.owner, party.number, party.ready_made))

    def numbered(self, number: i64) -> Party | None:
        for party in self.parties:
            if party.number == number:
                return party
        return None

    def is_about(self, party: Party) -> bool:
        """A party whose player is away, or has passed today, gives no help and suffers nothing."""
        return not has(self.guild.away | self.guild.passed, party.owner)

    def can_enter(self, where: i64) -> bool:
        """Whether the hex is open, or the party's vehicle opens it."""
        if self.world.is_open(where):
            return True
        terrain = self.world.terrain(where)
        return terrain >= 0 and has(self.party.crosses, terrain)

    def site_here(self) -> i64:
        """The site on the party's hex, if its encounter is there today. Otherwise -1."""
        return self.waking_site(self.party.where)

    def waking_site(self, where: i64) -> i64:
        site = self.world.site(where)
        return site if site >= 0 and self.sites.wakes[site] <= self.calendar.day else i64(-1)

    def own_parties(self) -> list[Party]:
        return [party for party in self.parties if party.owner == self.seat]

    def terrain(self, where: i64) -> Terrain:
        return self.tables.terrains[self.world.terrain(where)]

    def bonus(self, kind: i64) -> i64:
        return self.party.bonus[kind] + self.turn.boost[kind]

    def count_deed(self, deed: i64, times: i64 = 1) -> None:
        self.deeds = changed(self.deeds, deed, self.deeds[deed] + times)

    def left_to_do(self, deed: i64) -> i64:
        return max(i64(0), self.calendar.goal.deeds[deed] - self.deeds[deed])

    def goal_reached(self) -> bool:
        for deed in range(DEEDS):
            if self.deeds[deed] < self.calendar.goal.deeds[deed]:
                return False
        return not self.tables.endless

    def throw(self, dice: i64, step: i64) -> None:
        """Have chance throw dice, for a step that will read them."""
        self.dice.row, self.dice.due = 0, dice
        self.step, self.interrupt = step, DICE


def before_setup(tables: Tables, first_map: World) -> Position:
    nowhere, nothing = zeros(len(tables.sites)), zeros(tables.players)
    return Position(
        tables,
        first_map.copy(),
        Sites(nowhere, nowhere, nothing, nothing, nowhere),
        Survey(tables.placed_markets),
        Calendar(tables.seasons[0][0], tables.goals[-1], zeros(tables.encounter_rows)),
        Guild(),
        Commons(nothing, zeros(len(tables.sources))),
        Crisis(),
        zeros(DEEDS),
        empty_party(-1, tables.starting_goods),
        [],
        Turn(tables.no_boost),
        Visit(),
        Dice(),
        Meeting(),
    )
