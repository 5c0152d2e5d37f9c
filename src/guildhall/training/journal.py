"""The games played so far, on disk, so that a run which is stopped carries on from them."""

import io
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from guildhall.lab.progress_file import progress_file
from guildhall.training.jobs import Rows


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("CREATE TABLE IF NOT EXISTS played (job TEXT, stop INTEGER, found BLOB)")
        database.execute("CREATE TABLE IF NOT EXISTS spent (stage TEXT PRIMARY KEY, seconds REAL)")

    def add(self, job: str, stop: int, rows: Rows) -> None:
        """The rows from the job's numbers up to `stop`, since those that were added last."""
        np.save(data := io.BytesIO(), rows, allow_pickle=False)
        with self._database:
            query = "INSERT INTO played VALUES (?, ?, ?)"
            self._database.execute(query, (job, stop, data.getvalue()))

    def read(self, job: str) -> list[tuple[int, Rows]]:
        query = "SELECT stop, found FROM played WHERE job = ? ORDER BY stop"
        found = self._database.execute(query, (job,))
        return [(stop, np.load(io.BytesIO(data), allow_pickle=False)) for stop, data in found]

    def seconds(self, stage: str) -> float:
        query = "SELECT total(seconds) FROM spent WHERE stage = ?"
        return float(self._database.execute(query, (stage,)).fetchone()[0])

    def set_seconds(self, stage: str, seconds: float) -> None:
        with self._database:
            self._database.execute("REPLACE INTO spent VALUES (?, ?)", (stage, seconds))

    def is_empty(self) -> bool:
        return self._database.execute("SELECT 1 FROM played").fetchone() is None


@contextmanager
def journal_at(path: Path) -> Iterator[Journal]:
    with progress_file(path, "training", "played") as database:
        yield Journal(database)
