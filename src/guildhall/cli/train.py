"""`guildhall train`: a bot learns a game by self-play."""

from __future__ import annotations

import json
import math
import re
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import progress

from guildhall.bots.trained import WeightsFile
from guildhall.cli import common
from guildhall.core.errors import GuildhallError
from guildhall.core.intervals import wilson
from guildhall.core.text import count, printable
from guildhall.packs.saving import save

if TYPE_CHECKING:
    from guildhall.core.weights import Weights

_MINUTES = 5.0
_MOST_MINUTES = 10_080
_SECONDS_BETWEEN_LINES = 10
_GAMES_HELP = (
    "In place of --minutes: the games for the policy, the evaluation, its calibration and the "
    "final match. The same numbers give the same file."
)


def register(app: typer.Typer) -> None:
    app.command()(train)


def train(
    game_id: common.GameId,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights.")],
    minutes: Annotated[
        float | None, typer.Option(help=f"How long to train; by default {_MINUTES:g}.")
    ] = None,
    games: Annotated[str | None, typer.Option(metavar="P,E,C,M", help=_GAMES_HELP)] = None,
    players: Annotated[
        int | None, typer.Option(help="Train for so many seats, not for the game's usual mix.")
    ] = None,
    option: common.Options = None,
    pack: common.PackPath = None,
    revision: common.Revision = None,
    seed: Annotated[int, typer.Option(help="Names the deals.")] = 1,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    as_json: common.AsJson = False,
) -> None:
    """Learn an evaluation and a playout policy by self-play, for strong@FILE."""
    from guildhall.lab import workers as pools  # NumPy and SciPy are slow to load.
    from guildhall.training import jobs, trainer
    from guildhall.training.course import course_of
    from guildhall.training.journal import journal_at
    from guildhall.training.stage import Allowance, School

    game = common.load_game(game_id, players, option, pack, revision)
    course = course_of(game, seed, varied=players is None and not option)
    if games is None:
        allowances = trainer.by_time(course, _checked(minutes))
    elif minutes is None:
        allowances = [Allowance(games=number) for number in _numbers(games)]
    else:
        raise GuildhallError("Give --minutes or --games, not both.")
    _make_way_for(out)
    common.say_if_interpreted()
    learning = game.bot_learning
    name = repr((course, learning and (learning.features, learning.dials)))
    with (
        pools.workers(workers, scheduler, jobs.work) as hands,
        journal_at(out.with_name(f"{out.name}.progress")) as journal,
        common.progress_bar() as bar,
    ):
        if not journal.is_empty():
            bar.console.print("Carrying on from the games of an earlier run.")
        try:
            weights = trainer.train(School(name, journal, hands, _Shown(bar)), course, allowances)
        except KeyboardInterrupt:
            bar.console.print(f"Stopped. {pools.RESUME}")
            raise
        save({out: weights.text().encode()})
    if as_json:
        print(json.dumps({"game": weights.game, "out": str(out), **weights.training}))
    else:
        _show(weights, out)


def _checked(minutes: float | None) -> float:
    if minutes is not None and not 0 < minutes <= _MOST_MINUTES:
        raise GuildhallError(f"--minutes is above 0 and at most {_MOST_MINUTES}, not {minutes:g}.")
    return minutes or _MINUTES


def _numbers(games: str) -> list[int]:
    if not re.fullmatch(r" *[0-9]{1,7} *(, *[0-9]{1,7} *){3}", games):
        raise GuildhallError(
            "--games takes four numbers below ten million, for the policy, the evaluation, its "
            "calibration and the final match, as in 20000,20000,400,200."
        )
    return [int(number) for number in games.split(",")]


def _make_way_for(out: Path) -> None:
    """Whatever would go wrong in writing goes wrong now, and not after the training."""
    try:
        if out.is_dir():
            raise GuildhallError(f"{out} is a folder. Name a file, such as {out / 'bot.json'}.")
        out.parent.mkdir(parents=True, exist_ok=True)
        is_taken = out.exists() and (not out.is_file() or out.stat().st_size > 0)
    except OSError as error:
        raise GuildhallError(f"Cannot write {out}: {error.strerror}.") from None
    try:
        if is_taken:
            WeightsFile.read(out)
    except GuildhallError:
        raise GuildhallError(f"{out} holds something else. Name another file.") from None


class _Shown:
    """Progress on standard error: a bar on a terminal, and plain lines in a log."""

    def __init__(self, bar: progress.Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("Starting", total=100)
        self._title, self._said = "", -math.inf

    def __call__(self, title: str, games: int, share: float) -> None:
        words = f"{title}: {count(games, 'game')}"
        if title != self._title:
            self._bar.reset(self._task)
        self._bar.update(self._task, description=words, completed=int(100 * share))
        due = title != self._title or time.monotonic() - self._said > _SECONDS_BETWEEN_LINES
        if self._bar.disable and due:
            self._said = time.monotonic()
            self._bar.console.print(f"{words}, {share:.0%}")
        self._title = title


def _show(weights: Weights, out: Path) -> None:
    say, training = common.console().print, weights.training
    if match := training.get("match"):
        games = match["games"]
        say(f"Final match, at {count(match['iterations'], 'iteration')} a search:")
        for bot in ("trained", "untrained"):
            low, high = wilson(match[bot], games)
            rate = f"{match[bot] / games:.1%} (95% interval {low:.1%} to {high:.1%})"
            say(f"  the {bot} bot won {match[bot]} of {games}, {rate}")
    numbers = ",".join(map(str, training["games"]))
    say(f"--games {numbers} --seed {training['seed']} repeats this run.")
    say(printable(f"Wrote {out}. Play it as strong@{out}."), soft_wrap=True)
