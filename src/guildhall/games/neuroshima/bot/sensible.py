"""Which of the legal answers a bot need think about."""

from mypy_extensions import i64

from guildhall.core.bits import below, bit, has, lowest, only_if, plus, rest, shifted
from guildhall.core.rng import Rng
from guildhall.games.neuroshima.bot.dials import Dials
from guildhall.games.neuroshima.bot.facings import useful_facings
from guildhall.games.neuroshima.bot.placing import Outlook
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.geometry import EVERYWHERE, line, neighbours
from guildhall.games.neuroshima.rules.instants import area_of
from guildhall.games.neuroshima.rules.modes import SCORE
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.tiles import AIR_STRIKE, RAY, SMALL_BOMB
from guildhall.games.neuroshima.rules.wounds import life


def sensible(position: Position, dials: Dials) -> i64:
    board, question, tile = position.board, position.question, position.tile
    wanted = position.offered
    if question == ask.FACE_DANCED:
        wanted = best_two_facings(position, dials, below(6))  # A Dance has over a thousand forms.
    elif ask.asks_for_a_facing(question):
        wanted &= plus(shifted(_facings(position), ask.FACE), ask.NO)
    elif question == ask.PLACE or question == ask.REVIVE:
        wanted &= ~board.mines
    elif question == ask.DESTINATION or question == ask.GIVE_WAY:
        wanted &= i64(-1) if has(board.hqs, position.cell) else ~board.mines
    elif question == ask.AMOUNT and tile is not None:
        needed = (life(board, position.cell) + tile.amount - 1) // tile.amount
        wanted &= bit(1) | bit(min(needed, 18))
    elif question == ask.TARGET and position.effect == AIR_STRIKE:
        enemies = board.enemies(position.acting)
        wanted &= enemies | neighbours(enemies)
    elif question == ask.TARGET and (position.effect == SMALL_BOMB or position.effect == RAY):
        wanted &= board.enemies(position.acting)
    elif question == ask.AREA and position.effect == RAY:
        wanted = _one_for_each_line(position)
    elif question == ask.ACT:
        wanted &= _useful_acts(position)
    return wanted or position.offered


def _facings(position: Position) -> i64:
    """A unit that is, or may again be, an enemy's is often best turned off the board."""
    board, cell = position.board, position.cell
    own = has(board.owned(position.acting), cell) and position.question != ask.TURN_TAKEN
    return useful_facings(board.tiles[cell], cell) if own else below(board.tiles[cell].facings)


def best_two_facings(position: Position, dials: Dials, facings: i64) -> i64:
    outlook = Outlook(position.board, position.acting, dials, Rng(position.cell))
    first = outlook.best_facing(position.cell, facings)
    second = outlook.best_facing(position.cell, facings & ~bit(first))
    return shifted(bit(first) | bit(second), ask.FACE)


def _one_for_each_line(position: Position) -> i64:
    found: i64 = 0
    cells = position.offered
    while cells:
        cell = lowest(cells)
        found |= bit(cell)
        cells &= ~area_of(RAY, position.cells | bit(cell))
    return found


def _useful_acts(position: Position) -> i64:
    board, found = position.board, i64(0)
    for direction in range(i64(6)):
        aimed = line(position.cell, direction) & board.enemies(position.acting) != 0
        found |= only_if(aimed, ask.FACE + direction)
    cells = position.offered & EVERYWHERE
    while cells:
        found |= only_if(
            board.wounds[lowest(cells)] > 0 or board.lineup.mode == SCORE, lowest(cells)
        )
        cells = rest(cells)
    return found
