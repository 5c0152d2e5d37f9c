"""What a worker does over and over, for as long as it runs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from guildhall.tables.errors import Unavailable


@contextmanager
def carrying_on() -> Iterator[None]:
    """For one round of a loop. A task that died of a fault would stay dead, and tell nobody."""
    try:
        yield
    except Unavailable:
        pass  # The database has logged its cause.
    except Exception:
        logging.getLogger(__name__).exception("A chore failed, and will be tried again.")
