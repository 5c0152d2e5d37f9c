"""What a seat's tiles and units can be used on."""

from mypy_extensions import i64

from guildhall.core.bits import lowest
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import INNER, around
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    AIR_STRIKE,
    BOARDING,
    CASTLING,
    FOUNDATION,
    GRENADE,
    MOBILITY,
    MOVE,
    PAID_SNIPER,
    PUSH_BACK,
    RECON_CENTER,
    ROTATE_ENEMY,
    ROTATION,
    SNIPER,
    TRANSPORT,
    Tile,
)


def neighbours(cells: i64) -> i64:
    found: i64 = 0
    while cells:
        found |= around(lowest(cells))
        cells &= cells - 1
    return found


def free_units(board: Board, seat: i64) -> i64:
    return board.units(seat) & ~board.netted


def places(board: Board, tile: Tile) -> i64:
    """Where a tile from the hand can go. A Warrior that can pay for Boarding has more."""
    empty = board.empty()
    if tile.kind == FOUNDATION:
        return empty & ~board.mines
    if tile.powers & BOARDING and board.gambles[tile.owner] >= tile.cost:
        return empty | (free_units(board, 1 - tile.owner) & ~board.hqs & neighbours(empty))
    return empty


def destinations(board: Board, cell: i64) -> i64:
    """Where a unit's move can end. Its own hex counts if turning there would change anything."""
    found = around(cell) & board.empty()
    agents = board.agents & board.serving(board.side(cell))
    while agents:
        if board.tiles[lowest(agents)].powers & RECON_CENTER:
            found |= neighbours(found & ~board.mines) & board.empty()
            break
        agents &= agents - 1
    return found | 1 << cell if board.tiles[cell].facings > 1 else found


def movable(board: Board, cells: i64) -> i64:
    found: i64 = 0
    empty = board.empty()
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        if around(cell) & empty or board.tiles[cell].facings > 1:
            found |= 1 << cell
    return found


def transported(board: Board, seat: i64) -> i64:
    """The hexes whose unit could still take this turn's free move from a Transport."""
    found: i64 = 0
    agents = board.agents & board.serving(seat)
    while agents:
        found |= board.link_reach(lowest(agents), TRANSPORT)
        agents &= agents - 1
    return found & ~board.carried


def free_movers(board: Board, seat: i64) -> i64:
    found = transported(board, seat)
    agents = board.agents & ~board.moved
    while agents:
        if board.tiles[lowest(agents)].powers & MOBILITY:
            found |= agents & -agents
        agents &= agents - 1
    return movable(board, found & free_units(board, seat))


def retreats(board: Board, pusher: i64, victim: i64) -> i64:
    return around(victim) & ~around(pusher) & board.empty()


def pushable(board: Board, pusher: i64) -> i64:
    found: i64 = 0
    victims = around(pusher) & free_units(board, 1 - board.side(pusher))
    while victims:
        if retreats(board, pusher, lowest(victims)):
            found |= victims & -victims
        victims &= victims - 1
    return found


def targets(board: Board, seat: i64, effect: i64) -> i64:
    """The hexes that can be picked first for an effect. With none, it cannot be used."""
    own, enemies = free_units(board, seat), board.units(1 - seat)
    if effect == MOVE:
        return movable(board, own)
    if effect == PUSH_BACK:
        return _pushers(board, own)
    if effect == SNIPER or (effect == PAID_SNIPER and board.gambles[seat] > 0):
        return _vulnerable(board, enemies)
    if effect == GRENADE:
        return _vulnerable(board, enemies & neighbours(own & board.hqs))
    if effect == AIR_STRIKE:
        return INNER
    if effect == ROTATION:
        return _turnable(board, board.occupied & ~(enemies & board.hqs))
    if effect == ROTATE_ENEMY:
        return _turnable(board, enemies & ~board.hqs)
    if effect == CASTLING:
        return own & neighbours(own)
    if effect == ACTION:
        return own & board.hqs
    return 0


def _pushers(board: Board, cells: i64) -> i64:
    found: i64 = 0
    while cells:
        if pushable(board, lowest(cells)):
            found |= cells & -cells
        cells &= cells - 1
    return found


def _vulnerable(board: Board, cells: i64) -> i64:
    hqs = cells & board.hqs
    while hqs:
        if not board.tiles[lowest(hqs)].exposure:
            cells &= ~(hqs & -hqs)
        hqs &= hqs - 1
    return cells


def _turnable(board: Board, cells: i64) -> i64:
    found: i64 = 0
    while cells:
        if board.tiles[lowest(cells)].facings > 1:
            found |= cells & -cells
        cells &= cells - 1
    return found


def new_facings(board: Board, cell: i64) -> i64:
    """The directions that would make a unit look different."""
    found: i64 = 0
    for direction in range(i64(6)):
        if (direction + 6 - board.facing[cell]) % board.tiles[cell].facings:
            found |= 1 << direction
    return found
