"""A fact as it is reported, and the working of a roll."""

from typing import Final, NamedTuple

Fact = tuple[object, ...]  # Any record of this package.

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
WARINESS: Final = 14


class Term(NamedTuple):
    source: int
    row: int  # Of the weather, the terrain or the foe.
    amount: int


class Roll(NamedTuple):
    step: int
    faces: list[int]
    terms: list[Term]
    chance: float | None  # Of success, before the throw.


class Report(NamedTuple):
    """A fact, with when it happened and whose turn it was."""

    fact: Fact
    day: int
    seat: int
    party: int
    ready_made: int
