"""A quick guess at the best use of a move, an instant or a free action, in HQ points."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest, several
from guildhall.games.neuroshima.bot.placing import Outlook
from guildhall.games.neuroshima.bot.survey import OWN
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.dancer import acts
from guildhall.games.neuroshima.rules.geometry import EVERYWHERE
from guildhall.games.neuroshima.rules.instants import area_of
from guildhall.games.neuroshima.rules.moving import destinations, pushable
from guildhall.games.neuroshima.rules.targets import swap_partners
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    AIR_STRIKE,
    CAST_NET,
    CASTLING,
    ENEMY_CASTLING,
    GRENADE,
    GRIP,
    HOLE,
    HQ,
    MOVE,
    PAID_SNIPER,
    PUSH_BACK,
    RAY,
    ROTATION,
    SMALL_BOMB,
    SNIPER,
    SPIN,
    TUNNEL,
)


def best_target(outlook: Outlook, effect: i64, picked: i64, cells: i64) -> tuple[i64, float]:
    """The best of some answers, given the hexes that are picked already, and its gain."""
    best, highest = lowest(cells), -1000.0
    while cells:
        gain = _gain(outlook, effect, picked, lowest(cells))
        if gain > highest:
            best, highest = lowest(cells), gain
        cells = rest(cells)
    return best, highest


def _gain(outlook: Outlook, effect: i64, picked: i64, cell: i64) -> float:
    board, area = outlook.board, picked | bit(cell)
    if effect in (AIR_STRIKE, SMALL_BOMB) or (effect == RAY and several(area)):
        return _wounding(outlook, area_of(effect, area) & board.occupied, False)
    if effect == ACTION and picked:
        return _act(outlook, lowest(picked), cell)
    if not has(EVERYWHERE & board.occupied, cell):
        return outlook.dials.graze  # A foundation.
    if effect in (SNIPER, PAID_SNIPER, GRENADE, RAY):
        return _wounding(outlook, bit(cell), effect == GRENADE)
    if effect in (CASTLING, ENEMY_CASTLING, TUNNEL):
        if picked:
            return _swap(outlook, lowest(picked), cell) + _swap(outlook, cell, lowest(picked))
        partners = swap_partners(board, outlook.seat, effect, cell)
        return best_target(outlook, effect, bit(cell), partners)[1]
    if has(outlook.friends, cell) or effect == MOVE:
        return _with_a_friend(outlook, effect, cell)
    return _on_an_enemy(outlook, effect, cell)


def _with_a_friend(outlook: Outlook, effect: i64, cell: i64) -> float:
    board = outlook.board
    if effect == PUSH_BACK:
        return best_target(outlook, effect, 0, pushable(board, cell))[1]
    if effect == ACTION:
        if board.lineup.rulings.action_uses_one_side:
            return best_target(outlook, effect, bit(cell), acts(board, cell))[1]
        return outlook.survey.threats[cell]
    if effect == MOVE:
        steps = destinations(board, outlook.seat, cell) & ~board.mines
    elif effect in (ROTATION, SPIN):
        steps = bit(cell)
    else:
        return 0.0
    outlook.best_hex(board.tiles[cell], steps)
    return outlook.best_score - outlook.score_now(cell)


def _on_an_enemy(outlook: Outlook, effect: i64, cell: i64) -> float:
    board, dials = outlook.board, outlook.dials
    tile, threat = board.tiles[cell], outlook.survey.threats[cell]
    if has(board.netted, cell):
        return 0.0
    if effect == HOLE:
        return 0.0 if tile.kind == HQ else dials.kill * tile.worth + dials.push * threat
    if effect in (GRIP, CAST_NET):
        return dials.net * (threat + tile.worth)
    return dials.push * threat


def _swap(outlook: Outlook, origin: i64, cell: i64) -> float:
    board = outlook.board
    if has(outlook.enemies, origin):
        return outlook.dials.push * outlook.survey.threats[origin]
    there = outlook.score(board.tiles[origin], cell, board.facing[origin])
    return there - outlook.score_now(origin)


def _wounding(outlook: Outlook, cells: i64, destroys: bool) -> float:
    board, dials, value = outlook.board, outlook.dials, 0.0
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        victim = board.tiles[cell]
        if victim.kind == HQ:
            worth = dials.object_wound * float(victim.exposure)
        elif destroys or board.wounds[cell] >= victim.toughness:
            worth = dials.kill * victim.worth + dials.first * outlook.survey.threats[cell]
        else:
            worth = dials.graze
        value += worth if has(outlook.enemies, cell) else -worth
    return value


def _act(outlook: Outlook, cell: i64, action: i64) -> float:
    """An Object's attack with one side, or its Healing of a hex."""
    board, survey, dials = outlook.board, outlook.survey, outlook.dials
    if action < ask.FACE:
        wounds = float(board.wounds[action])
        return dials.healing * (min(wounds, 2.0) + 0.1 * wounds)
    side = (action - ask.FACE + 6 - board.facing[cell]) % 6
    harm = survey.harm(board.tiles[cell], cell, board.facing[cell], OWN, bit(side))
    return harm + dials.first * survey.threat_of(survey.slain)
