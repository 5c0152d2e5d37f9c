"""Estimates with intervals, from running sums.

`among` is the number of figures that are searched together for a finding. Bonferroni's
correction widens each interval, so that all of them hold at once 19 times in 20.
"""

import math
from dataclasses import dataclass

from scipy.special import ndtri, stdtrit

from guildhall.core.intervals import wilson

FALSE_ALARMS = 0.05


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    count: int  # The games behind it.

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high


def critical(among: int = 1, count: int | None = None) -> float:
    """How many standard errors an interval reaches: by Student's t, if `count` is given."""
    level = 1 - FALSE_ALARMS / (2 * max(1, among))
    return float(ndtri(level) if count is None else stdtrit(max(1, count - 1), level))


@dataclass
class Rate:
    hits: int = 0
    count: int = 0

    def add(self, hit: float) -> None:
        self.hits += bool(hit)
        self.count += 1

    def estimate(self, among: int = 1) -> Estimate:
        low, high = wilson(self.hits, self.count, critical(among))
        return Estimate(self.hits / self.count, low, high, self.count)


@dataclass
class Mean:
    total: float = 0
    squares: float = 0
    count: int = 0

    def add(self, value: float) -> None:
        self.total += value
        self.squares += value * value
        self.count += 1

    def estimate(self, among: int = 1) -> Estimate:
        mean = self.total / self.count
        variance = max(0, self.squares - self.total * mean) / max(1, self.count - 1)
        reach = critical(among, self.count) * math.sqrt(variance / self.count)
        return Estimate(mean, mean - reach, mean + reach, self.count)


class RateChange(Mean):
    """The change in a rate over pairs of games, each of which adds -1, 0 or 1."""

    def estimate(self, among: int = 1) -> Estimate:
        """Bonett and Price's interval, which stays honest when few pairs differ."""
        count = self.count + 2
        middle = self.total / count
        reach = critical(among) * math.sqrt(((self.squares + 2) / count - middle**2) / count)
        low, high = max(-1.0, middle - reach), min(1.0, middle + reach)
        return Estimate(self.total / self.count, low, high, self.count)
