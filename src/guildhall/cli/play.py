"""`guildhall play`."""

from pathlib import Path
from typing import Annotated

import typer

from guildhall.bots import Bot
from guildhall.bots.specs import BotSpec
from guildhall.cli import common
from guildhall.core.errors import GuildhallError


def register(app: typer.Typer) -> None:
    app.command()(play)


def play(
    game_id: common.GameId,
    seats: Annotated[
        str | None,
        typer.Option(help="Who sits where, as in me,easy. By default, you against normal bots."),
    ] = None,
    players: common.Players = None,
    option: common.Options = None,
    pack: common.PackPath = None,
    revision: common.Revision = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same deal.")] = None,
    save: Annotated[Path | None, typer.Option(help="Save here after every move.")] = None,
    resume: Annotated[Path | None, typer.Option(help="Go on with a saved game.")] = None,
) -> None:
    """Play a game in the terminal."""
    from guildhall.core.match import Match
    from guildhall.terminal import saves
    from guildhall.terminal.sitting import Sitting

    sitters = [name.strip() for name in seats.split(",")] if seats else []
    names: list[str] = []
    if resume is None:
        count = len(sitters) if sitters and players is None else players
        match = Match(common.load_game(game_id, count, option, pack, revision), seed)
    elif players or option or pack or revision is not None:
        raise GuildhallError("A saved game keeps its own players, options, pack and revision.")
    else:
        match, names = saves.open_match(resume, seed)
        if match.game.id != game_id:
            raise GuildhallError(f"{resume} is a game of {match.game.id}, not of {game_id}.")
    bots = _bots(sitters, match.game.players, seed)
    if save and save != resume:
        saves.refuse_to_overwrite(save)
        saves.save_match(match, save, names)
    common.say_if_interpreted()
    Sitting(match, bots, common.console(), save or resume, names).run()


def _bots(sitters: list[str], players: int, seed: int | None) -> dict[int, Bot]:
    sitters = sitters or ["me", *["normal"] * (players - 1)]
    if len(sitters) != players:
        raise GuildhallError(f"--seats names {len(sitters)} seats, and the game has {players}.")
    return {
        seat: BotSpec.parse(name.removeprefix("bot:")).make(None if seed is None else seed + seat)
        for seat, name in enumerate(sitters)
        if name.casefold() != "me"
    }
