"""What the rules report, while someone listens. Rows of the pack are given by their numbers."""

from typing import Final, NamedTuple

from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.party import Character
from guildhall.games.hexcrawl.rules.tables import Market

# Where a term of a roll comes from.
SKILLS: Final = 0
BOOSTS: Final = 1
SKY: Final = 2
LAND: Final = 3
FOE: Final = 4
SPOILS: Final = 5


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


# Parties.


class Formed(NamedTuple):
    members: list[Character]
    recruited: bool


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
    at_site: bool


class Avoided(NamedTuple):
    wits: int


class Fought(NamedTuple):
    roll: Roll
    foe: int
    result: int
    health_left: int  # The foe's.
    wounds: int  # The party's.
    surprised: bool  # The first round of an ambush.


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


Fact = tuple[object, ...]  # Any of the above.


class Report(NamedTuple):
    """A fact, with when it happened and whose turn it was."""

    fact: Fact
    day: int
    seat: int
    party: int
    ready_made: int
