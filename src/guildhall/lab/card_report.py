"""The part of a report that is about cards."""

from collections.abc import Sequence
from dataclasses import replace

from guildhall.core.game import Game
from guildhall.core.text import count, listed
from guildhall.lab.batches import Batch
from guildhall.lab.card_effects import CardFigures, card_figures
from guildhall.lab.estimates import Estimate
from guildhall.lab.runner import Results, Runner
from guildhall.lab.staples import find_staples, staple_effects
from guildhall.lab.study import Figure, Line, Part, Section
from guildhall.lab.uses import label

_EFFECT = "Effect on winning"
_EFFECT_NOTE = (
    "The effect is how much more often a seat won after first using this card than after first "
    "using another of its kind in a like position: the same side and place in the turn order, "
    "about the same move, and about the same standing just before, by the game's own evaluation. "
    "So a card gets no credit because winners play more cards, or because it is played late or "
    "from ahead. A card that is used in nearly every game shows only the worth of using it "
    "sooner. What the evaluation misses can still colour an effect, and bots may undervalue a "
    "subtle card, so test a change with lab compare. "
    "The effects' intervals are widened for the {} tested, so that all hold at once."
)
_STAPLE_NOTE = (
    "These are used in nearly every game, so the lab played the same deals again, each with a "
    "random quarter of them given another card's numbers and effects. The effect is how much "
    "more often the game is won with the card as it is. It is measured by experiment, and needs "
    "no like positions. The intervals are widened for the {} tested."
)


def card_part(runner: Runner, game: Game, batch: Batch, results: Results) -> Part:
    staples = find_staples(game, results, results.games)
    cards, unused = card_figures(game.pack, results, results.games, staples)
    among = len(staples) + sum(card.effect is not None for card in cards)
    tested = count(among, "card")
    sections = _by_sheet(cards, _EFFECT_NOTE.format(tested))
    if staples:
        trial = replace(batch, cards=False, swaps=tuple(staples.values()))
        swapped = runner.play("Swapping cards", trial, results.games)
        effects = staple_effects(staples, trial, results, swapped, among)
        ranked = sorted(effects.items(), key=lambda item: -item[1].value)
        lines = [_line(label(row), effect) for row, effect in ranked]
        title, note = "Cards in nearly every game", _STAPLE_NOTE.format(tested)
        sections.append(Section("cards: staples", title, note, lines, _EFFECT, 0))
    every = [line for section in sections for line in section.lines]
    findings = [*_standouts(every, "strong", "raise"), *_standouts(every, "weak", "lower")]
    if findings:
        findings[-1] += f" This allows for the {tested} tested."
    elif among:
        findings.append(f"Of the {tested} tested, none is shown to change the chance of winning.")
    elif cards:
        findings.append("There were too few games to test any card. Play more with --games.")
    if unused:
        named = unused[:12] + ([f"{len(unused) - 12} more"] if unused[12:] else [])
        findings.append(f"Never used in {count(results.games, 'game')}: {listed(named)}.")
    return findings, sections


def _by_sheet(cards: Sequence[CardFigures], note: str) -> list[Section]:
    cards = sorted(cards, key=lambda card: (-card.effect.value if card.effect else 2, card.name))
    groups = sorted({(card.sheet, card.way) for card in cards})
    sections: list[Section] = []
    for sheet, way in groups:
        several = sum(other == sheet for other, _ in groups) > 1
        name = f"{sheet} ({way})" if several and way else sheet
        lines = [_card_line(card) for card in cards if (card.sheet, card.way) == (sheet, way)]
        sections.append(Section(f"cards: {name}", f"Cards: {name}", "", lines, _EFFECT, 0))
    for index, section in enumerate(sections):
        if _EFFECT in section.headings():
            sections[index] = replace(section, note=note)
            break
    return sections


def _line(name: str, effect: Estimate) -> Line:
    verdict = "strong" if effect.low > 0 else "weak" if effect.high < 0 else ""
    return Line(name, {_EFFECT: Figure(effect, "rate change")}, verdict)


def _card_line(card: CardFigures) -> Line:
    line = _line(card.name, card.effect) if card.effect else Line(card.name, {})
    use = {"Games with it": Figure(card.used, "rate"), "Uses a game": Figure(card.times, "number")}
    return replace(line, figures={**line.figures, **use})


def _standouts(lines: Sequence[Line], verdict: str, verb: str) -> list[str]:
    def surest(line: Line) -> float:
        effect = line.figures[_EFFECT].estimate
        return min(abs(effect.low), abs(effect.high))

    found = sorted((line for line in lines if line.verdict == verdict), key=surest, reverse=True)
    named = [f"{line.label}, {line.figures[_EFFECT]}" for line in found[:4]]
    named += [f"and {len(found) - 4} more"] if found[4:] else []
    opening = f"Beside others of their kind, these cards {verb} the chance of winning"
    return [f"{opening}: {'; '.join(named)}."] if named else []
