"""The time of day, for all code about tables. A test moves it by replacing `source`."""

import time

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

source = time.time


def now() -> float:
    """Seconds since 1970."""
    return source()
