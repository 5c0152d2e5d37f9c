"""`lab report`: who wins, how long it takes, what skill is worth, and which cards matter."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from guildhall.bots.specs import BotSpec
from guildhall.core.game import Game
from guildhall.core.text import count, listed
from guildhall.lab import measures as m
from guildhall.lab.batches import Method, Result
from guildhall.lab.card_report import card_part
from guildhall.lab.estimates import Mean, Rate
from guildhall.lab.examples import Example, games_where, shown_by
from guildhall.lab.runner import Results, Runner
from guildhall.lab.study import Figure, Line, Part, Section, Study, joined, settings

_WINS = "Win rate"


def report(
    runner: Runner,
    game: Game,
    method: Method,
    games: int,
    ladder: Sequence[BotSpec] = (),
    ladder_games: int = 0,
) -> Study:
    for bot in ladder:  # Refuse a bad rung now, not after the long batch.
        method.batch(game, "skill", [bot])
    batch = method.batch(game, "report", cards=True)
    results = runner.play(f"{method.bot} bots", batch, games)
    parts = [
        _balance(game, method, results),
        _length(results),
        _skill(runner, game, method, ladder, ladder_games),
        card_part(runner, game, results),
    ]
    skill = {"skill": [str(bot) for bot in ladder], "skill games": ladder_games} if ladder else {}
    return Study(
        "report",
        f"{game.title}: balance report",
        *joined(parts),
        settings(game, method, games) | skill,
    )


def _balance(game: Game, method: Method, results: Results) -> Part:
    seats, orders, sides = (defaultdict[str, Rate](Rate) for _ in range(3))
    openers, places = set(), defaultdict(set)
    for result in results:
        found = m.seat_measures(game, result), m.order_measures(result), m.side_measures(result)
        for rates, wins in zip((seats, orders, sides), found, strict=True):
            for name, won in wins.items():
                rates[name].add(won)
        openers.add(result.first)
        for seat, side in enumerate(result.sides):
            places[side].add(result.place(seat))

    def game_of(name: str, won: bool) -> list[Example]:
        about = f"{name} {'wins' if won else 'does not win'}"
        return games_where(results, about, lambda r: m.measures(game, r).get(name) == won)

    if game.cooperative:
        figure = Figure(seats[m.WIN_RATE].estimate(), "rate")
        finding: str = shown_by(
            f"The {method.bot} bot wins {figure} of {count(results.games, 'game')}.",
            games_where(results, "a win", lambda result: result.won(0))
            + games_where(results, "a loss", lambda result: not result.won(0)),
        )
        lines = [Line(str(method.bot), {_WINS: figure})]
        parts = [([finding], [Section("wins", "Win rate", "All seats win or lose as one.", lines)])]
    else:
        parts = [_fairness("seat", seats, game_of)]
        parts += [_fairness("turn order", orders, game_of)] if len(openers) > 1 else []
    if len(sides) > 1:
        findings, sections = _fairness("side", dict(sorted(sides.items())), game_of)
        if len(sides) == game.players and all(len(places[side]) == 1 for side in sides):
            findings = [
                f"{listed(sorted(sides))} always played in the same order, so their win rates "
                "cannot be told from the effect of turn order."
            ]
            lines = [replace(line, verdict="") for line in sections[0].lines]
            sections = [replace(sections[0], lines=lines, note=findings[0])]
        parts.append((findings, sections))
    return joined(parts)


def _fairness(
    noun: str, rates: Mapping[str, Rate], game_of: Callable[[str, bool], list[Example]]
) -> Part:
    even = sum(rate.hits for rate in rates.values()) / sum(rate.count for rate in rates.values())
    among = len(rates) if len(rates) > 2 else 1  # Of two, one's gain is the other's loss.
    lines = []
    for name, rate in rates.items():
        found = rate.estimate(among)
        verdict = "strong" if found.low > even else "weak" if found.high < even else ""
        lines.append(Line(name, {_WINS: Figure(found, "rate")}, verdict))
    ranked = sorted(lines, key=lambda line: -line.figures[_WINS].estimate.value)
    findings: list[str] = []
    for verdict, word in (("strong", "more"), ("weak", "less")):
        if found_lines := [line for line in ranked if line.verdict == verdict]:
            named = listed(
                [f"{one.label} wins {word}: {one.figures[_WINS]}" for one in found_lines]
            )
            games = [g for one in found_lines[:4] for g in game_of(one.label, verdict == "strong")]
            findings.append(shown_by(f"Against an even share of {even:.1%}, {named}.", games))
    best = f"the best, {ranked[0].label}, wins {ranked[0].figures[_WINS]}"
    note = "The dashed line is an even share. The intervals are wide enough to hold all at once."
    section = Section(noun, f"Wins by {noun}", note, lines, _WINS, even)
    each = "place in the turn order" if noun == "turn order" else noun
    fair = f"No {each} is shown to have an advantage: {best}."
    return findings or [shown_by(fair, game_of(ranked[0].label, True))], [section]


def _length(results: Results) -> Part:
    length, draws, unfinished = Mean(), Rate(), Rate()
    histogram: Counter[int] = Counter()
    for result in results:
        length.add(result.decisions)
        draws.add(result.drawn())
        unfinished.add(not result.finished)
        histogram[result.decisions] += 1
    figure = Figure(length.estimate(), "number")
    usual = min(histogram, key=lambda decisions: abs(decisions - figure.estimate.value))
    ends = {min(histogram): "the shortest", max(histogram): "the longest", usual: "a usual one"}
    games = [g for n in sorted(ends) for g in games_where(results, ends[n], partial(_lasts, n))]
    findings: list[str] = [shown_by(f"A game takes {figure} decisions on average.", games)]
    lines = [Line("decisions in a game", {"Estimate": figure})]
    for name, rate, words, holds in (
        (m.DRAWS, draws, "are drawn", Result.drawn),
        (m.UNFINISHED, unfinished, "hit the limit", lambda result: not result.finished),
    ):
        if rate.hits:
            figure = Figure(rate.estimate(), "rate")
            games = games_where(results, "one of them", holds)
            findings.append(shown_by(f"{figure} of games {words}.", games))
            lines.append(Line(name, {"Estimate": figure}))
    note = "A decision is a step with two options or more, by any seat."
    return findings, [Section("length", "Game length", note, lines, histogram=histogram)]


def _lasts(decisions: int, result: Result) -> bool:
    return result.decisions == decisions


def _skill(
    runner: Runner, game: Game, method: Method, ladder: Sequence[BotSpec], games: int
) -> Part:
    if len(ladder) < 2:
        return [], []
    if game.cooperative:
        tables = {str(bot): [bot] * game.players for bot in ladder}
    else:
        rivals = game.players - 1
        tables = {f"{b} against {a}": [b, *[a] * rivals] for a, b in pairwise(ladder)}
    figures, seats, examples = {}, Rate(), dict[str, Example]()
    for name, bots in tables.items():
        batch, wins = method.batch(game, "skill", bots), Rate()
        for number, result in enumerate(runner.play(f"Skill: {name}", batch, games)):
            wins.add(won := result.won(batch.seat_of_first_bot(number)))
            if won:
                examples.setdefault(name, Example(f"a win by {name}", batch, number, result))
            for seat in range(game.players):
                seats.add(result.won(seat))
        figures[name] = Figure(wins.estimate(len(tables)), "rate")
    rates = listed([f"{name} wins {figure}" for name, figure in figures.items()])
    estimates = [figure.estimate for figure in figures.values()]
    if game.cooperative:
        even, note = None, "Each bot plays the same deals, in every seat."
        matters = any(estimate.low > estimates[0].high for estimate in estimates)
    else:
        even = max(1 / game.players, seats.hits / max(seats.count, 1))  # Partners win together.
        note = "One bot takes each seat in turn against the weaker. The line is an even share."
        matters = any(estimate.low > even for estimate in estimates)
        rates += f", where an even share is {even:.0%}"
    finding = f"Skill {'matters' if matters else 'is not shown to matter'}: {rates}."
    lines = [Line(name, {_WINS: figure}) for name, figure in figures.items()]
    return [shown_by(finding, examples.values())], [
        Section("skill", "How much skill matters", note, lines, _WINS, even)
    ]
