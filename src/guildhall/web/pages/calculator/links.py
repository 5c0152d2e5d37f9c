"""A board in the calculator, to and from a query string."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from guildhall.core.errors import GuildhallError
from guildhall.games.neuroshima.calculator.choices import HEX_KEYS, Choice, whole
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.text.words import HEXES

_TRUTHS = {"yes": True, "no": False}
_FLAGS = ("zombie", "paralyzed", "steel_net", "tentacles")
UNDER = "under"  # After a hex's name, for the foundation under its unit.


@dataclass(frozen=True)
class Piece:
    owner: int
    tile: str
    rotation: int = 0
    wounds: int = 0
    paid: bool = True
    zombie: bool = False
    venom: int = 0
    paralyzed: bool = False
    steel_net: bool = False
    tentacles: bool = False

    def text(self) -> str:
        notes = [f"venom{self.venom}"] * bool(self.venom) + [f for f in _FLAGS if getattr(self, f)]
        notes += ["unpaid"] * (not self.paid)
        words = [self.owner + 1, "-".join(self.tile.casefold().split()), self.rotation]
        return ".".join(map(str, words + ([self.wounds, *notes] if self.wounds or notes else [])))


@dataclass(frozen=True)
class Setup:
    armies: Sequence[str]
    pieces: Mapping[str, Piece] = field(default_factory=dict)
    gambles: Sequence[int | None] = (None, None)
    choices: Sequence[Mapping[str, Any]] = ()
    selected: str = ""

    def position(self) -> dict[str, Any]:
        """As `guildhall battle` reads it."""
        units = []
        for name, piece in self.pieces.items():
            q, r = PLACES[HEXES.index(name.removesuffix(UNDER))]
            units.append({"army": self.armies[piece.owner], "q": q, "r": r, **vars(piece)})
        owners = {piece.owner for piece in self.pieces.values()}
        gambles = {str(s): n for s, n in enumerate(self.gambles) if n is not None and s in owners}
        return {"units": units, "gambles": gambles, "choices": list(self.choices)}

    def pairs(self) -> list[tuple[str, str]]:
        pairs = [("first", self.armies[0]), ("second", self.armies[1])]
        pairs += [(name, piece.text()) for name, piece in sorted(self.pieces.items())]
        pairs += [(f"gambles{s + 1}", str(n)) for s, n in enumerate(self.gambles) if n is not None]
        for choice in self.choices:
            words = [
                f"{k}-{('no', 'yes')[v] if isinstance(v, bool) else v}" for k, v in choice.items()
            ]
            pairs.append(("choice", ".".join(map(str, words))))
        return pairs + [("at", self.selected)] * bool(self.selected)

    def url(self, path: str = "/calculator") -> str:
        return f"{path}?{urlencode(self.pairs())}"

    def selecting(self, name: str) -> Setup:
        return replace(self, selected=name)

    def placing(self, owner: int, tile: str) -> Setup:
        """A foundation that lies there goes under the new unit."""
        pieces = {**self.pieces, self.selected: Piece(owner, tile)}
        if self.selected in self.pieces:
            pieces[self.selected + UNDER] = self.pieces[self.selected]
        return replace(self, pieces=pieces)

    def changing(self, **facts: Any) -> Setup:
        changed = replace(self.pieces[self.selected], **facts)
        return replace(self, pieces={**self.pieces, self.selected: changed})

    def removing(self) -> Setup:
        """The choices that name the tile go with it."""
        pieces = {name: piece for name, piece in self.pieces.items() if name != self.selected}
        if self.selected + UNDER in pieces:
            pieces[self.selected] = pieces.pop(self.selected + UNDER)
        kept = [c for c in self.choices if self.selected not in [c.get(key) for key in HEX_KEYS]]
        return replace(self, pieces=pieces, choices=kept)

    def cleared(self) -> Setup:
        return Setup(self.armies)

    def choosing(self, fresh: Sequence[Choice], given: Iterable[Choice]) -> Setup:
        topics = [choice.topic() for choice in fresh]
        kept = [choice for choice in given if choice.topic() not in topics]
        return replace(self, choices=[choice.as_data() for choice in (*fresh, *kept)])


def read_setup(query: QueryParams, default: Sequence[str]) -> Setup:
    armies = [query.get("first", default[0]), query.get("second", default[1])]
    places = (*HEXES, *(name + UNDER for name in HEXES))
    pieces = {name: _piece(name, query[name]) for name in places if name in query}
    gambles = [
        whole(text, "Gambles", 0, 18) if (text := query.get(f"gambles{seat}")) else None
        for seat in (1, 2)
    ]
    choices = [
        {
            key: _TRUTHS.get(word, word)
            for key, _, word in (p.partition("-") for p in text.split("."))
        }
        for text in query.getlist("choice")
    ]
    selected = query.get("at", "")
    return Setup(armies, pieces, gambles, choices, selected if selected in HEXES else "")


def _piece(name: str, text: str) -> Piece:
    words = text.removesuffix(".unpaid").split(".")
    notes = set(words[4:])
    venom = next((note for note in notes if note.startswith("venom")), "venom0")
    if len(words) < 3 or notes - {*_FLAGS, venom}:
        raise GuildhallError(f"This link is damaged at hex {name}: {text[:60]!r} is not a unit.")
    return Piece(
        owner=whole(words[0], f"The side on {name}", 1, 2) - 1,
        tile=words[1],
        rotation=whole(words[2], f"The facing on {name}", 0, 5),
        wounds=whole(words[3], f"The wounds on {name}", 0, 99) if len(words) > 3 else 0,
        paid=not text.endswith(".unpaid"),
        venom=whole(venom.removeprefix("venom"), f"The venom on {name}", 0, 18),
        **{flag: flag in notes for flag in _FLAGS},
    )
