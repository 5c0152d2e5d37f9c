"""The installed games, as the site offers them."""

from guildhall.core.game import Game
from guildhall.loading import load
from guildhall.registry import game_ids, game_type
from guildhall.tables.errors import NotFound

_standard: dict[type[Game], Game] = {}


def known_game(game_id: str) -> type[Game]:
    if game_id not in game_ids():
        raise NotFound("There is no such game.")
    return game_type(game_id)


def standard_game(kind: type[Game]) -> Game:
    if kind not in _standard:
        _standard[kind] = load(kind)
    return _standard[kind]
