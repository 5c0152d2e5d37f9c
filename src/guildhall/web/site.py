"""What one worker keeps running."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from starlette.requests import HTTPConnection

from guildhall.tables.club import upkeep
from guildhall.tables.limits import Allowance
from guildhall.tables.mail import notices
from guildhall.tables.mail.postman import Postman
from guildhall.tables.mail.smtp import MailServer
from guildhall.tables.model.table import Table
from guildhall.tables.roster import Roster
from guildhall.tables.service import Tables
from guildhall.tables.storage import receipts
from guildhall.tables.storage.database import Database
from guildhall.tables.workers import relay
from guildhall.tables.workers.bot_seats import BotSeats
from guildhall.tables.workers.chores import carrying_on
from guildhall.tables.workers.clerk import Clerk
from guildhall.tables.workers.commissions import Commissions
from guildhall.tables.workers.errands import Errands
from guildhall.tables.workers.nudges import Nudges
from guildhall.tables.workers.presence import Presence
from guildhall.tables.workers.push import Push
from guildhall.tables.workers.reviews import Reviews
from guildhall.tables.workers.surveyor import Surveyor
from guildhall.tables.workers.thinkers import MEEK, Thinkers
from guildhall.web.live.hub import Hub
from guildhall.web.settings import Settings

_CHORE_SECONDS = 15
_EXPIRY_SECONDS = 3  # Often, so that each deletion of receipts is small.


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database)
        self.tables = Tables(self.database, settings.limits, Roster.read(settings.bots))
        self.hub = Hub(settings.limits)
        self.presence = Presence(self.database)
        self.thinkers = Thinkers(self.tables.bot_work, settings.bot_processes)
        self.advisers = Thinkers(self.tables.bot_work, settings.bot_processes, MEEK)
        self.commissions = Commissions(self.tables.bot_work)
        self.exports = Commissions(self.tables.bot_work, "an export", "exports", MEEK)
        self.reviews = Reviews()
        self.errands = Errands(self.tables)
        self.surveyor = Surveyor(self.tables, self.errands)
        self.bots = BotSeats(self.tables, self.thinkers, settings.bot_pause, self.hub.is_watched)
        self.chatter = Allowance(settings.limits.chat_per_minute, 60, "much talk")
        public = re.match(r"https://[^:/]+", settings.public_url)
        contact = settings.push_contact or (public[0] if public else "mailto:nobody@example.org")
        self.push = Push(self.database, settings.push_services, contact)
        self.nudges = Nudges(self.tables, self.presence, self.push)
        self.postman = self._postman() if settings.smtp else None
        self.mail_links = Allowance(settings.limits.mail_links_per_client, 3600, "many letters")
        self.clerk = Clerk(self.tables)

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def committed(table_id: str, _: Table | None, table: Table | None) -> None:
            if self.hub.is_watched(table_id):
                loop.call_soon_threadsafe(self.hub.wake, table_id, table)
            if table and table.bot_to_move:
                loop.call_soon_threadsafe(self.bots.wake, table_id)

        self.tables.listeners = [committed, self.nudges.on_change, self.surveyor.on_change]
        tasks = [loop.create_task(self._chores()), loop.create_task(self._forget_receipts())]
        tasks.append(loop.create_task(self.nudges.run()))
        tasks.append(loop.create_task(upkeep.run(self.tables)))
        if self.postman:
            tasks.append(loop.create_task(self.postman.run()))
        if self.database.shared:
            news = relay.listen(self.database, self.hub.wake, self.hub.wake_all)
            tasks.append(loop.create_task(news))
        try:
            yield
        finally:
            await self.clerk.finish()
            self.tables.listeners = []
            for task in tasks:
                task.cancel()
            self.bots.close()
            self.thinkers.close()
            self.advisers.close()
            self.surveyor.close()
            self.nudges.close()
            self.database.close()

    def _postman(self) -> Postman:
        settings = self.settings
        server = MailServer.read(settings.smtp, settings.mail_from, settings.public_url)
        self.tables.store.keepers.append(partial(notices.keep, self.database))
        return Postman(self.tables, server, self.presence.connected)

    async def _forget_receipts(self) -> None:
        while True:
            await asyncio.sleep(_EXPIRY_SECONDS)
            with carrying_on():
                await asyncio.to_thread(self.database.once, "expiry", receipts.forget_expired)

    async def _chores(self) -> None:
        patience = 0
        while True:
            with carrying_on():
                await self.bots.adopt(older_than=patience)
                await asyncio.to_thread(self.presence.renew)
            patience = _CHORE_SECONDS
            await asyncio.sleep(_CHORE_SECONDS)


def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site
