"""What is still to happen. A position keeps a stack of tasks, each packed into one int.

The last one is done first. A card awaiting responses is a task, so a response lies on top
of what it answers and resolves first.
"""

from typing import Final

from mypy_extensions import i64

from guildhall.core.packed.runs import put, read

# Chance decides these.
FIRST_PLAYER: Final = 0
DEAL: Final = 1  # `number` more cards.
DISCARD_AT_RANDOM: Final = 2  # `number` more cards.
GIVE_AT_RANDOM: Final = 3  # `number` more cards, to the seat `detail`.
# A seat decides these.
CHOOSE_FAMILY: Final = 4
SET_ASIDE: Final = 5
FIRST_ACTION: Final = 6
SECOND_ACTION: Final = 7
FREE_PLAY: Final = 8  # Of the sorts in `number`.
PLAY_TAKEN: Final = 9
DEATH_HERE: Final = 10  # A free death on `target`, who must be below 0.
DEATH_REGARDLESS: Final = 11  # A free death on `target`, even at 0 or above.
REPLACE: Final = 12  # A modifier, in place of the top one of `target`.
PENDING: Final = 13  # The card `number`, played on `target` and `detail`. Rivals are asked.
DISCARD: Final = 14  # `number` more cards.
DISCARD_ANY: Final = 15
MOVE: Final = 16  # The top modifier of `target`.
CHOOSE: Final = 17  # A branch of the choice `detail` on the card `number`.
NEIGHBOUR_DISCARDS: Final = 18  # `number` cards, if the neighbour on the side `detail` wishes.
NEIGHBOUR_TAKES: Final = 19
# These need no decision.
DRAW: Final = 20
DRAW_UP: Final = 21
DISCARD_ALL: Final = 22
DISCARD_DOWN: Final = 23
MISS_TURN: Final = 24
SKIP_DRAW: Final = 25
RIVALS_DRAW: Final = 26
RIVALS_DISCARD: Final = 27
TAKE_FROM_RIVALS: Final = 28
PAY_FOR_MODIFIER: Final = 29  # The seat played the modifier `number` on `target`.
SPEND: Final = 30  # The event `number` has had its effect and is discarded.
START_TURN: Final = 31
REFILL: Final = 32
END_TURN: Final = 33

LEFT: Final = 0
RIGHT: Final = 1

# Flags, joined to a task with `|`.
AS_RESPONSE: Final = 0x200000  # On a pending card.
TO_PLAY: Final = 0x400000  # On cards being taken, if `play_taken` follows.

DONE: Final = -3  # In place of an actor: the task needed nobody's decision.

_SEAT_AT: Final = 6
_TARGET_AT: Final = 9
_DETAIL_AT: Final = 15
_NUMBER_AT: Final = 23


def task(kind: i64, seat: i64, number: i64 = 0, target: i64 = 0, detail: i64 = 0) -> i64:
    packed = kind | put(seat, _SEAT_AT) | put(number, _NUMBER_AT)
    return packed | put(target, _TARGET_AT) | put(detail, _DETAIL_AT)


def falling_on(effect: i64, seat: i64, target: i64) -> i64:
    """An effect as its card prints it, now that it has a seat and a character."""
    return effect | task(0, seat, 0, target)


def one_fewer(packed: i64) -> i64:
    return packed - put(1, _NUMBER_AT)


def kind(packed: i64) -> i64:
    return read(packed, 0, 6)


def seat(packed: i64) -> i64:
    return read(packed, _SEAT_AT, 3)


def target(packed: i64) -> i64:
    return read(packed, _TARGET_AT, 6)


def detail(packed: i64) -> i64:
    return read(packed, _DETAIL_AT, 6)


def number(packed: i64) -> i64:
    return read(packed, _NUMBER_AT, 16)


def is_action(kind: i64) -> bool:
    return kind in (FIRST_ACTION, SECOND_ACTION)


def is_free_play(kind: i64) -> bool:
    return FREE_PLAY <= kind <= REPLACE


def plays_a_card(kind: i64) -> bool:
    """An action, a free play or a chance to respond."""
    return FIRST_ACTION <= kind <= PENDING


def picks_at_random(kind: i64) -> bool:
    return kind in (DISCARD_AT_RANDOM, GIVE_AT_RANDOM)


def asks_a_neighbour(kind: i64) -> bool:
    return kind in (NEIGHBOUR_DISCARDS, NEIGHBOUR_TAKES)
