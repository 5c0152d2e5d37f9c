"""The map grows as it is explored: what lies on a hex, and the terrain around it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, size
from guildhall.core.packed.axial import beside
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.rumours import lies_here, make_known, site_lying_at
from guildhall.games.hexcrawl.rules.steps import CHARTING, FINDING_TOWN, HURRYING, NOTHING
from guildhall.games.hexcrawl.rules.tables import EXPLORED, Market, Tables

_CLUMPING: Final = 2  # Each neighbour of a terrain adds this many times its weight.


def explore(s: Position, where: i64) -> None:
    if s.world.is_explored(where):
        return
    site = site_lying_at(s, where)
    s.world.explore(where, site)
    s.count_deed(EXPLORED)
    if site >= 0:
        make_known(s, site)
    if s.heard():
        _report_finds(s, where, site)
    if not s.tables.drawn_map:
        s.survey.charting = where
        if site < 0 and s.terrain(where).towns > 0:
            s.survey.spot, s.interrupt = where, FINDING_TOWN


def _report_finds(s: Position, where: i64, site: i64) -> None:
    place, market = s.world.place(where), s.world.market(where)
    if site >= 0:
        s.report(facts.FoundSite(site))
    if place is not None and market is not None:
        s.report(facts.FoundMarket(market, place.town))
    elif site < 0 and where != s.party.where and s.step != HURRYING:
        s.report(facts.SawNothing())


def chart_next(s: Position) -> None:
    direction: i64 = 0
    while direction < 6:
        where = beside(s.survey.charting, direction)
        if s.world.terrain(where) < 0:
            s.survey.spot, s.interrupt = where, CHARTING
            return
        direction += 1
    s.survey.charting = 0


def terrain_weights(s: Position) -> vec[i64]:
    """Like lies by like. Blocked hexes never touch, so they can wall nothing in."""
    terrains = s.tables.terrains
    weights = zeros(len(terrains))
    must_be_open = lies_here(s, s.survey.spot)
    for direction in range(6):
        terrain = s.world.terrain(beside(s.survey.spot, direction))
        if terrain >= 0:
            weights[terrain] += _CLUMPING
            must_be_open = must_be_open or terrains[terrain].blocked
    for index in range(len(terrains)):
        kind = terrains[index]
        weights[index] = 0 if must_be_open and kind.blocked else kind.weight * (1 + weights[index])
    return weights


def chart(s: Position, terrain: i64) -> None:
    s.world.chart(s.survey.spot, terrain, s.tables.terrains[terrain].blocked)
    s.interrupt = NOTHING


def market_weights(s: Position) -> vec[i64]:
    """No market at all, and then each of the pack's."""
    count = len(s.tables.markets)
    used = 0 if size(s.survey.markets_used) == count else s.survey.markets_used
    percent = s.terrain(s.survey.spot).towns if s.interrupt == FINDING_TOWN else 100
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
    if size(s.survey.markets_used) == len(s.tables.markets):
        s.survey.markets_used = 0
        s.survey.edition += 1
    s.survey.markets_used |= bit(outcome - 1)
    place = s.world.alter(s.survey.spot)
    market = _dearer(s.tables.markets[outcome - 1], s.survey.edition, s.tables)
    place.market, place.town = market, town
    if s.heard():
        s.report(facts.FoundMarket(market, town))


def _dearer(market: Market, edition: i64, tables: Tables) -> Market:
    if edition == 0:
        return market
    trades = trades_in_edition(market, edition)
    return Market(market.row, trades, tables.goods, tables.pairs_ale, edition)


def trades_in_edition(market: Market, edition: i64) -> list[Trade]:
    """Each market has a unique table, so one that is used again drives harder bargains."""
    trades = market.trades.copy()
    for notch in range(edition):
        line = 2 + notch % (len(trades) - 2)
        old = trades[line]
        if old.amount > old.price:
            trades[line] = Trade(old.price, old.given, old.amount - 1, old.got)
        else:
            trades[line] = Trade(old.price + 1, old.given, old.amount, old.got)
    return trades
