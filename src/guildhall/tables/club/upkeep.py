"""Housekeeping. Any number of workers may do it at once."""

import asyncio
from contextlib import suppress

import sqlalchemy as sa

from guildhall.tables import clock
from guildhall.tables.errors import Damaged, NotFound
from guildhall.tables.mail.addresses import ASKING_REMEMBERED, LIFETIME
from guildhall.tables.model.draft import Draft
from guildhall.tables.service import Tables
from guildhall.tables.storage import schema
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.people import Register
from guildhall.tables.storage.schema import mail_links, outbox
from guildhall.tables.workers.chores import carrying_on

_POLL_SECONDS = 2
_BATCH = 200


async def run(tables: Tables) -> None:
    while True:
        due = clock.now() + clock.HOUR
        await _round(tables)
        while clock.now() < due:
            await asyncio.sleep(_POLL_SECONDS)


async def _round(tables: Tables) -> None:
    for clear in (clear_abandoned, clear_old_mail, clear_idle_people, _clear_pictures):
        with carrying_on():
            await asyncio.to_thread(clear, tables)
    with carrying_on():
        for table_id in await asyncio.to_thread(lacking_results, tables.database):
            with carrying_on():
                await asyncio.to_thread(settle, tables, table_id)


def _clear_pictures(tables: Tables) -> None:
    tables.store.pictures.clear_unused()


def clear_abandoned(tables: Tables) -> None:
    """Delete the tables that never had a move, and where nothing else has happened for long."""
    columns = schema.tables.c
    stale = columns.unplayed_since < clock.now() - tables.limits.unplayed_days * clock.DAY
    batch = columns.id.in_(sa.select(columns.id).where(stale).limit(_BATCH))
    while True:
        with tables.database.writing() as connection:
            # Asked again of each row, in case a first move has just been made there.
            clearing = schema.tables.delete().where(batch, stale).returning(columns.id)
            cleared = connection.scalars(clearing).all()
            for table_id in cleared:
                tables.database.announce(connection, table_id)
        if not cleared:
            return
        for table_id in cleared:
            tables.look_again(table_id)


def clear_idle_people(tables: Tables) -> None:
    since, cleared = clock.now() - tables.limits.unplayed_days * clock.DAY, _BATCH
    while cleared == _BATCH:
        with tables.database.writing() as connection:
            cleared = Register(tables.database, connection).forget_idle(since, _BATCH)


def clear_old_mail(tables: Tables) -> None:
    now, asked = clock.now(), outbox.c.kind == "link"
    lapsed = asked, outbox.c.made < now - LIFETIME["confirm"], outbox.c.address != ""
    with tables.database.writing() as connection:
        connection.execute(mail_links.delete().where(mail_links.c.expires < now))
        connection.execute(outbox.update().where(*lapsed).values(address="", person=None, due=None))
        connection.execute(outbox.delete().where(asked, outbox.c.made < now - ASKING_REMEMBERED))


def lacking_results(database: Database) -> list[str]:
    """Version 0.1.0 did not note how a game ended."""
    progress = schema.tables.c.progress
    finished = progress.contains('"waiting":null') & ~progress.contains('"ending":{')
    return [row.id for row in database.rows(sa.select(schema.tables.c.id).where(finished))]


def settle(tables: Tables, table_id: str) -> None:
    def touch(draft: Draft) -> None:
        draft.edit().news += 1

    with suppress(Damaged, NotFound):
        tables.change(table_id, touch)
