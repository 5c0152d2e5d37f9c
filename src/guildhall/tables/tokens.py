"""Unguessable tokens. Only their digests are stored."""

import base64
import hashlib
import hmac
import secrets

from guildhall.tables import receipts


def new_token() -> str:
    return secrets.token_urlsafe(32)


def issue_token(purpose: str = "token") -> str:
    """A new token for a request's answer. A repeat of the request gets the same one."""
    token: str = receipts.notes().setdefault(purpose, new_token())
    return token


def digest(token: str) -> str:
    """A token has 144 random bits or more, so a fast hash is enough."""
    return hashlib.sha256(_bytes(token)).hexdigest()


def derive(key: str, purpose: str) -> str:
    """A token that the key's owner can be shown again, though the server does not keep it."""
    return base64.urlsafe_b64encode(
        hmac.digest(_bytes(key), _bytes(purpose), "sha256")[:18]
    ).decode()


def _bytes(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
