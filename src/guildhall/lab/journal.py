"""Results on disk: a study resumes from them, and holds none in memory."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from guildhall.lab.batches import Result
from guildhall.lab.progress_file import progress_file
from guildhall.lab.uses import Use


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute(
            "CREATE TABLE IF NOT EXISTS results "
            "(batch TEXT, number INTEGER, result TEXT, PRIMARY KEY (batch, number))"
        )

    def count(self, batch: str, games: int) -> int:
        query = "SELECT count(*) FROM results WHERE batch = ? AND number < ?"
        return int(self._database.execute(query, (batch, games)).fetchone()[0])

    def missing(self, batch: str, games: int) -> Iterator[int]:
        query = "SELECT 1 FROM results WHERE batch = ? AND number = ?"
        return (n for n in range(games) if not self._database.execute(query, (batch, n)).fetchone())

    def add(self, batch: str, results: Iterable[tuple[int, Result]]) -> None:
        rows = [(batch, number, json.dumps(result)) for number, result in results]
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO results VALUES (?, ?, ?)", rows)

    def read(self, batch: str, games: int) -> Iterator[Result]:
        """In the games' order, whatever order they were played in."""
        query = "SELECT result FROM results WHERE batch = ? AND number < ? ORDER BY number"
        for (text,) in self._database.execute(query, (batch, games)):
            returns, sides, decisions, finished, uses, first, *_ = json.loads(text)
            yield Result(returns, sides, decisions, finished, [Use(*use) for use in uses], first)


@contextmanager
def journal_at(path: Path | None) -> Iterator[Journal]:
    with progress_file(path, "study", "results") as database:
        yield Journal(database)
