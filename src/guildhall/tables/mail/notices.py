"""Which turn notices and warnings are owed. They are queued in the commit that causes them."""

from contextlib import suppress

import sqlalchemy as sa

from guildhall.tables import clock
from guildhall.tables.errors import Damaged, NotFound
from guildhall.tables.model import pace
from guildhall.tables.model.table import Table
from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.listing import held_by
from guildhall.tables.storage.schema import outbox

SETTLING_IN = clock.MINUTE  # For someone who has just sat down to open the table's page.


def awaited(table: Table) -> pace.Wait | None:
    """The wait for a person, where others are waiting too."""
    wait = table.wait
    if wait and table.room.seats[wait.seat].person and table.room.people() > 1:
        return None if table.state.is_away(wait.seat) else wait
    return None


def warning_time(table: Table, wait: pace.Wait) -> float | None:
    """With a quarter of the limit left, or a day if that is less."""
    limit = pace.limit_in_force(table.room, table.progress) * clock.MINUTE
    return wait.deadline and wait.deadline - min(limit / 4, clock.DAY)


def keep(database: Database, connection: sa.Connection, before: Table, after: Table) -> None:
    """A sent letter's row stays until its turn is played, and so bars a second one."""
    was, now = awaited(before) if before.serial else None, awaited(after)
    if was == now:
        return
    same_turn = before.state.turn_number() == after.state.turn_number()
    undone = after.progress.length < before.progress.length
    if was and not undone and not (now and now.seat == was.seat and same_turn):
        played = outbox.c.table_id == after.id, outbox.c.seat == was.seat
        connection.execute(outbox.delete().where(*played))
    if now:
        just_sat = not before.serial or not before.room.seats[now.seat].holders
        _queue(database, connection, after, now, "turn", clock.now() + just_sat * SETTLING_IN)
        _queue_warning(database, connection, after, now)


def catch_up(tables: Tables, person: str) -> None:
    """Warn of the turns that were already waiting when the person asked for notices."""
    for row in tables.database.rows(held_by(person)):
        with suppress(Damaged, NotFound):
            table = tables.get(row.table_id)
            if (wait := awaited(table)) and table.room.seats[wait.seat].person == person:
                with tables.database.writing() as connection:
                    _queue_warning(tables.database, connection, table, wait)


def _queue_warning(
    database: Database, connection: sa.Connection, table: Table, wait: pace.Wait
) -> None:
    if due := warning_time(table, wait):
        name = _queue(database, connection, table, wait, "warning", due)
        later = outbox.c.id == name, outbox.c.due > due  # The deadline has come nearer.
        connection.execute(outbox.update().where(*later).values(due=due))


def _queue(
    database: Database,
    connection: sa.Connection,
    table: Table,
    wait: pace.Wait,
    kind: str,
    due: float,
) -> str:
    name = f"{kind} {table.id} {wait.seat}"
    letter = {"id": name, "kind": kind, "table_id": table.id, "seat": wait.seat}
    connection.execute(database.insert_if_new(outbox), letter | {"made": clock.now(), "due": due})
    return name
