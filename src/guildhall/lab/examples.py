"""Games that show a finding. The journal keeps no moves, so the few that are shown play again."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import islice

from guildhall.core.match import Match
from guildhall.core.record import Record
from guildhall.lab.batches import Batch, Result, game_on, seated_on
from guildhall.lab.runner import Results, Runner
from guildhall.lab.uses import Use, cards_of


@dataclass(frozen=True)
class Example:
    about: str
    batch: Batch
    number: int
    result: Result
    use: Use | None = None  # The replay opens at this use of a card.


@dataclass(frozen=True)
class Recorded:
    about: str
    name: str  # For its file.
    record: Record
    entry: int  # Where the replay opens.


class Finding(str):
    """A sentence, with games that show what it says."""

    examples: tuple[Example, ...] = ()


def shown_by(sentence: str, examples: Iterable[Example]) -> Finding:
    finding = Finding(sentence)
    finding.examples = tuple(examples)
    return finding


def games_where(
    results: Results, about: str, holds: Callable[[Result], object], most: int = 1
) -> list[Example]:
    found = ((number, result) for number, result in enumerate(results) if holds(result))
    return [Example(about, results.batch, *game) for game in islice(found, most)]


def recorded(runner: Runner, findings: Iterable[str]) -> list[list[Recorded]]:
    """For each finding, the records of its games."""
    wanted = [finding.examples if isinstance(finding, Finding) else () for finding in findings]
    games = dict.fromkeys((one.batch, one.number) for examples in wanted for one in examples)
    runner.progress.begin("Recording examples", len(games), 0)
    tasks = {(b, n): runner.workers.submit(replace(b, moves=True), [n]) for b, n in games}
    again = {}
    for game, task in tasks.items():
        (again[game],), _ = task.result()
        runner.progress.advance(1)
    return [
        [
            _record(one, result)
            for one in examples
            # A programmer's bot may ignore its seed, and then the game shows something else.
            if (result := again[one.batch, one.number])._replace(moves=()) == one.result
        ]
        for examples in wanted
    ]


def _record(example: Example, result: Result) -> Recorded:
    batch, number, use = example.batch, example.number, example.use
    match, stage, opens = Match(game_on(batch, number)), 0, 0
    for action in result.moves:
        stage += match.state.actor() >= 0 and not match.state.mid_move()
        told = match.play(action).events
        if use and not opens and stage >= use.stage and any(use.card in cards_of(e) for e in told):
            opens = len(match.steps)
    names = [f"{bot.level} {seat}" for seat, bot in enumerate(seated_on(batch, number), 1)]
    record = Record.of(match.game, (step.entry for step in match.steps), names)
    return Recorded(example.about, f"{batch.fingerprint()[:6]}-{number + 1}", record, opens)
