"""What passes through links: bonuses, Spies and the Motherland."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, only_if, rest, without
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around, neighbours, reach, two_away
from guildhall.games.neuroshima.rules.tiles import (
    HEALING,
    HQ,
    INITIATIVE,
    LONG_LINK,
    MODULE,
    MOTHERLAND,
    ROOTS,
    SLOW,
    SPY,
    TOUGHNESS,
    Tile,
)


def linked(board: Board, cell: i64, gift: i64) -> i64:
    """The hexes that a unit's links for a gift point at."""
    return links_from(board.tiles[cell], cell, board.facing[cell], gift)


def links_from(tile: Tile, cell: i64, facing: i64, gift: i64) -> i64:
    cells = reach(cell, facing, tile.gift_sides[gift])
    long = tile.long_links & tile.gift_sides[gift]
    while long:
        cells |= two_away(cell, (lowest(long) + facing) % 6)
        long = rest(long)
    return cells


def reached(board: Board, cell: i64, gift: i64) -> i64:
    """The hexes that a gift reaches. A module linked to its Motherland reaches all of it."""
    cells = linked(board, cell, gift)
    if cells & board.motherland and board.tiles[cell].kind == MODULE:
        members = board.motherland & board.units(board.side(cell))
        if cells & members:
            return without(cells | members, cell)
    return cells


def reaching(board: Board, cell: i64, gift: i64, givers: i64) -> i64:
    """Those of some units whose gift reaches a hex."""
    found: i64 = 0
    givers &= board.givers & (around(cell) | board.far_givers)
    while givers:
        giver = lowest(givers)
        givers = rest(givers)
        if board.tiles[giver].gives(gift) and has(reached(board, giver, gift), cell):
            found |= bit(giver)
    return found


def amount(board: Board, givers: i64, gift: i64) -> i64:
    total: i64 = 0
    while givers:
        total += board.tiles[lowest(givers)].gift_amount[gift]
        givers = rest(givers)
    return total


def _may_reach(board: Board, cell: i64, gift: i64) -> bool:
    """Most units have no giver near, and this spares them the search."""
    return has(board.lineup.gifts, gift) and board.givers & (around(cell) | board.far_givers) != 0


def helpers(board: Board, cell: i64, gift: i64) -> i64:
    """The units that give one a benefit: its friends, and for a Spy its enemies too."""
    if not _may_reach(board, cell, gift):
        return 0
    side = board.side(cell)
    givers = board.serving(side)
    if board.tiles[cell].has(SPY):
        if not board.lineup.rulings.spies_take_every_benefit:
            givers = ~board.netted if gift <= INITIATIVE else givers
        elif gift != HEALING and not has(board.netted, cell):
            givers |= board.enemies(side) & ~board.netted
    return reaching(board, cell, gift, givers)


def hinderers(board: Board, cell: i64, gift: i64) -> i64:
    """The units whose links work against one, to slow it or to lay it waste."""
    if not _may_reach(board, cell, gift):
        return 0
    return reaching(board, cell, gift, ~board.netted & ~board.serving(board.side(cell)))


def bonus(board: Board, cell: i64, gift: i64) -> i64:
    if not _may_reach(board, cell, gift):
        return 0
    return amount(board, helpers(board, cell, gift), gift)


def penalty(board: Board, cell: i64, gift: i64) -> i64:
    if not _may_reach(board, cell, gift):
        return 0
    return amount(board, hinderers(board, cell, gift), gift)


def is_paced(board: Board, cell: i64) -> bool:
    """Whether any link is near enough to change when a unit strikes."""
    return board.pacers & (around(cell) | board.far_givers) != 0


def haste(board: Board, cell: i64) -> i64:
    """What links add to a unit's printed Initiative, or take from it."""
    if not is_paced(board, cell):
        return 0
    return bonus(board, cell, INITIATIVE) - penalty(board, cell, SLOW)


def toughness(board: Board, cell: i64) -> i64:
    tile = board.tiles[cell]
    return tile.toughness if tile.kind == HQ else tile.toughness + bonus(board, cell, TOUGHNESS)


def find_far_givers(board: Board) -> None:
    """Work out the Motherland, and who may serve more than a neighbour."""
    board.motherland = 0
    hearts = board.having(MOTHERLAND) & ~board.netted
    while hearts:
        board.motherland |= _joined_to(board, lowest(hearts))
        hearts = rest(hearts)
    board.far_givers = board.givers & (board.motherland | board.having(LONG_LINK))


def _joined_to(board: Board, heart: i64) -> i64:
    """The own units in a chain of adjacent own units and Roots."""
    seat = board.side(heart)
    ground = board.units(seat)
    own = board.foundations_of(bit(seat))
    while own:
        cell = lowest(own)
        own = rest(own)
        ground |= only_if(board.foundations[cell].effect == ROOTS, cell)
    chain = fresh = bit(heart)
    while fresh:
        fresh = neighbours(fresh) & ground & ~chain
        chain |= fresh
    return chain & board.units(seat)
