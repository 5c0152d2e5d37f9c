import copy
import pickle
from collections import Counter

import pytest

from guildhall import IllegalAction, Rng
from guildhall.kit import Deck, Hands


def dealt(*hands):
    cards = Hands([2, 2, 1, 1], len(hands))
    for seat, hand in enumerate(hands):
        for card in hand:
            cards.deal(card, seat)
    return cards


def test_a_deck_is_drawn_discarded_and_shuffled_again():
    deck = Deck(copies for copies in (2, 0, 1))
    for card in (2, 0):
        deck.draw(card)
        deck.discard(card)
    assert (deck.left(), deck.weights(10), deck.discarded()) == (1, [(10, 1)], [0, 2])
    before = deck.key("pile")

    deck.reshuffle()

    assert (deck.left(), deck.weights(), deck.discarded()) == (3, [(0, 2), (2, 1)], [])
    assert deck.key("pile") != before


@pytest.mark.parametrize("card", [-1, 3, 4])
def test_a_card_that_is_not_there_is_refused(card):
    cards = dealt([3], [])
    with pytest.raises(IllegalAction, match="The deck holds no card"):
        cards.deal(card, 1)
    with pytest.raises(IllegalAction, match="Seat 1 holds no card"):
        cards.take(card, 1)


def test_a_hand_is_sorted_and_its_own():
    cards = dealt([3, 0], [1])
    cards.hand(0).clear()

    assert (cards.hand(0), cards.hand(None), cards.held(1)) == ([0, 3], [], 1)


def test_a_redeal_is_fair_and_keeps_what_the_seat_knows():
    seen, rng = Counter(), Rng(1)
    for _ in range(600):
        cards = dealt([3], [2, 0])
        cards.redeal(0, rng, known=[(1, 2)])
        seen[(*cards.hand(0), *cards.hand(1), cards.left())] += 1

    assert seen.keys() == {(3, 0, 2, 3), (3, 1, 2, 3)}
    assert min(seen.values()) > 260


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_is_independent(twin_of):
    cards = dealt([3], [2])
    twin = twin_of(cards)
    twin.deal(0, 0)
    twin.discard(1)

    assert (twin.hand(0), twin.left()) == ([0, 3], 3)
    assert (cards.hand(0), cards.weights(), cards.discarded()) == ([3], [(0, 2), (1, 2)], [])
