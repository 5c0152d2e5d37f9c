"""A cache that is bounded by bytes, and costs one look in a dict on a hit."""

from collections.abc import Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

MEGABYTE = 1 << 20


class Memo(Generic[K, V]):
    """Keeps two generations. When the young one is full, what it did not use is forgotten.

    Threads share one with no lock: at worst a race forgets an entry, or misses one in the count.
    """

    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes // 2
        self._young: dict[K, tuple[V, int]] = {}
        self._old: dict[K, tuple[V, int]] = {}
        self._used = 0

    def get(self, key: K) -> V | None:
        if found := self._young.get(key):
            return found[0]
        found = self._old.pop(key, None)
        return self.keep(key, *found) if found else None

    def keep(self, key: K, value: V, size: int) -> V:
        """Returns the value, even if it is too large to keep."""
        if size <= self._room:
            if self._used + size > self._room:
                self._old, self._young, self._used = self._young, {}, 0
            self._young[key] = value, size
            self._used += size
        return value

    def clear(self) -> None:
        self._old, self._young, self._used = {}, {}, 0
