"""The answers that a search judges in full: of hexes and facings, the best at a glance."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.bits import between, bit, has, lowest, rest, size, without
from guildhall.core.rng import Rng
from guildhall.games.neuroshima.bot.dials import Dials
from guildhall.games.neuroshima.bot.placing import Outlook
from guildhall.games.neuroshima.bot.sensible import best_two_facings, sensible
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.geometry import CELLS
from guildhall.games.neuroshima.rules.position import SETUP, Position
from guildhall.games.neuroshima.rules.tiles import Tile

_NO_SCORES: Final[vec[float]] = vec[float]([0.0] * CELLS)
_PLACES: Final = 6
_STEPS: Final = 4


def shortlist(position: Position, dials: Dials) -> i64:
    """The last turn can be worked out, and a glance says little of HQs' hexes or subtle sides."""
    board, question, tile, cell = position.board, position.question, position.tile, position.cell
    offered = sensible(position, dials)
    if position.turn.number == position.ending.final_turn:
        return offered
    if question == ask.PLACE and tile is not None:
        return _best_hexes(position, dials, tile, offered, _PLACES)
    if question == ask.DESTINATION and not has(board.hqs, cell):
        return _best_hexes(position, dials, board.tiles[cell], offered, _STEPS)
    if question in (ask.FACE_PLACED, ask.FACE_MOVED) and size(offered) > 2:
        tile = board.tiles[cell]
        if position.turn.stage != SETUP and not tile.ins | tile.traps | tile.reflection:
            return best_two_facings(position, dials, between(offered, ask.FACE, 6))
    return offered


def _best_hexes(position: Position, dials: Dials, tile: Tile, cells: i64, most: i64) -> i64:
    if size(cells) <= most:
        return cells
    outlook, scores = Outlook(position.board, position.acting, dials, Rng(0)), _NO_SCORES[:]
    left = cells
    while left:
        outlook.best_hex(tile, bit(lowest(left)))
        scores[lowest(left)] = outlook.best_score
        left = rest(left)
    while size(cells) > most:
        cells = without(cells, _worst(scores, cells))
    return cells


def _worst(scores: vec[float], cells: i64) -> i64:
    worst = lowest(cells)
    while cells:
        if scores[lowest(cells)] < scores[worst]:
            worst = lowest(cells)
        cells = rest(cells)
    return worst
