"""Step 4: markets, Ale, and Market Collapse."""

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import zeros
from guildhall.games.hexcrawl.rules import facts, ledgers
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
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import ABILITIES, PROVISIONING, SHARING
from guildhall.games.hexcrawl.rules.tables import COLLAPSED, Market, changed, clamp
from guildhall.games.hexcrawl.rules.world import HOME


def begin(s: Position) -> None:
    at_market = not s.visit.over and s.world.market(s.party.where) is not None
    s.step = PROVISIONING if at_market else ABILITIES


def market_here(s: Position) -> Market:
    market = s.world.market(s.party.where)
    assert market is not None
    return market


def open_pairs(s: Position, line: i64) -> i64:
    """How many lots of an Ale trade would each complete a round trip at this market."""
    if line > 1 or not s.tables.pairs_ale:
        return 0
    return ledgers.lots_made(s, s.party.where, 1 - line)


def owed(s: Position, line: i64) -> i64:
    """The drink that an earlier round trip here had no Ale for. The next deal in Ale stands it."""
    return i64(line <= 1 and len(s.commons.slate) > 0 and s.party.where in s.commons.slate)


def needed(s: Position, trade: Trade, line: i64, lots: i64) -> i64:
    """What so many lots take. Ale is drunk between sales, but the last may leave none to drink."""
    drunk = min(open_pairs(s, line), lots - 1) + owed(s, line) if line == 1 else i64(0)
    return trade.cost * lots - trade.drunk + drunk


def can_afford(s: Position, trade: Trade, line: i64, lots: i64) -> bool:
    goods = s.party.goods
    enough = goods[trade.given] >= needed(s, trade, line, lots)
    return enough and goods[trade.got] + trade.amount * lots <= MOST_STOCK


def most_lots(s: Position, trade: Trade, line: i64) -> i64:
    held = s.party.goods[trade.given]
    room = (MOST_STOCK - s.party.goods[trade.got]) // trade.amount
    lots = clamp((held + trade.drunk) // trade.cost, 0, min(room, MOST_LOTS))
    while lots > 0 and needed(s, trade, line, lots) > held:
        lots -= 1
    return lots


def can_trade(s: Position, lots: i64) -> bool:
    if s.visit.deals >= MOST_DEALS or lots > MOST_LOTS:
        return False
    trades = market_here(s).trades
    return any(can_afford(s, trades[line], line, lots) for line in range(len(trades)))


def add_trades(s: Position, lots: i64, moves: list[int]) -> None:
    if s.visit.deals < MOST_DEALS:
        trades = market_here(s).trades
        for line in range(len(trades)):
            if can_afford(s, trades[line], line, lots):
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
    pairs = min(lots, open_pairs(s, line))
    if pairs:  # A pair breaks even, so both its lots leave the ledger.
        _enter(s, market, 1 - line, -pairs)
    fatal: i64 = 0
    if lots > pairs and (market.watched or (line <= 1 and s.tables.pairs_ale)):
        fatal = _record(s, market, line, lots - pairs)
    if fatal:
        lots = pairs + fatal
    paid = -party.stock(trade.given, -trade.cost * lots)
    party.stock(trade.got, trade.amount * lots)
    s.visit.lots, s.step = 0, PROVISIONING
    s.visit.deals += 1
    if s.heard():
        s.report(facts.Traded(market, trade, lots, paid))
    _drink(s, market, pairs + owed(s, line))
    if fatal:
        _collapse(s, market)


def _drink(s: Position, market: Market, due: i64) -> None:
    """Without the slate, a party could put its last Ale aside and keep it, again and again."""
    if due == 0:
        return
    where, drunk = s.party.where, -s.party.stock(market.trades[0].got, -due)
    others = [at for at in s.commons.slate if at != where]
    s.share().slate = [*others, where] if drunk < due else others
    if drunk and s.heard():
        s.report(facts.Drank(drunk))


def _enter(s: Position, market: Market, line: i64, lots: i64) -> vec[i64]:
    """Enter lots in the ledger, and return its page as it was."""
    before = ledgers.page(s, s.party.where, market)
    ledgers.write(s, s.party.where, changed(before, line, before[line] + lots))
    return before


def _record(s: Position, market: Market, line: i64, lots: i64) -> i64:
    """Enter a deal. Returns which of its lots closes a loop, or 0."""
    before = _enter(s, market, line, lots)
    if not market.loop or not _closes(s, market, before, line, lots):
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
    place, made = s.world.place(s.party.where), ledgers.in_use(s)[s.party.where]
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


def can_shift(s: Position) -> bool:
    return len(s.tables.shifts) > 0 and s.world.market(HOME) is not None


def read_shift(s: Position) -> None:
    """Home's market puts out another table, and the old one's lines leave the ledger."""
    market = s.tables.shifts[s.dice.total() - 1]
    s.world.alter(HOME).market = market
    page = zeros(len(market.trades))
    for line in range(s.tables.fixed_trades):
        page[line] = ledgers.lots_made(s, HOME, line)
    ledgers.write(s, HOME, page)
    if s.heard() and s.calendar.day > 0:
        s.report(facts.Shifted(market))
