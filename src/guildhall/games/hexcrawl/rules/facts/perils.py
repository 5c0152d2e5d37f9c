"""A campaign's parleys, disputes and fights, and the crisis."""

from typing import NamedTuple

from guildhall.games.hexcrawl.rules.facts.reports import Roll
from guildhall.games.hexcrawl.rules.tables import Foe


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
