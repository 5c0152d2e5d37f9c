"""Cards that a team uses in nearly every game, tested by experiment.

There are no games without such a card to compare it with. So the same deals are played again,
each with a random few of these cards doing what another card of their sheet does. A card's
effect is how much more of the win rate is lost on the deals where it was swapped.
"""

import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from guildhall.core.game import Game
from guildhall.lab.batches import Result
from guildhall.lab.estimates import Estimate, Mean, critical
from guildhall.lab.runner import Results, Runner
from guildhall.lab.swaps import SHARE, Swap, is_playable, swapped
from guildhall.lab.uses import CardNames, PackRow

_USUAL = 0.8  # The share of games that makes a card a staple.
_MOST_STAPLES, _MOST_PEERS = 60, 12
_FEWEST_SWAPPED = 20


def find_staples(
    game: Game, results: Iterable[Result], games: int, only: PackRow = ()
) -> dict[PackRow, Swap]:
    # Rivals may share a card, so taking it from both says nothing of what it is worth to one.
    if not game.cooperative or games * SHARE < _FEWEST_SWAPPED:
        return {}
    names, used = CardNames(game.pack), Counter[PackRow]()
    for result in results:
        used.update(sorted(names.users(result.uses, result.sides)))
    places = {
        (sheet, *row.identity()): number
        for sheet, rows in game.pack.sheets.items()
        for number, row in enumerate(rows)
    }
    usual = [row for row, n in used.most_common() if n >= _USUAL * games and row in places]
    usual = [row for row in usual if row == only] if only else usual
    swaps = {row: _swap(game, row[0], places[row]) for row in usual[:_MOST_STAPLES]}
    return {row: swap for row, swap in swaps.items() if swap.peers}


def _swap(game: Game, sheet: str, row: int) -> Swap:
    others = [other for other in range(len(game.pack.sheets[sheet])) if other != row]
    random.Random(row).shuffle(others)
    trials = (
        (peer, swapped(game.pack, [(sheet, row, peer)])) for peer in others[: 2 * _MOST_PEERS]
    )
    peers = (peer for peer, pack in trials if is_playable(type(game), pack))
    return Swap(sheet, row, tuple(islice(peers, _MOST_PEERS)))


def staple_effects(
    runner: Runner, staples: Mapping[PackRow, Swap], plain: Results, among: int
) -> dict[PackRow, Estimate]:
    """Plays the deals of `plain` again, with swaps."""
    batch = replace(plain.batch, cards=False, swaps=tuple(staples.values()))
    with_swaps = runner.play("Swapping cards", batch, plain.games)
    outcomes = Counter((a.won(0), b.won(0)) for a, b in zip(plain, with_swaps, strict=True))
    # What a deal was likely to give with swaps, knowing whether it was won without any.
    likely = [
        outcomes[won, True] / (outcomes[won, True] + outcomes[won, False] or 1)
        for won in (False, True)
    ]
    losses = {row: (Mean(), Mean()) for row in staples}  # With the card kept, and swapped.
    for number, (before, after) in enumerate(zip(plain, with_swaps, strict=True)):
        for row, swap in staples.items():
            is_swapped = swap.peer_on(batch.deal(number)) is not None
            losses[row][is_swapped].add(likely[before.won(0)] - after.won(0))
    effects = {}
    for row, (kept, gone) in losses.items():
        if kept.count and gone.count:
            value = gone.total / gone.count - kept.total / kept.count
            reach = critical(among, gone.count) * math.hypot(_error(kept), _error(gone))
            effects[row] = Estimate(
                value, max(-1, value - reach), min(1, value + reach), gone.count
            )
    return effects


def _error(losses: Mean) -> float:
    """With one game lost and one won added, so that a run of equal results is not certainty."""
    count = losses.count + 2
    return math.sqrt(((losses.squares + 2) / count - (losses.total / count) ** 2) / count)
