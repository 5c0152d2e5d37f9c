"""Web Push: the browsers' subscriptions, and sending one message."""

import base64
import json
import logging
import re
from collections.abc import Collection, Sequence
from email.utils import mktime_tz, parsedate_tz
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables import clock
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.schema import settings, subscriptions
from guildhall.tables.tokens import digest

log = logging.getLogger(__name__)

KNOWN_SERVICES = (
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)
# Strict, so that no URL parser can find a different host in it than the one checked.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)/[A-Za-z0-9._~:/?=&%+-]*")
_KEPT_SECONDS = 3 * 86400
# Built once, because it is asked whenever the turn passes.
_SUBSCRIBED = sa.select(subscriptions.c.holder).where(
    subscriptions.c.holder.in_(sa.bindparam("holders", expanding=True))
)


class Busy(Exception):
    """The push service did not answer, or asks for so many seconds of peace."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Push:
    def __init__(self, database: Database, services: Sequence[str], contact: str) -> None:
        self._database, self._services, self._contact = database, services, contact
        known = () if database.shared else database.rows(sa.select(subscriptions.c.holder))
        self._known = {row.holder for row in known}

    def public_key(self) -> str:
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return base64.urlsafe_b64encode(point).decode().rstrip("=")

    def subscribe(self, key: str, endpoint: str, p256dh: str, auth: str) -> None:
        from cryptography.hazmat.primitives.asymmetric import ec

        if not self._allows(endpoint):
            raise GuildhallError("This server does not send to your browser's push service.")
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(p256dh))
            if len(_decode(auth)) != 16:
                raise ValueError
        except ValueError:
            raise GuildhallError("The subscription's keys cannot be read.") from None
        text = json.dumps({"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}})
        row = {"holder": digest(key), "subscription": text}
        with self._database.writing() as connection:
            connection.execute(subscriptions.delete().where(subscriptions.c.holder == digest(key)))
            connection.execute(self._database.insert_if_new(subscriptions), row)
        self._known.add(digest(key))

    def may_reach(self, holders: Collection[str]) -> bool:
        """Without asking the database. On SQLite, nobody can have subscribed elsewhere."""
        return self._database.shared or not self._known.isdisjoint(holders)

    def unsubscribe(self, key: str) -> None:
        self._drop(digest(key))

    def subscribed(self, holders: Collection[str]) -> list[str]:
        return [row.holder for row in self._database.rows(_SUBSCRIBED, holders=list(holders))]

    def send(self, holder: str, message: dict[str, str]) -> None:
        """Raises Busy if it is worth trying again."""
        import requests
        from pywebpush import WebPushException, webpush

        rows = self._database.rows(subscriptions.select().where(subscriptions.c.holder == holder))
        subscription = json.loads(rows[0].subscription) if rows else None
        if subscription is None or not self._allows(subscription["endpoint"]):
            return
        with requests.Session() as session:
            session.max_redirects = 0
            try:
                webpush(
                    subscription,
                    json.dumps(message),
                    self._vapid,
                    {"sub": self._contact},
                    timeout=10,
                    ttl=_KEPT_SECONDS,
                    headers={"Topic": message["table"]},
                    requests_session=session,
                )
            except (WebPushException, requests.RequestException) as error:
                # Its own words would put the endpoint, which is a secret, in the log.
                answer = error.response
                status = None if answer is None else answer.status_code
                log.warning("A push service answered %s.", status or "nothing")
                if status in (404, 410):
                    self._drop(holder, subscriptions.c.subscription == rows[0].subscription)
                elif answer is None:
                    raise Busy(0) from None
                elif status == 429 or answer.status_code >= 500:
                    raise Busy(_seconds(answer.headers.get("Retry-After", ""))) from None

    def _allows(self, endpoint: str) -> bool:
        found = _ENDPOINT.fullmatch(endpoint)
        return bool(found and any(fnmatchcase(found[1], known) for known in self._services))

    def _drop(self, holder: str, *only_if: sa.ColumnElement[bool]) -> None:
        mine = subscriptions.c.holder == holder
        with self._database.writing() as connection:
            connection.execute(subscriptions.delete().where(mine, *only_if))

    @cached_property
    def _vapid(self) -> Any:
        """The server's signing key, made once and shared by all workers."""
        from py_vapid import Vapid

        fresh = Vapid()
        fresh.generate_keys()
        with self._database.writing() as connection:
            row = {"name": "vapid", "value": fresh.private_pem().decode()}
            connection.execute(self._database.insert_if_new(settings), row)
            kept = connection.scalar(sa.select(settings.c.value).where(settings.c.name == "vapid"))
        return Vapid.from_pem(str(kept).encode())


def _seconds(retry_after: str) -> float:
    """The header is a number of seconds or a date."""
    if retry_after.strip().isdecimal():
        return float(retry_after)
    date = parsedate_tz(retry_after)
    return mktime_tz(date) - clock.now() if date else 0


def _decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
