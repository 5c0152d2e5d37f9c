"""Chance from a secret, so that "the same deal" stays the same whatever the players choose."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from hashlib import blake2b
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from guildhall.core.state import State


@dataclass(frozen=True)
class ChanceKey:
    """Names a chance event: "seat 0 forage, day 9", or "guild deck, shuffle 2".

    Dice may share a name: each use is a new roll. All draws from one shuffle of a deck share a
    name, and their weights are the copies left. `position` picks a card that was laid face down
    from that shuffle, in place of the top one. Dice with a `day` have a name that no other day
    uses, so the dealer forgets them when another day comes.
    """

    name: str
    deck: bool = False
    position: int | None = None
    day: int | None = None


class Dealer:
    """Decides chance from a secret and each event's key. It must be shown every outcome."""

    def __init__(self, secret: str | int) -> None:
        self._secret = blake2b(str(secret).encode(), digest_size=32).digest()
        self._drawn: dict[str, Counter[int]] = {}
        self._rolls: Counter[str] = Counter()
        self._day: int | None = None
        self._rolls_today: Counter[str] = Counter()

    def outcome(self, state: State) -> int:
        """What chance does next. Asking changes nothing."""
        key, weights = state.chance_key(), state.chance_weights()
        return self._draw(key, weights) if key.deck else self._roll(key, weights)

    def observe(self, key: ChanceKey, outcome: int) -> None:
        if key.deck:
            self._drawn.setdefault(key.name, Counter())[outcome] += 1
        elif key.day is None:
            self._rolls[key.name] += 1
        else:
            if key.day != self._day:
                self._day, self._rolls_today = key.day, Counter()
            self._rolls_today[key.name] += 1

    def deal(self, state: State) -> int:
        """The next outcome, counted as dealt. The caller applies it."""
        outcome = self.outcome(state)
        self.observe(state.chance_key(), outcome)
        return outcome

    def _hash(self, text: str) -> bytes:
        return blake2b(text.encode(), key=self._secret, digest_size=16).digest()

    def _roll(self, key: ChanceKey, weights: list[tuple[int, int]]) -> int:
        earlier = (self._rolls if key.day is None else self._rolls_today)[key.name]
        number = int.from_bytes(self._hash(f"{key.name}|roll {earlier}"), "big")
        left = number % sum(weight for _, weight in weights)
        for outcome, weight in weights:
            left -= weight
            if left < 0:
                return outcome
        raise AssertionError("The roll is below the sum of the weights.")

    def _draw(self, key: ChanceKey, weights: list[tuple[int, int]]) -> int:
        left = Counter(dict(weights))
        drawn = self._drawn.get(key.name, Counter())
        shuffled = sorted(
            (self._hash(f"{key.name}|{card}|{copy}"), card)
            for card in (left if key.position is None else left.keys() | drawn.keys())
            for copy in range(left.get(card, 0) + drawn.get(card, 0))
        )
        if key.position is not None and left[shuffled[key.position][1]]:
            return shuffled[key.position][1]
        passed: Counter[int] = Counter()
        for _, card in shuffled:
            passed[card] += 1
            if passed[card] > drawn[card]:
                return card
        raise AssertionError("A deck that is drawn from has a card left.")
