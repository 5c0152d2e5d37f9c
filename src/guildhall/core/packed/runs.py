"""Several small numbers in one int, each in a run of `width` bits that starts at bit `start`."""

from mypy_extensions import i64


def run_of(start: i64, width: i64) -> i64:
    """The bits of the run."""
    one: i64 = 1
    return ((one << width) - 1) << start


def put(number: i64, start: i64) -> i64:
    """A number that is known to fit, in its run. Join runs with `|`."""
    return number << start


def read(packed: i64, start: i64, width: i64) -> i64:
    return (packed >> start) & run_of(0, width)


def put_signed(number: i64, start: i64, width: i64) -> i64:
    return (number & run_of(0, width)) << start


def read_signed(packed: i64, start: i64, width: i64) -> i64:
    sign = put(1, width - 1)
    return (read(packed, start, width) ^ sign) - sign
