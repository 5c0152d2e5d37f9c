"""Opens SQLite or PostgreSQL, brings its schema up to date, and lends out transactions."""

import logging
import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import filelock
import platformdirs
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from guildhall.core.errors import GuildhallError
from guildhall.tables import receipts
from guildhall.tables.errors import Unavailable
from guildhall.tables.storage.batches import PATIENCE, Batch, Batches
from guildhall.tables.storage.receipts import note
from guildhall.tables.storage.schema import settings

log = logging.getLogger(__name__)

CHANNEL = "guildhall"
_NOT_SAVED = "The server could not save that. Try again shortly."

T = TypeVar("T")


def read_url(place: str | os.PathLike[str] | None) -> sa.URL:
    """A URL from a URL, a file's path, or nothing for the file in the user's data folder."""
    text = str(place or platformdirs.user_data_path("guildhall") / "tables.sqlite3")
    if "://" not in text:
        return sa.URL.create("sqlite", database=str(Path(text).expanduser()))
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise GuildhallError("The database's URL cannot be read.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        if "@" in f"{url.host} {url.database}":  # Part of the password, which no message may show.
            raise GuildhallError("In the database's URL, write an @ in the password as %40.")
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise GuildhallError("The database is a file's path, sqlite:///PATH or postgresql://….")
    return url.set(drivername="sqlite")


@contextmanager
def sole_server(place: str | None) -> Iterator[None]:
    """Servers on one SQLite file cannot hear of each other's moves, so only one may run."""
    url = read_url(place)
    with ExitStack() as held:
        if url.get_backend_name() == "sqlite":
            path = Path(url.database or "").resolve()
            try:
                held.enter_context(filelock.FileLock(f"{path}.lock", timeout=2))
            except filelock.Timeout:
                raise GuildhallError(
                    f"Another Guildhall server is using {url.database}. Stop that one, or give "
                    "this one another --database. Only PostgreSQL can be shared."
                ) from None
            except OSError as error:
                raise GuildhallError(f"Cannot open the database {url.database}: {error}") from None
        yield


class Database:
    def __init__(
        self, place: str | os.PathLike[str] | None = None, revision: str | None = "head"
    ) -> None:
        """Migrates the schema to `revision`, or with None leaves it as it is."""
        from guildhall.tables.storage.upgrade import revision_of, upgrade

        self.url = read_url(place)
        self.shared = self.url.get_backend_name() == "postgresql"
        self.name = self.url.set(drivername="postgresql", query={}).render_as_string()
        self.worker = secrets.token_hex(8)
        try:
            self.engine = self._postgres() if self.shared else self._sqlite()
            self._batches = Batches(self.engine)
            self._transaction = self.engine.begin if self.shared else self._batches.transaction
            self.copy_from_before = upgrade(self.engine, self.name, revision) if revision else None
            with self.engine.connect() as connection:
                self.revision = revision_of(connection, self.name)
                asking = "SHOW server_encoding" if self.shared else "PRAGMA encoding"
                self.encoding = connection.exec_driver_sql(asking).scalar()
        except (OSError, sa.exc.DBAPIError) as error:
            raise GuildhallError(
                f"Cannot open the database {self.name}: {cause_of(error)}"
            ) from None

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection that sees one moment of the database throughout."""
        with _failures("The database is not answering."), self.engine.connect() as connection:
            if self.shared:
                connection.execution_options(isolation_level="REPEATABLE READ")
            else:
                connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that is on the disk when the block ends, or not there at all."""
        with _failures(_NOT_SAVED), self._transaction() as connection:
            yield connection

    def turn(self) -> "Turn":
        """On SQLite, waits until nobody else is writing."""
        with _failures(_NOT_SAVED):
            return Turn(self._batches, self._batches.locked())

    def turn_if_free(self) -> "Turn | None":
        with _failures(_NOT_SAVED):
            batch = self._batches.locked_at_once()
        return Turn(self._batches, batch) if batch else None

    def once(self, step: str, work: Callable[[sa.Connection], T]) -> T:
        """A transaction that a repeat of the request passes over. Its result must suit JSON."""
        result: T
        if receipts.is_done(step):
            result = receipts.result_of(step)
        else:
            with self.writing() as connection:
                result = work(connection)
                note(connection, step, result)
        return result

    def rows(self, query: sa.Executable, **values: object) -> list[sa.Row[Any]]:
        with _failures("The database is not answering."), self.engine.connect() as connection:
            return list(connection.execute(query, values))

    @property
    def holds_any_text(self) -> bool:
        return self.encoding in ("UTF8", "UTF-8", "SQL_ASCII")

    def check(self) -> None:
        """Raise Unavailable unless the database answers, and can store about as much as a move."""
        self.rows(sa.select(settings.c.name).limit(1))
        name = f"health {secrets.token_hex(8)}"
        with self.writing() as connection:
            connection.execute(settings.insert(), {"name": name, "value": secrets.token_hex(8192)})
            connection.execute(settings.delete().where(settings.c.name == name))

    def insert_if_new(self, table: sa.Table) -> sa.Insert:
        return (postgresql.insert if self.shared else sqlite.insert)(table).on_conflict_do_nothing()

    def announce(self, connection: sa.Connection, table_id: str) -> None:
        """Tell the other workers, when the transaction commits, that a table has changed."""
        if self.shared:
            connection.execute(sa.select(sa.func.pg_notify(CHANNEL, f"{self.worker} {table_id}")))

    def close(self) -> None:
        self.engine.dispose()

    def _postgres(self) -> sa.Engine:
        try:
            return sa.create_engine(
                self.url,
                pool_size=10,
                max_overflow=5,
                pool_pre_ping=True,
                hide_parameters=True,
                # Left to follow a SQL_ASCII database, psycopg would give bytes for all text.
                connect_args={
                    "client_encoding": "utf8",
                    "connect_timeout": 10,
                    "keepalives_idle": 30,
                },
            )
        except ImportError:
            raise GuildhallError("PostgreSQL needs Guildhall's `postgres` extra.") from None

    def _sqlite(self) -> sa.Engine:
        path = Path(self.url.database or "")
        self.name = str(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds every hand and every table's secret.
        engine = sa.create_engine(
            self.url,
            pool_size=8,
            max_overflow=-1,
            pool_use_lifo=True,
            hide_parameters=True,
            connect_args={"timeout": PATIENCE},
        )
        sa.event.listen(engine, "connect", _tune_sqlite)
        return engine


class Turn:
    """Transactions that wait for nothing. None is on the disk until `end` has returned."""

    def __init__(self, batches: Batches, batch: Batch) -> None:
        self._batches, self._batch = batches, batch

    @property
    def has_room(self) -> bool:
        return not self._batch.is_closed and self._batch.is_locked

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with _failures(_NOT_SAVED), self._batch.part():
            yield self._batch.connection

    def end(self) -> None:
        with _failures(_NOT_SAVED):
            self._batches.leave(self._batch)
            if self._batch.failure:
                raise self._batch.failure


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere fullfsync does nothing.
    for pragma in ("fullfsync=ON", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
    # Writers wait while a checkpoint copies its pages, and each connection has its own cache.
    for pragma in ("wal_autocheckpoint=250", "cache_size=200"):
        connection.execute(f"PRAGMA {pragma}")


def cause_of(error: Exception) -> str:
    """The first line only, because the rest may quote a row."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


@contextmanager
def _failures(message: str) -> Iterator[None]:
    try:
        yield
    except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
        log.error("Database: %s", cause_of(error))
        raise Unavailable(message) from error
