"""What cards in hand and effects still to come are worth, in points."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import bit, has
from guildhall.games.gloom.bot.dials import Dials
from guildhall.games.gloom.rules import faces, hands, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import (
    ANY_SORT,
    DEATH,
    EVENT,
    HAND_SIZE,
    MODIFIER,
    NEGATIVE,
    NOTHING,
    Card,
)

_USUAL_POINTS: Final = 18.0


@mypyc_attr(acyclic=True)
class Worth:
    """It looks at no hand but `seat`'s."""

    def __init__(self, position: Position, seat: i64, dials: Dials) -> None:
        self.position = position
        self.seat = seat
        self.dials = dials
        self.playing: i64 = faces.NO_CARD  # It is still in the hand, but is as good as gone.

    def of_hand(self) -> float:
        """How much better the hand is than as many fresh cards."""
        quality = 0.0
        deaths: i64 = 0
        for held in self.position.piles.hands[self.seat]:
            card = self.position.box.cards[held]
            quality += self.quality(card, deaths)
            if card.kind == DEATH:
                deaths += 1
        return quality

    def in_hand(self, card: Card) -> float:
        return self.quality(card, self._holding(bit(DEATH)) - 1 if card.kind == DEATH else i64(0))

    def quality(self, card: Card, other_deaths: i64) -> float:
        dials = self.dials
        if card.kind == DEATH:
            return dials.death + dials.spare_death * float(other_deaths)
        if card.kind == EVENT:
            return dials.event if card.answers == NOTHING else dials.response
        points = float(faces.points(card.prints))
        cheer = dials.cheer if points > 0 else 0.0
        return dials.strength * (abs(points) - _USUAL_POINTS) + cheer

    def of_a_card(self, seat: i64) -> float:
        """Of holding one more."""
        dials = self.dials
        return dials.card * (dials.own_turn if seat == self.position.turn else 1.0)

    def of_effects(self, effects: vec[i64], seat: i64) -> float:
        worth = 0.0
        drawn: i64 = 0
        for effect in effects:
            worth += self.of_task(tasks.falling_on(effect, seat, 0), drawn)
            if tasks.kind(effect) == tasks.DRAW:
                drawn += tasks.number(effect)
        return worth

    def of_branch(self, choice: i64, branch: i64) -> float:
        worth = 0.0
        for effect in self.position.box.branches(choice)[branch]:
            worth += self.of_task(tasks.falling_on(effect, tasks.seat(choice), 0))
        return worth

    def of_task(self, task: i64, drawn: i64 = 0) -> float:
        """To the task's own seat, which will have drawn so many more cards by then."""
        kind, dials = tasks.kind(task), self.dials
        if tasks.is_free_play(kind):
            return dials.action * self._share_of_an_action(task)
        if kind == tasks.MISS_TURN:
            return -2.0 * dials.action
        if kind == tasks.SKIP_DRAW:
            return dials.skip
        if kind == tasks.DISCARD_ANY:
            return dials.sift
        if kind == tasks.CHOOSE:
            best = 0.0
            for branch in range(len(self.position.box.branches(task))):
                best = max(best, self.of_branch(task, branch))
            return best
        own, rivals = self._cards_for_self(task, drawn), self._cards_for_rivals(task)
        return float(own) * self.of_a_card(tasks.seat(task)) - rivals * dials.card

    def _cards_for_self(self, task: i64, drawn: i64) -> i64:
        kind, number = tasks.kind(task), tasks.number(task)
        if kind == tasks.DRAW or kind == tasks.DEAL:
            return number
        if kind == tasks.DISCARD or tasks.picks_at_random(kind) or tasks.asks_a_neighbour(kind):
            return -number
        if kind == tasks.TAKE_FROM_RIVALS:
            return number * (self.position.box.players - 1)
        if kind == tasks.DRAW_UP or kind == tasks.DISCARD_DOWN:
            surplus = hands.surplus(self.position, tasks.seat(task)) + drawn
            return -surplus if (surplus < 0) == (kind == tasks.DRAW_UP) else 0
        return -HAND_SIZE if kind == tasks.DISCARD_ALL else 0

    def _cards_for_rivals(self, task: i64) -> float:
        """For the average rival."""
        kind, number = tasks.kind(task), float(tasks.number(task))
        if kind == tasks.RIVALS_DISCARD or kind == tasks.TAKE_FROM_RIVALS:
            return -number
        if kind == tasks.NEIGHBOUR_TAKES or kind == tasks.GIVE_AT_RANDOM:
            return number / float(self.position.box.players - 1)
        return number if kind == tasks.RIVALS_DRAW else 0.0

    def _share_of_an_action(self, offer: i64) -> float:
        position, kind, seat = self.position, tasks.kind(offer), tasks.seat(offer)
        if kind == tasks.DEATH_HERE:  # Only one character will do, who may not be ready.
            return 0.7 * self._chance_to_fit(seat, bit(DEATH))
        waits = seat != position.turn and position.box.rulings.saves_free_plays
        share = self.dials.saved if waits else 1.0
        if kind == tasks.PLAY_TAKEN:
            taken = len(position.piles.just_taken(seat))
            return 0.7 * share * float(taken if taken > 0 else int(position.box.players) - 1)
        if kind == tasks.FREE_PLAY and tasks.number(offer) != ANY_SORT:
            return share * self._chance_to_fit(seat, tasks.number(offer))
        return share

    def _chance_to_fit(self, seat: i64, sorts: i64) -> float:
        if seat != self.seat:
            return self.dials.fitting if has(sorts, MODIFIER) or has(sorts, NEGATIVE) else 0.5
        fitting = self._holding(sorts)
        if self.playing != faces.NO_CARD and self.position.box.cards[self.playing].is_among(sorts):
            fitting -= 1
        return self.dials.fitting if fitting > 0 else 0.1

    def _holding(self, sorts: i64) -> i64:
        count: i64 = 0
        for held in self.position.piles.hands[self.seat]:
            if self.position.box.cards[held].is_among(sorts):
                count += 1
        return count
