"""Finds the games: each folder of `guildhall.games`, and `guildhall.games` entry points."""

import logging
import pkgutil
from functools import cache
from importlib.metadata import EntryPoint, entry_points

import guildhall.games
from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.game import Game

_GROUP = "guildhall.games"


@cache
def _entries() -> dict[str, EntryPoint]:
    entries = {entry.name: entry for entry in entry_points(group=_GROUP)}
    for folder in pkgutil.iter_modules(guildhall.games.__path__):
        name = folder.name.replace("_", "-")
        entries[name] = EntryPoint(name, f"{_GROUP}.{folder.name}.game:GAME", _GROUP)
    return dict(sorted(entries.items()))


def game_ids() -> list[str]:
    return list(_entries())


def game_type(game_id: str) -> type[Game]:
    entry = _entries().get(game_id)
    if entry is None:
        name = game_id[:60]
        raise GuildhallError(f"There is no game called {name!r}. {suggest(name, game_ids())}")
    try:
        found = entry.load()
    except Exception as error:
        raise GuildhallError(f"{game_id} ({entry.value}) failed to load: {error}") from error
    if not (isinstance(found, type) and issubclass(found, Game) and found.id == game_id):
        raise GuildhallError(f"{entry.value} must be a Game subclass whose id is {game_id!r}.")
    return found


def game_types() -> list[type[Game]]:
    """Every game that loads. One broken plug-in does not take the others down."""
    found = []
    for game_id in game_ids():
        try:
            found.append(game_type(game_id))
        except GuildhallError as error:
            logging.getLogger(__name__).warning("%s", error)
    return found
