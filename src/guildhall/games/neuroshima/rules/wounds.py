"""Wounds, deaths and HQ points. In a score match, an HQ's wounds are its opponents' points."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest
from guildhall.games.neuroshima.rules import facts
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.holds import drop_loose_tentacles, find_holds
from guildhall.games.neuroshima.rules.links import toughness
from guildhall.games.neuroshima.rules.modes import SCORE, WINNING_SCORE
from guildhall.games.neuroshima.rules.tiles import HQ, RETURN, REVIVAL, Tile

DESTROYS: Final = 1000  # The wounds of a blow that kills outright.
NOBODY: Final = -1


def _is_immortal(board: Board, cell: i64) -> bool:
    return board.lineup.mode == SCORE and has(board.hqs, cell)


def harm(board: Board, cell: i64, wounds: i64, by: i64) -> None:
    """Wounds from a seat, or from NOBODY if they score nothing."""
    if not _is_immortal(board, cell):
        board.wound(cell, wounds)
    elif by == board.tiles[cell].owner:
        _leave_to_assign(board, by, 1, wounds)
    elif by != NOBODY:
        score(board, by, wounds)


def heal(board: Board, cell: i64, wounds: i64) -> i64:
    """Remove wounds, and return how many there were to remove."""
    if _is_immortal(board, cell):
        _leave_to_assign(board, board.tiles[cell].owner, -1, wounds)
        return 0
    before = board.wounds[cell]
    board.wound(cell, -wounds)
    return before - board.wounds[cell]


def _leave_to_assign(board: Board, seat: int, point: int, times: int) -> None:
    reserves = board.reserves
    reserves.unassigned = reserves.unassigned + [(seat, point)] * min(times, WINNING_SCORE)


def score(board: Board, seat: int, points: int) -> None:
    scores = board.reserves.scores.copy()
    gained = min(points, WINNING_SCORE - scores[seat])
    scores[seat] += gained
    board.reserves.scores = scores
    if board.heard is not None and gained:
        board.report(facts.Scores(seat, gained))


def unless_hq(tile: Tile, wounds: i64) -> i64:
    """An effect that spares HQs or destroys outright only grazes an Object."""
    return tile.exposure if tile.kind == HQ else wounds


def life(board: Board, cell: i64) -> i64:
    """The wounds that it would now take to destroy a unit."""
    return toughness(board, cell) + 1 - board.wounds[cell]


def weakest_hq(board: Board, seat: i64) -> i64:
    """The hex of a seat's HQ, or of its weakest Object. NOBODY if it has none on the board."""
    found: i64 = NOBODY
    hqs = board.hqs & board.owned(seat)
    while hqs:
        cell = lowest(hqs)
        hqs = rest(hqs)
        if found == NOBODY or life(board, cell) < life(board, found):
            found = cell
    return found


def hq_points(board: Board, seat: i64) -> i64:
    """What a seat's HQ counts for at the end."""
    cell = weakest_hq(board, seat)
    if cell == NOBODY or has(board.reserves.fallen_hqs, seat):
        return 0
    return (board.tiles[cell].toughness + 1 - board.wounds[cell]) * board.lineup.armies[
        seat
    ].hq_weight


def hq_can_pay(board: Board, seat: i64) -> bool:
    """An HQ cannot pay its last point."""
    cell = weakest_hq(board, seat)
    return cell != NOBODY and (life(board, cell) > 1 or _is_immortal(board, cell))


def hq_pays(board: Board, seat: i64) -> None:
    cell = weakest_hq(board, seat)
    if board.heard is not None:
        board.report(facts.HqPays(cell))
    harm(board, cell, 1, seat)


def dying(board: Board) -> i64:
    dead: i64 = 0
    cells = board.overwounded
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        if life(board, cell) <= 0:
            dead |= bit(cell)
    return dead


def destroy(board: Board, cell: i64) -> None:
    tile, reserves = board.tiles[cell], board.reserves
    if tile.kind == HQ:
        reserves.fallen_hqs |= bit(tile.owner)
        board.discard(cell)
    elif tile.has(REVIVAL) and board.fighting and not has(board.revived, cell):
        reserves.revivals = [*reserves.revivals, tile]
        board.discard(cell)
    else:
        board.lift(cell)
        bury(board, tile, tile.has(RETURN))


def bury(board: Board, tile: Tile, returns: bool) -> None:
    """A destroyed unit goes on top of its deck if it returns, or else to its army's pool."""
    army, reserves = board.lineup.armies[tile.owner], board.reserves
    if returns:
        reserves.returned = [army.tiles[tile.index], *reserves.returned]
    elif army.has_pool and tile.kind != HQ:
        reserves.pool = [*reserves.pool, army.tiles[tile.index]]
    else:
        reserves.discard(tile)
        return
    if board.heard is not None:
        board.report(facts.Spared(tile, returns))


def settle(board: Board) -> None:
    """Work out the holds, and destroy units whose borrowed Toughness is gone."""
    find_holds(board)
    while board.overwounded and (dead := dying(board)):
        while dead:
            if board.heard is not None:
                board.report(facts.Succumbs(lowest(dead)))
            destroy(board, lowest(dead))
            dead = rest(dead)
        find_holds(board)
    if board.markers:
        drop_loose_tentacles(board)
