"""The parts of a position that belong to the turn in hand."""

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.packed import pips
from guildhall.games.hexcrawl.rules.tables import MARCHING, Encounter, Foe, Parley


@mypyc_attr(serializable=True)
class Turn:
    def __init__(self, boost: vec[i64]) -> None:
        self.active: i64 = -1  # The party's place among the parties, if it has one.
        self.cautious = False  # The player has gone, and the turn finishes by itself.
        self.payer: i64 = -1  # The party that pays for a recruit.
        self.changes: i64 = 0  # Of mind, while building a party.
        self.destination: i64 = 0
        self.wandering = False  # The party began the turn Lost.
        self.used_skills: i64 = 0
        self.used_goods: i64 = 0
        self.boost = boost
        self.margin: i64 = 0  # Of the scouting roll.
        self.perils_faced: i64 = 0  # How far Recover has got.
        self.pace: i64 = MARCHING
        self.uses: i64 = 0  # Toward `MOST_USES`.
        self.offers: i64 = 0
        self.tellings: i64 = 0
        self.changed_trust = False

    def is_camped(self) -> bool:
        return self.pace < MARCHING

    def copy(self) -> "Turn":
        twin = Turn(self.boost)
        twin.active, twin.cautious = self.active, self.cautious
        twin.payer, twin.changes = self.payer, self.changes
        twin.destination, twin.wandering = self.destination, self.wandering
        twin.used_skills, twin.used_goods = self.used_skills, self.used_goods
        twin.margin, twin.perils_faced = self.margin, self.perils_faced
        twin.pace, twin.uses, twin.offers = self.pace, self.uses, self.offers
        twin.tellings, twin.changed_trust = self.tellings, self.changed_trust
        return twin


@mypyc_attr(serializable=True)
class Visit:
    """To a market, and to a town."""

    def __init__(self) -> None:
        self.deals: i64 = 0
        self.lots: i64 = 0  # The quantity typed so far.
        self.pp_to_share: i64 = 0
        self.over = False
        self.activities_left: i64 = 0
        self.activities_done: i64 = 0  # A set.
        self.activity: i64 = -1  # The latest.
        self.repeats: i64 = 0  # Of it.

    def copy(self) -> "Visit":
        twin = Visit()
        twin.deals, twin.lots = self.deals, self.lots
        twin.pp_to_share, twin.over = self.pp_to_share, self.over
        twin.activities_left, twin.activities_done = self.activities_left, self.activities_done
        twin.activity, twin.repeats = self.activity, self.repeats
        return twin


@mypyc_attr(serializable=True)
class Offer:
    """A gift, an ask or a lot, between its steps. It never changes."""

    def __init__(self, verb: i64, partner: i64, arrived: bool, thing: i64, count: i64) -> None:
        self.verb = verb  # GIVE, ASK or SELL.
        self.partner = partner  # A place among all parties.
        self.arrived = arrived  # It is made after moving, and not in step 4.
        self.thing = thing
        self.count = count


@mypyc_attr(serializable=True)
class Dice:
    def __init__(self) -> None:
        self.row: i64 = 0  # Those that have landed, as `pips` keeps them.
        self.due: i64 = 0

    def copy(self) -> "Dice":
        twin = Dice()
        twin.row, twin.due = self.row, self.due
        return twin

    def total(self) -> i64:
        return pips.total(self.row)

    def faces(self) -> list[int]:
        return pips.faces(self.row)

    def shows(self, face: i64) -> bool:
        return pips.shows(self.row, face)

    def add(self, face: i64) -> None:
        self.row = pips.with_die(self.row, face)

    def remove(self, face: i64) -> None:
        self.row = pips.without_die(self.row, face)


@mypyc_attr(serializable=True)
class Meeting:
    """An encounter, its fight and its loot."""

    def __init__(self) -> None:
        self.encounter: Encounter | None = None
        self.at_site = False  # The encounter is the site's.
        self.foe_health: i64 = 0
        self.rounds: i64 = 0
        self.loot_dice: i64 = 0
        self.enemy: Foe | None = None  # The foe as it has appeared.
        self.with_crisis = False
        self.surprised = False  # By a lurking foe, or after failed talk.
        self.back_way = False
        self.dared = False  # This round.
        self.shielded = False  # Likewise.
        self.urged: i64 = 0  # Will spent on the next persuasion.
        # Arbitration.
        self.stake: i64 = 0
        self.pleas_left: i64 = 0  # One for each side, for each piece held.
        self.margins: i64 = 0
        self.earned_dice: i64 = 0

    def copy(self) -> "Meeting":
        twin = Meeting()
        twin.encounter, twin.at_site = self.encounter, self.at_site
        twin.foe_health, twin.rounds, twin.loot_dice = self.foe_health, self.rounds, self.loot_dice
        twin.enemy, twin.with_crisis, twin.surprised = self.enemy, self.with_crisis, self.surprised
        twin.back_way, twin.dared, twin.shielded = self.back_way, self.dared, self.shielded
        twin.urged, twin.stake, twin.pleas_left = self.urged, self.stake, self.pleas_left
        twin.margins, twin.earned_dice = self.margins, self.earned_dice
        return twin

    def open(self, encounter: Encounter | None) -> None:
        self.encounter, self.enemy = encounter, None
        self.with_crisis = self.surprised = self.back_way = self.dared = self.shielded = False
        self.urged = self.stake = self.rounds = 0

    def current(self) -> Encounter:
        encounter = self.encounter
        assert encounter is not None
        return encounter

    def foe(self) -> Foe:
        foe = self.current().foe if self.enemy is None else self.enemy
        assert foe is not None
        return foe

    def parley(self) -> Parley:
        parley = self.current().parley
        assert parley is not None
        return parley
