"""Days, parties and the Prepare Phase."""

from typing import NamedTuple

from guildhall.games.hexcrawl.rules.facts.reports import Roll
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.party import Character
from guildhall.games.hexcrawl.rules.tables import Market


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


class Formed(NamedTuple):
    members: list[Character]
    recruited: bool
    campaign: bool


class Hired(NamedTuple):
    member: Character


class Learned(NamedTuple):
    member: Character
    skill: int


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
