"""The part of a report that is about cards."""

from collections.abc import Sequence
from dataclasses import replace

from guildhall.core.game import Game
from guildhall.core.text import count, some_of
from guildhall.lab.card_effects import CardFigures, card_figures
from guildhall.lab.estimates import Estimate
from guildhall.lab.examples import Example, shown_by
from guildhall.lab.runner import Results, Runner
from guildhall.lab.staples import find_staples, staple_effects
from guildhall.lab.study import Figure, Line, Part, Section
from guildhall.lab.uses import CardNames, PackRow, label

EFFECT = "Effect on winning"
_VERDICTS = {
    "strong": "raise the chance of winning",
    "weak": "lower the chance of winning",
    "hard": "are hard, and lower the chance of winning",
    "easy": "are easy, and raise the chance of winning",
}
_LIKE_NOTE = (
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


def card_part(runner: Runner, game: Game, results: Results) -> Part:
    staples = find_staples(game, results, results.games)
    cards, unused = card_figures(game.pack, results, results.games, staples)
    among = len(staples) + sum(card.effect is not None for card in cards)
    tested = count(among, "card")
    sections = _by_sheet(game, cards, _LIKE_NOTE.format(tested))
    if staples:
        effects = staple_effects(runner, staples, results, among)
        ranked = sorted(effects.items(), key=lambda item: -item[1].value)
        lines = [_line(game, row, effect) for row, effect in ranked]
        title, note = "Cards in nearly every game", _STAPLE_NOTE.format(tested)
        sections.append(Section("cards: staples", title, note, lines, EFFECT, 0))
        commonest = {card.row: card for card in sorted(cards, key=lambda card: card.used.value)}
        cards += [replace(commonest[row], effect=effect) for row, effect in ranked]
    findings = _standouts(game, results, cards)
    if findings:
        findings.append(f"That allows for the {tested} tested.")
    elif among:
        findings.append(f"Of the {tested} tested, none is shown to change the chance of winning.")
    elif cards:
        findings.append("There were too few games to test any card. Play more.")
    if unused:
        named = some_of(list(map(label, unused)), 12)
        findings.append(f"Never used in {count(results.games, 'game')}: {named}.")
    return findings, sections


def _by_sheet(game: Game, cards: Sequence[CardFigures], note: str) -> list[Section]:
    cards = sorted(cards, key=lambda card: (-card.effect.value if card.effect else 2, card.name))
    groups = sorted({(card.sheet, card.way) for card in cards})
    sections: list[Section] = []
    for sheet, way in groups:
        several = sum(other == sheet for other, _ in groups) > 1
        name = f"{sheet} ({way})" if several and way else sheet
        lines = [card_line(game, card) for card in cards if (card.sheet, card.way) == (sheet, way)]
        sections.append(Section(f"cards: {name}", f"Cards: {name}", "", lines, EFFECT, 0))
    for index, section in enumerate(sections):
        if EFFECT in section.headings():
            sections[index] = replace(section, note=note)
            break
    return sections


def card_line(game: Game, card: CardFigures) -> Line:
    figures = {
        "Games with it": Figure(card.used, "rate"),
        "Uses a game": Figure(card.times, "number"),
    }
    if not card.effect:
        return Line(card.name, figures)
    line = _line(game, card.row, card.effect)
    return replace(line, figures={**line.figures, **figures})


def games_with(game: Game, results: Results, card: CardFigures) -> list[Example]:
    """A game that went the way of the card's effect, opened where it is first used."""
    names, wins = CardNames(game.pack), card.effect and card.effect.value > 0
    for number, result in enumerate(results):
        for use in names.users(result.uses, result.sides).get(card.row, ()):
            if use.way == card.way and (not card.effect or result.won(use.seat) == wins):
                about = f"{card.name}, in a {'win' if result.won(use.seat) else 'loss'}"
                return [Example(about, results.batch, number, result, use)]
    return []


def _verdict(game: Game, row: PackRow, effect: Estimate | None) -> str:
    if not effect or not effect.excludes(0):
        return ""
    helps, hinders = ("easy", "hard") if row[0] in game.harmful_sheets else ("strong", "weak")
    return helps if effect.low > 0 else hinders


def _line(game: Game, row: PackRow, effect: Estimate) -> Line:
    return Line(label(row), {EFFECT: Figure(effect, "rate change")}, _verdict(game, row, effect))


def _standouts(game: Game, results: Results, cards: Sequence[CardFigures]) -> list[str]:
    surest = sorted(
        ((card, card.effect) for card in cards if card.effect),
        key=lambda pair: -min(abs(pair[1].low), abs(pair[1].high)),
    )
    findings: list[str] = []
    for verdict, told in _VERDICTS.items():
        found = [pair for pair in surest if _verdict(game, pair[0].row, pair[1]) == verdict]
        named = [f"{card.name}, {Figure(effect, 'rate change')}" for card, effect in found[:4]]
        named += [f"and {len(found) - 4} more"] if found[4:] else []
        games = [one for card, _ in found[:4] for one in games_with(game, results, card)]
        sentence = f"Beside others of their kind, these cards {told}: {'; '.join(named)}."
        findings += [shown_by(sentence, games)] if named else []
    return findings
