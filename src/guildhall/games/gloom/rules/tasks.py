"""What is still to happen. A state keeps a stack of tasks, each packed into one int.

The last one is done first. A card awaiting responses is a task, so a response lies on top
of what it answers and resolves first.
"""

from typing import Final

from mypy_extensions import i64

# Chance decides these.
FIRST_PLAYER: Final = 0
DEAL: Final = 1  # `number` more cards.
# A seat decides these.
CHOOSE_FAMILY: Final = 2
SET_ASIDE: Final = 3
FIRST_ACTION: Final = 4
SECOND_ACTION: Final = 5
FREE_PLAY: Final = 6
DISCARD: Final = 7  # `number` more cards.
MOVE: Final = 8  # The top modifier of `target`.
PENDING: Final = 9  # The card `number`, played on `target`. The seat's rivals are asked.
# These need no decision.
DRAW: Final = 10
DISCARD_ALL: Final = 11
MISS_TURN: Final = 12
RIVALS_DRAW: Final = 13
RIVALS_DISCARD: Final = 14
SPEND: Final = 15  # The event `number` has had its effect and is discarded.
START_TURN: Final = 16
REFILL: Final = 17
END_TURN: Final = 18

DONE: Final = -3  # In place of an actor: the task needed nobody's decision.


def task(kind: i64, seat: i64, number: i64 = 0, target: i64 = 0) -> i64:
    return kind | (seat << 5) | (target << 8) | (number << 14)


def kind(packed: i64) -> i64:
    return packed & 31


def seat(packed: i64) -> i64:
    return (packed >> 5) & 7


def target(packed: i64) -> i64:
    return (packed >> 8) & 63


def number(packed: i64) -> i64:
    return packed >> 14
