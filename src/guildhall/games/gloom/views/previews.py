"""What a play would come to. The rules make it on a copy of the table that a view shows."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypedDict

from guildhall.core.bits import bit, has, members
from guildhall.core.memo import MEGABYTE, Memo
from guildhall.core.text import listed, signed
from guildhall.drawing.fingerprints import fingerprint
from guildhall.games.gloom.pack.catalogue import Catalogue, in_force
from guildhall.games.gloom.pack.sheets import Layer
from guildhall.games.gloom.rules import faces, stacks, tables, targets
from guildhall.games.gloom.rules.position import Position, before_setup
from guildhall.games.gloom.rules.tables import Box
from guildhall.games.gloom.views.view import View

_SLOTS = ("top", "middle", "bottom")
_NOTHING = "nothing that counts"

_covers: Memo[tuple[object, ...], str] = Memo(2 * MEGABYTE)


class Change(TypedDict):
    character: str
    who: int
    stack: list[int]
    before: int
    after: int
    sentence: str


class Preview(Change):
    others: list[Change]  # The other character of a card that names two.
    whole: bool  # False while that one has yet to be named.


class Previews:
    def __init__(self, catalogue: Catalogue, box: Box, view: View) -> None:
        self._catalogue = catalogue
        self._box = box
        self._view = view

    @cached_property
    def stacks(self) -> dict[str, list[int]]:
        number = self._catalogue.card_number
        present = (one for player in self._view["players"] for one in player["characters"])
        return {one["name"]: [number[title] for title in one["stack"]] for one in present}

    @cached_property
    def _now(self) -> Position:
        """Most views need no preview, and so no table."""
        now = before_setup(self._box)
        for seat, player in enumerate(self._view["players"]):
            for character in player["characters"]:
                who = self._number(character["name"])
                now.tableau.adopt(seat, bit(who))
                for card in self.stacks[character["name"]]:
                    now.tableau.lay(card, who)
        return now

    def of_own_play(self, title: str, character: str) -> Preview:
        """Of a card that the viewer may play now."""
        number, who = self._catalogue.card_number[title], self._number(character)
        if self._view["phase"] == "responses":  # It redirects the card that waits.
            return self.of_play(self._view["pending"][-1]["card"], character)
        if self._view["phase"] == "replace":
            return self._laying(number, who, replacing=True)
        return self.of_play(title, character)

    def of_play(self, title: str, character: str, second: str | None = None) -> Preview:
        number, who = self._catalogue.card_number[title], self._number(character)
        card = self._box.cards[number]
        if card.kind != tables.EVENT:
            return self._laying(number, who)
        if not card.names_two():
            return self._lifting(card.deed, who)
        seconds = targets.seconds(self._now.tableau, card, who)
        others = [self._number(second)] if second else members(seconds)
        if len(others) == 1:
            return self._of_two(card.deed, who, others[0])
        return {**self._change(self._now, who, ""), "others": [], "whole": False}

    def showing(self, stack: Sequence[int], place: int) -> list[str]:
        """The parts of one card in a stack that the cards above it leave in view."""
        catalogue, number, face = self._catalogue, stack[place], self._box.face_of(list(stack))
        row, card = catalogue.cards[number], self._box.cards[number]
        assert isinstance(row, Layer)
        clear = self._box.clear_through(list(stack[place + 1 :]))
        parts = [
            f"the {_SLOTS[slot]} {signed(points)}"
            for slot, points in enumerate(row.points)
            if points is not None and clear & faces.slot_place(slot)
        ]
        ink = card.prints & clear
        if icon := catalogue.icon_name(faces.icon(ink)):
            parts.append(f"the {icon}")
        rules: list[str] = []
        if faces.text_card(ink) == number:
            rules += in_force(row, "continuous", catalogue.icon_name(faces.bonus_icon(face)))
        if faces.persistent_card(ink) == number:
            rules += in_force(row, "persistent", catalogue.icon_name(faces.icon(face)))
        return parts + [f"“{text.removesuffix('.')}”" for text in rules]

    def _number(self, character: str) -> int:
        return self._catalogue.character_number[character]

    def _laying(self, number: int, who: int, *, replacing: bool = False) -> Preview:
        after, words = self._now.copy(), ""
        if replacing:
            words = f"You take {self._catalogue.title(after.tableau.top_card(who))}. "
            stacks.pick_up(after, 0, who)
        stack = after.tableau.stack(who)
        after.tableau.lay(number, who)
        words += f"{self._fate(after, who)}Covers {self._covered(stack, number)}."
        return {**self._change(after, who, words), "others": [], "whole": True}

    def _covered(self, stack: list[int], number: int) -> str:
        """Each turn asks about much the same cards and stacks as the last."""
        if not stack:
            return _NOTHING
        key = fingerprint(self._catalogue), number, *stack
        if known := _covers.get(key):
            return known
        covered = []
        for place in range(len(stack)):
            if before := self.showing(stack, place):
                still = self.showing([*stack, number], place)
                covered += [part for part in before if part not in still]
        return _covers.keep(key, listed(covered) or _NOTHING, 500)

    def _lifting(self, deed: int, who: int) -> Preview:
        after = self._now.copy()
        gone = stacks.lifted_by(after.tableau, deed, who)
        for card in gone:
            after.tableau.lift(card, who)
        words = f"Takes away {listed([self._catalogue.title(card) for card in gone[::-1]])}."
        if deed == tables.REPLACE_MODIFIER:
            words += " Another modifier goes in its place."
        elif deed == tables.FREE_DEATH:
            words = "A death follows, whatever their self-worth."
        return {**self._change(after, who, words), "others": [], "whole": True}

    def _of_two(self, deed: int, first: int, second: int) -> Preview:
        after = self._now.copy()
        stacks.do_deed(after, 0, deed, first, second)
        changes = []
        for who in (first, second):
            words = self._fate(after, who).strip()
            words = words or f"Gets {self._catalogue.title(after.tableau.top_card(who))}."
            changes.append(self._change(after, who, words))
        return {**changes[0], "others": changes[1:], "whole": True}

    def _fate(self, after: Position, who: int) -> str:
        was_dead, tableau = has(self._now.tableau.dead, who), after.tableau
        if not has(tableau.living | tableau.dead, who):
            return "Leaves the game, and scores nothing. "
        if was_dead == has(tableau.dead, who):
            return ""
        return "Lives again. " if was_dead else "Dies. "

    def _change(self, after: Position, who: int, sentence: str) -> Change:
        return {
            "character": self._catalogue.name(who),
            "who": who,
            "stack": after.tableau.stack(who),
            "before": self._now.tableau.worth[who],
            "after": after.tableau.worth[who],
            "sentence": sentence,
        }
