"""The questions that the game asks, and the numbers of the answers.

An answer means what its question makes of it. All that are legal fit in one int, a bit each.
"""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import has, set_of

# Answers. Below 19 they are hexes, amounts, attacks or seats; for a draw or a return, tiles.
USE: Final = 19  # Plus a hex: its free action, or as a target the foundation under its unit.
FACE: Final = 38  # Plus a direction.
PLAY: Final = 44  # Plus a place in the hand.
DISCARD: Final = 47  # Plus a place in the hand.
REDRAW: Final = 50
END: Final = 51
YES: Final = 52
NO: Final = 53
PLAY_MORE: Final = 54  # Plus a place among the further three that Reinforcements give.
DISCARD_MORE: Final = 57
DANCE: Final = 60
ACTIONS: Final = 61
FIRST_ACTIONS: Final = 54  # Those of revision 1.

YES_OR_NO: Final = 1 << YES | 1 << NO
ANY_FACING: Final = 63 << FACE
HAND: Final = 3
SHOT: Final = 6  # In answer to CONVERT, a direction is its melee, and 6 more is its shot.

# Questions.
NOTHING: Final = 0
DRAW: Final = 1
SABOTAGED: Final = 2
TURN: Final = 3
PLACE_HQ: Final = 4
REVIVE: Final = 5  # A unit with a Revival of its own.
GIVE_WAY: Final = 6  # Where a pushed or boarded unit goes.
TURN_TAKEN: Final = 7
PLACE: Final = 8
FACE_PLACED: Final = 9
PAY: Final = 10
RETURN_TILE: Final = 11
MOVER: Final = 12
DESTINATION: Final = 13
FACE_MOVED: Final = 14
PUSHING: Final = 15
PUSHED: Final = 16
TARGET: Final = 17
AMOUNT: Final = 18
SWAP_WITH: Final = 19
CONTRACTS: Final = 20
EXPLODE: Final = 21
CONVERT: Final = 22
AIM: Final = 23
PROTECT: Final = 24
AGAINST: Final = 25
SPEND: Final = 26
FIRST_QUESTIONS: Final = 27  # Those of revision 1.
WHICH_ACTION: Final = 27
AREA: Final = 28  # A further hex of a Small Bomb or a Ray.
ACT: Final = 29  # An Object's side to attack with, or the hex to heal.
SHED: Final = 30  # One of the three tiles that a larger hand gives up to Dance or redraw.
DANCE_TO: Final = 31
FACE_DANCED: Final = 32
REAPPEAR: Final = 33
RAISE: Final = 34  # A unit of the pool, after a battle.
SCORE: Final = 35
SABOTAGE_WHOM: Final = 36
TRANSFORM: Final = 37
ROCKET: Final = 38
ROCKET_SIDE: Final = 39
MARK: Final = 40
CHARGE: Final = 41
FACE_CHARGED: Final = 42

_MID_MOVE: Final[i64] = set_of(
    [
        *range(PLACE, SWAP_WITH + 1),
        *range(WHICH_ACTION, REAPPEAR + 1),
        SABOTAGE_WHOM,
        ROCKET_SIDE,
        FACE_CHARGED,
    ]
)
_FACINGS: Final[i64] = set_of([FACE_PLACED, FACE_MOVED, TURN_TAKEN, FACE_DANCED, FACE_CHARGED])


def continues_a_move(question: i64) -> bool:
    return has(_MID_MOVE, question)


def asks_for_a_facing(question: i64) -> bool:
    return has(_FACINGS, question)


def to_play(slot: i64) -> i64:
    return PLAY + slot if slot < HAND else PLAY_MORE + slot - HAND


def to_discard(slot: i64) -> i64:
    return to_play(slot) + HAND


def is_play(action: i64) -> bool:
    return PLAY <= action < DISCARD or PLAY_MORE <= action < DISCARD_MORE


def is_discard(action: i64) -> bool:
    return is_play(action - HAND)


def slot_of(action: i64) -> i64:
    """The place in the hand that a play or a discard names."""
    return (action - PLAY) % HAND if action < PLAY_MORE else HAND + (action - PLAY_MORE) % HAND
