"""A seat's deck and hand."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import total
from guildhall.games.neuroshima.rules.tiles import Army, Tile


@mypyc_attr(serializable=True)
class Player:
    def __init__(self, army: Army, deck: vec[i64], left: i64, hand: list[Tile]) -> None:
        self.army = army
        self.deck = deck  # Copies left, by tile.
        self.left = left
        self.hand = hand  # In the army's order.
        self.shuffles: i64 = 0

    def copy(self) -> Player:
        twin = Player(self.army, self.deck[:], self.left, self.hand.copy())
        twin.shuffles = self.shuffles
        return twin

    def take_from_deck(self, index: i64) -> Tile:
        self.deck[index] -= 1
        self.left -= 1
        return self.army.tiles[index]

    def hold(self, tile: Tile) -> None:
        hand = self.hand
        slot: i64 = len(hand)
        hand.append(tile)
        while slot > 0 and hand[slot - 1].index > tile.index:
            hand[slot] = hand[slot - 1]
            slot -= 1
        hand[slot] = tile

    def shuffle_in(self, index: i64) -> None:
        self.deck[index] += 1
        self.left += 1
        self.shuffles += 1


def new_player(army: Army) -> Player:
    return Player(army, army.deck[:], total(army.deck), [])
