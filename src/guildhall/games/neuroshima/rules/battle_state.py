"""A battle under way. It stops for each choice, so a half-fought one is plain data."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.board import Board, relocated
from guildhall.games.neuroshima.rules.geometry import CELLS
from guildhall.games.neuroshima.rules.markers import Marker

# Stages. Blows outside a battle, as from an instant, begin at STRIKING.
OPENING: Final = 0
CALLING: Final = 1
STRIKING: Final = 2
TENDING: Final = 3
AFTERMATH: Final = 4
OVER: Final = 5

BEFORE_PHASES: Final = -1
EVERY_SIDE: Final = 63

# What a blow comes from.
ATTACK: Final = 0
BLAST: Final = 1
REFLECTED: Final = 2
INSTANT: Final = 3
VENOM: Final = 4
STRAIN: Final = 5
HOLE: Final = 6

# A blow's `part`. Blows with the same source, target and part are one attack.
WHOLE: Final = 0
UNSTOPPABLE: Final = -1  # No Medic helps.

# Where each unit's counts start in `tally`.
USED: Final = 0  # Printed Initiatives that have come up.
LAST: Final = CELLS  # The phase in which the last of them did.
EXTRAS: Final = 2 * CELLS  # Extra attacks that have come up.
CONVERTED: Final = 3 * CELLS
_BLANK: Final[vec[i64]] = zeros(4 * CELLS)


@mypyc_attr(serializable=True)
class Blow:
    """Wounds on their way from a seat. One with no attacker has its target as its source."""

    def __init__(
        self, source: i64, target: i64, wounds: i64, cause: i64, seat: i64, part: i64
    ) -> None:
        self.source = source
        self.target = target
        self.wounds = wounds
        self.cause = cause
        self.seat = seat
        self.part = part

    def joins(self, other: Blow) -> bool:
        """Whether the two are one attack."""
        same_units = self.source == other.source and self.target == other.target
        return same_units and self.part == other.part


_NO_MARKERS: Final[list[Marker]] = []
_NO_BLOWS: Final[list[Blow]] = []


@mypyc_attr(serializable=True)
class Battle:
    def __init__(self, stage: i64, starter: i64, tally: vec[i64], blows: list[Blow]) -> None:
        self.stage = stage
        self.starter = starter
        self.tally = tally
        self.blows = blows
        self.phase: i64 = BEFORE_PHASES
        self.holes_done = False
        # Sets of units, for the whole battle.
        self.fighters: i64 = 0  # With an Initiative.
        self.contracts: i64 = 0
        self.capitalised: i64 = 0
        self.transformed: i64 = 0
        # For this phase.
        self.paid: i64 = 0
        self.refused: i64 = 0
        self.strikers: i64 = 0  # They have yet to strike.
        self.exploded: i64 = 0
        self.sprung: i64 = 0  # Traps.
        self.spent: i64 = 0  # Medics.
        # The unit that strikes now, and its orders.
        self.striker: i64 = -1
        self.sides: i64 = EVERY_SIDE
        self.answered: i64 = 0  # A set of questions.
        self.converted: i64 = 0  # A set of answers to CONVERT.
        self.aimed: i64 = 0
        self.gaussed: i64 = 0  # A set of directions.
        self.launched: i64 = 0  # A set of printed sides.
        # The attack that a Medic is to cancel.
        self.patient: i64 = -1
        self.attacker: i64 = -1
        # What follows the phase. These are replaced and never changed.
        self.markings = _NO_MARKERS
        self.charges = _NO_BLOWS
        # The choice that it is waiting for.
        self.question: i64 = ask.NOTHING
        self.chooser: i64 = 0
        self.offered: i64 = 0
        self.subject: i64 = -1

    def copy(self) -> Battle:
        twin = Battle(self.stage, self.starter, self.tally[:], self.blows.copy())
        twin.phase = self.phase
        twin.holes_done = self.holes_done
        twin.fighters = self.fighters
        twin.contracts = self.contracts
        twin.capitalised = self.capitalised
        twin.transformed = self.transformed
        twin.paid = self.paid
        twin.refused = self.refused
        twin.strikers = self.strikers
        twin.exploded = self.exploded
        twin.sprung = self.sprung
        twin.spent = self.spent
        twin.striker = self.striker
        twin.sides = self.sides
        twin.answered = self.answered
        twin.converted = self.converted
        twin.aimed = self.aimed
        twin.gaussed = self.gaussed
        twin.launched = self.launched
        twin.patient = self.patient
        twin.attacker = self.attacker
        twin.markings = self.markings
        twin.charges = self.charges
        twin.question = self.question
        twin.chooser = self.chooser
        twin.offered = self.offered
        twin.subject = self.subject
        return twin

    def put(self, question: i64, chooser: i64, offered: i64, subject: i64) -> bool:
        """Put a question to a seat. It returns True, for "the battle must wait"."""
        self.question = question
        self.chooser = chooser
        self.offered = offered
        self.subject = subject
        return True

    def follow(self, origin: i64, cell: i64) -> None:
        """Carry over what is known of a unit that moves to a hex whose unit has died."""
        pair, alive = bit(origin) | bit(cell), ~bit(cell)
        self.fighters = relocated(self.fighters & alive, pair)
        self.contracts = relocated(self.contracts & alive, pair)
        self.capitalised = relocated(self.capitalised & alive, pair)
        self.transformed = relocated(self.transformed & alive, pair)
        for start in (USED, LAST, EXTRAS, CONVERTED):
            self.tally[start + cell] = self.tally[start + origin]

    def chooser_at(self, board: Board, place: i64) -> i64:
        """Seats choose in turn order from the one that began the battle; in a duel, by seat."""
        turns = board.lineup.turns
        if len(turns) == 2:
            return place
        first: i64 = 0
        while turns[first] != self.starter:
            first += 1
        return turns[(first + place) % len(turns)]


def open_battle(board: Board, starter: i64) -> Battle:
    board.fighting = True
    return Battle(OPENING, starter, _BLANK[:], [])


def skirmish(starter: i64) -> Battle:
    """For blows outside a battle, which Medics may still cancel."""
    return Battle(STRIKING, starter, _BLANK[:], [])
