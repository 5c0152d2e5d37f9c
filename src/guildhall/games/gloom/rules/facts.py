"""What happened, for `text/log` to word. Cards, characters and families are numbers."""

from typing import NamedTuple


class Standing(NamedTuple):
    character: int
    worth: int


class ChoseFamily(NamedTuple):
    seat: int
    family: int


class SetAside(NamedTuple):
    seat: int
    character: int
    joins_the_misfits: bool


class BeganRound(NamedTuple):
    number: int


class Penalised(NamedTuple):
    seat: int
    kind: int  # The task: to miss a turn, or to skip a draw.
    served: bool  # It happens now, rather than being in store.


class Passed(NamedTuple):
    seat: int
    task: int


class Drew(NamedTuple):
    seat: int
    cards: int


class Reshuffled(NamedTuple):
    cards: int


class Discarded(NamedTuple):
    seat: int
    cards: list[int]
    whole_hand: bool
    at_random: bool


class ChangedHands(NamedTuple):
    giver: int
    taker: int
    card: int  # A secret of those two.


class Chose(NamedTuple):
    seat: int
    task: int
    option: int


class SavedPlay(NamedTuple):
    task: int


class Played(NamedTuple):
    seat: int
    card: int
    characters: list[int]
    moment: int  # The kind of task that allowed it.
    depth: int  # How many cards wait beneath it.


class Laid(NamedTuple):
    card: int
    on: Standing


class Cancelled(NamedTuple):
    card: int
    depth: int


class Redirected(NamedTuple):
    card: int
    character: int


class Removed(NamedTuple):
    card: int
    off: Standing


class PickedUp(NamedTuple):
    seat: int
    card: int
    off: Standing


class Moved(NamedTuple):
    seat: int
    card: int
    off: Standing
    on: Standing


class Swapped(NamedTuple):
    """One half of a swap."""

    card: int
    on: Standing


class LeftTheGame(NamedTuple):
    character: int
    owner: int
    cards: list[int]


class Ended(NamedTuple):
    ending: int
    families: list[int]
    scores: list[int]
