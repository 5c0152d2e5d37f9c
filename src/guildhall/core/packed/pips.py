"""A row of up to 20 dice as one int, three bits a die. A row of one die is its face."""

from mypy_extensions import i64


def with_die(row: i64, face: i64) -> i64:
    return row << 3 | face


def total(row: i64) -> i64:
    pips: i64 = 0
    while row:
        pips += row & 7
        row >>= 3
    return pips


def shows(row: i64, face: i64) -> bool:
    while row:
        if row & 7 == face:
            return True
        row >>= 3
    return False


def without_die(row: i64, face: i64) -> i64:
    """The row less the last die that shows the face. One must."""
    if row & 7 == face:
        return row >> 3
    return with_die(without_die(row >> 3, face), row & 7)


def faces(row: i64) -> list[int]:
    shown: list[int] = []
    while row:
        shown.insert(0, row & 7)
        row >>= 3
    return shown
