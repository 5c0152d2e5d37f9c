"""Arguments and output that several commands share."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from rich import progress
from rich.console import Console

from guildhall import _build
from guildhall.core.errors import GuildhallError, Problem
from guildhall.core.game import Game
from guildhall.core.pack import Pack
from guildhall.core.state import COMPILED
from guildhall.core.text import printable
from guildhall.packs.reading import is_expansion, read_path
from guildhall.registry import game_type

GameId = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, such as gamma-guild.")]
Players = Annotated[int | None, typer.Option(help="How many seats; by default, the fewest.")]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="K=V", help="A game option. Repeat it.")
]
PackPath = Annotated[
    list[Path] | None,
    typer.Option("--pack", help="Cards to use, not the standard. Repeat it for expansions."),
]
Revision = Annotated[
    int | None, typer.Option(metavar="N", help="The rules as they were in an earlier revision.")
]
Workers = Annotated[
    int | None, typer.Option(min=1, max=1024, help="Processes; by default, one for each core.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]


def parse_options(options: list[str] | None) -> dict[str, str]:
    parsed = {}
    for option in options or ():
        name, equals, value = option.partition("=")
        if not equals:
            raise GuildhallError(f"Write --option as NAME=VALUE, not {option!r}.")
        parsed[name.strip()] = value
    return parsed


def load_game(
    game_id: str,
    players: int | None,
    options: list[str] | None,
    pack: list[Path] | None,
    revision: int | None,
) -> Game:
    kind = game_type(game_id)
    return kind(load_pack(kind, pack, revision), players, parse_options(options), revision)


def load_pack(kind: type[Game], paths: list[Path] | None, revision: int | None = None) -> Pack:
    """Says what was ignored or assumed, since a mistyped heading would otherwise go unnoticed."""
    reading = read_path(kind, stacked(kind, paths), revision)
    if paths:
        warn([*reading.notes, *reading.warnings])
    return reading.pack


def stacked(kind: type[Game], beneath: list[Path] | None, top: Path | None = None) -> list[Path]:
    """The packs of `--pack`, and then the one that a command is about."""
    paths = [*(beneath or ()), *([top] if top else ())]
    if len(paths) < 2 or any(is_expansion(kind, path) for path in paths):
        return paths
    # In version 0.1.0 a later --pack took the place of an earlier one, and scripts may rely on it.
    message = (
        f"It is left out, since {paths[-1]} takes its place. Packs stack only with an expansion. "
        "To use whole sheets together, put them in one folder."
    )
    warn(Problem(message, place=str(path)) for path in paths[:-1] if path != paths[-1])
    return paths[-1:]


def warn(problems: Iterable[Problem]) -> None:
    for problem in problems:
        print(printable(f"Warning: {problem}"), file=sys.stderr)


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup, so that a card's name is never taken for a style."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def progress_bar(*, refreshes: float = 10, redirect_stdout: bool = True) -> progress.Progress:
    """A bar on standard error, drawn `refreshes` times a second if that is a terminal."""
    errors = console(stderr=True)
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=errors,
        transient=True,
        refresh_per_second=refreshes,
        redirect_stdout=redirect_stdout,
        disable=not errors.is_terminal,
    )


def say_if_interpreted() -> None:
    if not COMPILED:
        print(_build.slow_notice(), file=sys.stderr)


def origin(url: str, option: str) -> str:
    plain = url.strip().rstrip("/").lower()
    if not re.fullmatch(r"https?://([a-z0-9.*-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", plain):
        raise GuildhallError(
            f"{option} is a scheme and a host with no path, as in https://games.example.org, "
            f"not {url!r}."
        )
    return plain.removesuffix(":443" if plain.startswith("https") else ":80")
