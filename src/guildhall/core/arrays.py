"""Native int arrays for states. A deck is one: the count of each card left."""

import copyreg
from collections.abc import Iterable
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.rng import Rng


def zeros(length: i64) -> vec[i64]:
    return vec[i64]([0] * length)


def array(items: Iterable[int]) -> vec[i64]:
    return vec[i64]([item for item in items])  # noqa: C416 - mypyc builds this form in place


def total(counts: vec[i64]) -> i64:
    result: i64 = 0
    for count in counts:
        result += count
    return result


def weights(counts: vec[i64], first: i64 = 0) -> list[tuple[int, int]]:
    """`chance_weights` for a draw in which card 0 is the action `first`."""
    return [(first + card, counts[card]) for card in range(len(counts)) if counts[card] > 0]


def draw(counts: vec[i64], size: i64, rng: Rng) -> i64:
    """A random card from a deck of `size` cards in all. The deck is not changed."""
    left = rng.below(size)
    card: i64 = 0
    while left >= counts[card]:
        left -= counts[card]
        card += 1
    return card


def _reduce(items: Any) -> tuple[object, tuple[list[int]]]:
    return array, (list(items),)


_EMPTY: Any = zeros(0)
copyreg.pickle(type(_EMPTY), _reduce)  # type: ignore[arg-type]
