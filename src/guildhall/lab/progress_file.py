"""The file from which a study or a training carries on after it is stopped."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from guildhall.core.errors import GuildhallError


@contextmanager
def progress_file(path: Path | None, work: str, table: str) -> Iterator[sqlite3.Connection]:
    """It stays only if the work stops early with rows in `table` to keep."""
    try:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GuildhallError(f"Cannot write {error.filename}: {error.strerror}.") from None
    keep = True
    try:
        with closing(sqlite3.connect(path or "", timeout=60)) as database:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            try:
                yield database
            except sqlite3.Error:
                raise
            except BaseException:
                keep = bool(database.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone())
                raise
            keep = False
    except sqlite3.Error as error:
        raise GuildhallError(
            f"Cannot keep the {work}'s progress in {path}: {error}. "
            "If the file is damaged, delete it to start again."
        ) from None
    finally:
        if path and not keep:
            path.unlink(missing_ok=True)
