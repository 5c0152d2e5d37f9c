"""Delivers what is due in the outbox, and tries again when the mail server will not take it."""

import asyncio
import logging
from collections.abc import Callable, Set
from typing import Any

import sqlalchemy as sa

from guildhall.tables import clock
from guildhall.tables.errors import Damaged, NotFound, Unavailable
from guildhall.tables.mail import addresses, letters, notices
from guildhall.tables.mail.letters import Letter
from guildhall.tables.mail.smtp import MailServer, Undelivered
from guildhall.tables.model import pace
from guildhall.tables.service import Tables
from guildhall.tables.storage import schema
from guildhall.tables.storage.schema import outbox
from guildhall.tables.tokens import digest
from guildhall.tables.workers.chores import carrying_on

log = logging.getLogger(__name__)

_POLL_SECONDS = 1
_LEASE = 5 * clock.MINUTE  # After this, a letter that a stopped worker held is taken up again.
_FIRST_RETRY = 15
_LONGEST_RETRY = clock.HOUR
_MOST_TRIES = 80  # About three days.


class Postman:
    def __init__(
        self, tables: Tables, server: MailServer, looking: Callable[[str], Set[str]]
    ) -> None:
        """`looking` gives the holders who have a table in front of them."""
        self._tables, self._server, self._looking = tables, server, looking
        self._database = tables.database

    async def run(self) -> None:
        while True:
            with carrying_on():
                while await asyncio.to_thread(self.deliver_next):
                    pass
            await asyncio.sleep(_POLL_SECONDS)

    def deliver_next(self) -> bool:
        """Returns whether any letter was due."""
        due = outbox.select().where(outbox.c.due <= clock.now()).order_by(outbox.c.due).limit(1)
        for row in self._database.rows(due):
            # Of two workers who saw the same letter, only one changes it.
            if self._update(row, outbox.c.due == row.due, due=clock.now() + _LEASE):
                self._deliver(row)
            return True
        return False

    def _deliver(self, row: sa.Row[Any]) -> None:
        try:
            if letter := self._link(row) if row.kind == "link" else self._notice(row):
                name = digest(f"{row.id} {row.made}")[:32]
                to, subject, text, stop = letter
                self._server.send(self._server.compose(to, subject, text, name, stop))
                self._done(row)
        except Undelivered as error:
            log.warning("The mail server did not take a letter: %s.", error)
            self._done(row) if error.for_good else self._retry(row)
        except Unavailable:
            raise
        except Exception:  # One bad letter does not hold up the rest.
            log.exception("A letter could not be written.")
            self._retry(row)

    def _link(self, row: sa.Row[Any]) -> Letter | None:
        site = self._server.site
        with self._database.writing() as connection:
            if owner := addresses.owner_of(connection, row.address):
                token = addresses.new_link(connection, "sign in", owner.person, owner.address)
                return letters.sign_in(owner.address, site, token)
            if row.person:
                token = addresses.new_link(connection, "confirm", row.person, row.address)
                return letters.confirmation(row.address, site, token)
        self._done(row)
        return None

    def _notice(self, row: sa.Row[Any]) -> Letter | None:
        """The letter as things stand now. With None, it has been dropped or put off."""
        try:
            table = self._tables.get(row.table_id)
        except (Damaged, NotFound):
            self._done(row)
            return None
        wait, warning = notices.awaited(table), row.kind == "warning"
        seat, known = table.room.seats[row.seat], schema.addresses
        wanted = known.select().where(known.c.person == seat.person, known.c.notices)
        owners = self._database.rows(wanted)
        when = wait and (notices.warning_time(table, wait) if warning else wait.since)
        if not (wait and when and owners) or wait.seat != row.seat or (warning and wait.overdue):
            with self._database.writing() as connection:
                connection.execute(outbox.delete().where(*_same(row)))
            return None
        # A page that was left open on a slow game must not swallow the warning.
        insistent = warning and not pace.is_live(table.room.idle_minutes)
        if not insistent and not self._looking(table.id).isdisjoint(seat.holders):
            when = max(when, clock.now() + notices.SETTLING_IN)
        if when > clock.now():
            self._update(row, due=when)
            return None
        address = owners[0].address
        with self._database.writing() as connection:
            token = addresses.new_link(connection, "stop", seat.person, address)
        return letters.notice(address, self._server.site, token, table, wait, warning)

    def _retry(self, row: sa.Row[Any]) -> None:
        if row.tries + 1 >= _MOST_TRIES:
            return self._done(row)
        pause = min(_FIRST_RETRY * 2**row.tries, _LONGEST_RETRY)
        self._update(row, due=clock.now() + pause, tries=row.tries + 1)

    def _done(self, row: sa.Row[Any]) -> None:
        """The address is kept only to show to the person who is waiting to confirm it."""
        self._update(row, due=None, **({} if row.person else {"address": ""}))

    def _update(self, row: sa.Row[Any], *only_if: sa.ColumnElement[bool], **values: Any) -> bool:
        change = outbox.update().where(*_same(row), outbox.c.due.is_not(None), *only_if)
        with self._database.writing() as connection:
            return bool(connection.execute(change.values(values)).rowcount)


def _same(row: sa.Row[Any]) -> tuple[sa.ColumnElement[bool], ...]:
    """A seat's notice for its next turn has the same id."""
    return outbox.c.id == row.id, outbox.c.made == row.made
