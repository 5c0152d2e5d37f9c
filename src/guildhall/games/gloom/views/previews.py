"""What a play would cover and what it would come to, worked out from a view."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from guildhall.core.text import listed, signed
from guildhall.games.gloom.pack.catalogue import Catalogue, in_force
from guildhall.games.gloom.pack.sheets import Layer
from guildhall.games.gloom.rules import faces
from guildhall.games.gloom.rules import tables as cards
from guildhall.games.gloom.rules.tables import Box

Data = Mapping[str, Any]

_SLOTS = ("top", "middle", "bottom")


class Previews:
    def __init__(self, catalogue: Catalogue, box: Box, view: Data) -> None:
        self._catalogue = catalogue
        self._box = box
        self._view = view
        self.stacks = {
            character["name"]: [catalogue.card_number[card] for card in character["stack"]]
            for player in view["players"]
            for character in player["characters"]
        }

    def of_play(self, title: str, character: str) -> dict[str, Any]:
        number = self._catalogue.card_number[title]
        card, stack = self._box.cards[number], self.stacks[character]
        if card.deed == cards.REDIRECT:
            answered = next(p for p in self._view["pending"][::-1] if self._is_layer(p["card"]))
            return self.of_play(answered["card"], character)
        if card.kind != cards.EVENT:
            return self._laying(number, character)
        if card.deed == cards.REVIVE:
            left = [layer for layer in stack if self._box.cards[layer].kind != cards.DEATH]
        else:
            left = [] if card.deed == cards.REMOVE_ALL_MODIFIERS else stack[:-1]
        gone = [layer for layer in stack if layer not in left] or stack[-1:]
        titles = listed([f"“{self._catalogue.cards[layer].name}”" for layer in gone])
        return self._preview(character, left, f"Takes away {titles}.")

    def showing(self, stack: Sequence[int], place: int) -> list[str]:
        """The parts of one card in a stack that the cards above it leave in view."""
        number, above = stack[place], stack[place + 1 :]
        row, prints = self._catalogue.cards[number], self._box.cards[number].prints
        assert isinstance(row, Layer)
        clear = reduce(int.__and__, (self._box.cards[card].keeps for card in above), -1)
        parts = [
            f"the {_SLOTS[slot]} {signed(points)}"
            for slot, points in enumerate(row.points)
            if points is not None and clear & faces.slot_place(slot)
        ]
        if icon := self._catalogue.icon_name(faces.icon(prints & clear)):
            parts.append(f"the {icon}")
        showing = self._catalogue.icon_name(faces.icon(self._face(stack)))
        rules = [] if above else in_force(row, "continuous", showing)
        if prints & clear & (faces.MARK | faces.REMINDER):
            rules += in_force(row, "persistent", showing)
        return parts + [f"“{text.removesuffix('.')}”" for text in rules]

    def _is_layer(self, title: str) -> bool:
        return isinstance(self._catalogue.card(title), Layer)

    def _laying(self, number: int, character: str) -> dict[str, Any]:
        stack = self.stacks[character]
        after = [*stack, number]
        covered = [
            part
            for place in range(len(stack))
            for part in self.showing(stack, place)
            if part not in self.showing(after, place)
        ]
        dies = "Dies. " if self._box.cards[number].kind == cards.DEATH else ""
        sentence = f"{dies}Covers {listed(covered) or 'nothing that counts'}."
        return self._preview(character, after, sentence)

    def _preview(self, character: str, stack: list[int], sentence: str) -> dict[str, Any]:
        return {
            "character": character,
            "who": self._catalogue.character_number[character],
            "stack": stack,
            "before": self._box.worth(self._face(self.stacks[character])),
            "after": self._box.worth(self._face(stack)),
            "sentence": sentence,
        }

    def _face(self, stack: Sequence[int]) -> int:
        face = 0
        for card in stack:
            face = self._box.cards[card].over(face)
        return face
