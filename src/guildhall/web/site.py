"""What one worker keeps running, and what a route needs to know of its caller."""

import asyncio
import ipaddress
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache, lru_cache, partial
from typing import Any

from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.requests import HTTPConnection

from guildhall.core.game import Game
from guildhall.core.text import printable
from guildhall.tables.club import upkeep
from guildhall.tables.commands import identity
from guildhall.tables.errors import Unavailable
from guildhall.tables.limits import Allowance
from guildhall.tables.mail import addresses, notices
from guildhall.tables.mail.postman import Postman
from guildhall.tables.mail.smtp import MailServer
from guildhall.tables.model.table import Table
from guildhall.tables.roster import Roster
from guildhall.tables.service import Tables
from guildhall.tables.storage import people, receipts
from guildhall.tables.storage.database import Database
from guildhall.tables.tokens import digest, issue_token, new_token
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
from guildhall.web.rendering import render
from guildhall.web.settings import Settings

COOKIE = "guildhall"
KEY_FIELD = "idempotency-key"  # A form cannot send a header.
_FORM = re.compile(r'<form [^<>]*method="post"[^<>]*>')
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_COOKIE_DAYS = 400  # The longest that browsers allow. Each visit to a table renews it.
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


def bearer_of(request: HTTPConnection) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def cookie_of(request: HTTPConnection) -> str | None:
    cookie = request.cookies.get(COOKIE, "")
    return cookie if _TOKEN.fullmatch(cookie) else None


def key_of(request: HTTPConnection) -> str | None:
    """The token that holds the caller's seats: a program's own, or else the browser's."""
    return bearer_of(request) or cookie_of(request)


def browser_key(request: HTTPConnection) -> str:
    """The browser's key, or a new one that the response must `remember`."""
    return cookie_of(request) or issue_token(COOKIE)


def member_key(request: HTTPConnection) -> str:
    """A program's token, if it is known here, so that its results add up. Or else a new one."""
    key, database = bearer_of(request), site_of(request).database
    return key if key and identity.is_known(database, key) else issue_token()


def agent_of(request: HTTPConnection) -> str:
    """What the browser calls itself, for the list of a person's devices."""
    return printable(request.headers.get("user-agent", "")[:300])


def name_of(request: HTTPConnection) -> str:
    person = people.find(site_of(request).database, key_of(request))
    return person.name if person else ""


def client_of(request: HTTPConnection) -> str:
    """Names the caller's address for its allowances."""
    return client_at(request.client.host if request.client else "")


@lru_cache(maxsize=4096)
def client_at(host: str) -> str:
    with suppress(ValueError):
        address = ipaddress.IPv6Address(host)  # One household has a whole /64.
        host = str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return digest(host)[:16]


def address_of(request: HTTPConnection) -> str:
    """The site's address as a friend must type it."""
    return site_of(request).settings.public_url or str(request.base_url).rstrip("/")


def page(
    request: HTTPConnection, template: str, game: Game | None = None, **context: Any
) -> HTMLResponse:
    """A template as a response. It is a whole page if it extends `site/base.html`."""
    site = site_of(request)
    me = cache(lambda: people.find(site.database, key_of(request)))
    usual = {"path": request.url.path, "limits": site.settings.limits, "me": me}
    usual["roster"] = site.tables.roster
    usual["sends_mail"] = site.postman is not None
    usual["mailbox"] = cache(lambda: addresses.mailbox_of(site.database, me()))
    html = render(template, game, posted=request.scope.get("method") == "POST", **usual | context)
    return HTMLResponse(_FORM.sub(_with_key, html))


def _with_key(form: re.Match[str]) -> str:
    """Here and not in the templates, where a form could forget it or a cache could share it."""
    key = f'name="{KEY_FIELD}" value="{new_token()}"'
    return f'{form[0]}<input type="hidden" {key} autocomplete="off">'


def remember(request: HTTPConnection, response: Response, key: str) -> Response:
    secure = request.url.scheme == "https"
    response.set_cookie(
        COOKIE, key, max_age=_COOKIE_DAYS * 86400, httponly=True, samesite="lax", secure=secure
    )
    return response


def seated(request: HTTPConnection, table: Table, key: str) -> Response:
    """Send the browser to its table, keeping the key that holds its seats."""
    with suppress(Unavailable):  # The seat is taken, so the browser must get its key.
        identity.introduce(site_of(request).tables, table, key, agent_of(request))
    return remember(request, RedirectResponse(f"/tables/{table.id}", 303), key)
