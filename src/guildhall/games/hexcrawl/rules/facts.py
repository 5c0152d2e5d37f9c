"""What the rules report, while someone listens. Rows of the pack are given by their numbers."""

from typing import Final, NamedTuple

from guildhall.games.hexcrawl.rules.campaign import Ask, Lot
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.party import Character, Party
from guildhall.games.hexcrawl.rules.tables import Foe, Goal, Market

# Where a term of a roll comes from.
SKILLS: Final = 0
BOOSTS: Final = 1
SKY: Final = 2
LAND: Final = 3
FOE: Final = 4
SPOILS: Final = 5
SUPPORT: Final = 6
WORD: Final = 7  # A rumour that was spread.
RENOWN: Final = 8
KNACK: Final = 9
URGING: Final = 10
STAKE: Final = 11
DIFFICULTY: Final = 12
DISTANCE: Final = 13


class Term(NamedTuple):
    source: int
    row: int  # Of the weather, the terrain or the foe.
    amount: int


class Roll(NamedTuple):
    step: int
    faces: list[int]
    terms: list[Term]
    chance: float | None  # Of success, before the throw.


# Days and turns.


class Dawned(NamedTuple):
    weather: int
    faces: list[int]


class Passed(NamedTuple):
    pass


class TableEvent(NamedTuple):
    event: str
    seat: int


class Ended(NamedTuple):
    won: bool
    endless: bool
    doom: int


# Parties.


class Formed(NamedTuple):
    members: list[Character]
    recruited: bool
    campaign: bool


class Hired(NamedTuple):
    member: Character


class Learned(NamedTuple):
    member: Character
    skill: int


# The Prepare Phase.


class Planned(NamedTuple):
    direction: int
    terrain: int
    strayed: Roll | None


class Traded(NamedTuple):
    market: Market
    trade: Trade
    lots: int
    paid: int


class Collapsed(NamedTuple):
    market: Market
    pp: int


class Shared(NamedTuple):
    pass


class Used(NamedTuple):
    member: Character
    skill: int


class Consumed(NamedTuple):
    good: int


class Heard(NamedTuple):
    site: int
    where: int


class Spread(NamedTuple):
    site: int
    where: int


class Foraged(NamedTuple):
    roll: Roll
    terrain: int
    fed: bool


class Ate(NamedTuple):
    good: int


class Hungered(NamedTuple):
    stamina: int


class Rerolled(NamedTuple):
    pass


class Affected(NamedTuple):
    kind: int
    what: int
    amount: int  # The real change.
    lost: bool  # Whether the party is now.


# The Embark Phase.


class Scouted(NamedTuple):
    roll: Roll
    start: int
    end: int
    terrain: int
    margin: int
    ambushed: bool


class FoundSite(NamedTuple):
    site: int


class FoundMarket(NamedTuple):
    market: Market
    town: bool


class SawNothing(NamedTuple):
    pass


class Salvaged(NamedTuple):
    gear: list[int]


class Worked(NamedTuple):
    building: int
    days_left: int


class Lit(NamedTuple):
    site: int


# The Encounter Phase.


class RolledEncounter(NamedTuple):
    roll: Roll
    terrain: int


class Met(NamedTuple):
    row: int
    sheet: int
    before: int  # How often it has come up.


class Avoided(NamedTuple):
    wits: int


class Fought(NamedTuple):
    roll: Roll
    foe: int
    result: int
    health_left: int  # The foe's.
    wounds: int  # The party's.
    surprised: bool  # The first round of an ambush.
    blow: int  # The part of the wounds that the foe dealt by standing.


class Retreated(NamedTuple):
    pass


class CountedSpoils(NamedTuple):
    roll: Roll
    dice: int


class Looted(NamedTuple):
    roll: Roll
    row: int


# The Recover Phase.


class FacedPeril(NamedTuple):
    roll: Roll
    fatal: bool


class Died(NamedTuple):
    member: Character


class Faltered(NamedTuple):
    member: Character


class Rested(NamedTuple):
    regained: list[int]  # Of each pool.


class Perished(NamedTuple):
    where: int


# The campaign: its days.


class GoalChanged(NamedTuple):
    goal: Goal
    parties: int
    last_day: int


class TookKnack(NamedTuple):
    calling: int


class Drank(NamedTuple):
    ale: int


class Shifted(NamedTuple):
    market: Market


class Hurried(NamedTuple):
    start: int
    end: int
    terrain: int
    stamina: int
    stopped: bool


class Camped(NamedTuple):
    chore: int
    terrain: int


class KeptWatch(NamedTuple):
    roll: Roll
    quiet: bool


class LaidLow(NamedTuple):
    pass


class Welcomed(NamedTuple):
    where: int
    regained: list[int]  # Of each pool.


class Cured(NamedTuple):
    pass


class Did(NamedTuple):
    activity: int
    times: int  # Its price.


class Chanced(NamedTuple):
    roll: Roll
    activity: int
    lucky: bool


class Delivered(NamedTuple):
    good: int
    amount: int


class TendedCoals(NamedTuple):
    fed: int
    out: int


class BoughtItem(NamedTuple):
    item: int


class UsedItem(NamedTuple):
    item: int
    health_left: int  # The foe's, after a strike.


class FoundItem(NamedTuple):
    item: int
    kept: bool


class Informed(NamedTuple):
    piece: int


# The campaign: working together.


class Gave(NamedTuple):
    giver: Party
    taker: Party
    thing: int
    amount: int
    asked: bool


class Asked(NamedTuple):
    ask: Ask
    giver: Party


class Refused(NamedTuple):
    ask: Ask
    lapsed: bool


class Trusted(NamedTuple):
    trusting: bool


class Stored(NamedTuple):
    building: int
    goods: list[int]


class Listed(NamedTuple):
    lot: Lot


class BoughtLot(NamedTuple):
    lot: Lot


class SoldToStranger(NamedTuple):
    lot: Lot


class Collected(NamedTuple):
    gold: int


class Rewarded(NamedTuple):
    reason: int  # SUPPORT, WORD or FOE.
    pp: int
    reputation: int


class Saved(NamedTuple):
    gold: int
    purse: int


# The campaign: rumours and words.


class Told(NamedTuple):
    site: int
    where: int
    seat: int


class Doubted(NamedTuple):
    site: int


class TookBackWay(NamedTuple):
    site: int


class FoundCache(NamedTuple):
    site: int


class Urged(NamedTuple):
    pass


class Talked(NamedTuple):
    roll: Roll
    persuaded: bool


class Paid(NamedTuple):
    row: int


class Left(NamedTuple):
    pass


class Adjourned(NamedTuple):
    site: int


class Staked(NamedTuple):
    luck: int
    pieces: int


class Pleaded(NamedTuple):
    roll: Roll
    site: int
    side: int
    margin: int


class Weighed(NamedTuple):
    margins: int
    dice: int


class Judged(NamedTuple):
    roll: Roll
    site: int
    verdict: int  # 1 for accord, 0 for an impasse and -1 for a schism.
    days: int  # Until an impasse reopens.


# The campaign: fights and the crisis.


class Appeared(NamedTuple):
    foe: Foe


class Dared(NamedTuple):
    pass


class Fled(NamedTuple):
    pass


class Poisoned(NamedTuple):
    pass


class Pursued(NamedTuple):
    foe: int


class Woke(NamedTuple):
    foe: int
    where: int
    health: int


class Prowled(NamedTuple):
    foe: int
    where: int
    lured: bool


class Guarded(NamedTuple):
    foe: int
    health: int


class Wrecked(NamedTuple):
    foe: int
    building: int
    where: int


class Dreaded(NamedTuple):
    foe: int


class Lured(NamedTuple):
    roll: Roll
    foe: int
    drawn: bool


class Slew(NamedTuple):
    foe: int


class ShutMarket(NamedTuple):
    foe: int
    days: int  # 0 when it opens again.


Fact = tuple[object, ...]  # Any of the above.


class Report(NamedTuple):
    """A fact, with when it happened and whose turn it was."""

    fact: Fact
    day: int
    seat: int
    party: int
    ready_made: int
