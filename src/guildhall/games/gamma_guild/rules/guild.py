"""Guild cards: where each one is, and its level and type as perks have changed them."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core import bits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.facts import Member
from guildhall.games.gamma_guild.rules.tables import Setup


@mypyc_attr(serializable=True, acyclic=True)
class Guild:
    def __init__(self, setup: Setup, source: Guild | None = None) -> None:
        self.setup = setup
        if source is None:
            self._gather()
        else:
            self._copy_from(source)

    def _gather(self) -> None:
        setup = self.setup
        self.where: vec[i64] = setup.all_in_deck[:]
        self.levels: vec[i64] = setup.levels[:]
        self.types: vec[i64] = setup.types[:]
        # Tallies that `put` keeps true, for each place.
        self.piles: vec[i64] = setup.no_piles[:]  # The set of its cards.
        self.counts: vec[i64] = setup.no_piles[:]
        self.sums: vec[i64] = setup.no_piles[:]  # Of their levels. For quests only.
        self._of_type: vec[i64] = setup.no_types[:]
        self.piles[t.DECK] = bits.below(len(setup.cards))
        self.counts[t.DECK] = len(setup.cards)

    def _copy_from(self, source: Guild) -> None:
        self.where = source.where[:]
        self.levels = source.levels[:]
        self.types = source.types[:]
        self.piles = source.piles[:]
        self.counts = source.counts[:]
        self.sums = source.sums[:]
        self._of_type = source._of_type[:]

    def put(self, card: i64, place: i64) -> None:
        """Move a card. One that leaves play loses what perks did to it."""
        old, counts, piles = self.where[card], self.counts, self.piles
        self.where[card] = place
        counts[old] -= 1
        counts[place] += 1
        piles[old] = bits.without(piles[old], card)
        piles[place] = bits.plus(piles[place], card)
        if old < t.COLUMNS:
            self.sums[old] -= self.levels[card]
            self._of_type[old * t.TYPES + self.types[card]] -= 1
        if place < t.COLUMNS:
            self.sums[place] += self.levels[card]
            self._of_type[place * t.TYPES + self.types[card]] += 1
        elif place in (t.EXHAUSTED, t.HELD_AS_PERK):
            self.levels[card] = self.setup.levels[card]
            self.types[card] = self.setup.types[card]

    def put_all(self, old: i64, place: i64) -> None:
        while self.piles[old]:
            self.put(bits.lowest(self.piles[old]), place)

    def change_type(self, card: i64, type: i64) -> None:
        place = self.where[card]
        self.put(card, t.HAND)  # Out and back, so that a quest counts the new type.
        self.types[card] = type
        self.put(card, place)

    def of_type(self, column: i64, type: i64) -> i64:
        return self._of_type[column * t.TYPES + type]

    def fewest_of_a_type(self, column: i64) -> i64:
        return min(min(self.of_type(column, 0), self.of_type(column, 1)), self.of_type(column, 2))

    def assigned(self) -> i64:
        """The set of the members on quests and on the mission."""
        cards: i64 = 0
        for place in range(i64(t.PLACES)):
            cards |= self.piles[place]
        return cards

    def left_to_draw(self) -> i64:
        return self.counts[t.DECK] + self.counts[t.EXHAUSTED]

    def cards_at(self, place: i64) -> list[int]:
        return bits.members(self.piles[place])

    def member(self, card: i64) -> Member:
        return Member(card, self.types[card], self.levels[card])
