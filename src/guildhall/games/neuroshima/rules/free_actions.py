"""What tiles on the board may do in their side's turn, apart from free moves."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest, several
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts, instants, markers
from guildhall.games.neuroshima.rules.aftermath import put_marker
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.gambles import gambles, spend
from guildhall.games.neuroshima.rules.geometry import around, reach
from guildhall.games.neuroshima.rules.markers import Marker, cells_with
from guildhall.games.neuroshima.rules.moving import (
    begin_push,
    force,
    new_facings,
    pushable,
    turnable,
)
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.targets import targets
from guildhall.games.neuroshima.rules.tiles import (
    ACTIVATE,
    CAST_NET,
    GRIP,
    HOLE,
    NET_LAUNCHER,
    OBJECT,
    PUSH_BACK,
    ROTATION,
    SPIN,
    TUNNEL,
    UNDERGROUND,
    UNDERWORLDS,
)
from guildhall.games.neuroshima.rules.wounds import hq_can_pay, hq_pays, settle


def usable(position: Position) -> i64:
    """The hexes whose tile has a free action to take now."""
    board, seat = position.board, position.turn.mover
    found: i64 = 0
    cells = board.agents & board.free_units(seat)
    if board.holes:
        cells |= board.holes & board.empty() & board.foundations_of(bit(seat))
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        if abilities(board, cell) and available(position, cell):
            found |= bit(cell)
    return found


def abilities(board: Board, cell: i64) -> i64:
    """The free actions that the tile on a hex has. A Hole works only while it is empty."""
    return board.tiles[cell].free_actions if has(board.occupied, cell) else bit(HOLE)


def available(position: Position, cell: i64) -> i64:
    found: i64 = 0
    effects = abilities(position.board, cell)
    while effects:
        effect = lowest(effects)
        effects = rest(effects)
        if is_timely(position, cell, effect) and reach_of(position, cell, effect):
            found |= bit(effect)
    return found


def is_spent(position: Position, cell: i64, effect: i64) -> bool:
    """Each works once a turn."""
    if effect == HOLE:
        return has(position.turn.dragged, cell)
    if effect == GRIP:
        return position.turn.gripped
    return has(position.board.marked(markers.USED + effect), cell)


def is_timely(position: Position, cell: i64, effect: i64) -> bool:
    """An Implant comes before the discard, and the others after it."""
    if effect == ACTIVATE:
        return position.turn.implant_in_time()
    return not position.turn.owes_discard and not is_spent(position, cell, effect)


def implant_cost(board: Board, cell: i64) -> i64:
    """An Implant that has been taken over counts as paid."""
    return 0 if has(board.taken, cell) else board.tiles[cell].cost


def net_is_free(board: Board, seat: i64) -> bool:
    return board.having(NET_LAUNCHER) & board.serving(seat) & board.units(seat) != 0


def reach_of(position: Position, cell: i64, effect: i64) -> i64:
    """What a free action could be used on."""
    board, seat = position.board, position.turn.mover
    if effect == ACTIVATE:
        affordable = implant_cost(board, cell) <= gambles(board, seat)
        return targets(board, seat, board.tiles[cell]) if affordable else 0
    if effect == PUSH_BACK:
        return pushable(board, cell)
    if effect == SPIN:
        return turnable(board, bit(cell))
    if effect == ROTATION:
        return turnable(board, board.free_units(seat))
    if effect == TUNNEL:
        return around(cell) & board.free_units(seat) & _underground(board, seat)
    if effect == HOLE:
        return around(cell) & board.enemies(seat) & ~board.netted
    if has(board.taken, cell):  # The rest need its own army's marker.
        return 0
    if effect == GRIP:
        faced = reach(cell, board.facing[cell], board.tiles[cell].tentacles)
        return (
            faced & board.enemies(seat) & ~cells_with(board.markers, markers.TENTACLES, bit(seat))
        )
    in_use = cells_with(board.markers, markers.STEEL_NET, bit(seat))
    if in_use or not (net_is_free(board, seat) or hq_can_pay(board, seat)):
        return 0
    return board.enemies(seat) & (~board.hqs | board.having(OBJECT))


def _underground(board: Board, seat: i64) -> i64:
    if board.having(UNDERWORLDS) & board.serving(seat):
        return board.friends(seat)
    return board.having(UNDERGROUND) & ~board.scoped


def choose(position: Position, cell: i64, effects: i64) -> None:
    position.cell = cell
    if several(effects):
        position.ask(ask.WHICH_ACTION, position.turn.mover, effects)
    else:
        begin(position, lowest(effects))


def begin(position: Position, effect: i64) -> None:
    board, cell, seat = position.board, position.cell, position.turn.mover
    if effect == ACTIVATE:
        _activate(position, cell)
        return
    if effect == HOLE:
        position.turn.dragged |= bit(cell)
    elif effect == GRIP:
        position.turn.gripped = True
    elif effect != CAST_NET:  # Its one marker is its only limit.
        board.mark(Marker(markers.USED + effect, seat, cell))
    position.effect = effect
    if effect == PUSH_BACK:
        begin_push(position, cell)
    elif effect == SPIN:
        position.ask(ask.FACE_MOVED, seat, new_facings(board, cell))
    else:
        question = ask.SWAP_WITH if effect == TUNNEL else ask.TARGET
        position.ask(question, seat, reach_of(position, cell, effect))


def _activate(position: Position, cell: i64) -> None:
    board = position.board
    cost = implant_cost(board, cell)
    spend(board, position.turn.mover, cost)
    if board.heard is not None:
        board.report(facts.Activates(cell, cost))
    position.cell = -1
    instants.begin(position, board.tiles[cell])


def target(position: Position, cell: i64) -> None:
    board, seat, effect = position.board, position.turn.mover, position.effect
    if effect == ROTATION:
        position.cell = cell
        position.ask(ask.FACE_MOVED, seat, new_facings(board, cell))
    elif effect == HOLE:
        if board.heard is not None:
            board.report(facts.Drags(position.cell, cell))
        force(board, cell, position.cell)
    elif effect == GRIP:
        board.markers = [m for m in board.markers if m.kind != markers.TENTACLES or m.owner != seat]
        put_marker(board, markers.TENTACLES, seat, cell)
        settle(board)
    else:
        if not net_is_free(board, seat):
            hq_pays(board, seat)
        put_marker(board, markers.STEEL_NET, seat, cell)
        settle(board)
