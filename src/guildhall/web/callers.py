"""What a route needs to know of its caller."""

import ipaddress
import re
from contextlib import suppress
from functools import lru_cache

from starlette.requests import HTTPConnection

from guildhall.core.text import printable
from guildhall.tables.commands import identity
from guildhall.tables.storage import people
from guildhall.tables.tokens import digest, issue_token
from guildhall.web.site import site_of

COOKIE = "guildhall"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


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
