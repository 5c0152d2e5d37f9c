"""What follows a phase: venom and paralysis markers are placed, and then units may Charge."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, only_if, plus, several
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts, markers
from guildhall.games.neuroshima.rules.battle_state import Battle
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.markers import Marker, cells_with, how_many
from guildhall.games.neuroshima.rules.wounds import settle


def spare_markers(board: Board, kind: i64, owner: i64) -> i64:
    army = board.lineup.armies[owner]
    supply = army.venom_markers if kind == markers.VENOM else army.paralysis_markers
    return supply - how_many(board.markers, kind, bit(owner), -1)


def put_marker(board: Board, kind: i64, owner: i64, cell: i64) -> None:
    board.mark(Marker(kind, owner, cell))
    if board.heard is not None:
        board.report(facts.Marked(kind, cell))


def place_markers(board: Board, battle: Battle) -> bool:
    """True if markers are too few to go round, so that their owner must choose."""
    while battle.markings:
        kind, owner = battle.markings[0].kind, battle.markings[0].owner
        cells = cells_with(battle.markings, kind, bit(owner)) & board.occupied
        wanted = how_many(battle.markings, kind, bit(owner), cells)
        if kind == markers.PARALYSIS:  # A second one would add nothing.
            cells &= ~board.marked(kind)
            wanted = len({m.cell for m in battle.markings if m.kind == kind and has(cells, m.cell)})
        spare = spare_markers(board, kind, owner)
        if spare <= 0 or not cells:
            battle.markings = [m for m in battle.markings if m.kind != kind or m.owner != owner]
        elif wanted > spare and several(cells):
            return battle.put(ask.MARK, owner, cells, -1)
        else:
            _place(board, battle, lowest(cells))
    return False


def _place(board: Board, battle: Battle, cell: i64) -> None:
    first = battle.markings[0]
    for marker in battle.markings:
        if marker.kind == first.kind and marker.owner == first.owner and marker.cell == cell:
            put_marker(board, marker.kind, marker.owner, cell)
            battle.markings = [other for other in battle.markings if other is not marker]
            return


def offer_charges(board: Board, battle: Battle) -> bool:
    """True if a unit may move onto the hex of an enemy that it helped to kill."""
    for place in range(i64(len(board.lineup.turns))):
        seat = battle.chooser_at(board, place)
        for charge in battle.charges:
            cell = charge.source
            if charge.seat == seat and has(board.free_units(seat), cell):
                cells: i64 = 0
                for blow in battle.charges:
                    cells |= only_if(blow.source == cell, blow.target)
                if cells & board.empty():
                    return battle.put(ask.CHARGE, seat, plus(cells & board.empty(), ask.NO), cell)
    battle.charges = []
    return False


def answer(board: Board, battle: Battle, question: i64, action: i64) -> None:
    cell = battle.subject
    if question == ask.MARK:
        _place(board, battle, action)
    elif question == ask.FACE_CHARGED:
        if board.heard is not None and action - ask.FACE != board.facing[cell]:
            board.report(facts.Turns(battle.chooser, cell, action - ask.FACE))
        board.facing[cell] = action - ask.FACE
        settle(board)
    else:
        battle.charges = [blow for blow in battle.charges if blow.source != cell]
        if action != ask.NO:
            _charge(board, battle, cell, action)


def _charge(board: Board, battle: Battle, origin: i64, cell: i64) -> None:
    if board.heard is not None:
        board.report(facts.Charges(origin, cell))
    board.swap(origin, cell)
    battle.follow(origin, cell)
    if board.tiles[cell].facings > 1:
        battle.put(ask.FACE_CHARGED, battle.chooser, ask.ANY_FACING, cell)
    else:
        settle(board)
