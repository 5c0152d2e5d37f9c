"""Sets of the numbers 0 to 61, as the bits of an int."""

from mypy_extensions import i64


def bit(member: i64) -> i64:
    """The set that holds one member."""
    one: i64 = 1
    return one << member


def has(bits: i64, member: i64) -> bool:
    return (bits >> member) & 1 == 1


def several(bits: i64) -> bool:
    return bits & (bits - 1) != 0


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


def nth(bits: i64, below: i64) -> i64:
    """The member that has so many others below it."""
    for _ in range(below):
        bits &= bits - 1
    return lowest(bits)


def members(bits: i64) -> list[int]:
    found: list[int] = []
    while bits:
        found.append(lowest(bits))
        bits &= bits - 1
    return found
