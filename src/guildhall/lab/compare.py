"""`lab compare`: two packs or sets of options, on the same deals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from guildhall.core.game import Game
from guildhall.core.pack import OwnFace
from guildhall.core.text import count, some_of
from guildhall.lab import measures as m
from guildhall.lab.batches import Method, Result
from guildhall.lab.changed_cards import lone_cards, lone_sides
from guildhall.lab.estimates import FALSE_ALARMS, Mean, Rate, RateChange
from guildhall.lab.examples import Example, shown_by
from guildhall.lab.runner import Results, Runner
from guildhall.lab.study import Figure, Line, Section, Study, joined, settings
from guildhall.lab.uses import CardNames, PackRow, label
from guildhall.packs.changes import changes

_MOST_TOLD = 8  # Of the changes shown, in sentences.
_FEWEST_PAIRS = 10
_CHANGE = "Change"

Measures = dict[str, float]


@dataclass
class _Pairs:
    """One measure, before and after."""

    is_rate: bool
    values: tuple[Mean, Mean] = field(default_factory=lambda: (Mean(), Mean()))
    change: Mean = field(default_factory=Mean)

    def add(self, before: float, after: float) -> None:
        self.values[0].add(before)
        self.values[1].add(after)
        self.change.add(after - before)

    def line(self, name: str, among: int) -> Line:
        if self.is_rate:
            before, after = (
                Figure(Rate(int(mean.total), mean.count).estimate(), "rate") for mean in self.values
            )
            change = Figure(RateChange(**vars(self.change)).estimate(among), "rate change")
        else:
            before, after = (Figure(mean.estimate(), "number") for mean in self.values)
            change = Figure(self.change.estimate(among), "number change")
        found = change.estimate
        verdict = "rises" if found.low > 0 else "falls" if found.high < 0 else ""
        return Line(name, {"Before": before, "After": after, _CHANGE: change}, verdict)


def compare(
    runner: Runner,
    before: Game,
    after: Game,
    method: Method,
    games: int,
    other_seed: int | None = None,
) -> Study:
    """With `other_seed`, the second game gets deals of its own."""
    edits = changes(before.pack, after.pack)
    edited = [(e.sheet, *e.identity) for e in edits if set(e.columns()) - set(OwnFace.model_fields)]
    added = [(e.sheet, *e.identity) for e in edits if not e.before]
    removed = [(e.sheet, *e.identity) for e in edits if not e.after]
    second = method if other_seed is None else replace(method, seed=other_seed)
    batches = [
        how.batch(game, "compare", cards=bool(edits))
        for how, game in ((method, before), (second, after))
    ]
    old, new = runner.play("Before", batches[0], games), runner.play("After", batches[1], games)
    paired = Paired((before, after), (old, new), edited)
    lines = paired.lines()
    told = [*option_changes(before, after), *map(str, edits)]
    deals = count(games, "paired deal" if other_seed is None else "unpaired deal")
    findings, sections = joined(
        [
            (_findings(paired, lines, deals), [comparison_section(lines)]),
            lone_sides(new, added, "added"),
            lone_sides(old, removed, "removed"),
            lone_cards(after, new, added, "added"),
            lone_cards(before, old, removed, "removed"),
        ]
    )
    if told:
        more = [f"and {len(told) - 3} more"] if told[3:] else []
        findings.append(f"What was changed: {'; '.join(told[:3] + more)}.")
    else:
        findings.append("The two have the same cards and options.")
    seeds = {} if other_seed is None else {"other seed": other_seed}
    return Study(
        "compare",
        f"{before.title}: before and after",
        findings,
        sections,
        settings(before, method, games) | seeds | {"changes": told},
        {"difference": any(line.verdict for line in lines), "false_alarm_rate": FALSE_ALARMS},
    )


def option_changes(before: Game, after: Game) -> list[str]:
    return [
        f"{name}: {_typed(before.options.get(name))} → {_typed(value)}"
        for name, value in after.options.items()
        if value != before.options.get(name)
    ]


@dataclass(frozen=True)
class Paired:
    """Two games' results, deal for deal."""

    games: tuple[Game, Game]
    results: tuple[Results, Results]
    followed: Sequence[PackRow] = ()  # Edited cards.

    def lines(self) -> list[Line]:
        rates: dict[str, _Pairs] = defaultdict(lambda: _Pairs(is_rate=True))
        length = rates[m.LENGTH] = _Pairs(is_rate=False)
        openers: set[int] = set()
        for pair, old, new in self._measured():
            openers.update(result.first for result in pair)
            for name in old:
                if name in new:
                    rates[name].add(old[name], new[name])
        seats = range(self.games[0].players)
        always = (m.WIN_RATE, *map(m.seat_name, seats))
        kept = {
            name: pairs
            for name, pairs in rates.items()
            if name in always
            or (pairs.change.count >= _FEWEST_PAIRS and any(mean.total for mean in pairs.values))
        }
        if len(openers) == 1:  # Then the turn order says no more than the seats do.
            for place in seats:
                kept.pop(m.order_name(place), None)
        kept.pop(m.LENGTH, None)
        of_cards = [name for row in self.followed for name in _card_names(row) if name in kept]
        whole = {name: pairs for name, pairs in kept.items() if name not in of_cards}
        for name in (m.DRAWS, m.UNFINISHED):  # After the sides, whenever those first played.
            if name in whole:
                whole[name] = whole.pop(name)
        whole[m.LENGTH] = length
        # The cards share half of the false alarms, so that many edits never blur the win rate.
        halves = 2 if of_cards else 1
        return [
            *(pairs.line(name, halves * len(whole)) for name, pairs in whole.items()),
            *(kept[name].line(name, halves * len(of_cards)) for name in of_cards),
        ]

    def deal_showing(self, line: Line) -> list[Example]:
        """Both games of the first deal that changed as the line says."""
        name, direction = line.label, line.figures[_CHANGE].estimate.value
        for number, (pair, old, new) in enumerate(self._measured()):
            if name in old and name in new and (new[name] - old[name]) * direction > 0:
                sides = zip(("before", "after"), self.results, pair, strict=True)
                return [Example(f"a deal {when}", of.batch, number, one) for when, of, one in sides]
        return []

    def _measured(self) -> Iterator[tuple[tuple[Result, Result], Measures, Measures]]:
        names = [CardNames(game.pack) for game in self.games]
        for pair in zip(*self.results, strict=True):
            old, new = (
                m.measures(self.games[0], result) | _card_measures(result, known, self.followed)
                for result, known in zip(pair, names, strict=True)
            )
            yield pair, old, new


def comparison_section(lines: Sequence[Line], title: str = "Before and after") -> Section:
    note = (
        f"The changes' intervals are widened for the {count(len(lines), 'measure')}, so that two "
        f"equal games are called different in {FALSE_ALARMS:.0%} of comparisons at most."
    )
    return Section("comparison", title, note, lines, _CHANGE, 0)


def _card_names(row: PackRow) -> tuple[str, str]:
    return f"games with {label(row)}", f"games won with {label(row)}"


def _card_measures(result: Result, names: CardNames, followed: Sequence[PackRow]) -> Measures:
    """A shared card changes no seat's win rate, but it does change its user's."""
    users = names.users(result.uses, result.sides)
    found: Measures = {}
    for row in followed:
        used, won = _card_names(row)
        found[used] = row in users
        found[won] = any(result.won(use.seat) for use in users.get(row, ()))
    return found


def _findings(paired: Paired, lines: Sequence[Line], deals: str) -> list[str]:
    def subject(line: Line) -> str:
        return (
            f"the share of {line.label}" if line.label.startswith("games ") else m.title(line.label)
        )

    changed = [line for line in lines if line.verdict]
    found = [
        shown_by(
            f"{m.capital(subject(line))} {line.verdict} from {line.figures['Before'].value()} to "
            f"{line.figures['After'].value()}, a change of {line.figures[_CHANGE]}.",
            paired.deal_showing(line),
        )
        for line in changed[:_MOST_TOLD]
    ]
    if found:
        others = [subject(line) for line in changed[_MOST_TOLD:]]
        rest = [f"A change is also shown for {some_of(others, 6)}."] if others else []
        same = [line.label for line in lines if not line.verdict]
        rest += [f"No change is shown for {some_of(same, 8, 'or')}."] if same else []
        return [f"The two differ, on {deals}.", *found, *rest]
    return [
        f"There is no difference shown, on {deals}.",
        f"The change in {subject(lines[0])} is {lines[0].figures[_CHANGE]}. "
        "A real change within that interval would need more games to show.",
    ]


def _typed(value: object) -> str:
    return ",".join(value) if isinstance(value, list) else str(value)
