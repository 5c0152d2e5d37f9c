"""What it costs, in average members, to finish a quest. It is worked out from the pack.

The model: members come one at a time, at random. Each is either sent, at its price, or passed
over, at a small loss that grows as the other columns run out. The best choices give the cost.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from guildhall.games.gamma_guild.bot import weights as w
from guildhall.games.gamma_guild.bot.features import Wants, face_down
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.tables import Setup

_HOPELESS: Final = 40.0
_MOST_COSTS: Final = 200_000
_MOST_PACKS: Final = 3


class Prices:
    """A cache of pure functions of the pack: what it holds never changes an answer."""

    def __init__(self, setup: Setup) -> None:
        self._costs: dict[int, float] = {}
        kinds = [(int(card.type), int(card.level)) for card in setup.cards]
        size = float(len(kinds))
        self._kinds = [_Kind(k[0], k[1], kinds.count(k) / size) for k in sorted(set(kinds))]
        self.per_level = 1 / (sum([level for _, level in kinds]) / size + w.BODY)
        self.face_down = [
            min(self.cost(face_down(setup, card), t.COLUMNS), _HOPELESS / 2)
            for card in range(len(setup.quests))
        ]

    def member(self, level: i64) -> float:
        return (float(level) + w.BODY) * self.per_level

    def cost(self, wants: Wants, open_columns: i64) -> float:
        if len(self._costs) >= _MOST_COSTS:  # Never midway, which would repeat the work.
            self._costs.clear()
        return self._cost(wants, open_columns)

    def _cost(self, wants: Wants, open_columns: i64) -> float:
        if wants.is_met():
            return 0.0
        if wants.is_jammed():
            return _HOPELESS
        key: int = wants.key() * t.COLUMNS + open_columns - 1
        known = self._costs.get(key)
        if known is not None:
            return known
        cost = self._work_out(wants, open_columns)
        self._costs[key] = cost
        return cost

    def _work_out(self, wants: Wants, open_columns: i64) -> float:
        own = wants.traits
        offers: list[tuple[float, float]] = []
        for kind in self._kinds:
            if own.bars(kind.type, kind.level) == t.ALLOWED:
                after = wants.after(kind.type, kind.level, own.worth(kind.type, kind.level))
                if after.is_nearer_than(wants):
                    cost = self.member(kind.level) + self._cost(after, open_columns)
                    offers.append((cost, kind.share))
        # It is best to take the cheapest few kinds and wait for one of them.
        loss = _loss_in_passing(open_columns)
        best, paid, taken = _HOPELESS, 0.0, 0.0
        for cost, share in sorted(offers):
            paid += cost * share
            taken += share
            best = min(best, (paid + loss * (1 - taken)) / taken)
        return best


class _Kind:
    def __init__(self, type: i64, level: i64, share: float) -> None:
        self.type = type
        self.level = level
        self.share = share  # Of the guild deck.


def _loss_in_passing(open_columns: i64) -> float:
    if open_columns >= 3:
        return w.PASS_OF_FOUR if open_columns == 4 else w.PASS_OF_THREE
    return w.PASS_OF_TWO if open_columns == 2 else w.PASS_OF_ONE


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
