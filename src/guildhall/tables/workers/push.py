"""Web Push: tells a player whose page is closed that it is their turn."""

import base64
import json
import logging
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables.model.table import Table
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.schema import settings, subscriptions
from guildhall.tables.tokens import digest
from guildhall.tables.workers.presence import Presence

log = logging.getLogger(__name__)

KNOWN_SERVICES = (
    "https://fcm.googleapis.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)
# Strict, so that no URL parser can find a different host in it than the one checked.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)/[A-Za-z0-9._~:/?=&%+-]*")
_KEPT_SECONDS = 3 * 86400


class Push:
    def __init__(
        self, database: Database, presence: Presence, services: Sequence[str], contact: str
    ) -> None:
        self._database, self._presence = database, presence
        self._services, self._contact = services, contact
        self._senders = ThreadPoolExecutor(4, "push")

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

    def unsubscribe(self, key: str) -> None:
        self._drop(digest(key))

    def on_change(self, _: str, before: Table | None, after: Table | None) -> None:
        if before is None or after is None or after.game.players == 1:
            return
        seat = after.progress.waiting
        if seat is not None and after.must_act(seat) and not before.must_act(seat):
            self._senders.submit(self._tell, after, seat)

    def close(self) -> None:
        self._senders.shutdown(wait=True, cancel_futures=False)

    def _tell(self, table: Table, seat: int) -> None:
        holders = table.room.seats[seat].holders
        message = {"title": table.game.title, "body": "It is your turn.", "table": table.id}
        try:
            if self._presence.connected(table.id).isdisjoint(holders):
                query = subscriptions.select().where(subscriptions.c.holder.in_(holders))
                for row in self._database.rows(query):
                    self._send(row.holder, json.loads(row.subscription), message)
        except Exception as error:
            log.warning("A push message was not sent: %s", type(error).__name__)

    def _send(self, holder: str, subscription: dict[str, Any], message: dict[str, str]) -> None:
        import requests
        from pywebpush import WebPushException, webpush

        if not self._allows(subscription["endpoint"]):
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
                status = getattr(error.response, "status_code", "nothing")
                log.warning("A push service answered %s.", status)
                if status in (404, 410):
                    self._drop(holder)

    def _allows(self, endpoint: str) -> bool:
        found = _ENDPOINT.fullmatch(endpoint)
        return bool(found and any(fnmatchcase(found[1], known) for known in self._services))

    def _drop(self, holder: str) -> None:
        with self._database.writing() as connection:
            connection.execute(subscriptions.delete().where(subscriptions.c.holder == holder))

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


def _decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
