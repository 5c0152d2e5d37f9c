"""Hears, through PostgreSQL's LISTEN, which tables the other workers have changed."""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

import sqlalchemy as sa

from guildhall.tables.storage.database import CHANNEL, Database, cause_of


async def listen(
    database: Database, changed: Callable[[str], None], resumed: Callable[[], None]
) -> None:
    """Runs until cancelled. `resumed` is called whenever some news may have been missed."""
    loop, stopping = asyncio.get_running_loop(), threading.Event()

    def pass_on(table_id: str | None) -> None:
        with suppress(RuntimeError):  # The loop has just closed.
            loop.call_soon_threadsafe(resumed if table_id is None else partial(changed, table_id))

    # On a thread, because psycopg cannot use the event loop that Windows has by default.
    threading.Thread(None, _hear, "relay", (database, pass_on, stopping), daemon=True).start()
    try:
        await asyncio.Event().wait()
    finally:
        stopping.set()


def _hear(
    database: Database, pass_on: Callable[[str | None], None], stopping: threading.Event
) -> None:
    import psycopg

    while not stopping.is_set():
        try:
            lent = database.engine.raw_connection()
            connection = lent.driver_connection
            assert isinstance(connection, psycopg.Connection)
            lent.detach()
            with closing(lent):
                connection.autocommit = True
                connection.execute(f"LISTEN {CHANNEL}")
                pass_on(None)
                while not stopping.is_set():
                    for notice in connection.notifies(timeout=1):
                        worker, _, table_id = notice.payload.partition(" ")
                        if worker != database.worker:
                            pass_on(table_id)
        except (psycopg.Error, sa.exc.SQLAlchemyError) as error:
            logging.getLogger(__name__).warning("Listening again after: %s", cause_of(error))
            stopping.wait(1)
