"""A seeded generator that gives the same numbers compiled and interpreted."""

import operator
import secrets
from collections.abc import Sequence
from hashlib import blake2b
from typing import Final, SupportsIndex, TypeVar

from mypy_extensions import i64, mypyc_attr

T = TypeVar("T")

_MASK: Final = 0xFFFFFFFF
_LARGEST_BOUND: Final = 0x7FFFFFFF
_WARM_UP: Final = 12  # Rounds after which seeds that are close have nothing in common.


@mypyc_attr(serializable=True)
class Rng:
    """Chris Doty-Humphrey's sfc32. Its 32-bit words never overflow a native `i64`."""

    def __init__(self, seed: SupportsIndex | None = None) -> None:
        number = secrets.randbits(128) if seed is None else operator.index(seed)
        words = blake2b(hex(number).encode(), digest_size=12).digest()
        self._a: i64 = int.from_bytes(words[0:4], "little")
        self._b: i64 = int.from_bytes(words[4:8], "little")
        self._c: i64 = int.from_bytes(words[8:12], "little")
        self._count: i64 = 1

    def bits(self) -> i64:
        """32 random bits."""
        b = self._b
        c = self._c
        result = (self._a + b + self._count) & _MASK
        self._count = (self._count + 1) & _MASK
        self._a = b ^ (b >> 9)
        self._b = (c + (c << 3)) & _MASK
        self._c = (((c << 21) | (c >> 11)) + result) & _MASK
        return result

    def below(self, bound: i64) -> i64:
        """An int from 0 to `bound - 1`, all equally likely."""
        if bound < 1 or bound > _LARGEST_BOUND:
            raise ValueError("The bound must be from 1 to 2**31 - 1.")
        product = self.bits() * bound
        if (product & _MASK) < bound:  # Lemire's rejection step, rarely taken, removes the bias.
            unfair = (_MASK + 1 - bound) % bound
            while (product & _MASK) < unfair:
                product = self.bits() * bound
        return product >> 32

    def random(self) -> float:
        """A float from 0 up to, but not including, 1."""
        return float(self.bits()) / 4294967296.0

    def choice(self, items: Sequence[T]) -> T:
        if isinstance(items, list) and len(items) > 0:  # Compiles to direct access.
            return items[self.below(len(items))]  # type: ignore[no-any-return, unused-ignore]
        if len(items) == 0:
            raise IndexError("There is nothing to choose from.")
        return items[self.below(len(items))]

    def shuffle(self, items: list[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


def restart(rng: Rng, seed: i64) -> None:
    """Start afresh from a seed of up to 63 bits, far more quickly than a new `Rng` is made."""
    rng._a = 0
    rng._b = seed & _MASK
    rng._c = (seed >> 32) & _MASK
    rng._count = 1
    for _ in range(i64(_WARM_UP)):
        rng.bits()
