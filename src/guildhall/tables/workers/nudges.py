"""Tells a player by Web Push that a table needs them, unless their page has shown it."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from guildhall.tables import clock
from guildhall.tables.commands import takebacks
from guildhall.tables.errors import Damaged, NotFound
from guildhall.tables.model.table import Table
from guildhall.tables.service import Tables
from guildhall.tables.storage.schema import nudges
from guildhall.tables.workers.chores import carrying_on
from guildhall.tables.workers.presence import Presence
from guildhall.tables.workers.push import Busy, Push

log = logging.getLogger(__name__)

_POLL_SECONDS = 2
_GRACE = 15  # Seconds for a page that seems to be open to say that it is in view.
_CLAIM = 5 * clock.MINUTE  # After this, another worker may take over from one that stopped.
_RETRIES = (10, clock.MINUTE, 5 * clock.MINUTE, 30 * clock.MINUTE, 2 * clock.HOUR, 8 * clock.HOUR)


def news_for(table: Table, seat: int) -> str:
    """What is worth a message. It names nobody and no card."""
    sitter = table.room.seats[seat]
    if not (table.playing and sitter.holders) or seat in table.progress.resigned:
        return ""
    if table.room.takeback and seat in takebacks.awaited(table, takebacks.pending(table)):
        return "A player asks to take a move back."
    if sitter.bot:
        return "A bot is standing in for you."
    return "It is your turn." if table.must_act(seat) and not table.state.is_away(seat) else ""


class Nudges:
    """What is owed waits in the database, and is worded when it is sent."""

    def __init__(self, tables: Tables, presence: Presence, push: Push) -> None:
        self._tables, self._database = tables, tables.database
        self._presence, self._push = presence, push
        self._senders = ThreadPoolExecutor(4, "push")

    def on_change(self, _: str, before: Table | None, after: Table | None) -> None:
        if before is None or after is None or after.game.players == 1:
            return
        for seat in range(after.game.players):
            news = self._push.may_reach(after.room.seats[seat].holders) and news_for(after, seat)
            if news and news != news_for(before, seat):
                self._start(self._queue, after, seat)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with carrying_on():
                for row in await asyncio.to_thread(self._claim):
                    self._start(self._deliver, row)

    def close(self) -> None:
        self._senders.shutdown(wait=True)

    def _start(self, work: Callable[..., None], *arguments: object) -> None:
        def guarded() -> None:
            try:
                work(*arguments)
            except Exception as error:  # Its words may hold an endpoint.
                log.warning("A push message was not sent: %s", type(error).__name__)

        self._senders.submit(guarded)

    def _queue(self, table: Table, seat: int) -> None:
        holders = self._push.subscribed(table.room.seats[seat].holders)
        if not holders:
            return
        made = max(table.progress.since, (table.chat and table.chat[-1].at) or 0)
        seems_open = not self._presence.connected(table.id).isdisjoint(
            table.room.seats[seat].holders
        )
        row = {"table_id": table.id, "made": made, "due": clock.now() + seems_open * _GRACE}
        with self._database.writing() as connection:
            older = nudges.c.table_id == table.id, nudges.c.holder.in_(holders)
            connection.execute(nudges.delete().where(*older))
            for holder in holders:
                fresh = row | {"holder": holder, "seat": seat, "tries": 0}
                connection.execute(self._database.insert_if_new(nudges), fresh)
        for claimed in self._claim(nudges.c.table_id == table.id):
            self._deliver(claimed)

    def _claim(self, *among: sa.ColumnElement[bool]) -> list[sa.Row[Any]]:
        due = nudges.c.due <= clock.now(), *among
        if not self._database.rows(nudges.select().where(*due).limit(1)):
            return []
        with self._database.writing() as connection:
            claim = nudges.update().where(*due).values(due=clock.now() + _CLAIM)
            return list(connection.execute(claim.returning(nudges)))

    def _deliver(self, row: sa.Row[Any]) -> None:
        this = nudges.c.table_id == row.table_id, nudges.c.holder == row.holder
        this_one = (*this, nudges.c.made == row.made)
        outcome: sa.Executable = nudges.delete().where(*this_one)
        try:
            with suppress(NotFound, Damaged):
                self._tell(self._tables.get(row.table_id), row)
        except Busy as busy:
            if row.tries < len(_RETRIES):
                due = clock.now() + max(_RETRIES[row.tries], min(busy.seconds, clock.DAY))
                outcome = nudges.update().where(*this_one).values(due=due, tries=row.tries + 1)
        with self._database.writing() as connection:
            connection.execute(outcome)

    def _tell(self, table: Table, row: sa.Row[Any]) -> None:
        holders, looks = table.room.seats[row.seat].holders, self._presence.last_looks(table.id)
        seen = any(looks.get(holder, 0) >= row.made for holder in holders)
        if (news := news_for(table, row.seat)) and row.holder in holders and not seen:
            self._push.send(
                row.holder, {"title": table.game.title, "body": news, "table": table.id}
            )
