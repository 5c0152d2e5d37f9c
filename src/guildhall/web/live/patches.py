"""What a page must be told to turn its last frame into the next. static/patches.js applies it.

A patch has its `number`, from 1 on each socket, and whichever of these it needs:

- `fields`: the frame's values, apart from its regions. Those left out are as they were.
- `regions`: each changed region as a list of fragments, which joined are the region. A fragment is
  new text, the place of one in the region as it was, or a list of lines. A line is new text, or the
  place of one among all the lines in that region's lists.
- `icons`: the markup of icons that this page has not been sent yet.
"""

from array import array
from collections.abc import Mapping
from itertools import count
from sys import intern
from typing import Any, Final

from isal import isal_zlib
from pydantic_core import to_json

from guildhall.core.memo import MEGABYTE, Memo
from guildhall.drawing.icons import icon_called, icons_named
from guildhall.drawing.pieces import mark_of

Part = str | int | list[str | int]
Split = tuple[list[str], list[int], bytes]  # Lines, their marks, and those packed.

LONG: Final = 600  # Characters. A longer fragment is sent by lines.
_WORTH_SQUEEZING: Final = 200

# For the other seats of the table, who are sent the same fragment next.
_split: Final[Memo[int, Split]] = Memo(MEGABYTE)


class Patcher:
    """Knows a page's regions by their fragments' marks, which take a tenth of their memory."""

    def __init__(self) -> None:
        self._number = 0
        self._fields: dict[str, object] = {}
        self._regions: dict[str, _Region] = {}
        self._icons: set[str] = set()

    def patch(self, frame: Mapping[str, Any]) -> dict[str, Any]:
        """A region that the frame lacks stays as it was."""
        self._number += 1
        fields, regions = {}, {}
        for name, value in frame.items():
            if name != "regions" and (name not in self._fields or self._fields[name] != value):
                fields[name] = self._fields[name] = value
                if value and type(value) is list:  # Moves are large, and seldom the same twice.
                    del self._fields[name]
        for name, fragments in frame["regions"].items():
            region = self._regions.get(name) or self._regions.setdefault(name, _Region())
            if (parts := region.become(fragments)) is not None:
                regions[name] = parts
        changes = {"number": self._number, "fields": fields, "regions": regions}
        return {name: part for name, part in changes.items() if part}

    def packed(self, message: Mapping[str, Any]) -> str | bytes:
        """With its icons, and deflated alone: the protocol would keep a window for each socket."""
        data = to_json(message)
        unsent = sorted(icons_named(data) - self._icons)
        if icons := {intern(name): markup for name in unsent if (markup := icon_called(name))}:
            self._icons.update(icons)
            data = to_json({**message, "icons": icons})
        return data.decode() if len(data) < _WORTH_SQUEEZING else isal_zlib.compress(data, 1)


class _Region:
    """Most fragments were there before and know their hash, so only the new ones are read."""

    def __init__(self) -> None:
        self._marks: bytes | None = None
        self._lines: dict[object, bytes] = {}  # The marks of each long fragment's lines.

    def become(self, fragments: list[Any]) -> list[Part] | None:
        """None if nothing has changed. A fragment that it has may be given as its mark."""
        now: list[Any] = [one if type(one) is int else mark_of(one) for one in fragments]
        packed, self._marks = self._marks, array("q", now).tobytes()
        if packed == self._marks:
            return None
        before, known = array("q", packed or b"").tolist(), self._lines
        parts: list[Any] = list(map(dict(zip(before, count())).get, now))
        self._lines = {mark: known[mark] for mark in filter(known.__contains__, now)}
        spare: dict[object, int] | None = None
        for at, place in enumerate(parts):
            if place is None and len(fragments[at]) < LONG:
                parts[at] = str.__str__(fragments[at])  # Markup takes far longer to write as JSON.
            elif place is None:
                spare = _lines_leaving(before, known, self._lines) if spare is None else spare
                texts, lines, self._lines[now[at]] = _lines_of(fragments[at])
                parts[at] = list(map(spare.get, lines, texts))
        return parts


def _lines_leaving(
    marks: list[Any], known: dict[object, bytes], staying: dict[object, bytes]
) -> dict[object, int]:
    """Each one's place among the region's lines. A new fragment is most like what it replaces."""
    places: dict[object, int] = {}
    first = 0
    for mark in filter(known.__contains__, marks):
        if mark not in staying:
            places.update(zip(array("q", known[mark]), count(first)))
        first += len(known[mark]) // 8
    return places


def _lines_of(fragment: str) -> Split:
    if known := _split.get(mark_of(fragment)):
        return known
    texts = str.split(fragment, "\n")
    lines = [mark_of(text) for text in texts]
    split = texts, lines, array("q", lines).tobytes()
    return _split.keep(mark_of(fragment), split, 2 * len(fragment) + 140 * len(texts))
