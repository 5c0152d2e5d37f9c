"""The map grows as it is explored: what lies on a hex, and the terrain around it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, size
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.rumours import lies_here, make_known, site_lying_at
from guildhall.games.hexcrawl.rules.steps import CHARTING, FINDING_TOWN, NOTHING
from guildhall.games.hexcrawl.rules.tables import EXPLORED, Market
from guildhall.games.hexcrawl.rules.world import BLOCKED, SEEN, SITE_SHIFT, beside
from guildhall.games.hexcrawl.text import road as story

_CLUMPING: Final = 2  # Each neighbour of a terrain adds this many times its weight.


def explore(s: Position, where: i64) -> None:
    if s.world.cell(where) & SEEN:
        return
    site = site_lying_at(s, where)
    s.world.mark(where, SEEN | (site + 1) << SITE_SHIFT)
    s.count_deed(EXPLORED)
    if site >= 0:
        make_known(s, site)
    if s.log is not None:
        story.explored(s, where)
    if not s.tables.drawn_map:
        s.charting = where
        if site < 0 and s.terrain(where).towns > 0:
            s.spot, s.interrupt = where, FINDING_TOWN


def chart_next(s: Position) -> None:
    direction: i64 = 0
    while direction < 6:
        where = beside(s.charting, direction)
        if s.world.terrain(where) < 0:
            s.spot, s.interrupt = where, CHARTING
            return
        direction += 1
    s.charting = 0


def terrain_weights(s: Position) -> vec[i64]:
    """Like lies by like. Blocked hexes never touch, so they can wall nothing in."""
    terrains = s.tables.terrains
    weights = zeros(len(terrains))
    must_be_open = lies_here(s, s.spot)
    for direction in range(6):
        terrain = s.world.terrain(beside(s.spot, direction))
        if terrain >= 0:
            weights[terrain] += _CLUMPING
            must_be_open = must_be_open or terrains[terrain].blocked
    for index in range(len(terrains)):
        kind = terrains[index]
        weights[index] = 0 if must_be_open and kind.blocked else kind.weight * (1 + weights[index])
    return weights


def chart(s: Position, terrain: i64) -> None:
    s.world.mark(s.spot, terrain + 1 | (BLOCKED if s.tables.terrains[terrain].blocked else 0))
    s.interrupt = NOTHING


def market_weights(s: Position) -> vec[i64]:
    """No market at all, and then each of the pack's."""
    count = len(s.tables.markets)
    used = 0 if size(s.markets_used) == count else s.markets_used
    percent = s.terrain(s.spot).towns if s.interrupt == FINDING_TOWN else 100
    weights = zeros(count + 1)
    weights[0] = (100 - percent) * (count - size(used))
    for row in range(count):
        weights[row + 1] = 0 if has(used, row) else percent
    return weights


def open_market(s: Position, outcome: i64) -> None:
    town = s.interrupt == FINDING_TOWN
    s.interrupt = NOTHING
    if outcome == 0:
        return
    if size(s.markets_used) == len(s.tables.markets):
        s.markets_used = 0
        s.edition += 1
    s.markets_used |= bit(outcome - 1)
    place = s.world.alter(s.spot)
    place.market = _dearer(s.tables.markets[outcome - 1], s.edition, s.tables.goods)
    place.town = town
    if s.log is not None:
        story.market_opened(s, s.spot)


def _dearer(market: Market, edition: i64, goods: i64) -> Market:
    """Each market has a unique table, so one that is used again drives harder bargains."""
    if edition == 0:
        return market
    trades = market.trades.copy()
    for notch in range(edition):
        line = 2 + notch % (len(trades) - 2)
        old = trades[line]
        if old.amount > old.price:
            trades[line] = Trade(old.price, old.given, old.amount - 1, old.got)
        else:
            trades[line] = Trade(old.price + 1, old.given, old.amount, old.got)
    return Market(market.row, trades, goods, edition)
