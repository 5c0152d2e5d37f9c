"""Any stretch of a table's steps, by their numbers."""

from collections.abc import Sequence

import sqlalchemy as sa

from guildhall.tables.errors import Damaged
from guildhall.tables.model.history import Stored
from guildhall.tables.model.table import Table
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.schema import entries

_STRETCH = (
    sa.select(entries.c.entry, entries.c.told)
    .where(
        entries.c.table_id == sa.bindparam("table"),
        entries.c.number >= sa.bindparam("start"),
        entries.c.number < sa.bindparam("end"),
    )
    .order_by(entries.c.number)
)


def read_steps(database: Database, table: Table, start: int, end: int) -> list[Stored]:
    """Undo never reaches past the tail, so this is right even if the table has since moved on."""
    tail_from = table.progress.tail_from
    steps: list[Stored] = []
    if start < (stored_end := min(end, tail_from)):
        rows = database.rows(_STRETCH, table=table.id, start=start, end=stored_end)
        try:
            steps = [Stored.read(row.entry, row.told) for row in rows]
        except (ValueError, LookupError, TypeError):
            steps = []
        if len(steps) != stored_end - start:
            raise Damaged(
                "This table is damaged: some of its moves are missing or cannot be read. "
                "Other tables are not affected."
            )
    return [*steps, *table.tail[max(0, start - tail_from) : max(0, end - tail_from)]]


def write_ahead(database: Database, table: Table, start: int, steps: Sequence[Stored]) -> None:
    """Nothing reads these steps until a commit makes the table long enough to hold them."""
    rows = [
        {"table_id": table.id, "number": number, "entry": step.entry, "told": step.told}
        for number, step in enumerate(steps, start)
    ]
    with database.writing() as connection:
        connection.execute(entries.insert(), rows)
