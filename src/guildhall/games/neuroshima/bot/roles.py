"""What a tile is chiefly good for, so that a whole deck can be weighed against a board."""

from typing import Final

from mypy_extensions import i64

from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.tiles import Tile

FASTEST: Final = 3  # A higher Initiative counts as this.

MELEE: Final = 0  # Plus its Initiative.
RANGED: Final = 4  # Likewise.
NET: Final = 8
TAKEOVER: Final = 9
UNARMED: Final = 10  # The last that is placed on the board.
WEAPON: Final = 11
ACTION: Final = 12
PUSH: Final = 13
MOVE: Final = 14
TURN: Final = 15
OTHER: Final = 16
BATTLE: Final = 17
COUNT: Final = 18

_OF_INSTANTS: Final = {
    **dict.fromkeys((tiles.SNIPER, tiles.PAID_SNIPER, tiles.GRENADE), WEAPON),
    **dict.fromkeys((tiles.AIR_STRIKE, tiles.SMALL_BOMB, tiles.RAY), WEAPON),
    **dict.fromkeys((tiles.PUSH_BACK, tiles.ENEMY_CASTLING, tiles.PARALYSIS), PUSH),
    **dict.fromkeys((tiles.MOVE, tiles.CASTLING), MOVE),
    tiles.ROTATION: TURN,
    tiles.ACTION: ACTION,
    tiles.BATTLE: BATTLE,
}


def role_of(tile: Tile) -> i64:
    if tile.kind == tiles.INSTANT:
        return _OF_INSTANTS.get(tile.effect, OTHER)
    if tile.gives(tiles.TAKEOVER):
        return TAKEOVER
    if tile.nets | tile.tentacles:
        return NET
    if tile.explosive:
        return MELEE + FASTEST
    if not len(tile.initiative):
        return UNARMED
    pace = min(tile.initiative[0], i64(FASTEST))
    return RANGED + pace if tile.shots | tile.rockets else MELEE + pace
