"""`guildhall simulate`: matches between bots."""

import json
import secrets
import sys
from contextlib import redirect_stdout
from typing import Annotated, Any

import typer
from rich import box
from rich.table import Table

from guildhall.bots.arena import Series
from guildhall.bots.specs import parse_bots
from guildhall.cli import common
from guildhall.core.intervals import wilson
from guildhall.core.text import count, printable
from guildhall.registry import game_type

_BOTS_HELP = (
    "Bots with commas between: random, easy, normal or strong, with a budget for each step if you "
    "like (strong:500, strong:0.1s) and trained weights (strong@FILE), or your own as "
    "module:Class. Too few are repeated."
)


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    game_id: common.GameId,
    bots: Annotated[str, typer.Option(metavar="A,B", help=_BOTS_HELP)] = "random",
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Annotated[int | None, typer.Option(help="The same seed repeats a run.")] = None,
    players: Annotated[
        int | None, typer.Option(help="How many seats; by default, one for each bot.")
    ] = None,
    option: common.Options = None,
    pack: common.PackPath = None,
    revision: common.Revision = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Leave a game unfinished after this many decisions.")
    ] = None,
    as_json: common.AsJson = False,
) -> None:
    """Play bots against each other, with the seats rotated."""
    kind = game_type(game_id)
    aside = redirect_stdout(sys.stderr)  # What a user's bot prints must not spoil the JSON.
    with aside:
        specs = parse_bots(bots)
    for spec in specs:
        spec.check(kind)
    if players is None:
        players = min(max(len(specs), kind.min_players), kind.max_players)
    game = common.load_game(game_id, players, option, pack, revision)
    series = Series(game, specs, secrets.randbelow(10**6) if seed is None else seed, limit)
    common.say_if_interpreted()
    with aside, common.progress_bar() as bar:
        for _ in bar.track(range(games), description=game.title):
            series.play_next()
    if as_json:
        print(json.dumps(_figures(series)))
    else:
        _show(series)


def _figures(series: Series) -> dict[str, Any]:
    return {
        "game": series.game.id,
        "revision": series.game.revision,
        "players": series.game.players,
        "options": series.game.options,
        "seed": series.seed,
        "games": series.games,
        "bots": [str(entrant) for entrant in series.entrants],
        "wins": series.wins,
        "win_rate": [wins / series.games for wins in series.wins],
        "interval": [wilson(wins, series.games) for wins in series.wins],
        "seat_wins": series.seat_wins,
        "draws": series.draws,
        "unfinished": series.unfinished,
    }


def _show(series: Series) -> None:
    game, console = series.game, common.console()
    console.print(f"{game.title}, {count(game.players, 'player')}, {count(series.games, 'game')}")
    table = Table("Bot", box=box.SIMPLE_HEAD)
    for heading in ("Wins", "Win rate", "95% interval"):
        table.add_column(heading, justify="right")
    for entrant, wins in zip(series.entrants, series.wins, strict=True):
        low, high = wilson(wins, series.games)
        rate = f"{wins / series.games:.1%}"
        table.add_row(printable(str(entrant)), str(wins), rate, f"{low:.1%} to {high:.1%}")
    console.print(table)
    if game.players > 1 and game.cooperative:
        console.print("The seats play as one team, and win or lose together.")
    elif game.players > 1:
        by_seat = ", ".join(map(str, series.seat_wins))
        console.print(f"Wins by seat: {by_seat}. Draws: {series.draws}.")
    if series.unfinished:
        console.print(f"The limit stopped {count(series.unfinished, 'game')}.")
    if any(getattr(entrant, "seconds", None) for entrant in series.entrants):
        console.print(f"--seed {series.seed} repeats the deals. Bots on a clock vary.")
    else:
        console.print(f"--seed {series.seed} repeats this run.")
