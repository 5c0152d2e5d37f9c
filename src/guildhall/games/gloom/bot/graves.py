"""The next death in each family. One comes at a time, so the deepest misery counts for more."""

from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import has, lowest, rest, without
from guildhall.games.gloom.bot.dials import Dials
from guildhall.games.gloom.rules import faces
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import DEATH, Card, worth_with


@mypyc_attr(acyclic=True)
class Graves:
    """It looks at no hand but `seat`'s."""

    def __init__(self, position: Position, seat: i64, dials: Dials) -> None:
        self.box = position.box
        self.tableau = position.tableau
        self.seat = seat
        self.dials = dials
        self.deaths: list[Card] = []
        for held in position.piles.hands[seat]:
            card = self.box.cards[held]
            if card.kind == DEATH:
                self.deaths.append(card)
        self.next: i64 = 0  # The most that the seat could bury of its own, as things stand.
        left = self._ripe(seat)
        while left != 0:
            self.next = max(self.next, self.buried(self.tableau.faces[lowest(left)]))
            left = rest(left)

    def buried(self, face: i64) -> i64:
        """The misery that the best death in hand would make of a face, or else a plain one."""
        most = -faces.points(face)
        if most > 0:
            for death in self.deaths:
                dead = death.over(face)
                text, mark = self.box.continuous(dead), self.box.persistent(dead)
                most = max(most, -worth_with(dead, text, mark))
        return most

    def prepared(self, face: i64) -> float:
        """What it is worth that one of the seat's own comes to show this face."""
        aim = self.dials.aim if len(self.deaths) > 0 else self.dials.aim_unarmed
        return aim * float(max(self.buried(face) - self.next, i64(0)))

    def spoilt(self, character: i64, face: i64) -> float:
        """What it is worth to a rival that their character shows this face."""
        tableau = self.tableau
        left = self._ripe(tableau.owner(character))
        if not has(left, character):
            return 0.0
        others: i64 = 0
        left = without(left, character)
        while left != 0:
            others, left = min(others, tableau.worth[lowest(left)]), rest(left)
        lost = min(others, faces.points(face)) - min(others, tableau.worth[character])
        return -self.dials.spoil * float(lost)

    def _ripe(self, seat: i64) -> i64:
        return self.tableau.members[seat] & self.tableau.miserable & self.tableau.mortal()
