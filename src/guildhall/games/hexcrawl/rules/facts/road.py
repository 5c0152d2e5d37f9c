"""The Embark, Encounter and Recover Phases."""

from typing import NamedTuple

from guildhall.games.hexcrawl.rules.facts.reports import Roll
from guildhall.games.hexcrawl.rules.party import Character
from guildhall.games.hexcrawl.rules.tables import Market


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
