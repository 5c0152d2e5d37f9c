"""The Dancer's own rules: Actions, the Dance and breaking free."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, members, only_if, rest, several, size, without
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts, markers
from guildhall.games.neuroshima.rules.attacks import give_healing
from guildhall.games.neuroshima.rules.battle_state import STRAIN, WHOLE, Blow, skirmish
from guildhall.games.neuroshima.rules.blows import afflict
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.holds import captors_of, netters_of
from guildhall.games.neuroshima.rules.links import linked
from guildhall.games.neuroshima.rules.markers import Marker, how_many
from guildhall.games.neuroshima.rules.position import CLOSING, Position
from guildhall.games.neuroshima.rules.tiles import HEALING, OBJECT
from guildhall.games.neuroshima.rules.wounds import settle

# An Action.


def acts(board: Board, cell: i64) -> i64:
    """What an Object may do for an Action: the answers to ACT."""
    tile, offered = board.tiles[cell], i64(0)
    sides = 0 if has(board.marked(markers.PARALYSIS), cell) else tile.armed | tile.rockets
    while sides:
        offered |= bit(ask.FACE + (lowest(sides) + board.facing[cell]) % 6)
        sides = rest(sides)
    if tile.gives(HEALING) and not has(board.scoped, cell):
        offered |= bit(cell) | (linked(board, cell, HEALING) & board.friends(board.side(cell)))
    return offered


def begin_action(position: Position, cell: i64) -> None:
    if position.board.lineup.rulings.action_uses_one_side:
        position.ask(ask.ACT, position.turn.mover, acts(position.board, cell))
    else:
        battle = position.battle = skirmish(position.turn.mover)
        battle.strikers = bit(cell)


def act(position: Position, action: i64) -> None:
    board, cell = position.board, position.cell
    if action < ask.FACE:
        give_healing(board, cell, action)
        return
    battle = position.battle = skirmish(position.turn.mover)
    battle.strikers = bit(cell)
    battle.sides = bit((action - ask.FACE + 6 - board.facing[cell]) % 6)


# Breaking free.


def held_objects(board: Board, seat: i64) -> i64:
    """A netted or captured Object may still Dance or use a Move tile."""
    held = board.hqs & board.owned(seat) & (board.netted | board.taken)
    return held & board.having(OBJECT) if held and board.lineup.rulings.breaking_free else 0


def held_hqs(board: Board, seat: i64) -> i64:
    """An HQ in no net but an Object's may use a Move or Castling tile."""
    found: i64 = 0
    hqs = board.hqs & board.units(seat) & board.netted
    while hqs and board.lineup.rulings.breaking_free:
        cell, objects = lowest(hqs), board.having(OBJECT)
        hqs = rest(hqs)
        netters = netters_of(board, cell)
        only_objects = netters != 0 and not netters & ~objects and not _net_markers(board, cell)
        found |= only_if(only_objects and not has(objects, cell), cell)
    return found


def _net_markers(board: Board, cell: i64) -> i64:
    steel = how_many(board.markers, markers.STEEL_NET, -1, bit(cell))
    return steel + how_many(board.markers, markers.TENTACLES, -1, bit(cell))


def break_free(board: Board, cell: i64) -> None:
    """It sheds net markers, and owes a wound for each net or takeover that held it."""
    if not has(board.netted | board.taken, cell) or not has(board.hqs, cell):
        return
    holds = (
        size(netters_of(board, cell)) + size(captors_of(board, cell)) + _net_markers(board, cell)
    )
    board.unmark(markers.STEEL_NET, bit(cell))
    board.unmark(markers.TENTACLES, bit(cell))
    for _ in range(holds):
        board.mark(Marker(markers.STRAIN, board.tiles[cell].owner, cell))


def take_strain(position: Position) -> None:
    """The wounds come once the move is made, when a Medic can take them."""
    board = position.board
    battle = position.battle = skirmish(position.turn.mover)
    for cell in members(board.marked(markers.STRAIN)):
        wounds = how_many(board.markers, markers.STRAIN, -1, bit(cell))
        afflict(board, battle, Blow(cell, cell, wounds, STRAIN, board.tiles[cell].owner, WHOLE))
    board.unmark(markers.STRAIN, -1)


# The Dance.


def begin_dance(position: Position) -> None:
    board = position.board
    position.cells = board.having(OBJECT) & board.owned(position.turn.mover)
    for cell in members(position.cells):
        break_free(board, cell)
    _next_dancer(position)


def _next_dancer(position: Position) -> None:
    """They move all at once, so nothing is settled until the last has turned."""
    if not position.cells:
        settle(position.board)
        position.turn.stage = CLOSING
        return
    position.cell = lowest(position.cells)
    if several(position.cells):
        position.ask(ask.DANCE_TO, position.turn.mover, position.cells)
    else:
        dance_to(position, position.cell)


def dance_to(position: Position, cell: i64) -> None:
    board, seat = position.board, position.turn.mover
    if cell != position.cell:
        if board.heard is not None:
            board.report(facts.Swaps(seat, position.cell, cell))
        board.swap(position.cell, cell)
    position.cell = cell
    position.cells = without(position.cells, cell)
    position.ask(ask.FACE_DANCED, seat, ask.ANY_FACING)


def face_danced(position: Position, facing: i64) -> None:
    board, cell = position.board, position.cell
    if board.heard is not None and facing != board.facing[cell]:
        board.report(facts.Turns(position.turn.mover, cell, facing))
    board.facing[cell] = facing
    _next_dancer(position)
