"""What each legal move would gain the acting seat, in points, from what that seat can see."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import bit, has, lowest, rest, without
from guildhall.games.gloom.bot.dials import Dials
from guildhall.games.gloom.bot.outlook import GONE, Outlook
from guildhall.games.gloom.bot.worth import Worth
from guildhall.games.gloom.rules import faces, resolving, targets, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tableau import Tableau
from guildhall.games.gloom.rules.tables import (
    CANCEL,
    DEATH,
    DISCARD_HAND,
    EVENT,
    FIRST_CHARACTER,
    FIRST_OPTION,
    FREE_DEATH,
    MODIFIER,
    MOVE_DEATH,
    MOVE_MODIFIER,
    NOTHING,
    PASS,
    REDIRECT,
    REMOVE_ALL_MODIFIERS,
    REMOVE_CHARACTERS,
    REPLACE_MODIFIER,
    REVIVE,
    Card,
)

_NEVER: Final = -1e9


@mypyc_attr(acyclic=True)
class Gains:
    def __init__(self, position: Position, dials: Dials) -> None:
        self.position = position
        self.box = position.box
        self.tableau = position.tableau
        self.seat = position.acting
        self.outlook = Outlook(position, position.acting, dials)
        self.worth = Worth(position, position.acting, dials)
        # One family's bare characters are alike, so a card is tried on just one of them.
        self.distinct = _distinct(position.tableau)
        self._tried: i64 = faces.NO_CARD
        self._alike: i64 = 0
        self._found = 0.0

    def of(self, action: i64) -> float:
        """Passing gains 0. Choices in setting up are not appraised."""
        box, kind = self.box, tasks.kind(self.position.task)
        if action >= box.first_play:
            return self.of_play(box.card_of(action), box.target_of(action))
        if action >= box.first_card:
            forced = kind == tasks.DISCARD
            cost = 0.0 if forced else self.worth.of_a_card(self.seat)
            return -self.worth.in_hand(box.cards[action - box.first_card]) - cost
        if action >= FIRST_CHARACTER:
            return self._of_character(action - FIRST_CHARACTER)
        if action == PASS:
            return 0.0
        if action == DISCARD_HAND:
            # Whatever it would do as a first action, it does as well as a second.
            return _NEVER if kind == tasks.FIRST_ACTION else -self.worth.of_hand()
        if kind == tasks.CHOOSE:
            return self.worth.of_branch(self.position.task, action - FIRST_OPTION)
        return float(tasks.number(self.position.task)) * self.worth.dials.card  # A rival's loss.

    def _of_character(self, character: i64) -> float:
        box, tableau, begun = self.box, self.tableau, self.position.begun
        if begun != NOTHING:
            return self._of_pair(box.cards[box.card_of(begun)], box.target_of(begun), character)
        moving = box.cards[tableau.top_card(tasks.target(self.position.task))]
        return self.outlook.gain(character, moving.over(tableau.faces[character]))

    def of_play(self, number: i64, target: i64) -> float:
        if number == self._tried and has(self._alike, target):
            return self._found
        tableau, card, kind = self.tableau, self.box.cards[number], tasks.kind(self.position.task)
        self.worth.playing = number
        if kind == tasks.REPLACE:
            gained = self.of_laying(card, self.seat, target, tableau.face_uncovered(target))
        else:
            play = tasks.task(tasks.PENDING, self.seat, number, target, self.box.nobody)
            response: i64 = tasks.AS_RESPONSE if kind == tasks.PENDING else 0
            gained = self._if_it_resolves(play | response, len(self.position.agenda))
        gained -= self.worth.in_hand(card)
        if card.kind == DEATH and kind == tasks.FIRST_ACTION:
            gained += self.worth.dials.first
        if card.kind == MODIFIER and not has(tableau.stacked, target):
            self._tried, self._found = number, gained
            self._alike = tableau.members[tableau.owner(target)] & ~tableau.stacked
        return gained

    def _if_it_resolves(self, play: i64, below: i64) -> float:
        """`below` is where the card that it answers lies: on the agenda, or just past its end."""
        card, seat, target = (
            self.box.cards[tasks.number(play)],
            tasks.seat(play),
            tasks.target(play),
        )
        if card.kind != EVENT:
            return self.of_laying(card, seat, target, self.tableau.faces[target])
        if play & tasks.AS_RESPONSE == 0:
            gained = self.outlook.share(seat) * self.worth.of_effects(card.immediate, seat)
            return gained + self._of_deed(card, seat, target, tasks.detail(play))
        gained = self.outlook.share(seat) * self.worth.of_effects(card.after_retort, seat)
        if card.retort == CANCEL or card.retort == REDIRECT:
            position = self.position
            answered = position.task if below == len(position.agenda) else position.agenda[below]
            gained -= self._if_it_resolves(answered, below - 1)
            if card.retort == REDIRECT:
                turned = resolving.turned_on(position, answered, target)
                gained += self._if_it_resolves(turned, below - 1)
        return gained

    def of_laying(self, card: Card, player: i64, target: i64, face: i64) -> float:
        tableau, perk = self.tableau, 0.0
        if len(card.immediate) > 0 and card.is_triggered_by(face):
            perk = self.worth.of_effects(card.immediate, tableau.owner(target))
        gained = self.outlook.gain(target, card.over(face), perk)
        if tableau.tolled != 0 and card.kind == MODIFIER:
            toll = float(tableau.toll(player)) * self.worth.of_a_card(player)
            gained -= self.outlook.share(player) * toll
        return gained

    def _of_deed(self, event: Card, seat: i64, target: i64, second: i64) -> float:
        tableau, outlook, deed = self.tableau, self.outlook, event.deed
        if deed == NOTHING:
            return 0.0
        if event.names_two():
            named = second != self.box.nobody
            return self._of_pair(event, target, second) if named else self._at_best(event, target)
        if deed in (FREE_DEATH, REPLACE_MODIFIER):
            own = seat == self.seat
            return self._with_own_card(deed, target) if own else self._unseen(deed, seat, target)
        if deed == REMOVE_ALL_MODIFIERS:
            return outlook.gain(target, faces.BARE)
        lifted = tableau.death_card(target) if deed == REVIVE else tableau.top_card(target)
        gained = outlook.gain(target, tableau.face_without(lifted, target))
        if deed == MOVE_MODIFIER:
            gained += self._at_best_destination(self.box.cards[lifted], target, seat)
        return gained

    def _of_pair(self, event: Card, first: i64, second: i64) -> float:
        tableau, cards = self.tableau, self.box.cards
        if event.deed == REMOVE_CHARACTERS:
            return self.outlook.gain_of_two(first, GONE, second, GONE)
        if event.deed == MOVE_DEATH:
            death = tableau.death_card(first)
            face, other = (
                tableau.face_without(death, first),
                cards[death].over(tableau.faces[second]),
            )
        else:
            face = cards[tableau.top_card(second)].over(tableau.face_uncovered(first))
            other = cards[tableau.top_card(first)].over(tableau.face_uncovered(second))
        return self.outlook.gain_of_two(first, face, second, other)

    def _at_best(self, event: Card, first: i64) -> float:
        tableau = self.tableau
        best, left = _NEVER, targets.seconds(tableau, event, first)
        across = left & ~tableau.members[tableau.owner(first)]  # Little is won within one family.
        left = across if across != 0 else left
        while left != 0:
            best = max(best, self._of_pair(event, first, lowest(left)))
            left = rest(left)
        return best

    def _with_own_card(self, deed: i64, target: i64) -> float:
        """With the best card in hand for an event that lets its player play one there."""
        tableau, best = self.tableau, _NEVER
        face = tableau.faces[target] if deed == FREE_DEATH else tableau.face_uncovered(target)
        for held in self.position.piles.hands[self.seat]:
            card = self.box.cards[held]
            if deed == FREE_DEATH:
                fits = targets.of_death_regardless(tableau, card, bit(target)) != 0
            else:
                fits = targets.can_replace(tableau, card, target)
            if fits:
                gained = self.of_laying(card, self.seat, target, face)
                best = max(best, gained - self.worth.in_hand(card))
        return 0.0 if best == _NEVER else best

    def _unseen(self, deed: i64, rival: i64, target: i64) -> float:
        """A rival's death is taken to be a plain one, and their modifier to be worth an action."""
        tableau, outlook = self.tableau, self.outlook
        if deed == FREE_DEATH:
            covered = faces.TEXT | faces.MARK | faces.REMINDER
            return outlook.gain(target, (tableau.faces[target] & ~covered) | faces.DEAD)
        uncovered = outlook.gain(target, tableau.face_uncovered(target))
        return uncovered + outlook.share(rival) * self.worth.dials.action

    def _at_best_destination(self, card: Card, source: i64, mover: i64) -> float:
        """A rival is taken to choose what is worst for us."""
        tableau, side = self.tableau, 1.0 if mover == self.seat else -1.0
        best, left = _NEVER, without(tableau.living & self.distinct, source)
        own = tableau.members[mover]
        likely = left & (~own if card.is_positive() else own)
        left = likely if likely != 0 else left
        while left != 0:
            character, left = lowest(left), rest(left)
            gained = self.outlook.gain(character, card.over(tableau.faces[character]))
            best = max(best, side * gained)
        return side * best


def _distinct(tableau: Tableau) -> i64:
    """The characters with cards on them, and one in each family to stand for the bare."""
    found = tableau.stacked
    for members in tableau.members:
        bare = members & ~tableau.stacked
        found |= bare ^ rest(bare)
    return found
