"""Hears, through PostgreSQL's LISTEN, which tables the other workers have changed."""

import asyncio
import logging
from collections.abc import Callable

from guildhall.tables.storage.database import CHANNEL, Database


async def listen(
    database: Database, changed: Callable[[str], None], resumed: Callable[[], None]
) -> None:
    """Runs until cancelled. `resumed` is called whenever some news may have been missed."""
    import psycopg

    url = database.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(
                url, autocommit=True, connect_timeout=10, keepalives_idle=30
            ) as connection:
                await connection.execute(f"LISTEN {CHANNEL}")
                resumed()
                async for notice in connection.notifies():
                    worker, _, table_id = notice.payload.partition(" ")
                    if worker != database.worker:
                        changed(table_id)
        except psycopg.Error as error:
            logging.getLogger(__name__).warning("Listening again after: %s", error)
        await asyncio.sleep(1)
