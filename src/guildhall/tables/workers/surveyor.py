"""Sets landmarks behind a long game as it is played, so that its replay opens at once."""

from concurrent.futures import ThreadPoolExecutor

from guildhall.tables.model.table import Table
from guildhall.tables.replay import keep_up
from guildhall.tables.service import Tables
from guildhall.tables.workers.errands import Errands

_EVERY = 1000  # Entries.


class Surveyor:
    def __init__(self, tables: Tables, errands: Errands) -> None:
        self._tables, self._errands = tables, errands
        self._thread = ThreadPoolExecutor(1, "surveyor")

    def on_change(self, _: str, before: Table | None, after: Table | None) -> None:
        """A failure does no harm: the replay sets what is missing when it is opened."""
        if before and after and _stretch(before) != _stretch(after):
            self._thread.submit(keep_up, self._tables, after, self._errands)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def _stretch(table: Table) -> int:
    return table.progress.tail_from // _EVERY
