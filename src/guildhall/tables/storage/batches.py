"""SQLite has one writer, and each commit waits for the disk. Writers who have queued share one."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import sqlalchemy as sa

_MOST_IN_A_BATCH = 16


class Batches:
    """Nobody waits for company, so a batch is of one unless the disk is the bottleneck."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._turn = threading.Lock()  # It hands over sooner than SQLite's own sleeping does.
        self._queued: list[None] = []
        self._open: _Batch | None = None

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """On the disk when the block ends, or not there at all. A failure undoes only its own."""
        self._queued.append(None)
        self._turn.acquire()
        self._queued.pop()
        batch = self._open
        try:
            batch = self._open = batch or _Batch(self._engine.connect())
            with batch.part():
                yield batch.connection
        finally:
            try:
                if batch and (batch.is_closed or not self._queued):
                    self._open = None
                    batch.end()
            finally:
                self._turn.release()
            if batch:  # Even a refusal waits, since it may rest on what the others wrote.
                batch.ended.wait()
        if batch.failure:
            raise batch.failure


class _Batch:
    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.ended = threading.Event()
        self.failure: Exception | None = None
        self._parts = 0

    @property
    def is_closed(self) -> bool:
        return self.failure is not None or self._parts >= _MOST_IN_A_BATCH

    @contextmanager
    def part(self) -> Iterator[None]:
        self._parts += 1
        run = self.connection.exec_driver_sql
        follows = self._parts > 1 and self._has_writes()
        if follows:
            with self._failing_all():
                run("SAVEPOINT part")
        try:
            yield
        except BaseException:
            # A full disk may have undone the whole transaction, and the savepoint with it.
            with self._failing_all():
                run("ROLLBACK TO part") if follows else self.connection.rollback()
            raise

    def end(self) -> None:
        try:
            with self._failing_all(), closing(self.connection):
                try:
                    if self.failure is None:
                        self.connection.commit()
                finally:
                    self.connection.rollback()  # Closing would not, after a commit that failed.
        finally:
            self.ended.set()

    @contextmanager
    def _failing_all(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.failure = error

    def _has_writes(self) -> bool:
        """The driver begins a transaction at the first write."""
        return bool(self.connection.connection.in_transaction)
