"""What an instant or an Implant can be used on."""

from mypy_extensions import i64

from guildhall.core.bits import bit, lowest, only_if, rest, set_of, shifted
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import markers
from guildhall.games.neuroshima.rules.aftermath import spare_markers
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.dancer import acts, held_hqs, held_objects
from guildhall.games.neuroshima.rules.gambles import gambles
from guildhall.games.neuroshima.rules.geometry import EVERYWHERE, INNER, around, neighbours
from guildhall.games.neuroshima.rules.moving import movable, pushable, turnable
from guildhall.games.neuroshima.rules.reserves import owned_by
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    AIR_STRIKE,
    CASTLING,
    ENEMY_CASTLING,
    GRENADE,
    INSTANT,
    MOVE,
    PAID_SNIPER,
    PARALYSIS,
    PUSH_BACK,
    RAY,
    REAPPEARANCE,
    ROTATE_ENEMY,
    ROTATION,
    SMALL_BOMB,
    SNIPER,
    Tile,
)


def targets(board: Board, seat: i64, tile: Tile) -> i64:
    """The first answers for a tile's effect. With none, it cannot be used."""
    own, enemies, effect = board.free_units(seat), board.enemies(seat), tile.effect
    if effect == MOVE:
        if tile.kind == INSTANT and board.hqs & (board.netted | board.taken):
            own |= held_objects(board, seat) | held_hqs(board, seat)
        return movable(board, own)
    if effect == PUSH_BACK:
        return _pushers(board, own)
    if effect == SNIPER or (effect == PAID_SNIPER and gambles(board, seat) > 0):
        return _marks(board, seat, EVERYWHERE)
    if effect == GRENADE:
        return _marks(board, seat, neighbours(own & board.hqs & board.owned(seat)))
    if effect == AIR_STRIKE:
        return INNER
    if effect in (SMALL_BOMB, RAY):
        return EVERYWHERE
    if effect == ROTATION:
        anyone = board.occupied & ~(enemies & board.hqs)
        return turnable(board, own if board.lineup.rulings.rotation_turns_own_units else anyone)
    if effect == ROTATE_ENEMY:
        return turnable(board, enemies & ~board.hqs)
    if effect == CASTLING:
        own |= held_hqs(board, seat)
        return own & neighbours(own)
    if effect == ENEMY_CASTLING:
        return own & neighbours(enemies & ~board.netted)
    if effect == ACTION:
        return _actors(board, own & board.hqs)
    if effect == PARALYSIS and spare_markers(board, markers.PARALYSIS, seat) > 0:
        return enemies & ~board.marked(markers.PARALYSIS)
    if effect == REAPPEARANCE:
        return in_pool(board, seat)
    return 0


def swap_partners(board: Board, seat: i64, effect: i64, cell: i64) -> i64:
    if effect == ENEMY_CASTLING:
        return around(cell) & board.enemies(seat) & ~board.netted
    return around(cell) & (board.free_units(seat) | held_hqs(board, seat))


def in_pool(board: Board, seat: i64) -> i64:
    return set_of([tile.index for tile in owned_by(board.reserves.pool, seat)])


def _pushers(board: Board, cells: i64) -> i64:
    found: i64 = 0
    while cells:
        found |= only_if(pushable(board, lowest(cells)) != 0, lowest(cells))
        cells = rest(cells)
    return found


def _actors(board: Board, objects: i64) -> i64:
    cells = objects if board.lineup.rulings.action_uses_one_side else 0
    while cells:
        objects &= ~only_if(acts(board, lowest(cells)) == 0, lowest(cells))
        cells = rest(cells)
    return objects


def _marks(board: Board, seat: i64, cells: i64) -> i64:
    """Enemies but HQs, and enemy foundations. One under a unit is a target of its own."""
    found = cells & board.enemies(seat)
    hqs = found & board.hqs
    while hqs:
        if not board.tiles[lowest(hqs)].exposure:
            found &= ~bit(lowest(hqs))
        hqs = rest(hqs)
    if board.founded and board.lineup.rulings.snipers_hit_foundations:
        floors = cells & board.foundations_of(board.lineup.rivals(seat))
        found |= (floors & board.empty()) | shifted(floors & board.occupied, ask.USE)
    return found
