"""Art by name. A live page is sent `<!--art:NAME-->`, and puts the markup in its place.

No text of a user's can be taken for a name, because its `<` is escaped.
"""

import gzip
import hashlib
import json
import re
from collections.abc import Iterable

from markupsafe import Markup

from guildhall.drawing.canvas import Sheet

NAMED = re.compile(r"<!--art:([a-z0-9.-]+)-->")
_MOST_FACES = 400  # The rest of a larger pack is drawn in place, as it comes into sight.
_SVG = re.compile(r"(\s*<svg\b[^>]*>)(.*)(</svg>\s*)", re.DOTALL)


def by_name(name: str) -> str:
    return f"<!--art:{name}-->"


def shortened(face: Markup, sheet: Sheet) -> Markup:
    """The outer tag stays, so that the face has its size before the sheet has come."""
    parts = _SVG.fullmatch(face)
    if parts and (name := _hash(parts[2])) in sheet.faces:
        return Markup(f"{parts[1]}{by_name(name)}{parts[3]}")
    return face


def sheet_of(faces: Iterable[Markup]) -> Sheet:
    insides: dict[str, str] = {}
    for face in faces:
        if parts := _SVG.fullmatch(face):
            insides[_hash(parts[2])] = parts[2]
        if len(insides) == _MOST_FACES:
            break
    text = json.dumps(insides)
    return Sheet(_hash(text), frozenset(insides), gzip.compress(text.encode(), mtime=0))


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
