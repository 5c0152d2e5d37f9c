"""What a seat's rivals can do to it with what they show: free actions, Gambles, one attacker."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import below, bit, has, lowest, rest, several
from guildhall.core.rng import Rng
from guildhall.games.neuroshima.bot.features import Outlook
from guildhall.games.neuroshima.bot.targets import best_target, target_value
from guildhall.games.neuroshima.rules import markers
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.free_actions import implant_cost
from guildhall.games.neuroshima.rules.gambles import gambles, spend
from guildhall.games.neuroshima.rules.geometry import around, neighbours
from guildhall.games.neuroshima.rules.markers import Marker
from guildhall.games.neuroshima.rules.moving import (
    destinations,
    force,
    free_movers,
    pushable,
    retreats,
    turnable,
)
from guildhall.games.neuroshima.rules.tiles import (
    CAST_NET,
    MOVE,
    PUSH_BACK,
    ROTATE_ENEMY,
    ROTATION,
    SPIN,
)
from guildhall.games.neuroshima.rules.wounds import hq_can_pay, hq_pays, settle

_WORTH_A_MOVE: Final = 12  # On Outlook's scale.


def let_rivals_answer(board: Board, seat: i64) -> Board | None:
    """A copy on which each rival has taken its best free actions, or None if none has any."""
    if not board.agents & board.enemies(seat) & ~board.netted:
        return None
    answered, changed = board.copy(), False
    answered.moved = 0
    answered.unmark(markers.CARRIED, -1)
    rivals = board.lineup.rivals(seat)
    while rivals:
        rival = lowest(rivals)
        rivals = rest(rivals)
        if answered.agents & answered.free_units(rival):
            changed = _answer(answered, rival) or changed
    return answered if changed else None


def _answer(board: Board, seat: i64) -> bool:
    outlook = Outlook(board, seat, Rng(1))
    movers, turners, changed = free_movers(board, seat), i64(0), False
    agents = board.agents & board.free_units(seat)
    while agents:
        cell = lowest(agents)
        agents = rest(agents)
        tile = board.tiles[cell]
        affordable = implant_cost(board, cell) <= gambles(board, seat)
        if tile.effect == ROTATE_ENEMY and affordable and _bribe(outlook):
            spend(board, seat, implant_cost(board, cell))
            changed = True
        elif tile.effect == MOVE and affordable:
            movers |= board.free_units(seat)
        if has(tile.free_actions, ROTATION):
            turners |= board.free_units(seat)
        if has(tile.free_actions, SPIN):
            turners |= bit(cell)
        if has(tile.free_actions, CAST_NET):
            changed = _cast_net(outlook) or changed
        if has(tile.free_actions, PUSH_BACK) and _push(outlook, cell):
            return True  # The outlook no longer holds.
    changed = _move(outlook, movers, turners) or changed
    settle(board)
    return changed


def _bribe(outlook: Outlook) -> bool:
    board = outlook.board
    cells = turnable(board, outlook.enemies & ~board.hqs)
    if not cells:
        return False
    cell = best_target(outlook, ROTATE_ENEMY, 0, cells)
    if target_value(outlook, ROTATE_ENEMY, bit(cell)) <= 0.0:
        return False
    board.facing[cell] = outlook.best_facing(cell, below(6))
    return True


def _cast_net(outlook: Outlook) -> bool:
    board, seat = outlook.board, outlook.seat
    cells = outlook.enemies & ~board.hqs
    if not cells or board.marked(markers.STEEL_NET) or not hq_can_pay(board, seat):
        return False
    cell = best_target(outlook, CAST_NET, 0, cells)
    if target_value(outlook, CAST_NET, bit(cell)) <= 0.0:
        return False
    hq_pays(board, seat)
    board.mark(Marker(markers.STEEL_NET, seat, cell))
    return True


def _push(outlook: Outlook, pusher: i64) -> bool:
    board = outlook.board
    victims = pushable(board, pusher)
    if not victims:
        return False
    victim = best_target(outlook, ROTATE_ENEMY, 0, victims)
    if target_value(outlook, ROTATE_ENEMY, bit(victim)) <= 0.0:
        return False
    force(board, victim, lowest(retreats(board, pusher, victim)))
    return True


def _move(outlook: Outlook, movers: i64, turners: i64) -> bool:
    """The one move or turn that gains most."""
    board, cells = outlook.board, movers | turners
    origin: i64 = -1
    goal: i64 = -1
    most: i64 = _WORTH_A_MOVE
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        tile = board.tiles[cell]
        steps = destinations(board, outlook.seat, cell) & ~board.mines if has(movers, cell) else 0
        best = outlook.best_hex(tile, steps | bit(cell))
        gain = outlook.best_score - outlook.score(tile, cell, board.facing[cell])
        if gain > most:
            origin, goal, most = cell, best, gain
    if origin < 0:
        return False
    board.facing[origin] = outlook.best_facing_on(origin, goal, below(6))
    if goal != origin:
        board.swap(origin, goal)
    return True


def exposure(board: Board, seat: i64) -> float:
    """How much more of a seat's than of its rivals' one attacker could kill from one empty hex."""
    return _worst_fork(board, board.friends(seat)) - _worst_fork(board, board.enemies(seat))


def _worst_fork(board: Board, units: i64) -> float:
    """Of the frail, slow units around an empty hex, the worth of all but the best."""
    frail: i64 = 0
    units &= ~board.hqs
    while units:
        cell = lowest(units)
        units = rest(units)
        tile = board.tiles[cell]
        slow = len(tile.initiative) == 0 or tile.initiative[0] < 3
        if slow and board.wounds[cell] >= tile.toughness:
            frail |= bit(cell)
    worst = 0.0
    spots = neighbours(frail) & board.empty() if several(frail) else 0
    while spots:
        near = around(lowest(spots)) & frail
        spots = rest(spots)
        total, best = 0.0, 0.0
        while near:
            worth = board.tiles[lowest(near)].worth
            near = rest(near)
            total, best = total + worth, max(best, worth)
        worst = max(worst, total - best)
    return worst
