"""The part of a comparison about cards and sides that only one of the two packs has."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from guildhall.core.game import Game
from guildhall.core.text import count, some_of
from guildhall.lab.batches import Result
from guildhall.lab.card_effects import card_figures
from guildhall.lab.card_report import EFFECT, card_line, games_with
from guildhall.lab.estimates import Rate
from guildhall.lab.examples import games_where, shown_by
from guildhall.lab.measures import side_measures
from guildhall.lab.runner import Results
from guildhall.lab.study import Figure, Line, Part, Section
from guildhall.lab.uses import PackRow, label
from guildhall.packs.schema import loosely

_MOST_TOLD = 8
_NOTE = (
    "Each is measured in the pack that has it, as in a report: beside others of its kind, in like "
    "positions. The effects' intervals are widened for these cards."
)


def lone_cards(game: Game, results: Results, rows: Collection[PackRow], how: str) -> Part:
    """`rows` were "added" or "removed", and `game` has them."""
    if not rows:
        return [], []
    cards, unused = card_figures(game.pack, results, results.games, only=rows)
    cards.sort(key=lambda card: (-abs(card.effect.value) if card.effect else 1, card.name))
    repeated = {card.row for card in cards if sum(card.row == other.row for other in cards) > 1}
    lines, findings = [], list[str]()
    for card in cards:
        line = card_line(game, card)
        lines.append(
            replace(line, label=f"{card.name} ({card.way})") if card.row in repeated else line
        )
    pairs = sorted(zip(cards, lines, strict=True), key=lambda pair: not pair[1].verdict)
    told = [(card, line) for card, line in pairs if card.effect]
    for card, line in told[:_MOST_TOLD]:
        verdict = f", so it is {line.verdict} for its kind" if line.verdict else ""
        sentence = (
            f"{line.label}, {how}, comes up in {card.used.value:.0%} of games. "
            f"Its effect on winning is {line.figures[EFFECT]}{verdict}."
        )
        findings.append(shown_by(sentence, games_with(game, results, card)))
    if told[_MOST_TOLD:]:
        findings.append(f"The figures have {count(len(told) - _MOST_TOLD, f'more {how} card')}.")
    if untold := [(card, line) for card, line in pairs if not card.effect]:
        named = some_of([f"{line.label} in {card.used.value:.0%}" for card, line in untold], 8)
        sentence = f"Of those {how}, these need more games to be judged. They come up: {named}."
        games = [one for card, _ in untold[:2] for one in games_with(game, results, card)]
        findings.append(shown_by(sentence, games))
    if unused:
        findings.append(f"Never used, of those {how}: {some_of(list(map(label, unused)), 12)}.")
    section = Section(f"cards: {how}", f"Cards {how}", _NOTE, lines, EFFECT, 0)
    return findings, [section] if lines else []


def lone_sides(results: Results, rows: Collection[PackRow], how: str) -> Part:
    """The win rate of each army or family among `rows`."""
    names = {loosely(row[1]) for row in rows if len(row) == 2}
    rates = defaultdict[str, Rate](Rate)
    for result in results:
        for side, won in side_measures(result).items():
            if loosely(side) in names:
                rates[side].add(won)
    findings, lines = list[str](), []
    for side, rate in sorted(rates.items()):
        figure = Figure(rate.estimate(len(rates)), "rate")
        lines.append(Line(side, {"Win rate": figure}))
        sentence = f"{side}, {how}, wins {figure} of {count(rate.count, 'game')}."
        games = games_where(results, f"{side} wins", partial(_wins, side))
        findings.append(shown_by(sentence, games))
    section = Section(f"sides: {how}", f"Sides {how}", "", lines, "Win rate")
    return findings[:_MOST_TOLD], [section] if lines else []


def _wins(side: str, result: Result) -> bool:
    return bool(side_measures(result).get(side))
