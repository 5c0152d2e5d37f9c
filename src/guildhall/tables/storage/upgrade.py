"""Brings a database's schema up to date, wholly or not at all."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from guildhall.core.errors import GuildhallError

FOLDER = Path(__file__).with_name("migrations")
_LOCK = 0x6775696C64


def revision_of(connection: sa.Connection, name: str) -> str | None:
    """None for a database that Guildhall has not used yet."""
    revision = MigrationContext.configure(connection).get_current_revision()
    known = ScriptDirectory(FOLDER).walk_revisions()
    if revision and all(script.revision != revision for script in known):
        raise GuildhallError(
            f"The database {name} was made by a newer Guildhall. Upgrade to open it."
        )
    return revision


def upgrade(engine: sa.Engine, name: str, wanted: str = "head") -> Path | None:
    """Returns where the SQLite file from before was kept, if there was one to migrate."""
    wanted = ScriptDirectory(FOLDER).get_revision(wanted).revision
    with engine.connect() as connection:
        if revision_of(connection, name) == wanted:
            return None
        if engine.name == "postgresql":  # Workers that start together take turns.
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
            _run(connection, wanted)
            connection.commit()
            return None
        connection.detach()  # It must not return to the pool with its foreign keys off.
        return _upgrade_sqlite(connection, name, wanted)


def _upgrade_sqlite(connection: sa.Connection, name: str, wanted: str) -> Path | None:
    # To alter a table, Alembic copies it and drops the original, which would delete by cascade
    # all that refers to it. SQLite ignores this pragma once a transaction has begun.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    revision = revision_of(connection, name)
    copy = None if revision in (None, wanted) else _keep_copy(name, f"{name}.before-{wanted}")
    orphans = _orphans(connection)  # A damaged table does not hold up the rest.
    _run(connection, wanted)
    if _orphans(connection) > orphans:
        raise GuildhallError(f"Upgrading {name} would break its foreign keys. It is unchanged.")
    connection.commit()
    return copy


def _keep_copy(name: str, place: str) -> Path:
    partial = Path(f"{place}.partial")
    try:
        for stale in partial.parent.iterdir():  # From a kill, with its journal.
            if stale.name.startswith(partial.name):
                stale.unlink()
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(name)) as source, closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync=ON")
            source.backup(copy)
        os.replace(partial, place)
    except (OSError, sqlite3.Error) as error:
        partial.unlink(missing_ok=True)
        raise GuildhallError(
            f"Cannot copy {name} to {place} before upgrading it, so it is unchanged: {error}"
        ) from None
    return Path(place)


def _orphans(connection: sa.Connection) -> int:
    return len(connection.exec_driver_sql("PRAGMA foreign_key_check").all())


def _run(connection: sa.Connection, wanted: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, wanted)
