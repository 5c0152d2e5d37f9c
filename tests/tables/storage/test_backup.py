"""A backup holds all that cannot be made again."""

from guildhall.tables.storage import schema
from guildhall.tables.storage.database import Database
from tests.tables.storage.rows import every_row

PASSING = {"landmarks", "presence"}
SAMPLES = {str: "Zoë 🎲", int: 7, float: 1798606800.125, bool: True, bytes: b"\0\xff"}


def filled(url, tables):
    """One row in each table. Keys of one type are all alike, so the foreign ones hold."""
    database = Database(url)
    with database.writing() as connection:
        for table in tables:
            row = {column.name: SAMPLES[column.type.python_type] for column in table.c}
            connection.execute(table.insert(), row)
    database.close()
    return url


def test_every_column_of_the_schema_comes_back(new_database, tmp_path, cli):
    url, target = filled(new_database(), schema.metadata.sorted_tables), new_database()
    file = tmp_path / "backup"

    assert cli("backup", file, "--database", url).code == 0
    assert cli("restore", file, "--database", target).code == 0

    kept = {name: rows for name, rows in every_row(url).items() if name not in PASSING}
    assert kept.keys() >= schema.metadata.tables.keys() - PASSING
    assert every_row(file, like=kept) == every_row(target, like=kept) == kept


def test_no_table_counts_its_own_rows():
    """A restore would leave PostgreSQL's sequence at 1."""
    assert [
        one for one in schema.metadata.tables.values() if one.autoincrement_column is not None
    ] == []


def test_a_restore_does_not_overwrite_people_who_have_no_table(tmp_path, cli):
    file, live = filled(tmp_path / "backup", []), filled(tmp_path / "live", [schema.people])

    refusal = cli("restore", file, "--database", live)

    assert (refusal.code, "or people" in refusal.err) == (2, True)
    assert every_row(live)["people"][1]
