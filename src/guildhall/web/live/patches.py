"""What a page must be told to turn its last frame into the next. static/patches.js applies it.

A patch has its `number`, from 1 on each socket, and whichever of these it needs:

- `fields`: the frame's values, apart from its regions. Those left out are as they were.
- `regions`: each changed region as a list of fragments, which joined are the region. A fragment is
  new text, the place of one in the region as it was, or a list of lines. A line is new text, or the
  place of one among all the lines in that region's lists.
- `icons`: the markup of icons that this page has not been sent yet.
"""

from array import array
from collections.abc import Mapping, Sequence
from itertools import count
from sys import intern
from typing import Any, cast

from isal import isal_zlib
from pydantic_core import to_json

from guildhall.core.memo import MEGABYTE, Memo
from guildhall.drawing.icons import icon_called, icons_named
from guildhall.drawing.pieces import LONG

Part = str | int | list[str | int]

_WORTH_SQUEEZING = 200

# For the other seats of the table, who are sent the same fragment next.
_split: Memo[int, tuple[list[str], "array[int]"]] = Memo(2 * MEGABYTE)


class Patcher:
    """Knows the long parts of a page's frame by hashes, which take a tenth of their memory."""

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

    __slots__ = ("_fragments", "_lines")

    def __init__(self) -> None:
        self._fragments: list[str | int] | None = None  # A long one is only its hash.
        self._lines: list[tuple[int, array[int]]] = []  # The hashes of each long one's lines.

    def become(self, fragments: Sequence[str | int]) -> list[Part] | None:
        """None if nothing has changed. A long fragment that it has may be given as its hash."""
        now = [one if type(one) is int or len(one) < LONG else hash(one) for one in fragments]  # type: ignore[arg-type]
        before, self._fragments = self._fragments, now
        if before == now:
            return None
        parts: list[Part] = list(map(dict(zip(before or (), count())).get, now, now))
        long = [(at, one) for at, one in enumerate(now) if type(one) is int]
        known, wanted = dict(self._lines), {one for _, one in long}
        spare = self._lines_apart_from(wanted) if wanted - known.keys() else {}
        self._lines = []
        for at, one in long:
            if (lines := known.get(one)) is None:
                texts, lines = _lines_of(cast(str, fragments[at]))
                parts[at] = list(map(spare.get, lines, texts))
            self._lines.append((one, lines))
        return parts

    def _lines_apart_from(self, staying: set[int]) -> dict[int, int]:
        """A new fragment is most like the one that it replaces."""
        places: dict[int, int] = {}
        first = 0
        for fragment, lines in self._lines:
            if fragment not in staying:
                places.update(zip(lines, count(first)))
            first += len(lines)
        return places


def _lines_of(fragment: str) -> tuple[list[str], "array[int]"]:
    if known := _split.get(hash(fragment)):
        return known
    texts = str.split(fragment, "\n")
    size = 2 * len(fragment) + 100 * len(texts)
    return _split.keep(hash(fragment), (texts, array("q", map(hash, texts))), size)
