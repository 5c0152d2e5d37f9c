"""A board in the calculator, to and from a query string."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from guildhall.core.errors import GuildhallError
from guildhall.games.neuroshima.calculator.choices import Choice, whole
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.text.words import HEXES

_TRUTHS = {"yes": True, "no": False}


@dataclass(frozen=True)
class Piece:
    owner: int
    tile: str
    rotation: int = 0
    wounds: int = 0
    paid: bool = True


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
            q, r = PLACES[HEXES.index(name)]
            units.append({"army": self.armies[piece.owner], "q": q, "r": r, **vars(piece)})
        owners = {piece.owner for piece in self.pieces.values()}
        gambles = {str(s): n for s, n in enumerate(self.gambles) if n is not None and s in owners}
        return {"units": units, "gambles": gambles, "choices": list(self.choices)}

    def pairs(self) -> list[tuple[str, str]]:
        pairs = [("first", self.armies[0]), ("second", self.armies[1])]
        for name, piece in sorted(self.pieces.items()):
            words = [piece.owner + 1, "-".join(piece.tile.casefold().split()), piece.rotation]
            words += [piece.wounds] if piece.wounds or not piece.paid else []
            pairs.append((name, ".".join(map(str, words + ["unpaid"] * (not piece.paid)))))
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
        return self._with({**self.pieces, self.selected: Piece(owner, tile)})

    def changing(self, **facts: Any) -> Setup:
        changed = replace(self.pieces[self.selected], **facts)
        return self._with({**self.pieces, self.selected: changed})

    def removing(self) -> Setup:
        return self._with({name: p for name, p in self.pieces.items() if name != self.selected})

    def cleared(self) -> Setup:
        return Setup(self.armies)

    def _with(self, pieces: Mapping[str, Piece]) -> Setup:
        return replace(self, pieces=pieces, choices=())  # Another board asks other questions.

    def choosing(self, fresh: Sequence[Choice], given: Iterable[Choice]) -> Setup:
        topics = [choice.topic() for choice in fresh]
        kept = [choice for choice in given if choice.topic() not in topics]
        return replace(self, choices=[choice.as_data() for choice in (*fresh, *kept)])


def read_setup(query: QueryParams, default: Sequence[str]) -> Setup:
    armies = [query.get("first", default[0]), query.get("second", default[1])]
    pieces = {name: _piece(name, query[name]) for name in HEXES if name in query}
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
    if len(words) not in (3, 4):
        raise GuildhallError(f"This link is damaged at hex {name}: {text[:60]!r} is not a unit.")
    owner = whole(words[0], f"The side on {name}", 1, 2) - 1
    rotation = whole(words[2], f"The facing on {name}", 0, 5)
    wounds = whole(words[3], f"The wounds on {name}", 0, 99) if len(words) == 4 else 0
    return Piece(owner, words[1], rotation, wounds, not text.endswith(".unpaid"))
