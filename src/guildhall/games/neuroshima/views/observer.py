"""The numbers of `observation`, written straight from the position."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.bits import bit, has
from guildhall.core.observer import Observation
from guildhall.core.state import GAME_OVER
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import markers, tiles
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import CELLS
from guildhall.games.neuroshima.rules.initiative import hastened
from guildhall.games.neuroshima.rules.links import bonus, haste, toughness
from guildhall.games.neuroshima.rules.modes import WINNING_SCORE
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.reserves import owned_by
from guildhall.games.neuroshima.rules.rounds import full_hand
from guildhall.games.neuroshima.rules.wounds import hq_points
from guildhall.games.neuroshima.views.view import QUESTIONS

_QUESTIONS: Final[int] = len(QUESTIONS)
_UNIT_FACTS: Final = 14
_MARKER_FACTS: Final = 6


def write(position: Position, seat: i64, out: Observation) -> None:
    board, turn, battle, tile = position.board, position.turn, position.battle, position.tile
    lineup, asking = board.lineup, position.acting != GAME_OVER
    kinds = len(board.reserves.discards)
    for cell in range(i64(CELLS)):
        _hex(board, cell, kinds, out)
        out.share(_incoming(position, cell), 5)
        out.flag(asking and position.cell == cell)
    for each in range(lineup.seats):
        _army(position, each, out)
    full = lineup.rulings.full_game
    out.one_hot(position.question if asking else 0, _QUESTIONS if full else ask.FIRST_QUESTIONS)
    out.one_hot(tile.number if asking and tile is not None else -1, kinds)
    out.one_hot(seat, lineup.seats)
    out.one_hot(turn.mover, lineup.seats)
    final_turn = position.ending.final_turn
    out.flag(battle is not None)
    out.flag(turn.owes_discard)
    out.flag(turn.implant_in_time())
    out.flag(final_turn != 0)
    out.flag(position.ending.tie_break)
    out.flag(final_turn != 0 and final_turn == turn.number)
    out.share(0 if battle is None or battle.phase < 0 else battle.phase, 6)
    if full:
        _further(position, position.cells if asking and position.question == ask.AREA else 0, out)


def _hex(board: Board, cell: i64, kinds: i64, out: Observation) -> None:
    if has(board.occupied, cell):
        out.one_hot(board.tiles[cell].number, kinds)
        _unit(board, cell, out)
    elif has(board.founded, cell):
        floor = board.foundations[cell]
        out.one_hot(floor.number, kinds)
        out.one_hot(0, 6)
        out.reserve(3)
        out.share(floor.owner, board.lineup.seats - 1)
        out.flag(not floor.deactivated)
        out.reserve(3)
    else:
        out.reserve(kinds + _UNIT_FACTS)


def _unit(board: Board, cell: i64, out: Observation) -> None:
    tile = board.tiles[cell]
    raisable = not (tile.has(tiles.GAUSS) and board.lineup.rulings.nothing_raises_gauss)
    melee = bonus(board, cell, tiles.MELEE) if _strikes(tile.melee) else 0
    ranged = bonus(board, cell, tiles.RANGED) if _strikes(tile.ranged) and raisable else 0
    out.one_hot(board.facing[cell], 6)
    out.share(board.wounds[cell], toughness(board, cell) + 1)
    out.share(hastened(tile.initiative[0], haste(board, cell)) if len(tile.initiative) else 0, 6)
    out.share(melee + ranged, 4)
    out.share(board.side(cell), board.lineup.seats - 1)
    out.flag(not tile.deactivated)
    out.flag(has(board.netted, cell))
    out.flag(has(board.scoped, cell))
    out.flag(has(board.revived, cell))


def _strikes(sides: vec[i64]) -> bool:
    return any(strength != 0 for strength in sides)


def _incoming(position: Position, cell: i64) -> i64:
    wounds: i64 = 0
    if position.battle is not None:
        for blow in position.battle.blows:
            if blow.target == cell:
                wounds += blow.wounds
    return wounds


def _army(position: Position, seat: i64, out: Observation) -> None:
    player, board = position.players[seat], position.board
    army, reserves = player.army, board.reserves
    out.share(hq_points(board, seat), (army.hqs[0].toughness + 1) * army.hq_weight)
    out.share(reserves.gambles[seat], army.gamble_limit)
    out.flag(has(position.terrorised, seat))
    for slot in range(full_hand(board.lineup)):
        out.one_hot(player.hand[slot].index if slot < len(player.hand) else -1, len(army.tiles))
    for tile in army.tiles:
        out.share(player.deck[tile.index] + _copies(reserves.returned, tile), army.deck[tile.index])
    for tile in army.tiles:
        out.share(reserves.discards[tile.number], army.deck[tile.index])


def _copies(pile: list[tiles.Tile], tile: tiles.Tile) -> i64:
    copies: i64 = 0
    for each in pile:
        copies += i64(each.number == tile.number)
    return copies


def _further(position: Position, area: i64, out: Observation) -> None:
    """What revision 2 adds: markers, foundations, pools and scores."""
    board = position.board
    reserves, seats = board.reserves, board.lineup.seats
    graves = markers.cells_with(reserves.graves, markers.GRAVE)
    for cell in range(i64(CELLS)):
        _markers(board, cell, out)
        floor, founded = board.foundations[cell], has(board.founded, cell)
        out.one_hot(floor.effect - tiles.MINE if founded else -1, tiles.HOLE + 1 - tiles.MINE)
        out.share(floor.owner if founded else 0, seats - 1)
        out.flag(has(graves, cell))
        out.flag(has(area, cell))
    for seat in range(seats):
        army = board.lineup.armies[seat]
        out.share(reserves.scores[seat], WINNING_SCORE)
        out.flag(has(position.ending.out, seat))
        out.share(len(owned_by(reserves.returned, seat)), 3)
        if army.has_pool:
            for tile in army.tiles:
                out.share(_copies(reserves.pool, tile), army.deck[tile.index])
    out.share(position.turn.plays, 2)


def _markers(board: Board, cell: i64, out: Observation) -> None:
    if not has(board.occupied, cell):
        out.reserve(_MARKER_FACTS)
        return
    out.share(markers.how_many(board.markers, markers.VENOM, -1, bit(cell)), 2)
    out.flag(has(board.marked(markers.PARALYSIS), cell))
    out.flag(has(board.marked(markers.STEEL_NET), cell))
    out.flag(has(board.marked(markers.TENTACLES), cell))
    out.flag(board.tiles[cell].zombie)
    out.flag(has(board.motherland, cell))
