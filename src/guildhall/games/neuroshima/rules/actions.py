"""The questions that the game asks, and the numbers of the answers.

An answer means what its question makes of it. All that are legal fit in one int, a bit each.
"""

from typing import Final

# Answers. Below 19 they are hexes, amounts or attacks; for a draw or a return, tiles.
USE: Final = 19  # Plus a hex: an Implant, or a unit's own Push Back.
FACE: Final = 38  # Plus a direction.
PLAY: Final = 44  # Plus a place in the hand.
DISCARD: Final = 47  # Plus a place in the hand.
REDRAW: Final = 50
END: Final = 51
YES: Final = 52
NO: Final = 53
ACTIONS: Final = 54

YES_OR_NO: Final = 1 << YES | 1 << NO
ANY_FACING: Final = 63 << FACE
HAND: Final = 3

# Questions.
NOTHING: Final = 0
DRAW: Final = 1
SABOTAGED: Final = 2
TURN: Final = 3
PLACE_HQ: Final = 4
REVIVE: Final = 5
GIVE_WAY: Final = 6  # Where a pushed or boarded unit goes.
TURN_TAKEN: Final = 7
# These go on with a move that the same seat has begun.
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
# These are asked in battle.
CONTRACTS: Final = 20
EXPLODE: Final = 21
CONVERT: Final = 22  # A direction for melee into ranged; 6 more for ranged into melee.
AIM: Final = 23
PROTECT: Final = 24
AGAINST: Final = 25
SPEND: Final = 26
QUESTIONS: Final = 27
