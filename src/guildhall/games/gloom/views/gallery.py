"""A pack's cards and characters as templates draw them. It never changes, so drawings are kept."""

from typing import Any

from guildhall.games.gloom.pack.catalogue import Catalogue, kind_of, rules_of
from guildhall.games.gloom.pack.sheets import Layer
from guildhall.games.gloom.views import cards


class Gallery:
    never_changes = True
    mood = staticmethod(cards.mood)

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.signs = catalogue.signs

    def card(self, number: int) -> dict[str, Any]:
        return card_summary(self.catalogue, number)

    def character(self, number: int) -> dict[str, Any]:
        row = self.catalogue.characters[number]
        return {"flavour": row.flavour, "face": cards.character_face(self.catalogue, row)}

    def who(self, name: str) -> int:
        return self.catalogue.character_number[name]

    def numbers(self, titles: list[str]) -> list[int]:
        return list(map(self.catalogue.card_number.__getitem__, titles))


def card_summary(catalogue: Catalogue, number: int) -> dict[str, Any]:
    row = catalogue.cards[number]
    return {
        "name": row.name,
        "kind": kind_of(row),
        "flavour": row.flavour,
        "rules": rules_of(row),
        "wording": row.own_face.text(),
        "points": row.points if isinstance(row, Layer) else (),
        "icon": row.icon if isinstance(row, Layer) else None,
        "face": cards.card_face(catalogue, row),
    }
