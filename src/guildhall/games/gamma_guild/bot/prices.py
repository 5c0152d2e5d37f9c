"""What it costs, in average members, to finish a quest. It is worked out from the pack.

The model: members come one at a time, at random. Each is either sent, at its price, or passed
over, at a small loss that grows as the other columns run out. The best choices give the cost.
"""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import array
from guildhall.games.gamma_guild.bot.wants import Wants, face_down
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.tables import Setup

BODY: Final = 0.97  # What a member is worth for being there at all, in levels.
_LOSS_IN_PASSING: Final = [0.61, 0.31, 0.24, 0.17]  # With one open column, two, and so on.
_HOPELESS: Final = 40.0
_MOST_NEEDS: Final = 40_000
_MOST_PACKS: Final = 3


class Need:
    """What a quest still wants, with its price."""

    def __init__(self, wants: Wants, costs: list[float], kinds: int) -> None:
        self.wants = wants
        self.met = wants.is_met()
        self.jammed = wants.is_jammed()
        self.costs = vec[float](costs)  # With one open column, two, and so on.
        self.next: list[Need | None] = [None] * kinds  # After each kind of member, once known.


class Prices:
    """A cache of pure functions of the pack: what it holds never changes an answer."""

    def __init__(self, setup: Setup) -> None:
        self._needs: dict[int, Need] = {}
        cards = [(int(card.type), int(card.level)) for card in setup.cards]
        kinds, size = sorted(set(cards)), float(len(cards))
        self._kinds = [_Kind(kind[0], kind[1], cards.count(kind) / size) for kind in kinds]
        self._kind_of = array([kinds.index(card) for card in cards])
        self.per_level = 1 / (sum([level for _, level in cards]) / size + BODY)
        self.face_down = vec[float](
            [
                min(self.need(face_down(setup, card)).costs[t.COLUMNS - 1], _HOPELESS / 2)
                for card in range(len(setup.quests))
            ]
        )

    def member(self, level: i64) -> float:
        return (float(level) + BODY) * self.per_level

    def need(self, wants: Wants) -> Need:
        if len(self._needs) >= _MOST_NEEDS:  # Never midway, which would repeat the work.
            self._needs.clear()
        return self._need(wants)

    def kind(self, card: i64, type: i64, level: i64) -> i64:
        """The member's kind, or NONE if a perk has changed them."""
        place = self._kind_of[card]
        kind = self._kinds[place]
        return place if type == kind.type and level == kind.level else i64(t.NONE)

    def after(self, need: Need, place: i64) -> Need:
        """What is left once a member of a kind is sent, whom no other quest weakens."""
        known = need.next[place]
        if known is None:
            kind, wants = self._kinds[place], need.wants
            worth = wants.traits.worth(kind.type, kind.level)
            known = self.need(wants.after(kind.type, kind.level, worth))
            need.next[place] = known
        return known

    def _need(self, wants: Wants) -> Need:
        key: int = wants.key()
        need = self._needs.get(key)
        if need is None:
            need = Need(wants, self._costs(wants), len(self._kinds))
            self._needs[key] = need
        return need

    def _costs(self, wants: Wants) -> list[float]:
        if wants.is_met():
            return [0.0] * t.COLUMNS
        if wants.is_jammed():
            return [_HOPELESS] * t.COLUMNS
        own = wants.traits
        helpers: list[tuple[_Kind, Need]] = []
        for kind in self._kinds:
            if own.bars(kind.type, kind.level) == t.ALLOWED:
                after = wants.after(kind.type, kind.level, own.worth(kind.type, kind.level))
                if after.is_nearer_than(wants):
                    helpers.append((kind, self._need(after)))
        return [self._cost(helpers, others) for others in range(t.COLUMNS)]

    def _cost(self, helpers: list[tuple[_Kind, Need]], others: int) -> float:
        """It is best to take the cheapest few kinds and wait for one of them."""
        offers = [(self.member(k.level) + need.costs[others], k.share) for k, need in helpers]
        best, paid, taken = _HOPELESS, 0.0, 0.0
        for cost, share in sorted(offers):
            paid += cost * share
            taken += share
            best = min(best, (paid + _LOSS_IN_PASSING[others] * (1 - taken)) / taken)
        return best


class _Kind:
    def __init__(self, type: i64, level: i64, share: float) -> None:
        self.type = type
        self.level = level
        self.share = share  # Of the guild deck.


class _Shelf:
    """Keeps prices out of states and their pickles, yet warm for each copy of a recent game."""

    def __init__(self) -> None:
        self.latest: tuple[Setup, Prices] | None = None
        self.by_pack: dict[object, Prices] = {}


_SHELF: Final = _Shelf()


def prices_for(setup: Setup) -> Prices:
    latest = _SHELF.latest
    if latest is not None and latest[0] is setup:
        return latest[1]
    pack = setup.ties_lead, setup.cards_key
    prices = _SHELF.by_pack.get(pack)
    if prices is None:
        if len(_SHELF.by_pack) >= _MOST_PACKS:
            _SHELF.by_pack.clear()
        prices = _SHELF.by_pack[pack] = Prices(setup)
    _SHELF.latest = setup, prices
    return prices
