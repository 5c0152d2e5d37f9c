"""Receipts in the database. Each is sealed with its caller's key, because it may hold a token."""

import hmac
import os

import sqlalchemy as sa
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from guildhall.tables import clock
from guildhall.tables.errors import Conflict
from guildhall.tables.receipts import Contents, Receipt, current
from guildhall.tables.storage.schema import receipts
from guildhall.tables.tokens import digest

KEPT_HOURS = 24
_NONCE = 12  # Bytes.

_ADD = receipts.insert()
_RENEW = receipts.update().where(
    receipts.c.digest == sa.bindparam("name"), receipts.c.serial == sa.bindparam("expected")
)


def note(connection: sa.Connection, name: str, result: object = None) -> None:
    """Put a step on the request's receipt, if it has one, as the last act of its transaction."""
    if receipt := current():
        receipt.contents.steps[receipt.take(name)] = result
        save(connection, receipt)


def save(connection: sa.Connection, receipt: Receipt) -> None:
    """Raises Conflict if another sending of the request has saved it since it was read."""
    name = digest(receipt.secret)
    row = {
        "serial": receipt.serial + 1,
        "sealed": _sealed(receipt.secret, receipt.contents),
        "expires": clock.now() + KEPT_HOURS * clock.HOUR,
    }
    try:
        if receipt.serial:
            place = {"name": name, "expected": receipt.serial}
            saved = bool(connection.execute(_RENEW, row | place).rowcount)
        else:
            saved = bool(connection.execute(_ADD, row | {"digest": name}))
    except sa.exc.IntegrityError:
        saved = False
    if not saved:
        raise Conflict("This request is being carried out already.")
    receipt.serial += 1


def load(connection: sa.Connection, secret: str, body: str) -> Receipt:
    """The receipt that was kept, or else an empty one for this body."""
    row = connection.execute(receipts.select().where(receipts.c.digest == digest(secret))).first()
    if row is None or row.expires < clock.now():
        return Receipt(secret, Contents(body=body), row.serial if row else 0)
    return Receipt(secret, _opened(secret, row.sealed), row.serial)


def catch_up(connection: sa.Connection) -> None:
    """Read the request's receipt again, after another process has taken a step for it."""
    if receipt := current():
        latest = load(connection, receipt.secret, receipt.contents.body)
        receipt.contents, receipt.serial = latest.contents, latest.serial


def forget_expired(connection: sa.Connection) -> None:
    connection.execute(receipts.delete().where(receipts.c.expires < clock.now()))


def _sealed(secret: str, contents: Contents) -> bytes:
    nonce = os.urandom(_NONCE)
    return nonce + _cipher(secret).encrypt(nonce, contents.model_dump_json().encode(), None)


def _opened(secret: str, sealed: bytes) -> Contents:
    text = _cipher(secret).decrypt(sealed[:_NONCE], sealed[_NONCE:], None)
    return Contents.model_validate_json(text)


def _cipher(secret: str) -> AESGCM:
    return AESGCM(hmac.digest(secret.encode(), b"seal", "sha256"))
