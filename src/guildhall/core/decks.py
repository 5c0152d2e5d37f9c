"""A deck, and hands dealt from one. A card is its row's number, and a deck has no order."""

from __future__ import annotations

import copy
from collections.abc import Iterable

from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import array, draw, total, weights, zeros
from guildhall.core.chance import ChanceKey
from guildhall.core.errors import IllegalAction
from guildhall.core.rng import Rng


@mypyc_attr(serializable=True)
class Deck:
    """The copies of each card that are left, and a face-up pile of discards."""

    def __init__(self, copies: Iterable[int]) -> None:
        self.deck = array(copies)
        self.deck_size = total(self.deck)
        self.discards = zeros(len(self.deck))
        self.discards_size: i64 = 0
        self.shuffles: i64 = 0

    def left(self) -> int:
        return self.deck_size

    def weights(self, first: i64 = 0) -> list[tuple[int, int]]:
        """For `chance_weights`, where drawing card 0 is the action `first`."""
        return weights(self.deck, first)

    def key(self, name: str = "deck") -> ChanceKey:
        """For `chance_key`. Each deck in a game needs a name of its own."""
        return ChanceKey(f"{name}, shuffle {self.shuffles}", deck=True)

    def draw(self, card: i64) -> None:
        """Take out the card that chance gave."""
        if card < 0 or card >= len(self.deck) or self.deck[card] == 0:
            raise IllegalAction(f"The deck holds no card {card}.")
        self.deck[card] -= 1
        self.deck_size -= 1

    def discard(self, card: i64) -> None:
        self.discards[card] += 1
        self.discards_size += 1

    def discarded(self) -> list[int]:
        return [card for card in range(len(self.discards)) for _ in range(self.discards[card])]

    def reshuffle(self) -> None:
        """The discards go back into the deck."""
        for card in range(len(self.deck)):
            self.deck[card] += self.discards[card]
            self.discards[card] = 0
        self.deck_size += self.discards_size
        self.discards_size = 0
        self.shuffles += 1

    def __deepcopy__(self, memo: object) -> Deck:  # A search copies a plug-in's state so.
        twin = copy.copy(self)
        twin.deck, twin.discards = self.deck[:], self.discards[:]
        if isinstance(twin, Hands):
            twin.hands = [hand.copy() for hand in twin.hands]
        return twin


@mypyc_attr(serializable=True)
class Hands(Deck):
    """A deck with a hand for each seat, which only that seat sees."""

    def __init__(self, copies: Iterable[int], players: int) -> None:
        super().__init__(copies)
        # Each is sorted, so that it does not tell the order of its draws.
        self.hands: list[list[int]] = [[] for _ in range(players)]

    def hand(self, seat: int | None) -> list[int]:
        """A new sorted list, which is empty for a spectator."""
        return [] if seat is None else self.hands[seat].copy()

    def held(self, seat: i64) -> i64:
        return len(self.hands[seat])

    def holds(self, seat: i64, card: i64) -> bool:
        return self._place_in_hand(card, seat) >= 0

    def deal(self, card: i64, seat: i64) -> None:
        self.draw(card)
        self.give(card, seat)

    def give(self, card: i64, seat: i64) -> None:
        """Into the hand, from anywhere but the deck."""
        hand = self.hands[seat]
        place: i64 = len(hand)
        while place > 0 and i64(hand[place - 1]) > card:
            place -= 1
        hand.insert(place, card)

    def take(self, card: i64, seat: i64) -> None:
        """Out of the hand, to be played, discarded or given."""
        place = self._place_in_hand(card, seat)
        if place < 0:
            raise IllegalAction(f"Seat {seat} holds no card {card}.")
        self.hands[seat].pop(place)

    def redeal(self, seat: i64, rng: Rng, known: Iterable[tuple[int, int]] = ()) -> None:
        """Shuffle the other seats' hands into the deck, and deal them as many again.

        `known` has a `(holder, card)` for each card that the seat knows to be in another's hand.
        """
        old = self.hands.copy()
        for other in range(i64(len(old))):
            if other != seat:
                for card in old[other]:
                    self.deck[card] += 1
                    self.deck_size += 1
                self.hands[other] = []
        for holder, card in known:
            self.deal(card, holder)
        for other in range(i64(len(old))):
            while len(self.hands[other]) < len(old[other]):
                self.deal(draw(self.deck, self.deck_size, rng), other)

    def _place_in_hand(self, card: i64, seat: i64) -> i64:
        hand = self.hands[seat]
        for place in range(i64(len(hand))):
            if i64(hand[place]) == card:
                return place
        return -1
