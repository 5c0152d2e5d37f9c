"""What a browser is answered with: a page, its cookie, and the way to its table."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.requests import HTTPConnection

from guildhall.core.game import Game
from guildhall.tables.commands import identity
from guildhall.tables.errors import Unavailable
from guildhall.tables.mail import addresses
from guildhall.tables.model.table import Table
from guildhall.tables.storage import people
from guildhall.tables.tokens import new_token
from guildhall.web.callers import COOKIE, agent_of, key_of
from guildhall.web.rendering import render
from guildhall.web.site import site_of

KEY_FIELD = "idempotency-key"  # A form cannot send a header.
_FORM = re.compile(r'<form [^<>]*method="post"[^<>]*>')
_COOKIE_DAYS = 400  # The longest that browsers allow. Each visit to a table renews it.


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
