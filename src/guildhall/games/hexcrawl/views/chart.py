"""The map in a view, looked up by hex. Only `charted` walks over all of it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypedDict

from guildhall.core.hexes import Hex
from guildhall.games.hexcrawl.pack.effects import BUILDINGS
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.views.shapes import View

# A drawing of the map reaches so many hexes to each side of its centre, and up and down.
_ACROSS, _DOWN = 10, 7

Patch = tuple[int, int, str]  # The letters of 8 by 8 hexes, from a corner's q and r.
Strip = tuple[int, int, str]  # The letters of eight hexes, southward from a q and r.


class Place(TypedDict):
    q: int
    r: int
    name: str | None
    market: int | None
    edition: int
    building: str | None
    work_left: int
    owner: int | None
    town: bool
    collapsed: bool
    gear: bool
    table: int  # Of home's shifting market, or 0.
    shut: bool
    pile: dict[int, int]  # The goods left for a building.


class Chart:
    """A view's map is patches of 8 by 8 letters, column by column from a corner's q and r.

    "." is uncharted. "a" is the first terrain, and "A" the same once the hex is explored.
    Its places are words by hex, as in {"0,0": "town market=0 edition=0"}.
    """

    def __init__(self, lore: Lore, view: View) -> None:
        self._lore, self._places = lore, view["places"]
        self._patches: dict[Hex, str] = {(q, r): letters for q, r, letters in view["map"]}  # type: ignore[misc]
        self.sites = {(site["at"][0], site["at"][1]): site for site in view["sites"]}

    def _letter(self, at: Hex) -> str:
        q, r = at
        letters = self._patches.get((q - q % 8, r - r % 8))
        return letters[q % 8 * 8 + r % 8] if letters else "."

    def terrain(self, at: Hex) -> int | None:
        return terrain_of(self._letter(at))

    def is_explored(self, at: Hex) -> bool:
        return self._letter(at).isupper()

    def is_open(self, at: Hex) -> bool:
        kind = self.terrain(at)
        return kind is not None and not self._lore.terrains[kind].blocked

    def place(self, at: Hex) -> Place | None:
        words = self._places.get(key := f"{at[0]},{at[1]}")
        return None if words is None else read_place(self._lore, key, words)

    def charted(self) -> Iterator[Hex]:
        for (q, r), letters in self._patches.items():
            yield from ((q + n // 8, r + n % 8) for n, x in enumerate(letters) if x != ".")

    def patches_around(self, centre: Hex) -> list[Patch]:
        patches = self._patches
        return [(*at, patches[at]) for at in _corners_around(centre) if at in patches]

    def places_around(self, centre: Hex) -> list[tuple[str, str]]:
        """Each as `read_place` takes it."""
        places, near = self._places, _keys_around(centre)
        few, many = (places, near) if len(places) < len(near) else (near, places)
        return sorted((key, places[key]) for key in few if key in many)


def strips(centre: Hex, patches: list[Patch]) -> list[Strip]:
    """What a drawing of the map shows of them."""
    found, by_corner = [], {(q, r): letters for q, r, letters in patches}
    for q, top, bottom in _columns(centre):
        for r in range(top - top % 8, bottom + 1, 8):
            letters = by_corner.get((q - q % 8, r), "")[q % 8 * 8 :][:8]
            if letters.strip("."):
                found.append((q, r, letters))
    return found


def terrain_of(letter: str) -> int | None:
    return None if letter == "." else ord(letter.lower()) - ord("a")


@lru_cache(maxsize=1024)
def read_place(lore: Lore, at: str, words: str) -> Place:
    said = {name: int(value or 1) for name, _, value in (w.partition("=") for w in words.split())}
    q, r = map(int, at.split(","))
    return {
        "q": q,
        "r": r,
        "name": lore.market_name(said["market"], said["edition"]) if "market" in said else None,
        "market": said.get("market"),
        "edition": said.get("edition", 0),
        "building": BUILDINGS[said["building"]] if "building" in said else None,
        "work_left": said.get("work_left", 0),
        "owner": said.get("owner"),
        "town": "town" in said,
        "collapsed": "collapsed" in said,
        "gear": "gear" in said,
        "table": said.get("table", 0),
        "shut": "shut" in said,
        "pile": {int(word[4:]): n for word, n in said.items() if word.startswith("pile")},
    }


def _columns(centre: Hex) -> Iterator[tuple[int, int, int]]:
    """The q, and the first and last r, of each column of an upright box."""
    q, r = centre
    for across in range(-_ACROSS, _ACROSS + 1):
        middle = r - across // 2
        yield q + across, middle - _DOWN, middle + _DOWN


@lru_cache(maxsize=1024)
def _corners_around(centre: Hex) -> list[Hex]:
    ends = ((q, r) for q, top, bottom in _columns(centre) for r in (top, top + _DOWN, bottom))
    return sorted({(q - q % 8, r - r % 8) for q, r in ends})


@lru_cache(maxsize=128)  # 35 kB each.
def _keys_around(centre: Hex) -> frozenset[str]:
    columns = _columns(centre)
    return frozenset(f"{q},{r}" for q, top, bottom in columns for r in range(top, bottom + 1))
