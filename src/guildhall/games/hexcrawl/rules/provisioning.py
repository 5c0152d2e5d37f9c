"""Step 4: markets, Ale, and Market Collapse."""

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import zeros
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.actions import DIGIT, SHARE, TRADE
from guildhall.games.hexcrawl.rules.limits import (
    COLLAPSE_PP,
    MOST_DEALS,
    MOST_LOTS,
    MOST_MEMBERS,
    MOST_PP,
    MOST_STOCK,
)
from guildhall.games.hexcrawl.rules.loops import Trade, closes_loop, find_loop
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import ABILITIES, PROVISIONING, SHARING
from guildhall.games.hexcrawl.rules.tables import COLLAPSED, Market, changed, clamp


def begin(s: Position) -> None:
    at_market = not s.visit.over and s.world.market(s.party.where) is not None
    s.step = PROVISIONING if at_market else ABILITIES


def market_here(s: Position) -> Market:
    market = s.world.market(s.party.where)
    assert market is not None
    return market


def can_afford(party: Party, trade: Trade, lots: i64) -> bool:
    # The last sale of Ale may leave none to drink.
    enough = party.goods[trade.given] + trade.drunk >= trade.cost * lots
    return enough and party.goods[trade.got] + trade.amount * lots <= MOST_STOCK


def most_lots(party: Party, trade: Trade) -> i64:
    room = (MOST_STOCK - party.goods[trade.got]) // trade.amount
    return clamp((party.goods[trade.given] + trade.drunk) // trade.cost, 0, min(room, MOST_LOTS))


def can_trade(s: Position, lots: i64) -> bool:
    if s.visit.deals >= MOST_DEALS or lots > MOST_LOTS:
        return False
    return any(can_afford(s.party, trade, lots) for trade in market_here(s).trades)


def add_trades(s: Position, lots: i64, moves: list[int]) -> None:
    if s.visit.deals < MOST_DEALS:
        trades = market_here(s).trades
        for line in range(len(trades)):
            if can_afford(s.party, trades[line], lots):
                moves.append(TRADE + line)


def counting_moves(s: Position) -> list[int]:
    """Another digit of the quantity, or the trade to make that many times."""
    moves: list[int] = []
    digit: i64 = 0 if s.visit.lots else 1
    while digit < 10 and can_trade(s, s.visit.lots * 10 + digit):
        moves.append(DIGIT + digit)
        digit += 1
    if s.visit.lots:
        add_trades(s, s.visit.lots, moves)
    return moves


def deal(s: Position, line: i64) -> None:
    party, market = s.party, market_here(s)
    trade = market.trades[line]
    lots = s.visit.lots if s.visit.lots else 1
    fatal = _record(s, market, line, lots) if market.loop else 0
    if fatal:
        lots = fatal
    paid = -party.stock(trade.given, -trade.cost * lots)
    party.stock(trade.got, trade.amount * lots)
    s.visit.lots, s.step = 0, PROVISIONING
    s.visit.deals += 1
    if s.heard():
        s.report(facts.Traded(market, trade, lots, paid))
    if fatal:
        _collapse(s, market)


def _record(s: Position, market: Market, line: i64, lots: i64) -> i64:
    """Enter a deal in the party's ledger. Returns which of its lots closes a loop, or 0."""
    party = s.party
    party.ledger = party.ledger.copy()
    if party.where not in party.ledger:
        party.ledger[party.where] = zeros(len(market.trades))
    before = party.ledger[party.where]
    party.ledger[party.where] = changed(before, line, before[line] + lots)
    if not _closes(s, market, before, line, lots):
        return 0
    safe: i64 = 0
    while lots - safe > 1:
        middle = (safe + lots) // 2
        if _closes(s, market, before, line, middle):
            lots = middle
        else:
            safe = middle
    return lots


def _closes(s: Position, market: Market, before: vec[i64], line: i64, lots: i64) -> bool:
    made = changed(before, line, before[line] + lots)
    return closes_loop(market.trades, made, line, s.tables.goods)


def _collapse(s: Position, market: Market) -> None:
    s.world.alter(s.party.where).collapsed = True
    s.count_deed(COLLAPSED)
    s.visit.pp_to_share, s.step = COLLAPSE_PP, SHARING
    if s.heard():
        s.report(facts.Collapsed(market, COLLAPSE_PP))


def closed_loop(s: Position) -> list[tuple[Trade, int]]:
    """The loop that has just collapsed the market, from Gold if it has any, with the lots made."""
    place, made = s.world.place(s.party.where), s.party.ledger[s.party.where]
    assert place is not None
    assert place.market is not None
    deals = [(trade, int(made[n])) for n, trade in enumerate(place.market.trades) if made[n] > 0]
    loop = [deals[n] for n in find_loop([trade for trade, _ in deals], s.tables.goods)]
    first = max([n for n in range(len(loop)) if loop[n][0].given == s.tables.gold] or [0])
    return loop[first:] + loop[:first]


def sharing_moves(s: Position) -> list[int]:
    moves: list[int] = []
    for index, party in enumerate(s.own_parties()):
        for slot in range(len(party.members)):
            moves.append(SHARE + index * MOST_MEMBERS + slot)
    return moves


def share(s: Position, index: i64, slot: i64) -> None:
    party = s.own_parties()[index]
    member = party.members[slot]
    party.replace(slot, member.skills, clamp(member.pp + 1, 0, MOST_PP))
    s.visit.pp_to_share -= 1
    if s.visit.pp_to_share == 0:
        s.step = ABILITIES
        if s.heard():
            s.report(facts.Shared())
