"""What the rules report while someone listens. Cards and quests are numbered as in the pack."""

from typing import NamedTuple


class Member(NamedTuple):
    """A guild card as perks have left it."""

    card: int
    type: int
    level: int


class Dawned(NamedTuple):
    day: int


class TurnedUp(NamedTuple):
    quest: int
    column: int


class FirstPerkDrawn(NamedTuple):
    card: int


class DrawEnded(NamedTuple):
    hand: list[Member]


class DeckRanOut(NamedTuple):
    shuffled_in: int


class Sent(NamedTuple):
    member: Member
    quest: int  # NONE for the mission.


class Completed(NamedTuple):
    quest: int
    column: int
    so_far: int
    exhausted: list[int]


class GivenUp(NamedTuple):
    quest: int
    exhausted: list[int]


class PerkKept(NamedTuple):
    card: int


class PerkUsed(NamedTuple):
    """What the perk did not ask for is NONE, and so is the mission as a place."""

    card: int
    member: int
    quest: int
    type: int


class Ended(NamedTuple):
    day: int
    undone: int


Fact = (
    Dawned
    | TurnedUp
    | FirstPerkDrawn
    | DrawEnded
    | DeckRanOut
    | Sent
    | Completed
    | GivenUp
    | PerkKept
    | PerkUsed
    | Ended
)
