"""Moves, turns, pushes and swaps."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, only_if, rest, several, shifted, without
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts, markers
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.dancer import break_free
from guildhall.games.neuroshima.rules.geometry import around, neighbours
from guildhall.games.neuroshima.rules.holds import find_holds
from guildhall.games.neuroshima.rules.links import helpers, reached
from guildhall.games.neuroshima.rules.markers import Marker
from guildhall.games.neuroshima.rules.nets import net_reach, takeover_reach
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.tiles import (
    MOBILITY,
    NEEDS_POWER,
    PUSH_BACK,
    RECON_CENTER,
    TRANSPORT,
)
from guildhall.games.neuroshima.rules.wounds import (
    DESTROYS,
    destroy,
    harm,
    life,
    settle,
    unless_hq,
)

# Where a unit can go.


def movable(board: Board, cells: i64) -> i64:
    found: i64 = 0
    empty = board.empty()
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        found |= only_if(around(cell) & empty != 0 or board.tiles[cell].facings > 1, cell)
    return found


def destinations(board: Board, seat: i64, cell: i64) -> i64:
    """Where a unit's move can end. Its own hex counts if turning there would change anything."""
    found = around(cell) & board.empty()
    agents = board.agents & board.serving(seat)
    while agents:
        if board.tiles[lowest(agents)].has(RECON_CENTER):
            found |= neighbours(_passable(board, seat, cell, found & ~board.mines)) & board.empty()
            break
        agents = rest(agents)
    return found | only_if(board.tiles[cell].facings > 1, cell)


def _passable(board: Board, seat: i64, cell: i64, steps: i64) -> i64:
    """No second step follows one that ends in a net, a takeover, lost power or death."""
    if not board.lineup.rulings.two_steps_stop_at_a_net:
        return steps
    frail = has(board.overwounded | board.taken, cell) or board.tiles[cell].has(NEEDS_POWER)
    risky = steps if frail else i64(0)
    holders = board.holders & board.enemies(seat)
    while holders:
        holder = lowest(holders)
        holders = rest(holders)
        risky |= steps & (net_reach(board, holder) | takeover_reach(board, holder))
    while risky:
        if not _stays_free(board, seat, cell, lowest(risky)):
            steps = without(steps, lowest(risky))
        risky = rest(risky)
    return steps


def _stays_free(board: Board, seat: i64, origin: i64, cell: i64) -> bool:
    trial = board.copy()
    trial.swap(origin, cell)
    for _ in range(6 if has(trial.holders, cell) else 1):  # A netter may turn to cancel a net.
        find_holds(trial)
        if has(trial.free_units(seat), cell) and life(trial, cell) > 0:
            return True
        trial.facing[cell] = (trial.facing[cell] + 1) % 6
    return False


def new_facings(board: Board, cell: i64) -> i64:
    """The answers that would make a unit look different."""
    found: i64 = 0
    for direction in range(i64(6)):
        differs = (direction + 6 - board.facing[cell]) % board.tiles[cell].facings != 0
        found |= only_if(differs, direction)
    return shifted(found, ask.FACE)


def turnable(board: Board, cells: i64) -> i64:
    found: i64 = 0
    if board.lineup.rulings.nets_stop_turning:
        cells &= ~board.netted
    while cells:
        found |= only_if(board.tiles[lowest(cells)].facings > 1, lowest(cells))
        cells = rest(cells)
    return found


# Free moves.


def carriers(board: Board, cell: i64) -> i64:
    """The linked Transports that have yet to give a unit their move of this turn."""
    found = helpers(board, cell, TRANSPORT)
    for marker in board.markers:
        if marker.kind == markers.CARRIED and marker.cell == cell:
            if not board.lineup.rulings.each_transport_works_alone:
                return 0
            if marker.source != markers.NOWHERE:
                found = without(found, marker.source)
    return found


def free_movers(board: Board, seat: i64) -> i64:
    own = board.free_units(seat)
    found: i64 = 0
    near: i64 = 0
    agents = board.agents & ~board.netted
    while agents:
        cell = lowest(agents)
        agents = rest(agents)
        found |= only_if(board.tiles[cell].has(MOBILITY), cell)
        if board.tiles[cell].gives(TRANSPORT):
            near |= reached(board, cell, TRANSPORT)
    found &= ~board.moved
    near &= own & ~found
    while near:
        found |= only_if(carriers(board, lowest(near)) != 0, lowest(near))
        near = rest(near)
    return movable(board, found & own)


def begin_free_move(position: Position, cell: i64) -> None:
    """A Transport's move goes before Mobility, since the unit may be about to leave its link."""
    board = position.board
    position.cells = carriers(board, cell)
    board.moved |= only_if(position.cells == 0, cell)
    begin_move(position, cell)


def _use_transport(board: Board, transports: i64, origin: i64, cell: i64) -> None:
    """Of several, the one to spend is one whose link the unit leaves."""
    while several(transports) and has(reached(board, lowest(transports), TRANSPORT), cell):
        transports = rest(transports)
    board.mark(Marker(markers.CARRIED, board.side(origin), origin, lowest(transports)))


# Making a move.


def begin_move(position: Position, cell: i64) -> None:
    board, seat = position.board, position.turn.mover
    position.cell = cell
    position.ask(ask.DESTINATION, seat, destinations(board, seat, cell))


def move_to(position: Position, cell: i64) -> None:
    board, origin, seat = position.board, position.cell, position.turn.mover
    if position.cells:
        _use_transport(board, position.cells, origin, cell)
    if has(board.hqs & ~board.free_units(seat), origin):
        break_free(board, origin)
    position.cell = cell
    if cell == origin:
        position.ask(ask.FACE_MOVED, seat, new_facings(board, cell))
    elif enter(board, origin, cell) and board.tiles[cell].facings > 1:
        position.ask(ask.FACE_MOVED, seat, ask.ANY_FACING)
    else:
        settle(board)


def enter(board: Board, origin: i64, cell: i64) -> bool:
    """Move a unit to an empty hex, and say whether it lives."""
    if board.heard is not None:
        board.report(facts.Moves(origin, cell))
    board.swap(origin, cell)
    if has(board.mines, cell):
        tile, layer = board.tiles[cell], board.foundations[cell].owner
        board.clear(cell)
        harm(board, cell, unless_hq(tile, DESTROYS), layer)
        killed = board.wounds[cell] > tile.toughness
        if board.heard is not None:
            board.report(facts.TripsMine(cell, killed))
        if killed:
            destroy(board, cell)
    return has(board.occupied, cell)


def face(position: Position, facing: i64) -> None:
    board, cell = position.board, position.cell
    if board.heard is not None and facing != board.facing[cell]:
        board.report(facts.Turns(position.acting, cell, facing))
    board.facing[cell] = facing
    settle(board)


def swap(position: Position, cell: i64) -> None:
    """Neither unit turns."""
    board, seat = position.board, position.turn.mover
    held = (bit(position.cell) | bit(cell)) & board.netted
    while held:
        break_free(board, lowest(held))
        held = rest(held)
    if board.heard is not None:
        board.report(facts.Swaps(seat, position.cell, cell))
    board.swap(position.cell, cell)
    settle(board)


# Pushes.


def retreats(board: Board, pusher: i64, victim: i64) -> i64:
    return around(victim) & ~around(pusher) & board.empty()


def pushable(board: Board, pusher: i64) -> i64:
    found: i64 = 0
    victims = around(pusher) & board.enemies(board.side(pusher)) & ~board.netted
    while victims:
        found |= only_if(retreats(board, pusher, lowest(victims)) != 0, lowest(victims))
        victims = rest(victims)
    return found


def begin_push(position: Position, pusher: i64) -> None:
    position.effect = PUSH_BACK
    position.cell = pusher
    position.ask(ask.PUSHED, position.turn.mover, pushable(position.board, pusher))


def push(position: Position, victim: i64) -> None:
    board, pusher = position.board, position.cell
    if board.heard is not None:
        board.report(facts.Pushes(pusher, victim))
    position.cell = victim
    cells = retreats(board, pusher, victim)
    if several(cells):
        position.ask(ask.GIVE_WAY, board.side(victim), cells)
    else:
        force(board, victim, lowest(cells))


def force(board: Board, victim: i64, cell: i64) -> None:
    """A unit is pushed or dragged to an empty hex, unturned."""
    enter(board, victim, cell)
    settle(board)
