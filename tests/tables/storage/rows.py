"""Reads every row of a database. As a script, it kills an upgrade after each of its steps."""

import itertools
import os
import signal
import sys

import sqlalchemy as sa

from guildhall.tables.storage import upgrade
from guildhall.tables.storage.database import Database, read_url


def every_row(place, like=None):
    """By table. With `like`, only the tables and columns that an earlier reading had."""
    engine, layout = sa.create_engine(read_url(place), poolclass=sa.NullPool), sa.MetaData()
    found = {}
    with engine.connect() as connection:
        layout.reflect(connection)
        for name in like or layout.tables:
            table = layout.tables[name]
            columns = like[name][0] if like else table.c.keys()
            found[name] = (
                columns,
                sorted(map(tuple, connection.execute(sa.select(*table.c[*columns])))),
            )
    return found


def upgrade_until_killed(place, steps):
    done = itertools.count(1)

    @sa.event.listens_for(sa.Engine, "after_cursor_execute")
    def count(_connection, _cursor, statement, *_):
        changes = statement.split()[0] in ("CREATE", "ALTER", "DROP", "INSERT", "UPDATE", "DELETE")
        if changes and next(done) == steps:
            os.kill(os.getpid(), signal.SIGKILL)

    Database(place)
    os._exit(0)


if __name__ == "__main__":
    place, upgrade.FOLDER = sys.argv[1:]
    before = every_row(place)
    for steps in itertools.count(1):
        if not os.fork():
            upgrade_until_killed(place, steps)
        if os.waitstatus_to_exitcode(os.wait()[1]) != -signal.SIGKILL:
            break
        assert every_row(place) == before, f"A kill after step {steps} changed the database."
    print(steps - 1)
