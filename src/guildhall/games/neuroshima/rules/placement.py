"""Placing a tile: its hex, its facing, and the abilities that work as it arrives."""

from mypy_extensions import i64

from guildhall.core.bits import has, lowest, members, only_if, several
from guildhall.core.state import CHANCE
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.gambles import gambles, spend
from guildhall.games.neuroshima.rules.geometry import EVERYWHERE, around, neighbours
from guildhall.games.neuroshima.rules.moving import enter
from guildhall.games.neuroshima.rules.position import ACTING, FOUGHT, Position
from guildhall.games.neuroshima.rules.rounds import take_returned
from guildhall.games.neuroshima.rules.tiles import (
    BOARDING,
    EXECUTION,
    FOUNDATION,
    HQ,
    RECONNAISSANCE,
    REPLACEABLE,
    RETURN,
    SABOTAGE,
    Tile,
)
from guildhall.games.neuroshima.rules.wounds import bury, destroy, hq_can_pay, hq_pays, settle


def places(position: Position, tile: Tile) -> i64:
    """Where a tile from the hand can go. Under Terror a unit can only replace another."""
    board, seat = position.board, tile.owner
    empty, terrorised = board.empty(), has(position.terrorised, seat)
    if tile.kind == FOUNDATION:
        barred = terrorised and board.lineup.rulings.terror_bars_all_placing
        return 0 if barred else empty & ~board.founded
    replaceable = board.having(REPLACEABLE)
    if replaceable:
        replaceable &= board.free_units(seat) & ~board.hqs
    if terrorised:
        return replaceable
    if tile.has(BOARDING) and gambles(board, seat) >= tile.cost:
        empty |= board.enemies(seat) & ~board.hqs & ~board.netted & neighbours(empty)
    elif tile.has(EXECUTION) and gambles(board, seat) >= tile.cost and hq_can_pay(board, seat):
        empty |= board.enemies(seat) & ~board.hqs
    return empty | replaceable


def displacing_power(board: Board, tile: Tile, cell: i64) -> i64:
    """By which power a tile would take a hex that is not empty."""
    if board.side(cell) == tile.owner:
        return REPLACEABLE
    return BOARDING if tile.has(BOARDING) else EXECUTION


def choose_hex(position: Position, tile: Tile, cell: i64) -> None:
    board = position.board
    position.cell = cell
    position.paid = False
    if not has(board.occupied, cell):
        arrive(position, tile)
        return
    power = displacing_power(board, tile, cell)
    if power != REPLACEABLE:
        position.paid = True
        spend(board, tile.owner, tile.cost)
    if board.heard is not None:
        board.report(facts.Displaces(tile, cell, power))
    if power == BOARDING:
        _board(position, tile, around(cell) & board.empty())
        return
    if power == EXECUTION:
        hq_pays(board, tile.owner)
        destroy(board, cell)
    else:
        board.discard(cell)
    arrive(position, tile)


def _board(position: Position, tile: Tile, retreats: i64) -> None:
    if several(retreats):
        position.ask(ask.GIVE_WAY, position.board.side(position.cell), retreats)
    else:
        give_way(position, tile, lowest(retreats))


def give_way(position: Position, boarder: Tile, cell: i64) -> None:
    enter(position.board, position.cell, cell)
    arrive(position, boarder)


def arrive(position: Position, tile: Tile) -> None:
    """Put the tile on the chosen hex. Its nets and links wait until it has a facing."""
    board, cell = position.board, position.cell
    if tile.kind == FOUNDATION:
        board.lay(cell, tile)
        if board.heard is not None:
            board.report(facts.Places(tile, cell))
        settle(board)
    elif has(board.mines, cell):
        if board.heard is not None:
            board.report(facts.PlacedOnMine(tile, cell))
        board.clear(cell)
        bury(board, tile, tile.has(RETURN))
        settle(board)
    else:
        board.put(cell, tile, 0)
        board.revived |= only_if(position.turn.stage == FOUGHT and not tile.zombie, cell)
        if tile.facings > 1:
            position.ask(ask.FACE_PLACED, tile.owner, ask.ANY_FACING)
        else:
            face(position, tile, 0)


def face(position: Position, tile: Tile, facing: i64) -> None:
    board = position.board
    board.facing[position.cell] = facing
    if board.heard is not None:
        board.report(facts.Places(tile, position.cell))
    from_hand = position.turn.stage == ACTING and not tile.zombie and tile.kind != HQ
    if not from_hand or not (tile.lasting or tile.has(RECONNAISSANCE) or tile.has(SABOTAGE)):
        settle(board)
    elif position.paid or tile.cost == 0:
        _activate(position, tile)
    elif gambles(board, tile.owner) >= tile.cost and (tile.lasting or _has_a_use(position, tile)):
        position.ask(ask.PAY, tile.owner, ask.YES_OR_NO)
    else:
        pay(position, tile, False)


def pay(position: Position, tile: Tile, paid: bool) -> None:
    """An ability that lasts and is not paid for gets a Deactivation marker."""
    board, cell = position.board, position.cell
    if paid:
        spend(board, tile.owner, tile.cost)
    if board.heard is not None:
        board.report(facts.Pays(cell, paid))
    if paid:
        _activate(position, tile)
        return
    if tile.lasting:
        facing = board.facing[cell]
        board.lift(cell)
        board.put(cell, board.lineup.armies[tile.owner].deactivated[tile.index], facing)
    settle(board)


# Reconnaissance and Sabotage, which are lost if the tile fills the board.


def _has_a_use(position: Position, tile: Tile) -> bool:
    return _scouts(position, tile) or _victims(position, tile) != 0


def _scouts(position: Position, tile: Tile) -> bool:
    in_time = position.ending.final_turn == 0 and position.board.occupied != EVERYWHERE
    return tile.has(RECONNAISSANCE) and in_time and _returnable(position) != 0


def _victims(position: Position, tile: Tile) -> i64:
    """The opponents who have more than a last tile to lose."""
    found: i64 = 0
    if tile.has(SABOTAGE) and position.board.occupied != EVERYWHERE:
        for seat in members(position.board.lineup.rivals(tile.owner) & ~position.ending.out):
            found |= only_if(position.tiles_left(seat) > 1, seat)
    return found


def _activate(position: Position, tile: Tile) -> None:
    scouts = _scouts(position, tile)
    position.cells = _victims(position, tile)
    settle(position.board)
    if scouts:
        position.ask(ask.RETURN_TILE, tile.owner, _returnable(position))
    else:
        _choose_victim(position, tile)


def _returnable(position: Position) -> i64:
    found: i64 = 0
    for tile in position.players[position.turn.mover].army.tiles:
        found |= only_if(position.board.reserves.discards[tile.number] != 0, tile.index)
    return found


def shuffle_back(position: Position, scout: Tile, index: i64) -> None:
    board, player = position.board, position.players[scout.owner]
    tile = player.army.tiles[index]
    board.reserves.discards[tile.number] -= 1
    player.shuffle_in(index)
    while (top := take_returned(position, scout.owner)) is not None:
        player.shuffle_in(top.index)
    if board.heard is not None:
        board.report(facts.ShufflesBack(tile))
    _choose_victim(position, scout)


def _choose_victim(position: Position, tile: Tile) -> None:
    if several(position.cells):
        position.ask(ask.SABOTAGE_WHOM, tile.owner, position.cells)
    elif position.cells:
        sabotage(position, tile, lowest(position.cells))


def sabotage(position: Position, tile: Tile, victim: i64) -> None:
    position.victim = victim
    position.owed = tile.sabotage
    _take_from_the_top(position)


def _take_from_the_top(position: Position) -> None:
    if not position.owed or position.tiles_left(position.victim) <= 1:
        position.owed = 0
        return
    position.owed -= 1
    top = take_returned(position, position.victim)
    if top is None:
        position.ask(ask.SABOTAGED, CHANCE, 0)
    else:
        lose(position, top)


def lose(position: Position, tile: Tile) -> None:
    position.board.reserves.discard(tile)
    if position.board.heard is not None:
        position.board.report(facts.Sabotaged(tile))
    _take_from_the_top(position)
