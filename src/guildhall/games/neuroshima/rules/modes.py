"""Who plays whom, and in what order: all that is settled before the first HQ is placed."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import array
from guildhall.core.bits import below, bit
from guildhall.games.neuroshima.rules.rulings import Rulings
from guildhall.games.neuroshima.rules.tiles import TAKEOVER, Army

DUEL: Final = 0
DEATHMATCH: Final = 1
SCORE: Final = 2
TEAMS: Final = 3  # The first and third seats against the second and fourth.
ONE_AGAINST_TWO: Final = 4
LONER: Final = 0  # The seat that plays against two.

WINNING_SCORE: Final = 20


@mypyc_attr(serializable=True)
class Lineup:
    def __init__(
        self, armies: list[Army], mode: i64, reinforcements: bool, rulings: Rulings
    ) -> None:
        self.armies = armies
        self.mode = mode
        self.reinforcements = reinforcements
        self.rulings = rulings
        self.seats: i64 = len(armies)
        self.everyone: i64 = below(self.seats)
        self.teamed = mode in (TEAMS, ONE_AGAINST_TWO)
        # A seat with no partner is its own.
        self.partners: vec[i64] = array([partner_in(mode, seat) for seat in range(len(armies))])
        placing = _placing_order(armies, rulings)
        self.placing: vec[i64] = array(placing)
        self.turns: vec[i64] = array(_round_of_turns(armies, mode, placing))
        # What any tile here can do, so that the rules for the rest cost nothing.
        self.powers: i64 = 0
        self.gifts: i64 = 0
        self.kinds: i64 = 0
        for army in armies:
            self.kinds += len(army.tiles)
            for tile in army.tiles:
                self.powers |= tile.powers
                self.gifts |= tile.gifts

    def team(self, seat: i64) -> i64:
        """The set of a seat and its partner."""
        return bit(seat) | bit(self.partners[seat])

    def rivals(self, seat: i64) -> i64:
        return self.everyone & ~self.team(seat)

    def allied(self, seat: i64, other: i64) -> bool:
        return seat == other or self.partners[seat] == other


def partner_in(mode: i64, seat: i64) -> i64:
    if mode == TEAMS:
        return (seat + 2) % 4
    return 3 - seat if mode == ONE_AGAINST_TWO and seat != LONER else seat


def _goes_last(army: Army) -> bool:
    return any(hq.gives(TAKEOVER) for hq in army.hqs) and not army.has_objects


def _placing_order(armies: list[Army], rulings: Rulings) -> list[int]:
    """Seat order, but the Dancer always goes first and Vegas last."""
    seats = list(range(len(armies)))
    if not rulings.armies_set_the_order:
        return seats
    first = [seat for seat in seats if armies[seat].has_objects]
    last = [seat for seat in seats if _goes_last(armies[seat])]
    return first + [seat for seat in seats if seat not in first + last] + last


def _round_of_turns(armies: list[Army], mode: i64, placing: list[int]) -> list[int]:
    if mode == TEAMS:
        first = placing[0]
        partner: int = partner_in(mode, first)
        rivals = [seat for seat in placing if seat not in (first, partner)]
        return [first, rivals[0], partner, rivals[1]]
    if mode == ONE_AGAINST_TWO:
        partners = [seat for seat in placing if seat != LONER]
        if _goes_last(armies[LONER]):
            return [partners[0], LONER, partners[1], LONER]
        return [LONER, partners[0], LONER, partners[1]]
    return placing
