"""A quick guess at the best target for an instant or a free action."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest, several
from guildhall.games.neuroshima.bot.features import Outlook
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.geometry import EVERYWHERE
from guildhall.games.neuroshima.rules.instants import area_of
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    AIR_STRIKE,
    CAST_NET,
    GRENADE,
    GRIP,
    HOLE,
    HQ,
    PAID_SNIPER,
    PARALYSIS,
    RAY,
    ROTATE_ENEMY,
    ROTATION,
    SMALL_BOMB,
    SNIPER,
    SPIN,
)

_WORTH_THE_STEEL_NET: Final = 14  # On Outlook's scale.


def best_target(outlook: Outlook, effect: i64, picked: i64, cells: i64) -> i64:
    best = lowest(cells)
    highest = -1000.0
    while cells:
        value = target_value(outlook, effect, picked | bit(lowest(cells)))
        if value > highest:
            best, highest = lowest(cells), value
        cells = rest(cells)
    return best


def target_value(outlook: Outlook, effect: i64, picked: i64) -> float:
    board, cell = outlook.board, lowest(picked)
    if effect in (AIR_STRIKE, SMALL_BOMB) or (effect == RAY and several(picked)):
        return _wounding(outlook, area_of(effect, picked) & board.occupied, False)
    if not picked & EVERYWHERE & board.occupied:
        return 0.3  # A foundation.
    if effect in (SNIPER, PAID_SNIPER, GRENADE, RAY):
        return _wounding(outlook, picked, effect == GRENADE)
    tile, facing = board.tiles[cell], board.facing[cell]
    if effect == ACTION:
        return float(outlook.harm(tile, cell, facing, outlook.enemies))
    if has(outlook.friends, cell):
        if effect not in (ROTATION, SPIN) or not board.lineup.rulings.rotation_turns_own_units:
            return 0.0
        outlook.best_hex(tile, bit(cell))
        return float(outlook.best_score - outlook.score(tile, cell, facing) - 8)
    threat = outlook.harm(tile, cell, facing, outlook.friends)
    if effect in (ROTATION, ROTATE_ENEMY, PARALYSIS):
        return float(threat)
    if effect == HOLE:
        return 0.0 if tile.kind == HQ else tile.worth
    if effect in (GRIP, CAST_NET):
        price = _WORTH_THE_STEEL_NET if effect == CAST_NET else 0
        return 0.0 if has(board.netted, cell) else float(threat - price) + tile.worth
    return 0.0


def _wounding(outlook: Outlook, cells: i64, destroys: bool) -> float:
    board, value = outlook.board, 0.0
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        victim = board.tiles[cell]
        frail = destroys or board.wounds[cell] >= victim.toughness
        worth = float(victim.exposure) if victim.kind == HQ else victim.worth if frail else 0.4
        value += worth if has(outlook.enemies, cell) else -worth
    return value


def best_act(outlook: Outlook, cell: i64, offered: i64) -> i64:
    """For an Action, the side that does most harm, or the friend with most to heal."""
    board, best = outlook.board, lowest(offered)
    highest: i64 = -1
    while offered:
        action = lowest(offered)
        offered = rest(offered)
        if action < ask.FACE:
            value = 9 * min(board.wounds[action], 2) + board.wounds[action]
        else:
            facing = board.facing[cell]
            side = (action - ask.FACE + 6 - facing) % 6
            value = outlook.harm_by(board.tiles[cell], cell, facing, side, outlook.enemies)
        if value > highest:
            best, highest = action, value
    return best
