"""`lab compare`: two packs or sets of options, on the same deals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from guildhall.core.game import Game
from guildhall.core.text import count, listed
from guildhall.lab import measures as m
from guildhall.lab.batches import Method, Result
from guildhall.lab.estimates import FALSE_ALARMS, Mean, Rate, RateChange
from guildhall.lab.runner import Runner
from guildhall.lab.study import Figure, Line, Section, Study, settings
from guildhall.lab.uses import CardNames, label
from guildhall.packs.changes import changes

_MOST_FOLLOWED = 5  # Each changed card that is followed widens every interval.
_FEWEST_PAIRS = 10
_CHANGE = "Change"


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
    followed = [(e.sheet, *e.identity) for e in edits if e.before and e.after]
    followed = followed if len(followed) <= _MOST_FOLLOWED else []
    second = method if other_seed is None else replace(method, seed=other_seed)
    batches = [
        how.batch(game, "compare", cards=bool(followed))
        for how, game in ((method, before), (second, after))
    ]
    pairs = zip(
        runner.play("Before", batches[0], games),
        runner.play("After", batches[1], games),
        strict=True,
    )
    lines = paired_lines(before, pairs, followed)
    told = [*option_changes(before, after), *map(str, edits)]
    deals = count(games, "paired deal" if other_seed is None else "unpaired deal")
    findings = _findings(lines, deals)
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
        [comparison_section(lines)],
        settings(before, method, games) | seeds | {"changes": told},
        {"difference": any(line.verdict for line in lines), "false_alarm_rate": FALSE_ALARMS},
    )


def option_changes(before: Game, after: Game) -> list[str]:
    return [
        f"{name}: {_typed(before.options.get(name))} → {_typed(value)}"
        for name, value in after.options.items()
        if value != before.options.get(name)
    ]


def paired_lines(
    game: Game, pairs: Iterable[tuple[Result, Result]], followed: Sequence[tuple[str, ...]] = ()
) -> list[Line]:
    names = CardNames(game.pack)
    rates: dict[str, _Pairs] = defaultdict(lambda: _Pairs(is_rate=True))
    length = rates[m.LENGTH] = _Pairs(is_rate=False)
    openers: set[int] = set()
    for pair in pairs:
        openers.update(result.first for result in pair)
        old, new = (m.measures(game, r) | _card_measures(r, names, followed) for r in pair)
        for name in old:
            if name in new:
                rates[name].add(old[name], new[name])
    always = (m.WIN_RATE, *map(m.seat_name, range(game.players)))
    kept = {
        name: pairs
        for name, pairs in rates.items()
        if name in always
        or (pairs.change.count >= _FEWEST_PAIRS and any(mean.total for mean in pairs.values))
    }
    if len(openers) == 1:  # Then the turn order says no more than the seats do.
        for place in range(game.players):
            kept.pop(m.order_name(place), None)
    kept.pop(m.LENGTH, None)
    kept[m.LENGTH] = length
    return [pairs.line(name, len(kept)) for name, pairs in kept.items()]


def comparison_section(lines: Sequence[Line], title: str = "Before and after") -> Section:
    note = (
        f"The changes' intervals are widened for the {count(len(lines), 'measure')}, so that two "
        f"equal games are called different in {FALSE_ALARMS:.0%} of comparisons at most."
    )
    return Section("comparison", title, note, lines, _CHANGE, 0)


def _card_measures(
    result: Result, names: CardNames, followed: Sequence[tuple[str, ...]]
) -> dict[str, float]:
    """A shared card changes no seat's win rate, but it does change its user's."""
    users = defaultdict(set)
    for use in result.uses:
        users[names.find(use.card, result.sides[use.seat])].add(use.seat)
    found: dict[str, float] = {}
    for row in followed:
        found[f"games with {label(row)}"] = bool(users[row])
        found[f"games won with {label(row)}"] = any(map(result.won, users[row]))
    return found


def _findings(lines: Sequence[Line], deals: str) -> list[str]:
    def subject(line: Line) -> str:
        return (
            f"the share of {line.label}" if line.label.startswith("games ") else m.title(line.label)
        )

    found = [
        f"{m.capital(subject(line))} {line.verdict} from {line.figures['Before'].value()} to "
        f"{line.figures['After'].value()}, a change of {line.figures[_CHANGE]}."
        for line in lines
        if line.verdict
    ]
    if found:
        same = [subject(line) for line in lines if not line.verdict]
        rest = [f"Nothing is shown for {listed(same, 'or')}."] if same else []
        return [f"The two differ, on {deals}.", *found, *rest]
    return [
        f"There is no difference shown, on {deals}.",
        f"The change in {subject(lines[0])} is {lines[0].figures[_CHANGE]}. "
        "A real change within that interval would need more games to show.",
    ]


def _typed(value: object) -> str:
    return ",".join(value) if isinstance(value, list) else str(value)
