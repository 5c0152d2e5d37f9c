"""What passes between parties: gifts, the stall, support and rumours."""

from typing import NamedTuple

from guildhall.games.hexcrawl.rules.campaign import Ask, Lot
from guildhall.games.hexcrawl.rules.party import Party


class Informed(NamedTuple):
    piece: int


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


class Told(NamedTuple):
    site: int
    where: int
    seat: int


class Doubted(NamedTuple):
    site: int
