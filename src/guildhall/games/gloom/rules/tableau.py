"""The families on the table, and the cards stacked on each character."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, lowest
from guildhall.games.gloom.rules import faces
from guildhall.games.gloom.rules.tables import DEATH, EVENT, HAND_SIZE, NOTHING, REVIVE, Box, Card

_CHARACTER_BITS: Final = 6
_CHARACTER: Final = 63


@mypyc_attr(serializable=True)
class Tableau:
    """`laid` and `members` are the truth. The rest is kept in step with them, for speed."""

    def __init__(
        self, box: Box, laid: list[int], members: vec[i64], showing: vec[i64], worth: vec[i64]
    ) -> None:
        self.box = box
        self.laid = laid  # Each card with its character, lowest first.
        self.members = members  # For each seat, a set of characters.
        self.faces = showing
        self.worth = worth
        # Sets of characters.
        self.living: i64 = 0
        self.dead: i64 = 0
        self.stacked: i64 = 0
        self.miserable: i64 = 0
        self.hand_changers: i64 = 0
        self.cannot_die: i64 = 0
        self.inconsolable: i64 = 0
        self.no_events: i64 = 0
        self.late_death: i64 = 0

    def copy(self) -> Tableau:
        twin = Tableau(self.box, self.laid.copy(), self.members[:], self.faces[:], self.worth[:])
        twin.living = self.living
        twin.dead = self.dead
        twin.stacked = self.stacked
        twin.miserable = self.miserable
        twin.hand_changers = self.hand_changers
        twin.cannot_die = self.cannot_die
        twin.inconsolable = self.inconsolable
        twin.no_events = self.no_events
        twin.late_death = self.late_death
        return twin

    def adopt(self, seat: i64, characters: i64) -> None:
        self.members[seat] |= characters
        self.living |= characters

    def disown(self, seat: i64, character: i64) -> None:
        self.members[seat] &= ~bit(character)
        self.living &= ~bit(character)

    def owner(self, character: i64) -> i64:
        seat: i64 = 0
        while not has(self.members[seat], character):
            seat += 1
        return seat

    def stack(self, character: i64) -> list[int]:
        """The cards on a character, lowest first."""
        cards: list[int] = []
        for index in range(len(self.laid)):
            entry: i64 = self.laid[index]
            if entry & _CHARACTER == character:
                cards.append(entry >> _CHARACTER_BITS)
        return cards

    def lay(self, card: i64, character: i64) -> None:
        self.laid.append((card << _CHARACTER_BITS) | character)
        self._show(character, self.box.cards[card].over(self.faces[character]))

    def lift(self, card: i64, character: i64) -> None:
        """Take the topmost copy of a card out of a character's stack."""
        face = self.face_without(card, character)
        self.laid.pop(self._find(card, character))
        self._show(character, face)

    def face_without(self, card: i64, character: i64) -> i64:
        lifted = self._find(card, character)
        face: i64 = 0
        for index in range(i64(len(self.laid))):
            entry: i64 = self.laid[index]
            if entry & _CHARACTER == character and index != lifted:
                face = self.box.cards[entry >> _CHARACTER_BITS].over(face)
        return face

    def top_card(self, character: i64) -> i64:
        return faces.text_card(self.faces[character])  # Every card prints a text panel.

    def death_card(self, character: i64) -> i64:
        for card in self.stack(character):
            if self.box.cards[card].kind == DEATH:
                return card
        return faces.NO_CARD

    def targets(self, card: Card) -> i64:
        """The characters that a card can be played on, or `nobody` if it needs none."""
        if card.kind == EVENT:
            if card.deed == NOTHING:
                return bit(self.box.nobody)
            return self.dead if card.deed == REVIVE else self.living & self.stacked
        found: i64 = 0
        if card.kind == DEATH:
            found = self.living & self.miserable & ~self.cannot_die
        else:
            if card.on_living:
                found |= self.living
            if card.on_dead:
                found |= self.dead
            if self.inconsolable != 0 and faces.points(card.prints) > 0:
                found &= ~self.inconsolable
        return found if card.requires == faces.NO_ICON else self._showing(card.requires, found)

    def hand_size(self, seat: i64) -> i64:
        cards: i64 = HAND_SIZE
        changers = self.hand_changers & self.members[seat]
        while changers != 0:
            cards += self.box.hand_change(self.faces[lowest(changers)])
            changers &= changers - 1
        return cards if cards > 1 else 1

    def score(self, seat: i64) -> i64:
        """Only the dead count."""
        total: i64 = 0
        buried = self.dead & self.members[seat]
        for character in range(self.box.characters):
            if has(buried, character):
                total += self.worth[character]
        return total

    def _showing(self, icon: i64, among: i64) -> i64:
        found: i64 = 0
        among &= self.stacked
        while among != 0:
            if faces.icon(self.faces[lowest(among)]) == icon:
                found |= among & -among
            among &= among - 1
        return found

    def _find(self, card: i64, character: i64) -> i64:
        wanted = (card << _CHARACTER_BITS) | character
        index: i64 = len(self.laid) - 1
        while i64(self.laid[index]) != wanted:
            index -= 1
        return index

    def _show(self, character: i64, face: i64) -> None:
        box = self.box
        one = bit(character)
        text, mark = box.continuous(face), box.persistent(face)
        worth = box.worth(face)
        self.faces[character] = face
        self.worth[character] = worth
        self.dead = _put(self.dead, one, face & faces.DEAD != 0)
        self.living = _put(self.living, one, face & faces.DEAD == 0)
        self.stacked = _put(self.stacked, one, face != 0)
        self.miserable = _put(self.miserable, one, worth < 0)
        self.hand_changers = _put(self.hand_changers, one, text.hand_size + mark.hand_size != 0)
        self.cannot_die = _put(self.cannot_die, one, text.cannot_die or mark.cannot_die)
        self.inconsolable = _put(self.inconsolable, one, text.inconsolable or mark.inconsolable)
        self.no_events = _put(self.no_events, one, text.no_events or mark.no_events)
        self.late_death = _put(self.late_death, one, text.late_death or mark.late_death)


def _put(characters: i64, one: i64, belongs: bool) -> i64:
    return characters | one if belongs else characters & ~one


def empty_tableau(box: Box) -> Tableau:
    return Tableau(box, [], zeros(box.players), zeros(box.characters), zeros(box.characters))
