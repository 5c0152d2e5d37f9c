"""The deck, the discards and the hands. The deck is a count of each card, in no order."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import draw, total, zeros
from guildhall.core.rng import Rng
from guildhall.games.gloom.rules.tables import Box


@mypyc_attr(serializable=True)
class Piles:
    def __init__(self, deck: vec[i64], discards: vec[i64], hands: list[list[int]]) -> None:
        self.deck = deck
        self.discards = discards
        self.hands = hands  # Each is sorted, so that it does not tell the order of its draws.
        self.deck_size: i64 = 0
        self.discards_size: i64 = 0
        self.shuffles: i64 = 0

    def copy(self) -> Piles:
        twin = Piles(self.deck[:], self.discards[:], [hand.copy() for hand in self.hands])
        twin.deck_size = self.deck_size
        twin.discards_size = self.discards_size
        twin.shuffles = self.shuffles
        return twin

    def deal(self, card: i64, seat: i64) -> None:
        self.deck[card] -= 1
        self.deck_size -= 1
        hand = self.hands[seat]
        place: i64 = len(hand)
        while place > 0 and i64(hand[place - 1]) > card:
            place -= 1
        hand.insert(place, card)

    def place_in_hand(self, card: i64, seat: i64) -> i64:
        """Where the seat holds the card, or -1."""
        hand = self.hands[seat]
        for place in range(i64(len(hand))):
            if i64(hand[place]) == card:
                return place
        return -1

    def take(self, card: i64, seat: i64) -> None:
        self.hands[seat].pop(self.place_in_hand(card, seat))

    def discard(self, card: i64) -> None:
        self.discards[card] += 1
        self.discards_size += 1

    def discard_hand(self, seat: i64) -> None:
        for card in self.hands[seat]:
            self.discard(card)
        self.hands[seat] = []

    def reshuffle(self) -> None:
        """The discards become the deck, which was empty."""
        self.deck, self.discards = self.discards, self.deck
        self.deck_size, self.discards_size = self.discards_size, 0
        self.shuffles += 1

    def redeal(self, seat: i64, rng: Rng) -> None:
        """Shuffle the other seats' hands into the deck, and deal them as many again."""
        old = self.hands.copy()
        for other in range(i64(len(old))):
            if other != seat:
                for card in old[other]:
                    self.deck[card] += 1
                    self.deck_size += 1
                self.hands[other] = []
        for other in range(i64(len(old))):
            while len(self.hands[other]) < len(old[other]):
                self.deal(draw(self.deck, self.deck_size, rng), other)


def full_deck(box: Box) -> Piles:
    piles = Piles(box.copies[:], zeros(len(box.copies)), [[] for _ in range(box.players)])
    piles.deck_size = total(box.copies)
    return piles
