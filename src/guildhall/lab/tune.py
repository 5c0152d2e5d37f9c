"""`lab tune`: moves chosen numbers toward a target, then confirms on fresh deals."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import optuna

from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.game import Game
from guildhall.core.text import count, listed
from guildhall.lab import measures as m
from guildhall.lab.batches import Method
from guildhall.lab.compare import comparison_section, option_changes, paired_lines
from guildhall.lab.estimates import Mean, Rate
from guildhall.lab.knobs import Knob, turned
from guildhall.lab.runner import Results, Runner
from guildhall.lab.study import Figure, Line, Section, Study, settings
from guildhall.packs.changes import changes
from guildhall.packs.schema import loosely

_THRIFT = 0.005  # Of two settings about as near the target, the smaller change wins.

Values = tuple[int, ...]


@dataclass(frozen=True)
class Target:
    measure: str
    value: float

    @classmethod
    def parse(cls, game: Game, text: str) -> "Target":
        """`60%` is the win rate, or the first seat's. Others are named: `length=80`."""
        name, _, number = (part.strip() for part in text.rpartition("="))
        if loosely(name) in ("", loosely(m.WIN_RATE)):
            name = m.WIN_RATE if game.cooperative else m.seat_name(0)
        if match := re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,9}) ?(%?)", number):
            value = float(match[1]) / (100 if match[2] else 1)
            if loosely(name) == m.LENGTH:
                if value > 0 and not match[2]:
                    return cls(m.LENGTH, value)
            elif value <= 1:
                return cls(name, value)
        raise GuildhallError(
            f"{text[:40]!r} is not a target. Write one like 60%, seat2=50% or length=80."
        )

    def measured(self, game: Game, results: Results) -> Figure:
        tally = Mean() if self.measure == m.LENGTH else Rate()
        known = set()
        for result in results:
            for name, value in m.measures(game, result).items():
                known.add(name)
                if loosely(name) == loosely(self.measure):
                    tally.add(value)
        if not tally.count:
            raise GuildhallError(
                f"The games have no {self.measure[:40]!r} to measure. "
                f"{suggest(self.measure, sorted(known))}"
            )
        return Figure(tally.estimate(), "number" if self.measure == m.LENGTH else "rate")

    def miss(self, figure: Figure) -> float:
        gap = abs(figure.estimate.value - self.value)
        return gap / self.value if self.measure == m.LENGTH else gap

    def __str__(self) -> str:
        return f"{self.value:g}" if self.measure == m.LENGTH else f"{100 * self.value:g}%"


def tune(
    runner: Runner,
    game: Game,
    method: Method,
    knobs: Sequence[Knob],
    target: Target,
    trials: int,
    games: int,
    confirm: int,
) -> tuple[Study, Game]:
    tried = _search(runner, game, method, knobs, target, trials, games)
    best = min(tried, key=lambda values: _loss(knobs, values, target.miss(tried[values])))
    tuned = turned(game, knobs, best)
    # The best of many trials flatters itself, so only fresh deals may judge it.
    before = runner.play("Confirming: before", method.batch(game, "confirm"), confirm)
    after = runner.play("Confirming: after", method.batch(tuned, "confirm"), confirm)
    old, new = target.measured(game, before), target.measured(game, after)
    met = not new.estimate.excludes(target.value)
    options = option_changes(game, tuned)
    told = [*options, *map(str, changes(game.pack, tuned.pack))]
    findings = [
        f"On {count(confirm, 'fresh deal')}, {m.title(target.measure)} goes from {old} to {new}.",
        f"The target, {target}, is within that interval."
        if met
        else f"The target, {target}, is missed. Widen the ranges, vary other numbers, "
        "or give more --trials or --games.",
        f"The best of {count(len(tried), 'setting')} tried is {_setting(knobs, best)}."
        if told
        else f"None of the {count(len(tried), 'setting')} tried is better than changing nothing.",
    ]
    if options:
        flags = [
            f"--option {knob.name}={tuned.options[knob.name]}" for knob in knobs if not knob.sheet
        ]
        findings.append(f"A pack holds no options, so play it with {' '.join(flags)}.")
    heading = m.capital(m.title(target.measure).removeprefix("the "))
    lines = [
        Line(", ".join(map(str, values)), {heading: figure}, "chosen" if values == best else "")
        for values, figure in sorted(tried.items(), key=lambda item: item[1].estimate.value)
    ]
    note = (
        f"Each trial is named by its values of {listed([knob.name for knob in knobs])}. "
        "All played the same deals. The dashed line is the target."
    )
    confirmed = paired_lines(game, zip(before, after, strict=True))
    sections = [
        comparison_section(confirmed, "Confirmation on fresh deals"),
        Section("trials", "Trials", note, lines, heading, target.value),
    ]
    asked = {
        "target": f"{target.measure}={target}",
        "vary": [f"{knob.name}={knob.low}..{knob.high}" for knob in knobs],
        "trials": trials,
        "confirm": confirm,
        "changes": told,
    }
    outcome = {"met": met, "values": {k.name: v for k, v in zip(knobs, best, strict=True)}}
    how = settings(game, method, games) | asked
    return Study("tune", f"{game.title}: tuning", findings, sections, how, outcome), tuned


def _search(
    runner: Runner,
    game: Game,
    method: Method,
    knobs: Sequence[Knob],
    target: Target,
    trials: int,
    games: int,
) -> dict[Values, Figure]:
    """Trials run one after another, so the workers' number cannot change what is tried."""
    names = [knob.name for knob in knobs]
    if len(set(map(loosely, names))) < len(names):
        raise GuildhallError("Two --vary options name the same number.")
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    sampler = optuna.samplers.TPESampler(seed=method.seed % 2**32, n_startup_trials=5)
    search = optuna.create_study(sampler=sampler)
    ranges = [range(knob.low, knob.high + 1) for knob in knobs]
    trials = min(trials, size := math.prod(map(len, ranges)))
    start = tuple(min(max(knob.start, knob.low), knob.high) for knob in knobs)
    for values in product(*ranges) if trials == size else [start]:
        search.enqueue_trial(dict(zip(names, values, strict=True)))
    tried: dict[Values, Figure] = {}
    asked: set[Values] = set()
    refusal = None
    for _ in range(20 * trials):  # Repeats and unplayable settings cost no games.
        if len(tried) == trials or len(asked) == size:
            break
        if trials < size and 3 * len(tried) >= 2 * trials:
            # The sampler finds the right region, but often steps over the best whole number.
            best = tuple(search.best_params[name] for name in names)
            if near := [v for v in _neighbours(best, ranges) if v not in asked]:
                search.enqueue_trial(dict(zip(names, near[0], strict=True)))
        trial = search.ask()
        values = tuple(trial.suggest_int(knob.name, knob.low, knob.high) for knob in knobs)
        asked.add(values)
        try:
            variant = turned(game, knobs, values)
        except GuildhallError as error:
            refusal = error
            search.tell(trial, state=optuna.trial.TrialState.PRUNED)
            continue
        if values not in tried:
            title = f"Trial {len(tried) + 1} of {trials}"
            results = runner.play(title, method.batch(variant, "tune"), games)
            tried[values] = target.measured(game, results)
        search.tell(trial, _loss(knobs, values, target.miss(tried[values])))
    if not tried:
        raise GuildhallError(f"No setting in those ranges can be played. {refusal}")
    return tried


def _neighbours(values: Values, ranges: Sequence[range]) -> list[Values]:
    return [
        (*values[:index], value + step, *values[index + 1 :])
        for index, value in enumerate(values)
        for step in (1, -1)
        if value + step in ranges[index]
    ]


def _loss(knobs: Sequence[Knob], values: Values, miss: float) -> float:
    moved = sum(abs(v - k.start) / (k.high - k.low) for k, v in zip(knobs, values, strict=True))
    return miss + _THRIFT * moved / len(knobs)


def _setting(knobs: Sequence[Knob], values: Values) -> str:
    return listed(
        [
            f"{knob.name} {value:+d}" if "*" in knob.name else f"{knob.name} = {value}"
            for knob, value in zip(knobs, values, strict=True)
        ]
    )
