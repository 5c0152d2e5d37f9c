"""What a seat's rivals can do to it with what they show: free actions, Gambles, open lines."""

from mypy_extensions import i64

from guildhall.core.bits import has, lowest, only_if, rest
from guildhall.games.neuroshima.rules import markers
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.free_actions import implant_cost
from guildhall.games.neuroshima.rules.gambles import gambles
from guildhall.games.neuroshima.rules.geometry import around, line, nearest, neighbours, reach
from guildhall.games.neuroshima.rules.links import reached
from guildhall.games.neuroshima.rules.moving import pushable, turnable
from guildhall.games.neuroshima.rules.tiles import (
    CAST_NET,
    MOBILITY,
    MOVE,
    PUSH_BACK,
    ROTATE_ENEMY,
    SPIN,
    TRANSPORT,
    TUNNEL,
)


def answerable(board: Board, seat: i64) -> i64:
    """The seat's units that a rival's free action could turn, net, push or drag away."""
    units, found = board.free_units(seat), i64(0)
    if board.holes:
        holes = board.holes & board.empty() & board.foundations_of(board.lineup.rivals(seat))
        found = neighbours(holes)
    agents = board.agents & board.enemies(seat) & ~board.netted
    while agents:
        cell = lowest(agents)
        agents = rest(agents)
        tile = board.tiles[cell]
        if tile.effect == ROTATE_ENEMY and _is_affordable(board, cell):
            found |= turnable(board, units & ~board.hqs)
        if has(tile.free_actions, CAST_NET) and not board.marked(markers.STEEL_NET):
            found |= ~board.hqs
        if has(tile.free_actions, PUSH_BACK):
            found |= pushable(board, cell)
        if tile.tentacles:
            pivots = has(tile.free_actions, SPIN)
            found |= around(cell) if pivots else reach(cell, board.facing[cell], tile.tentacles)
    return found & units


def _is_affordable(board: Board, implant: i64) -> bool:
    return implant_cost(board, implant) <= gambles(board, board.side(implant))


def free_movers_next_turn(board: Board, seat: i64) -> i64:
    """The seat's units that could leave their hexes with no tile."""
    units, found = board.free_units(seat), i64(0)
    agents = board.agents & units
    while agents:
        cell = lowest(agents)
        agents = rest(agents)
        tile = board.tiles[cell]
        found |= only_if(tile.has(MOBILITY) or has(tile.free_actions, TUNNEL), cell)
        if tile.gives(TRANSPORT):
            found |= reached(board, cell, TRANSPORT)
        if tile.effect == MOVE and _is_affordable(board, cell):
            found |= units
    return found & units & neighbours(board.empty()) if found else found


def lanes(board: Board, seat: i64) -> i64:
    """The empty hexes from which a shot would reach a seat's HQ."""
    found, friends = i64(0), board.friends(seat)
    hqs = board.hqs & board.owned(seat)
    while hqs:
        hq = lowest(hqs)
        hqs = rest(hqs)
        for direction in range(i64(6)):
            ahead = line(hq, direction)
            if ahead & friends:
                ahead &= ~line(nearest(hq, direction, friends), direction)
            found |= ahead
    return found & board.empty()
