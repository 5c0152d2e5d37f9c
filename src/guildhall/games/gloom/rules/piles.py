"""The deck, the discards and the hands, with who has seen which card change hands."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import total, zeros
from guildhall.core.decks import Hands
from guildhall.core.rng import Rng
from guildhall.games.gloom.rules.tables import Box

Sighting = tuple[int, int, int]  # A seat knows that another seat holds a card.
Taken = tuple[int, int]  # A seat has just taken a card, and may play it for free.


@mypyc_attr(serializable=True)
class Piles(Hands):
    """`sightings` and `taken` are seldom used, so copies share them: replace, never edit."""

    def __init__(
        self,
        deck: vec[i64],
        discards: vec[i64],
        hands: list[list[int]],
        sightings: list[Sighting],
        taken: list[Taken],
    ) -> None:
        # Set here, since a copy must not pay for counting a deck.
        self.deck = deck
        self.discards = discards
        self.hands = hands
        self.sightings = sightings
        self.taken = taken  # A card stays listed if it is discarded, so their number is public.
        self.deck_size: i64 = 0
        self.discards_size: i64 = 0
        self.shuffles: i64 = 0

    def copy(self) -> Piles:
        hands = [hand.copy() for hand in self.hands]
        twin = Piles(self.deck[:], self.discards[:], hands, self.sightings, self.taken)
        twin.deck_size = self.deck_size
        twin.discards_size = self.discards_size
        twin.shuffles = self.shuffles
        return twin

    def show(self, card: i64, seat: i64) -> None:
        """The card leaves the hand, and everyone sees it go."""
        self.take(card, seat)
        if len(self.sightings) > 0:
            for knower in range(i64(len(self.hands))):
                self._forget((knower, seat, card))

    def discard_hand(self, seat: i64) -> None:
        for card in self.hands[seat]:
            self.discard(card)
        self.hands[seat] = []
        if len(self.sightings) > 0:
            self.sightings = [seen for seen in self.sightings if seen[1] != int(seat)]

    # Cards that change hands.

    def hand_over(self, card: int, giver: int, taker: int) -> None:
        """Only the two see which card it is, so nobody else is sure of the giver's hand now."""
        self.take(card, giver)
        self.give(card, taker)
        self._forget((taker, giver, card))
        sure = [seen for seen in self.sightings if seen[1] != giver or seen[0] == taker]
        self.sightings = [*sure, (giver, taker, card)]

    def pick_up(self, card: int, seat: int) -> None:
        """The card comes from the table, so everyone knows where it is."""
        self.give(card, seat)
        seen = [(knower, seat, card) for knower in range(len(self.hands)) if knower != seat]
        self.sightings = self.sightings + seen

    def known_to(self, knower: int, holder: int) -> list[int]:
        return sorted(
            [seen[2] for seen in self.sightings if (seen[0], seen[1]) == (knower, holder)]
        )

    def just_taken(self, seat: int) -> list[int]:
        return [taken[1] for taken in self.taken if taken[0] == seat]

    def keep_just_taken(self, seat: int, cards: list[int]) -> None:
        others = [taken for taken in self.taken if taken[0] != seat]
        self.taken = sorted(others + [(seat, card) for card in cards])

    def guess(self, seat: i64, rng: Rng) -> None:
        """Deal the other hands afresh. A card that the seat saw go into one stays there."""
        if len(self.sightings) == 0:
            self.redeal(seat, rng)
        else:
            self.sightings = [seen for seen in self.sightings if seen[0] == int(seat)]
            self.redeal(seat, rng, [(seen[1], seen[2]) for seen in self.sightings])
        for other in range(i64(len(self.hands))):
            if other != seat and len(self.taken) > 0:
                self._guess_taken(seat, other, rng)

    def _guess_taken(self, knower: int, holder: int, rng: Rng) -> None:
        known, others = self.known_to(knower, holder), self.hands[holder].copy()
        for card in known:
            others.remove(card)
        rng.shuffle(others)
        count = len(self.just_taken(holder))
        self.keep_just_taken(holder, (known + others + [0] * count)[:count])

    def _forget(self, sighting: Sighting) -> None:
        for place, seen in enumerate(self.sightings):
            if seen == sighting:
                self.sightings = self.sightings[:place] + self.sightings[place + 1 :]
                return


def full_deck(box: Box) -> Piles:
    piles = Piles(box.copies[:], zeros(len(box.copies)), [[] for _ in range(box.players)], [], [])
    piles.deck_size = total(box.copies)
    return piles
