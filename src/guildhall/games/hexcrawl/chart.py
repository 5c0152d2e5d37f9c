"""The map in a view, looked up by hex."""

from collections.abc import Iterator, Mapping
from typing import Any

from guildhall.core.hexes import Hex


class Chart:
    """A view's map is patches of 8 by 8 letters, column by column from a corner's q and r.

    "." is uncharted. "a" is the first terrain, and "A" the same once the hex is explored.
    """

    def __init__(self, view: Mapping[str, Any]) -> None:
        self._patches: dict[Hex, str] = {(q, r): letters for q, r, letters in view["map"]}
        self.places: dict[Hex, Any] = {(p["q"], p["r"]): p for p in view["places"]}
        self.sites: dict[Hex, Any] = {(s["at"][0], s["at"][1]): s for s in view["sites"]}

    def _letter(self, at: Hex) -> str:
        q, r = at
        letters = self._patches.get((q & ~7, r & ~7))
        return letters[(q & 7) * 8 + (r & 7)] if letters else "."

    def terrain(self, at: Hex) -> int | None:
        letter = self._letter(at)
        return None if letter == "." else ord(letter.lower()) - ord("a")

    def is_explored(self, at: Hex) -> bool:
        return self._letter(at).isupper()

    def charted(self) -> Iterator[Hex]:
        for (q, r), letters in self._patches.items():
            yield from ((q + n // 8, r + n % 8) for n, x in enumerate(letters) if x != ".")
