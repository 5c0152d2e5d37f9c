"""Transparent cards. All that shows on a character is one int, with a few bits for each place.

A card keeps the places where it is clear and prints in the others, so laying it on a stack is
`(face & card.keeps) | card.prints`.
"""

from typing import Final

from mypy_extensions import i64

from guildhall.core.packed.runs import put, put_signed, read, read_signed, run_of

BARE: Final = 0
SLOTS: Final = 3
NO_CARD: Final = -1
NO_ICON: Final = 0  # Story icons count from 1.

_SLOT_BITS: Final = 8
_ICON_BITS: Final = 4
_CARD_BITS: Final = 11
_ICON_AT: Final = 24
_TEXT_AT: Final = 32
_BONUS_ICON_AT: Final = 43
_PERSISTENT_AT: Final = 47

ICON: Final = 0xF << _ICON_AT
MARK: Final = 1 << 28
REMINDER: Final = 1 << 29
DEAD: Final = 1 << 30
TEXT: Final = 0x7FFF << _TEXT_AT  # With the icon that its bonuses look at.
PERSISTENT: Final = 0x7FF << _PERSISTENT_AT


def slot_place(slot: i64) -> i64:
    return run_of(slot * _SLOT_BITS, _SLOT_BITS)


def print_points(slot: i64, points: i64) -> i64:
    return put_signed(points, slot * _SLOT_BITS, _SLOT_BITS)


def print_icon(icon: i64) -> i64:
    return put(icon, _ICON_AT)


def print_text(card: i64) -> i64:
    return put(card + 1, _TEXT_AT)


def print_bonus_icon(icon: i64) -> i64:
    return put(icon, _BONUS_ICON_AT)


def print_persistent(card: i64) -> i64:
    return put(card + 1, _PERSISTENT_AT) | MARK | REMINDER


def points_in(face: i64, slot: i64) -> i64:
    return read_signed(face, slot * _SLOT_BITS, _SLOT_BITS)


def points(face: i64) -> i64:
    return points_in(face, 0) + points_in(face, 1) + points_in(face, 2)


def is_dead(face: i64) -> bool:
    return face & DEAD != 0


def icon(face: i64) -> i64:
    return read(face, _ICON_AT, _ICON_BITS)


def bonus_icon(face: i64) -> i64:
    """The icon that earns the top card's bonus. A death looks beneath any icon of its own."""
    return read(face, _BONUS_ICON_AT, _ICON_BITS)


def text_card(face: i64) -> i64:
    """The card whose text shows, and so whose continuous effect is active."""
    return read(face, _TEXT_AT, _CARD_BITS) - 1


def persistent_card(face: i64) -> i64:
    """The card whose persistent effect is active: its mark or its reminder still shows."""
    if face & (MARK | REMINDER) == 0:
        return NO_CARD
    return read(face, _PERSISTENT_AT, _CARD_BITS) - 1
