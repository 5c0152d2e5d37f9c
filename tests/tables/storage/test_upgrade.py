"""Migrating a release's database keeps every row, whatever interrupts it."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables.storage import upgrade
from guildhall.tables.storage.backup import copy_rows
from guildhall.tables.storage.database import Database
from tests.promises.freezing import STORED
from tests.support import ROOT
from tests.tables.storage.rows import every_row

REBUILD = """
    with op.batch_alter_table("tables", recreate="auto") as tables:
        tables.alter_column("secret", nullable=True)
"""


@pytest.fixture
def old_file(tmp_path):
    """The frozen database, with a row in the tables that it left empty."""
    file = shutil.copy(STORED / "0.1.0" / "tables.sqlite3", tmp_path)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("INSERT INTO subscriptions SELECT min(holder), '{}' FROM holders")
        connection.execute("INSERT INTO settings VALUES ('vapid', 'a key')")
    return file


@pytest.fixture
def old(old_file, new_database):
    url = new_database()
    copy_rows(Database(old_file, revision=None), url)
    return url


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    """Adds a migration after the real ones."""

    def add(body):
        head = upgrade.ScriptDirectory(upgrade.FOLDER).get_current_head()
        folder = shutil.copytree(upgrade.FOLDER, tmp_path / "migrations")
        opening = f'from alembic import op\nrevision, down_revision = "next", "{head}"\n'
        (folder / "versions" / "next.py").write_text(f"{opening}def upgrade():{body}")
        monkeypatch.setattr(upgrade, "FOLDER", folder)
        return folder

    return add


def users_rows(place):
    rows = every_row(place)
    del rows["alembic_version"]
    return rows


def test_an_upgrade_keeps_every_row_even_if_it_rebuilds_the_tables(old, old_file, next_migration):
    next_migration(REBUILD)
    before = users_rows(old_file)

    database = Database(old)
    database.close()

    assert database.revision == "next"
    assert every_row(old, like=before) == before
    assert {name: len(rows) for name, (_, rows) in before.items()} == {
        "chat": 8,
        "entries": 659,
        "holders": 8,
        "links": 1,
        "packs": 4,
        "presence": 0,
        "settings": 1,
        "snapshots": 1,
        "subscriptions": 1,
        "tables": 4,
    }


def test_deleting_a_table_still_cascades_after_an_upgrade(old, next_migration):
    next_migration(REBUILD)
    database = Database(old)
    with database.writing() as connection:
        connection.execute(sa.text("DELETE FROM tables"))

    assert database.rows(sa.text("SELECT count(*) FROM entries")) == [(0,)]
    database.close()


def test_a_kill_after_any_step_leaves_the_old_database_whole(old, next_migration):
    before = users_rows(old)
    command = [sys.executable, "-m", every_row.__module__, old, next_migration(REBUILD)]

    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    assert int(done.stdout) >= 4
    assert every_row(old)["alembic_version"][1] == [("next",)]
    assert every_row(old, like=before) == before


def test_workers_that_start_together_upgrade_once(old):
    before = users_rows(old)
    script = "import sys; from guildhall.tables.storage.database import *; Database(sys.argv[1])"
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(subprocess.call, [[sys.executable, "-c", script, old]] * 2)) == [0, 0]
    assert every_row(old, like=before) == before


def test_a_private_copy_of_the_file_is_kept_with_what_was_still_in_its_log(old_file):
    with closing(sqlite3.connect(old_file)) as crashed:
        crashed.execute("PRAGMA journal_mode=WAL")
        with crashed:
            crashed.execute("UPDATE chat SET text = 'only in the log'")
        before = every_row(old_file)
        database = Database(old_file)
        database.close()

    assert database.copy_from_before == Path(f"{old_file}.before-{database.revision}")
    assert database.copy_from_before.stat().st_mode & 0o077 == 0
    assert every_row(database.copy_from_before) == before
    assert Database(old_file).copy_from_before is None


def test_with_no_copy_there_is_no_upgrade(old_file, next_migration):
    next_migration(REBUILD)
    before = every_row(old_file)
    Path(f"{old_file}.before-next").mkdir()

    with pytest.raises(GuildhallError, match="before upgrading it"):
        Database(old_file)

    assert every_row(old_file) == before


def test_a_migration_that_leaves_orphans_is_undone(old_file, next_migration):
    next_migration(' op.execute("DELETE FROM tables")')
    before = every_row(old_file)

    with pytest.raises(GuildhallError, match="foreign keys"):
        Database(old_file)

    assert every_row(old_file) == before


def test_an_old_database_is_saved_as_it_is_and_its_backup_restores(
    old, new_database, tmp_path, cli
):
    before, file, target = every_row(old), tmp_path / "backup", new_database()

    assert cli("backup", file, "--database", old).out == f"Saved 4 tables to {file}.\n"
    assert cli("restore", file, "--database", target).out == "Restored 4 tables.\n"

    assert every_row(old) == every_row(file) == before
    del before["alembic_version"]
    assert every_row(target, like=before) == before
