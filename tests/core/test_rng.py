import pickle
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from guildhall import Rng


def test_a_seed_gives_these_numbers_in_every_build():
    rng = Rng(7)
    assert [rng.below(1000) for _ in range(5)] == [431, 436, 213, 471, 443]


@pytest.mark.parametrize("seed", [0, -1, 2**200, np.int64(5)])
def test_any_whole_number_is_a_seed(seed):
    assert Rng(seed).bits() == Rng(int(seed)).bits() != Rng(int(seed) + 1).bits()


def test_shuffles_are_even():
    rng, orders = Rng(1), Counter()
    for _ in range(12_000):
        cards = [0, 1, 2, 3]
        rng.shuffle(cards)
        orders[tuple(cards)] += 1
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.01


def test_a_large_bound_has_no_bias():
    # With no rejection step, two remainders in three would come up 3/8 of the time and one 1/4.
    rng = Rng(2)
    remainders = Counter(rng.below(3 * 2**29) % 3 for _ in range(6000))
    assert chisquare(list(remainders.values())).pvalue > 0.01


def test_a_pickled_generator_goes_on_alike():
    rng = Rng(3)
    rng.bits()
    assert pickle.loads(pickle.dumps(rng)).bits() == rng.bits()


def test_choice_takes_any_sequence_and_refuses_an_empty_one():
    assert Rng(4).choice("abc") == Rng(4).choice(["a", "b", "c"])
    with pytest.raises(IndexError, match="nothing to choose"):
        Rng(4).choice([])
