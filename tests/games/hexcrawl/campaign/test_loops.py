"""No market gives something for nothing without collapsing, however parties share the work."""

from itertools import product

import pytest

import guildhall
from guildhall.games.hexcrawl.rules import provisioning
from guildhall.games.hexcrawl.rules.loops import find_loop_beside_ale
from guildhall.games.hexcrawl.rules.world import HOME
from tests.games.hexcrawl.campaign.support import started

GAME = guildhall.load("hexcrawl", players=2, scenario="live-coals")
MARKETS = [*GAME.tables.markets, *GAME.tables.shifts]
PURSE = 21  # The dearest of the planted loops needs this much.


def name_of(market):
    return f"{GAME.lore.market(market)} {market.table or ''}".strip()


def two_parties_at(market):
    state, rng = GAME.new_state(), guildhall.Rng(1)
    while state.position.calendar.day < 2:
        state.apply(state.sample_chance(rng) if state.actor() < 0 else state.policy(rng))
    state.position.world.alter(HOME).market = market
    return state.position


def after_deal(before, goods, dealer, line):
    """Gifts are free, so the dealer holds the least that it may, and the other the rest."""
    s = before.copy()
    s.party, trade = s.parties[dealer], provisioning.market_here(s).trades[line]
    price = provisioning.needed(s, trade, line, 1)
    if price > goods[trade.given]:
        return None
    hand = [price * (good == trade.given) for good in range(len(goods))]
    for good, count in enumerate(hand):
        s.party.goods[good] = count
    provisioning.deal(s, line)
    return s, tuple(
        all_ - had + has for all_, had, has in zip(goods, hand, s.party.goods, strict=True)
    )


def lines_that_lead_back(market):
    lines = list(enumerate(market.trades))
    for _ in market.trades:
        lines = [(n, x) for n, x in lines if any(y.given == x.got for _, y in lines)]
    return [n for n, _ in lines]


def search(market):
    """Every run of deals by two parties. It ends only if what they can reach is finite."""
    start = two_parties_at(market)
    purse = tuple(PURSE * (good == start.tables.gold) for good in range(start.tables.goods))
    waiting, seen, collapses = [(start, purse)], set(), False
    moves = list(product((0, 1), lines_that_lead_back(market)))
    while waiting:
        before, held = waiting.pop()
        for s, goods in filter(None, (after_deal(before, held, *move) for move in moves)):
            if s.world.market(HOME) is None:
                collapses = True
                continue
            assert goods[s.tables.gold] <= PURSE, "Gold came from nothing."
            pages = (tuple(x.ledger.get(HOME, ())) for x in (s.commons, *s.parties))
            if (key := (goods, *pages, *s.commons.slate)) not in seen:
                seen.add(key)
                waiting.append((s, goods))
        assert len(seen) < 20_000, "Goods came from nothing."
    return collapses


@pytest.mark.parametrize("market", MARKETS, ids=name_of)
def test_two_parties_gain_only_where_a_market_is_meant_to_collapse(market):
    assert search(market) == GAME.lore.markets[market.row].loop


def test_homes_tables_hold_no_loop_between_them():
    trades = [trade for market in GAME.tables.shifts for trade in market.trades[2:]]
    assert not find_loop_beside_ale(GAME.tables.shifts[0].trades[:2] + trades, GAME.tables.goods)


def next_seat(table):
    return table.do("ration", "camp rest").onward(6).do("play", "go n")


def test_one_party_sells_the_ale_that_another_bought_and_drinks_to_it():
    table = started(2).set(ale=0).set(1, ale=0).do("play", "go n", "trade 1")
    next_seat(table.do("give 2", "offer all ale")).do("trade 2")
    assert (table.has("gold") + table.has("gold", 1), table.has("ale", 1)) == (24, 0)


def test_ale_that_was_put_aside_goes_on_the_slate():
    table = (
        started().set(ale=0).do("play", "go n", "trade 1", "sell", "offer 1 ale", "price double")
    )
    table.do("trade 2", "lot 1").set(ale=5)
    assert "takes 6 Ale" in table.refusal("trade 2")
    assert "drink 1" in table.state.describe(table.state.from_text("trade 1"))
    assert (table.do("trade 1").has("ale"), table.turn["trades"][0]["owed"]) == (10, 0)


def test_a_loop_that_two_parties_share_collapses_for_the_one_that_closes_it():
    table = started(2).set(at=(0, -1)).set(1, at=(0, -1)).do("play", "go n")
    table.do(*["trade 3"] * 3, *["trade 4"] * 2, "give 2", "offer all fur")
    next_seat(table).do("trade 5")
    assert (table.step, table.state.actor(), len(table.turn["loop"])) == ("sharing", 1, 3)
