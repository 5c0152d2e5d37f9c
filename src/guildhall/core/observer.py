"""An observation as it is written. Most of its numbers are 0, so only the others are kept."""

from typing import final

from librt.vecs import extend, vec
from mypy_extensions import i64

from guildhall.core.arrays import zeros


@final
class Observation:
    """Numbers from 0 to 1, appended in order. Several observations may follow one another."""

    def __init__(self) -> None:
        self.length: i64 = 0  # Of all the numbers.
        self.count: i64 = 0  # Of those that are not 0, which come first in these arrays.
        self.places = zeros(64)
        self.values = vec[float]([0.0] * 64)

    def clear(self) -> None:
        self.length = self.count = 0

    def reserve(self, length: i64) -> i64:
        """Append so many zeros, and return the place of the first."""
        self.length += length
        return self.length - length

    def put(self, place: i64, value: float) -> None:
        """Set a reserved number, once at most."""
        if value != 0:
            if self.count == len(self.places):
                self._grow()
            self.places[self.count] = place
            self.values[self.count] = value
            self.count += 1

    def add(self, value: float) -> None:
        self.put(self.reserve(1), value)

    def flag(self, condition: bool) -> None:
        self.add(1.0 if condition else 0.0)

    def share(self, amount: i64, most: i64) -> None:
        self.add(share(amount, most))

    def one_hot(self, index: i64, length: i64) -> None:
        """All 0 if the index is out of range."""
        first = self.reserve(length)
        if 0 <= index < length:
            self.put(first + index, 1.0)

    def dense(self) -> list[float]:
        numbers = [0.0] * self.length
        for index in range(self.count):
            numbers[self.places[index]] = self.values[index]
        return numbers

    def _grow(self) -> None:
        self.places = extend(self.places, self.places[:])
        self.values = extend(self.values, self.values[:])


def share(amount: i64, most: i64) -> float:
    return min(1.0, float(amount) / float(max(most, i64(1))))
