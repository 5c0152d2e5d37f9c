"""A whole record in a link, after the #, so that a page on a disk can open it at a server."""

import base64
import zlib

from guildhall.core.errors import RecordError
from guildhall.core.record import Record

PATH = "/records/shared"


def link_to(site: str, record: Record, entry: int = 0) -> str:
    packed = zlib.compress(record.to_json().encode(), 9)
    return f"{site}{PATH}#{entry}.{base64.urlsafe_b64encode(packed).decode()}"


def read_link(secret: str, most_bytes: int) -> tuple[bytes, int]:
    """The record's text, and the entry at which its replay opens."""
    entry, _, packed = secret.partition(".")
    inflating = zlib.decompressobj()
    try:
        text = inflating.decompress(base64.urlsafe_b64decode(packed), most_bytes)
        if inflating.eof:
            return text, max(0, int(entry))
    except (ValueError, zlib.error):
        text = b""
    if len(text) == most_bytes:
        raise RecordError(f"A record holds {most_bytes:,} bytes at most.")
    raise RecordError("This link is damaged or cut short. Open the record's file instead.")
