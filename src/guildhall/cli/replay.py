"""`guildhall replay`."""

from pathlib import Path
from typing import Annotated

import typer

from guildhall.cli import common
from guildhall.core.errors import GuildhallError


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    record: Annotated[Path, typer.Argument(help="A saved or downloaded game.")],
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter at each move.")] = False,
    seat: Annotated[int | None, typer.Option(help="See what this seat saw, from 0.")] = None,
) -> None:
    """Check a record against the rules, and show the game."""
    from guildhall.core.match import Match
    from guildhall.terminal import saves, screen

    whole, names = saves.open_match(record)
    if seat is not None and not 0 <= seat < whole.game.players:
        raise GuildhallError(f"--seat is from 0 to {whole.game.players - 1} in this game.")
    console, match = common.console(), Match(whole.game)
    screen.show_names(console, names)
    for played in whole.steps:
        if step and played.entry.by != "chance" and not played.continues:
            screen.show_board(console, match.state, seat)
            try:
                console.input("Enter for the next move. ")
            except EOFError:
                step = False
        screen.show_log(console, [match.enact(played.entry)], seat, names)
    screen.show_board(console, match.state, seat)
    screen.show_result(console, match.state, names)
