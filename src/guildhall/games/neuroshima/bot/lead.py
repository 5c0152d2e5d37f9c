"""How far a seat is ahead on a board as it stands, in HQ points."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import has, lowest, rest, size
from guildhall.games.neuroshima.rules import markers
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.casualties import can_revive
from guildhall.games.neuroshima.rules.geometry import around
from guildhall.games.neuroshima.rules.modes import (
    DEATHMATCH,
    LONER,
    SCORE,
    TEAMS,
    WINNING_SCORE,
)
from guildhall.games.neuroshima.rules.reserves import owned_by
from guildhall.games.neuroshima.rules.revival import graves
from guildhall.games.neuroshima.rules.tiles import HQ
from guildhall.games.neuroshima.rules.wounds import hq_points

# Weights, in HQ points or as shares of a tile's worth.
_UNIT: Final = 0.7
_GAMBLE: Final = 0.15
_OPENING: Final = 0.25  # An empty hex beside the own HQ.
_VENOM: Final = 1.2  # A marker on an HQ.
_POOLED: Final = 0.1
_ZOMBIE: Final = 0.9  # A marked hex with a unit in the pool for it.
_STEEL_NETTED: Final = 0.1
_FIELD: Final = 0.4  # The weight of the average rival, beside the strongest.
_FALL: Final = 8.0  # Losing the HQ, beyond its last points.


def is_decided(board: Board, seat: i64) -> bool:
    fallen = board.reserves.fallen_hqs
    if fallen and board.lineup.mode == DEATHMATCH:
        return has(fallen, seat) or not board.lineup.rivals(seat) & ~fallen
    return fallen != 0


def stake(board: Board, seat: i64, owner: i64) -> float:
    """How much a seat gains when another does."""
    lineup = board.lineup
    if lineup.allied(seat, owner):
        return 1.0
    return -1.0 if lineup.teamed else -1.0 / float(lineup.seats - 1)


def _points(board: Board, seat: i64) -> float:
    """An HQ that is yet to be placed has them all."""
    if board.hqs & board.owned(seat) or has(board.reserves.fallen_hqs, seat):
        return float(hq_points(board, seat))
    army = board.lineup.armies[seat]
    return float((army.hqs[0].toughness + 1) * army.hq_weight)


def _health(board: Board, seat: i64) -> float:
    """How near a seat's side is to winning, by what its mode counts."""
    lineup = board.lineup
    if lineup.mode == SCORE:
        points = float(board.reserves.scores[seat])
        for owner, point in board.reserves.unassigned:
            points -= 0.5 * float(point) if owner == seat else 0.0
        return points + _FALL if points >= WINNING_SCORE else points
    own = _points(board, seat)
    if lineup.teamed and (lineup.mode == TEAMS or seat != LONER):
        # The weaker HQ counts for more than the rules give it, since its fall loses the game.
        other = _points(board, lineup.partners[seat])
        if lineup.mode == TEAMS:
            own = 0.75 * (own + other) + 0.5 * min(own, other)
        else:
            own = 0.8 * max(own, other) + 0.6 * min(own, other)
        return own - 3.0 * _FALL if board.reserves.fallen_hqs & lineup.team(seat) else own
    return own - _FALL if has(board.reserves.fallen_hqs, seat) else own


def lead_in_health(board: Board, seat: i64) -> float:
    rivals = board.lineup.rivals(seat)
    if board.lineup.teamed or board.lineup.seats == 2:
        return _health(board, seat) - _health(board, lowest(rivals))
    strongest, average = -1000.0, 0.0
    while rivals:
        health = _health(board, lowest(rivals))
        rivals = rest(rivals)
        strongest = max(strongest, health)
        average += health / float(board.lineup.seats - 1)
    own = _health(board, seat) - (2.0 * _FALL if has(board.reserves.fallen_hqs, seat) else 0.0)
    return own - strongest - _FIELD * (average - strongest)


def lead_in_material(board: Board, seat: i64) -> float:
    gambles = 0.0
    for each in range(board.lineup.seats):
        gambles += stake(board, seat, each) * float(board.reserves.gambles[each])
    assets = _GAMBLE * gambles
    own = board.owned(seat) | board.owned(board.lineup.partners[seat])
    against = stake(board, seat, lowest(board.lineup.rivals(seat)))
    cells = board.occupied | board.founded
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        if has(board.founded, cell):
            floor = board.foundations[cell]
            assets += stake(board, seat, floor.owner) * _UNIT * floor.worth
        if has(board.occupied, cell):
            assets += (1.0 if has(own, cell) else against) * _unit(board, cell)
    for marker in board.markers:
        if marker.kind == markers.VENOM and has(board.hqs, marker.cell):
            assets -= stake(board, seat, board.tiles[marker.cell].owner) * _VENOM
    for tile in board.reserves.pool:
        assets += stake(board, seat, tile.owner) * _POOLED
    if board.reserves.graves:
        for each in range(board.lineup.seats):
            if can_revive(board, each):
                pooled = len(owned_by(board.reserves.pool, each))
                zombies = min(size(graves(board, each)), pooled)
                assets += stake(board, seat, each) * _ZOMBIE * float(zombies)
    return assets


def _unit(board: Board, cell: i64) -> float:
    """What a unit is worth to its owner."""
    tile, wounds = board.tiles[cell], float(board.wounds[cell])
    if tile.kind == HQ:
        # The wounds count a little here too, since only the weakest Object gives points.
        return -_OPENING * float(size(around(cell) & ~board.occupied & ~board.mines)) - 0.2 * wounds
    worth = _UNIT * (tile.worth - 0.3 * wounds)
    if has(board.taken, cell):
        return worth * -0.4
    if has(board.netted, cell):
        return worth * (_STEEL_NETTED if has(board.marked(markers.STEEL_NET), cell) else 0.6)
    return worth + 0.1 if has(board.motherland, cell) else worth
