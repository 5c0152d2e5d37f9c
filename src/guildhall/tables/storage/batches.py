"""SQLite has one writer, and each commit waits for the disk. Writers who have queued share one."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import sqlalchemy as sa

PATIENCE = 10  # Seconds to wait for a writer in another process.
_MOST_IN_A_BATCH = 16


class Batches:
    """Nobody waits for company, so a batch is of one unless the disk is the bottleneck."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._turn = threading.Lock()  # It hands over sooner than SQLite's own sleeping does.
        self._queued: list[None] = []
        self._open: Batch | None = None

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """On the disk when the block ends, or not there at all. A failure undoes only its own."""
        batch = self._enter()
        try:
            with batch.part():
                yield batch.connection
        finally:
            self.leave(batch)  # Even a refusal waits, since it may rest on what the others wrote.
        if batch.failure:
            raise batch.failure

    def locked(self) -> "Batch":
        """With the file locked, so that its parts wait for nothing. The caller must `leave`."""
        batch = self._enter()
        try:
            batch.lock()
        except BaseException:
            self.leave(batch)
            raise
        return batch

    def locked_at_once(self) -> "Batch | None":
        """The same, or None if another thread or process is writing."""
        if not self._turn.acquire(blocking=False):
            return None
        batch = None
        try:
            if self._open is None:
                batch = self._open = _locked_at_once(Batch(self._engine.connect()))
        finally:
            if batch is None:
                self._turn.release()
        return batch

    def leave(self, batch: "Batch") -> None:
        """Returns when the batch has ended, which is left to a writer who has queued."""
        try:
            if batch.is_closed or not self._queued:
                self._open = None
                batch.end()
        finally:
            self._turn.release()
        batch.ended.wait()

    def _enter(self) -> "Batch":
        self._queued.append(None)
        self._turn.acquire()
        self._queued.pop()
        try:
            self._open = self._open or Batch(self._engine.connect())
        except BaseException:
            self._turn.release()
            raise
        return self._open


def _locked_at_once(batch: "Batch") -> "Batch | None":
    run = batch.connection.connection.execute
    run("PRAGMA busy_timeout=0")
    try:
        with suppress(sa.exc.DBAPIError):  # Any fault but a lock comes again to one who waits.
            batch.lock()
    finally:
        run(f"PRAGMA busy_timeout={1000 * PATIENCE}")
    if batch.is_locked:
        return batch
    batch.end()
    return None


class Batch:
    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.ended = threading.Event()
        self.failure: Exception | None = None
        self._parts = 0

    @property
    def is_closed(self) -> bool:
        return self.failure is not None or self._parts >= _MOST_IN_A_BATCH

    @property
    def is_locked(self) -> bool:
        """The driver begins a transaction at the first write."""
        return bool(self.connection.connection.in_transaction)

    def lock(self) -> None:
        if not self.is_locked:
            self.connection.exec_driver_sql("BEGIN IMMEDIATE")

    @contextmanager
    def part(self) -> Iterator[None]:
        self._parts += 1
        run = self.connection.exec_driver_sql
        follows = self._parts > 1 and self.is_locked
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
