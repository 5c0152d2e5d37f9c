"""The families on the table, and the cards stacked on each character."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import has, lowest, only_if, rest, without
from guildhall.core.packed.runs import put, read
from guildhall.games.gloom.rules import faces
from guildhall.games.gloom.rules.tables import DEATH, HAND_SIZE, Box, Card, worth_with

_CARD_AT: Final = 6


@mypyc_attr(serializable=True, acyclic=True)
class Tableau:
    """`laid` and `members` are the truth. The rest is kept in step with them, for speed."""

    def __init__(
        self, box: Box, laid: vec[i64], members: vec[i64], showing: vec[i64], worth: vec[i64]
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
        self.tolled: i64 = 0
        self.cannot_die: i64 = 0
        self.inconsolable: i64 = 0
        self.no_events: i64 = 0
        self.late_death: i64 = 0

    def copy(self) -> Tableau:
        twin = Tableau(self.box, self.laid[:], self.members[:], self.faces[:], self.worth[:])
        twin.living = self.living
        twin.dead = self.dead
        twin.stacked = self.stacked
        twin.miserable = self.miserable
        twin.hand_changers = self.hand_changers
        twin.tolled = self.tolled
        twin.cannot_die = self.cannot_die
        twin.inconsolable = self.inconsolable
        twin.no_events = self.no_events
        twin.late_death = self.late_death
        return twin

    # Families.

    def adopt(self, seat: i64, characters: i64) -> None:
        self.members[seat] |= characters
        self.living |= characters

    def disown(self, seat: i64, character: i64) -> None:
        """The character, who has no cards, leaves the family."""
        self.members[seat] = without(self.members[seat], character)
        self.living = without(self.living, character)

    def owner(self, character: i64) -> i64:
        seat: i64 = 0
        while not has(self.members[seat], character):
            seat += 1
        return seat

    def has_died_out(self, seat: i64) -> bool:
        return self.members[seat] & self.living == 0

    def bars_events(self, seat: i64) -> bool:
        return self.members[seat] & self.no_events != 0

    def allows_a_late_death(self, seat: i64) -> bool:
        return self.members[seat] & self.late_death != 0

    def hand_size(self, seat: i64) -> i64:
        cards: i64 = HAND_SIZE
        changers = self.members[seat] & self.hand_changers
        while changers != 0:
            face = self.faces[lowest(changers)]
            cards += self.box.continuous(face).hand_size + self.box.persistent(face).hand_size
            changers = rest(changers)
        return cards if cards > 1 else i64(1)

    def toll(self, seat: i64) -> i64:
        """The discards that playing a modifier costs the seat."""
        cards: i64 = 0
        tolled = self.members[seat] & self.tolled
        while tolled != 0:
            face = self.faces[lowest(tolled)]
            cards += self.box.continuous(face).toll + self.box.persistent(face).toll
            tolled = rest(tolled)
        return cards

    def score(self, seat: i64) -> i64:
        """Only the dead count."""
        total: i64 = 0
        buried = self.members[seat] & self.dead
        while buried != 0:
            total += self.worth[lowest(buried)]
            buried = rest(buried)
        return total

    # Who can take a card.

    def mortal(self) -> i64:
        return self.living & ~self.cannot_die

    def takers(self, card: Card) -> i64:
        """The characters that a modifier or a death can be played on."""
        if card.kind == DEATH:
            return self.accepted_by(card, self.mortal() & self.miserable)
        found = self.living if card.on_living else i64(0)
        if card.on_dead:
            found |= self.dead
        if card.is_positive():
            found &= ~self.inconsolable
        return self.accepted_by(card, found)

    def accepted_by(self, card: Card, among: i64) -> i64:
        """Those whose icon the card does not object to."""
        if card.requires != faces.NO_ICON:
            return self.showing(card.requires, among)
        if card.forbids != faces.NO_ICON:
            return among & ~self.showing(card.forbids, among)
        return among

    def showing(self, icon: i64, among: i64) -> i64:
        found: i64 = 0
        among &= self.stacked
        while among != 0:
            character = lowest(among)
            found |= only_if(faces.icon(self.faces[character]) == icon, character)
            among = rest(among)
        return found

    # Stacks.

    def stack(self, character: i64) -> list[int]:
        """The cards on a character, lowest first."""
        return [_card(entry) for entry in self.laid if _character(entry) == character]

    def height(self, character: i64) -> i64:
        cards: i64 = 0
        for entry in self.laid:
            cards += i64(_character(entry) == character)
        return cards

    def cards_laid(self) -> list[int]:
        return [_card(entry) for entry in self.laid]

    def top_card(self, character: i64) -> i64:
        return faces.text_card(self.faces[character])  # Every card prints a text panel.

    def death_card(self, character: i64) -> i64:
        for entry in self.laid:
            if _character(entry) == character and self.box.cards[_card(entry)].kind == DEATH:
                return _card(entry)
        return faces.NO_CARD

    def lay(self, card: i64, character: i64) -> None:
        self.laid = append(self.laid, _entry(card, character))
        self._show(character, self.box.cards[card].over(self.faces[character]))

    def lift(self, card: i64, character: i64) -> None:
        """Take the topmost copy of a card out of a character's stack."""
        face = self.face_without(card, character)
        self.laid, _ = pop(self.laid, self._find(card, character))
        self._show(character, face)

    def face_without(self, card: i64, character: i64) -> i64:
        lifted = self._find(card, character)
        face: i64 = faces.BARE
        for index in range(len(self.laid)):
            entry = self.laid[index]
            if _character(entry) == character and index != lifted:
                face = self.box.cards[_card(entry)].over(face)
        return face

    def face_uncovered(self, character: i64) -> i64:
        """What would show with the top card off."""
        return self.face_without(self.top_card(character), character)

    def _find(self, card: i64, character: i64) -> i64:
        index: i64 = len(self.laid) - 1
        while self.laid[index] != _entry(card, character):
            index -= 1
        return index

    def _show(self, who: i64, face: i64) -> None:
        text, mark = self.box.continuous(face), self.box.persistent(face)
        worth = worth_with(face, text, mark)
        self.faces[who] = face
        self.worth[who] = worth
        self.dead = _sort(self.dead, who, faces.is_dead(face))
        self.living = _sort(self.living, who, not faces.is_dead(face))
        self.stacked = _sort(self.stacked, who, face != faces.BARE)
        self.miserable = _sort(self.miserable, who, worth < 0)
        self.hand_changers = _sort(self.hand_changers, who, text.hand_size + mark.hand_size != 0)
        self.tolled = _sort(self.tolled, who, text.toll + mark.toll != 0)
        self.cannot_die = _sort(self.cannot_die, who, text.cannot_die or mark.cannot_die)
        self.inconsolable = _sort(self.inconsolable, who, text.inconsolable or mark.inconsolable)
        self.no_events = _sort(self.no_events, who, text.no_events or mark.no_events)
        self.late_death = _sort(self.late_death, who, text.late_death or mark.late_death)


def _entry(card: i64, character: i64) -> i64:
    return put(card, _CARD_AT) | character


def _card(entry: i64) -> i64:
    return read(entry, _CARD_AT, 16)


def _character(entry: i64) -> i64:
    return read(entry, 0, _CARD_AT)


def _sort(characters: i64, character: i64, belongs: bool) -> i64:
    return without(characters, character) | only_if(belongs, character)


def empty_tableau(box: Box) -> Tableau:
    return Tableau(box, zeros(0), zeros(box.players), zeros(box.characters), zeros(box.characters))
