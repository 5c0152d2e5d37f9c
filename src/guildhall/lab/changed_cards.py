"""The part of a comparison about cards that only one of the two packs has."""

from collections.abc import Collection
from dataclasses import replace

from guildhall.core.game import Game
from guildhall.core.text import count, some_of
from guildhall.lab.card_effects import card_figures
from guildhall.lab.card_report import EFFECT, card_line, games_with
from guildhall.lab.examples import shown_by
from guildhall.lab.runner import Results
from guildhall.lab.study import Part, Section
from guildhall.lab.uses import PackRow, label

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
    told = sorted(zip(cards, lines, strict=True), key=lambda pair: not pair[1].verdict)
    for card, line in told[:_MOST_TOLD]:
        effect = line.figures.get(EFFECT)
        worth = f"Its effect on winning is {effect}" if effect else "That is too few to judge it"
        verdict = f", so it is {line.verdict} for its kind" if line.verdict else ""
        sentence = (
            f"{line.label}, {how}, comes up in {card.used.value:.0%} of games. {worth}{verdict}."
        )
        findings.append(shown_by(sentence, games_with(game, results, card)))
    if told[_MOST_TOLD:]:
        findings.append(f"The figures have {count(len(told) - _MOST_TOLD, f'more {how} card')}.")
    if unused:
        findings.append(f"Never used, of those {how}: {some_of(list(map(label, unused)), 12)}.")
    section = Section(f"cards: {how}", f"Cards {how}", _NOTE, lines, EFFECT, 0)
    return findings, [section] if lines else []
