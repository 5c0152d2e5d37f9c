"""`lab tune`: moves chosen numbers toward a target, then confirms on fresh deals."""

import math
from collections.abc import Sequence
from itertools import product

import optuna

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.text import count, listed
from guildhall.lab import measures as m
from guildhall.lab.batches import Method
from guildhall.lab.compare import Paired, comparison_section, option_changes
from guildhall.lab.knobs import Knob, turned
from guildhall.lab.runner import Runner
from guildhall.lab.study import Figure, Line, Section, Study, settings
from guildhall.lab.targets import Target, Unmeasured
from guildhall.packs.changes import changes
from guildhall.packs.schema import loosely

_THRIFT = 0.005  # Of two settings about as near the target, the smaller change wins.

Values = tuple[int, ...]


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
    tuned, cards = turned(game, knobs, best), bool(target.card)
    # The best of many trials flatters itself, so only fresh deals may judge it.
    before = runner.play("Confirming: before", method.batch(game, "confirm", cards=cards), confirm)
    after = runner.play("Confirming: after", method.batch(tuned, "confirm", cards=cards), confirm)
    new = target.measured(runner, tuned, after)
    try:
        moves = f"goes from {target.measured(runner, game, before)} to {new}"
    except Unmeasured:
        moves = f"is now {new}"
    met = not new.estimate.excludes(target.value)
    options = option_changes(game, tuned)
    told = [*options, *map(str, changes(game.pack, tuned.pack))]
    findings = [
        f"On {count(confirm, 'fresh deal')}, {target.title} {moves}.",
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
    heading = m.capital(target.title.removeprefix("the "))
    lines = [
        Line(", ".join(map(str, values)), {heading: figure}, "chosen" if values == best else "")
        for values, figure in sorted(tried.items(), key=lambda item: item[1].estimate.value)
    ]
    note = (
        f"Each trial is named by its values of {listed([knob.name for knob in knobs])}. "
        "All played the same deals. The dashed line is the target."
    )
    confirmed = Paired((game, tuned), (before, after), [target.card] if cards else []).lines()
    sections = [
        comparison_section(confirmed, "Confirmation on fresh deals"),
        Section("trials", "Trials", note, lines, heading, target.value),
    ]
    asked = {
        "target": f"{target.name}={target}",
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
    refusal, unmeasured = GuildhallError(), dict[Values, Unmeasured]()
    for _ in range(20 * trials):  # Repeats and unplayable settings cost no games.
        if len(tried) + len(unmeasured) == trials or len(asked) == size:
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
            refusal = GuildhallError(f"No setting in those ranges can be played. {error}")
            search.tell(trial, state=optuna.trial.TrialState.PRUNED)
            continue
        if values not in tried:
            title = f"Trial {len(tried) + len(unmeasured) + 1} of {trials}"
            batch = method.batch(variant, "tune", cards=bool(target.card))
            try:
                tried[values] = target.measured(runner, variant, runner.play(title, batch, games))
            except Unmeasured as error:
                unmeasured[values] = error
                search.tell(trial, state=optuna.trial.TrialState.PRUNED)
                continue
        search.tell(trial, _loss(knobs, values, target.miss(tried[values])))
    if not tried:
        raise next(iter(unmeasured.values()), refusal)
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
