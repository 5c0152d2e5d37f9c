"""How a table's cards differ from the standard ones."""

from functools import lru_cache

from guildhall.core.game import Game
from guildhall.packs import read_pack
from guildhall.packs.changes import Change, changes


@lru_cache(maxsize=64)
def edits_of(game: Game) -> tuple[Change, ...]:
    return tuple(changes(read_pack(type(game), revision=game.revision), game.pack))
