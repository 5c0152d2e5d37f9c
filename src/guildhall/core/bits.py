"""Sets of the numbers 0 to 61, as the bits of an int."""

from collections.abc import Iterable

from mypy_extensions import i64


def bit(member: i64) -> i64:
    """The set that holds one member."""
    one: i64 = 1
    return one << member


def has(bits: i64, member: i64) -> bool:
    return (bits >> member) & 1 == 1


def plus(bits: i64, member: i64) -> i64:
    return bits | bit(member)


def without(bits: i64, member: i64) -> i64:
    return bits & ~bit(member)


def only_if(condition: bool, member: i64) -> i64:
    """The set of one member, or the empty set, with no branch."""
    return i64(condition) << member


def below(limit: i64) -> i64:
    """The set of 0 to `limit - 1`."""
    return bit(limit) - 1


def rest(bits: i64) -> i64:
    """The set without its lowest member: `while left: use(lowest(left)); left = rest(left)`."""
    return bits & (bits - 1)


def shifted(bits: i64, by: i64) -> i64:
    """Each member raised by so much, as when a set of facings becomes a set of actions."""
    return bits << by


def between(bits: i64, first: i64, count: i64) -> i64:
    """The members among `count` numbers from `first`, renumbered from 0. It undoes `shifted`."""
    return (bits >> first) & below(count)


def set_of(numbers: Iterable[int]) -> i64:
    bits: i64 = 0
    for number in numbers:
        bits |= bit(number)
    return bits


def several(bits: i64) -> bool:
    return rest(bits) != 0


def size(bits: i64) -> i64:
    """The bits are added in pairs, fours and bytes, with no branch and no overflow."""
    count = bits - ((bits >> 1) & 0x1555555555555555)
    count = (count & 0x3333333333333333) + ((count >> 2) & 0x3333333333333333)
    count = (count + (count >> 4)) & 0x0F0F0F0F0F0F0F0F
    count += count >> 32
    count += count >> 16
    return (count + (count >> 8)) & 0x7F


def lowest(bits: i64) -> i64:
    """The first member of a set that is not empty, with no branch for the processor to guess."""
    low = bits & -bits
    return (
        i64(low & 0x2AAAAAAAAAAAAAAA != 0)
        | i64(low & 0x0CCCCCCCCCCCCCCC != 0) << 1
        | i64(low & 0x30F0F0F0F0F0F0F0 != 0) << 2
        | i64(low & 0x3F00FF00FF00FF00 != 0) << 3
        | i64(low & 0x3FFF0000FFFF0000 != 0) << 4
        | i64(low & 0x3FFFFFFF00000000 != 0) << 5
    )


def nth(bits: i64, lower: i64) -> i64:
    """The member that has so many others below it."""
    for _ in range(lower):
        bits = rest(bits)
    return lowest(bits)


def members(bits: i64) -> list[int]:
    found: list[int] = []
    while bits:
        found.append(lowest(bits))
        bits = rest(bits)
    return found
