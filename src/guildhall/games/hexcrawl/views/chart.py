"""The map in a view, looked up by hex."""

from collections.abc import Iterator, Mapping
from typing import Any

from guildhall.core.hexes import Hex
from guildhall.games.hexcrawl.pack.effects import BUILDINGS
from guildhall.games.hexcrawl.pack.lore import Lore


class Chart:
    """A view's map is patches of 8 by 8 letters, column by column from a corner's q and r.

    "." is uncharted. "a" is the first terrain, and "A" the same once the hex is explored.
    Its places are words by hex, as in {"0,0": "town market=0 edition=0"}.
    """

    def __init__(self, lore: Lore, view: Mapping[str, Any]) -> None:
        self._patches: dict[Hex, str] = {(q, r): letters for q, r, letters in view["map"]}
        places = (_place(lore, at, words) for at, words in view["places"].items())
        self.places: dict[Hex, Any] = {(p["q"], p["r"]): p for p in places}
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


def _place(lore: Lore, at: str, words: str) -> dict[str, Any]:
    said = {name: int(value or 1) for name, _, value in (w.partition("=") for w in words.split())}
    q, r = map(int, at.split(","))
    return {
        "q": q,
        "r": r,
        "name": lore.market_name(said["market"], said["edition"]) if "market" in said else None,
        "market": said.get("market"),
        "building": BUILDINGS[said["building"]] if "building" in said else None,
        "work_left": said.get("work_left", 0),
        "owner": said.get("owner"),
        **{flag: flag in said for flag in ("town", "collapsed", "gear")},
    }
