"""Transparent cards. All that shows on a character is one int, with a few bits for each place.

A card keeps the places where it is clear and prints in the others, so laying it on a stack is
`(face & card.keeps) | card.prints`. A bare character's face is 0.
"""

from typing import Final

from mypy_extensions import i64

SLOTS: Final = 3
_SLOT_BITS: Final = 8
_SLOT: Final = 0xFF
_ICON_AT: Final = 24
_TEXT_AT: Final = 32
_PERSISTENT_AT: Final = 44
_CARD: Final = 0x7FF

ICON: Final = 0xF << _ICON_AT
MARK: Final = 1 << 28
REMINDER: Final = 1 << 29
DEAD: Final = 1 << 30
TEXT: Final = _CARD << _TEXT_AT
PERSISTENT: Final = _CARD << _PERSISTENT_AT

NO_CARD: Final = -1
NO_ICON: Final = 0  # Story icons count from 1.


def slot_place(slot: i64) -> i64:
    return _SLOT << (slot * _SLOT_BITS)


def print_points(slot: i64, points: i64) -> i64:
    return (points & _SLOT) << (slot * _SLOT_BITS)


def print_icon(icon: i64) -> i64:
    return icon << _ICON_AT


def print_text(card: i64) -> i64:
    return (card + 1) << _TEXT_AT


def print_persistent(card: i64) -> i64:
    return ((card + 1) << _PERSISTENT_AT) | MARK | REMINDER


def points_in(face: i64, slot: i64) -> i64:
    return (((face >> (slot * _SLOT_BITS)) & _SLOT) ^ 0x80) - 0x80


def points(face: i64) -> i64:
    return points_in(face, 0) + points_in(face, 1) + points_in(face, 2)


def icon(face: i64) -> i64:
    return (face & ICON) >> _ICON_AT


def text_card(face: i64) -> i64:
    """The card whose text shows, and so whose continuous effect is active."""
    return ((face & TEXT) >> _TEXT_AT) - 1


def persistent_card(face: i64) -> i64:
    """The card whose persistent effect is active: its mark or its reminder still shows."""
    if face & (MARK | REMINDER) == 0:
        return NO_CARD
    return ((face & PERSISTENT) >> _PERSISTENT_AT) - 1
