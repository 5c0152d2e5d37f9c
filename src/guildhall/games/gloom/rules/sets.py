"""Sets of characters, as the bits of an int."""

from mypy_extensions import i64


def bit(character: i64) -> i64:
    """The set that holds one character."""
    one: i64 = 1
    return one << character


def has(characters: i64, character: i64) -> bool:
    return (characters >> character) & 1 == 1


def size(characters: i64) -> i64:
    """The bits are added in pairs, fours and bytes, with no branch and no overflow."""
    count = characters - ((characters >> 1) & 0x555555555555)
    count = (count & 0x333333333333) + ((count >> 2) & 0x333333333333)
    count = (count + (count >> 4)) & 0x0F0F0F0F0F0F
    count += count >> 24
    return (count + (count >> 8) + (count >> 16)) & 0xFF


def members(characters: int) -> list[int]:
    return [number for number in range(characters.bit_length()) if characters >> number & 1]
