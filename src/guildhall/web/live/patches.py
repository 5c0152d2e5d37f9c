"""What a page must be told to turn its last frame into the next. static/patches.js applies it.

A patch has its `number`, from 1 on each socket, and whichever of these it needs:

- `fields`: the frame's changed values, apart from its regions.
- `regions`: each changed region as a list of parts. A part is new text, or `[first, count]` for
  lines of the region as it was. Joined by line breaks, they are the region.
- `icons`: the markup of icons that this page has not been sent yet.
"""

import zlib
from array import array
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import to_json

from guildhall.drawing import art
from guildhall.drawing.icons import icon_called

Part = str | list[int]

_WORTH_A_COPY = 12  # A shorter line is as cheap to send as to point at.
_WORTH_SQUEEZING = 200


class Patcher:
    """Knows a page's frame by the hashes of its lines, which take a tenth of their memory."""

    def __init__(self) -> None:
        self._number = 0
        self._fields: dict[str, int] = {}
        self._regions: dict[str, array[int]] = {}
        self._icons: set[str] = set()

    def patch(self, frame: Mapping[str, Any]) -> dict[str, Any]:
        """A region that the frame lacks stays as it was."""
        self._number += 1
        fields = {
            name: value
            for name, value in frame.items()
            if name != "regions" and self._has_changed(name, value)
        }
        regions = {
            name: parts
            for name, html in frame["regions"].items()
            if (parts := self._parts(name, html))
        }
        written = "".join(p for parts in regions.values() for p in parts if isinstance(p, str))
        icons = {
            name: markup
            for name in sorted(set(art.NAMED.findall(written)) - self._icons)
            if (markup := icon_called(name))
        }
        self._icons.update(icons)
        changes = {"fields": fields, "regions": regions, "icons": icons}
        return {"number": self._number} | {name: part for name, part in changes.items() if part}

    def _has_changed(self, name: str, value: object) -> bool:
        before, self._fields[name] = self._fields.get(name), hash(to_json(value))
        return before != self._fields[name]

    def _parts(self, name: str, html: str) -> list[Part]:
        lines = str.split(html, "\n")
        old, new = self._regions.get(name, array("q")), array("q", map(hash, lines))
        self._regions[name] = new
        return [] if old == new else differences(old.tolist(), new.tolist(), lines)


def differences(old: list[int], new: list[int], lines: Sequence[str]) -> list[Part]:
    """One pass. A copy goes on for as long as it matches, and may start at any old line."""
    places = dict(zip(reversed(old), range(len(old) - 1, -1, -1), strict=True))
    parts: list[Part] = []
    unsent = at = following = 0
    while at < len(new):
        goes_on = following < len(old) and old[following] == new[at]
        first = following if goes_on else places.get(new[at])
        count = 0 if first is None else _matching(old, first, new, at)
        if first is None or (count == 1 and len(lines[at]) < _WORTH_A_COPY):
            at, following = at + 1, following + 1
            continue
        if unsent < at:
            parts.append("\n".join(lines[unsent:at]))
        parts.append([first, count])
        unsent = at = at + count
        following = first + count
    if unsent < at:
        parts.append("\n".join(lines[unsent:]))
    return parts


def _matching(old: list[int], first: int, new: list[int], at: int) -> int:
    count, most = 1, min(len(old) - first, len(new) - at)
    while (
        count + 16 <= most
        and old[first + count : first + count + 16] == new[at + count : at + count + 16]
    ):
        count += 16
    while count < most and old[first + count] == new[at + count]:
        count += 1
    return count


def packed(message: Mapping[str, Any]) -> str | bytes:
    """Each is deflated alone. The protocol's own compression keeps a window for every socket."""
    data = to_json(message)
    if len(data) < _WORTH_SQUEEZING:
        return data.decode()
    squeezer = zlib.compressobj(5, wbits=14, memLevel=5)  # Small tables are quick to set up.
    return squeezer.compress(data) + squeezer.flush()
