"""Which of four seats holds each of up to 30 places, in one int: a plane of bits for each digit."""

from typing import Final

from mypy_extensions import i64

_PLACES: Final = (1 << 30) - 1
_BOTH_PLANES: Final = 1 | 1 << 31


def seat_at(seating: i64, place: i64) -> i64:
    planes = seating >> place
    return (planes & 1) | ((planes >> 30) & 2)


def places_of(seating: i64, seat: i64) -> i64:
    """A place that was never given a seat counts as seat 0's."""
    return (seating ^ ((seat & 1) - 1)) & ((seating >> 31) ^ ((seat >> 1) - 1)) & _PLACES


def with_seat(seating: i64, place: i64, seat: i64) -> i64:
    both: i64 = _BOTH_PLANES
    return (seating & ~(both << place)) | (((seat & 1) | ((seat & 2) << 30)) << place)


def exchanged(seating: i64, first: i64, second: i64) -> i64:
    differs = ((seating >> first) ^ (seating >> second)) & _BOTH_PLANES
    return seating ^ (differs << first) ^ (differs << second)
