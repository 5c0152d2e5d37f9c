"""Each card's use, and its effect on winning.

A card's plain win rate says little. Winners use more cards, late cards are seen only by those
who last, and some can be played only from ahead. So a card's first use is compared only with
first uses of other cards in like positions: the same sheet and way of use, turn order and side,
about the same move, and about the same evaluation just before. The effect is the regression of
winning on the card within those strata.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from guildhall.core.pack import Pack
from guildhall.lab.batches import Result
from guildhall.lab.estimates import Estimate, Mean, Rate, critical
from guildhall.lab.uses import CardNames, PackRow, Use, label

_SAMPLE = 500  # The games that set the edges of the strata.
_FEWEST_GAMES = 20

Group = tuple[str, str]  # The sheet, and the way of use.
Card = tuple[PackRow, str]  # The row, and the way of use.
Stratum = tuple[int, str, int, int]  # Place in the turn order, side, stage and standing.


@dataclass(frozen=True)
class CardFigures:
    row: PackRow
    way: str
    used: Estimate  # The share of games in which someone used it.
    times: Estimate  # Uses in a game.
    effect: Estimate | None  # None where there was too little to compare it with.

    @property
    def name(self) -> str:
        return label(self.row)

    @property
    def sheet(self) -> str:
        return self.row[0]


def card_figures(
    pack: Pack,
    results: Iterable[Result],
    games: int,
    apart: Collection[PackRow] = (),
    only: Collection[PackRow] = (),
) -> tuple[list[CardFigures], list[PackRow]]:
    """The cards' figures, and the cards that nobody used. Reads `results` three times.

    The rows in `apart` are tested by other means, but count among the cards tested.
    With `only`, the rest of the pack is there just to compare those with.
    """
    names = CardNames(pack)
    find = cache(names.find)

    def grouped(result: Result) -> Iterator[tuple[Group, list[tuple[Card, Use]]]]:
        groups = defaultdict(list)
        for use in result.uses:
            row = find(use.card, result.sides[use.seat])
            groups[row[0], use.way].append(((row, use.way), use))
        return iter(groups.items())

    samples: dict[Group, list[tuple[Use, str]]] = defaultdict(list)
    for result in islice(results, _SAMPLE):
        for group, uses in grouped(result):
            samples[group] += [(use, result.sides[use.seat]) for _, use in uses]
    models: dict[Group, _Model] = {}
    times: dict[Card, Mean] = defaultdict(Mean)
    for result in results:
        for group, uses in grouped(result):
            if group not in models:
                models[group] = _Model(samples.pop(group, []), games / min(games, _SAMPLE))
            models[group].tally(uses, result)
            in_game: Counter[Card] = Counter()
            for card, use in uses:
                in_game[card] += use.times
            for card, number in in_game.items():
                times[card].add(number)
    for result in results:
        for group, uses in grouped(result):
            models[group].weigh(uses, result)

    seen = {row for row, _ in times}
    asked = set(only or [*seen, *names.rows()])
    times = {card: mean for card, mean in times.items() if card[0] in asked}
    slopes = {
        card: slope
        for model in models.values()
        for card, slope in model.slopes()
        if card in times and times[card].count >= _FEWEST_GAMES and card[0] not in apart
    }
    figures = []
    for card, mean in times.items():
        effect = None
        if card in slopes:
            value, error = slopes[card]
            reach = critical(len(slopes) + len(apart), mean.count) * error
            effect = Estimate(value, max(-1, value - reach), min(1, value + reach), mean.count)
        used = Rate(mean.count, games).estimate()
        each = Mean(mean.total, mean.squares, games).estimate()
        each = Estimate(each.value, max(0, each.low), each.high, games)
        figures.append(CardFigures(*card, used, each, effect))
    # Only where a quarter of its like were in play: terrain, or an absent army, is not "unused".
    in_play, rows = Counter(row[:-1] for row in seen), Counter(row[:-1] for row in names.rows())
    usual = (row for row in names.rows() if 4 * in_play[row[:-1]] >= rows[row[:-1]])
    return figures, [row for row in usual if row in asked and row not in seen]


class _Model:
    """One group's regressions. `tally` sees every game, and then `weigh` does."""

    def __init__(self, sample: Sequence[tuple[Use, str]], scale: float) -> None:
        # More games afford finer strata, and need them: smaller biases would show.
        each = scale * len(sample) / max(1, len({(use.seat, side) for use, side in sample}))
        fineness = (each / 40) ** 0.5
        self._stages = _edges([use.stage for use, _ in sample], min(max(fineness, 3), 12))
        self._standings = _edges([use.standing for use, _ in sample], min(max(fineness, 5), 20))
        self._cards: dict[Card, int] = {}
        self._counts: dict[Stratum, Counter[int]] = defaultdict(Counter)
        self._wins: Counter[Stratum] = Counter()
        self._shares: dict[Stratum, np.ndarray] = {}
        self._sums = np.zeros((6, 0))

    def tally(self, uses: Sequence[tuple[Card, Use]], result: Result) -> None:
        for card, use in uses:
            stratum = self._stratum(use, result)
            self._counts[stratum][self._cards.setdefault(card, len(self._cards))] += 1
            self._wins[stratum] += result.won(use.seat)

    def weigh(self, uses: Sequence[tuple[Card, Use]], result: Result) -> None:
        if not self._shares:
            self._settle()
        # Per card, this game's part in the slope's numerator and denominator.
        rise, run = np.zeros((2, len(self._cards)))
        spreads = np.zeros((len(result.returns), len(self._cards)))
        for card, use in uses:
            stratum = self._stratum(use, result)
            size, wins = self._counts[stratum].total(), self._wins[stratum]
            surprise = -self._shares[stratum]
            surprise[self._cards[card]] += 1
            rise += surprise * (result.won(use.seat) - wins / size)
            run += surprise**2
            chance = (wins + 0.5) / (size + 1)
            spreads[use.seat] += surprise * (chance * (1 - chance)) ** 0.5
        expected = (spreads**2).sum(axis=0)
        self._sums += [rise, run, rise**2, rise * run, run**2, expected]

    def slopes(self) -> Iterator[tuple[Card, tuple[float, float]]]:
        """Each card's slope and standard error, with the games as the independent units."""
        for card, index in self._cards.items():
            rise, run, rises, cross, runs, expected = map(float, self._sums[:, index])
            # Cards that always come together cancel out, and leave only rounding to compare.
            if run >= _FEWEST_GAMES / 4 and expected >= 1:
                slope = rise / run
                observed = rises - 2 * slope * cross + slope**2 * runs
                # A card seen 20 times, all of them wins, shows no spread but is still uncertain.
                yield card, (slope, max(observed, expected) ** 0.5 / run)

    def _settle(self) -> None:
        self._sums = np.zeros((6, len(self._cards)))
        for stratum, counts in self._counts.items():
            shares = self._shares[stratum] = np.zeros(len(self._cards))
            shares[list(counts)] = np.array(list(counts.values())) / counts.total()

    def _stratum(self, use: Use, result: Result) -> Stratum:
        stage = bisect_left(self._stages, use.stage)
        return (
            result.place(use.seat),
            result.sides[use.seat],
            stage,
            bisect_left(self._standings, use.standing),
        )


def _edges(values: Sequence[float], parts: float) -> list[float]:
    """Cuts the values into about so many equal parts. With few values, each has its own."""
    ordered, distinct = sorted(values), sorted(set(values))
    if len(distinct) <= parts:
        return distinct
    return sorted({ordered[len(ordered) * cut // int(parts)] for cut in range(1, int(parts))})
