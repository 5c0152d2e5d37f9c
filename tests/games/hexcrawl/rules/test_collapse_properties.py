"""Market Collapse in markets drawn at random, against methods that share no code with it."""

from fractions import Fraction
from itertools import permutations, product
from math import prod

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import Bounds, LinearConstraint, milp

from guildhall.core.arrays import array
from guildhall.games.hexcrawl.rules.loops import Trade, closes_loop, find_loop
from tests.games.hexcrawl.support import sheets, started, trades

GOODS = ("Gold", "Ale", "Timber", "Wool", "Fur")
ALE = [(2, 0, 6, 1), (6, 1, 2, 0)]  # A sale counts as 6.
good, amount = st.integers(0, len(GOODS) - 1), st.integers(1, 5)
any_trade = st.tuples(amount, good, amount, good)


def changes_of(market):
    changes = np.zeros((len(GOODS), len(market)), dtype=int)
    for line, (pay, give, receive, get) in enumerate(market):
        changes[give, line] -= pay
        changes[get, line] += receive
    return changes


def gains_by_integer_program(market, made):
    """The most that some of the trades made can gain in all, while losing nothing."""
    changes = changes_of(market)
    best = milp(
        -changes.sum(axis=0),
        integrality=np.ones(len(market)),
        bounds=Bounds(0, made),
        constraints=LinearConstraint(changes, lb=0),
    )
    return -best.fun > 0.5


def gains_by_trying_everything(market, made):
    nets = np.array(list(product(*(range(count + 1) for count in made)))) @ changes_of(market).T
    return bool(((nets >= 0).all(axis=1) & (nets > 0).any(axis=1)).any())


def rate(cycle):
    return prod(Fraction(receive, pay) for pay, _, receive, _ in cycle)


def is_cycle(cycle):
    return all(one[3] == cycle[(n + 1) % len(cycle)][1] for n, one in enumerate(cycle))


def rich_party_at(market):
    own = trades("Home", *{f"{p} {GOODS[a]} {r} {GOODS[b]}": 0 for p, a, r, b in market})
    others = [row for row in sheets()["trades"] if row["market"] != "Home"]
    table = started(changes={"trades": others + own})
    return table.set(ration=99, **dict.fromkeys(map(str.lower, GOODS), 90_000)).do("play", "go nw")


def trade(table, line, lots=1):
    digits = ["several", *(f"digit {digit}" for digit in str(lots))] if lots > 1 else []
    return table.do(*digits, f"trade {line + 1}").step == "sharing"


def come_back(table):
    table.leave().walk("se").do("play", "go nw")


@st.composite
def looping_markets(draw):
    """A cycle that gains, through any number of goods, and other trades besides."""
    way = draw(st.permutations(range(len(GOODS))))[: draw(st.integers(1, len(GOODS)))]
    cycle = [(draw(amount), a, draw(amount), way[(n + 1) % len(way)]) for n, a in enumerate(way)]
    pay, give, receive, get = cycle[0]
    if rate(cycle) <= 1:
        cycle[0] = (pay, give, min(999, int(receive / rate(cycle)) + 1), get)
    if rate(cycle) <= 1:
        cycle = [(1, give, 2, get) for _, give, _, get in cycle]
    others = draw(st.lists(any_trade, max_size=4, unique=True))
    return cycle, cycle + [other for other in others if other not in cycle]


@given(looping_markets(), st.lists(st.integers(0, 99), min_size=15, max_size=30))
def test_a_market_collapses_exactly_when_an_integer_program_finds_a_gain(drawn, choices):
    _, own = drawn
    table, market = rich_party_at(own), ALE + own
    made = [0] * len(market)
    for choice in choices:
        line = choice % len(market)
        made[line] += 1
        collapsed = trade(table, line)
        assert collapsed == gains_by_integer_program(market, made)
        if collapsed:
            break
        if choice > 90:
            come_back(table)


@given(looping_markets(), st.randoms(use_true_random=False))
def test_a_loop_that_is_carried_out_always_collapses_the_market(drawn, random):
    cycle, own = drawn
    # So many lots of each trade that the next uses up just what it brings.
    counts = [prod(t[2] for t in cycle[:n]) * prod(t[0] for t in cycle[n + 1 :]) for n in range(5)]
    deals = [(2 + n, counts[n]) for n in range(len(cycle))]
    deals = [(line, min(9999, n - done)) for line, n in deals for done in range(0, n, 9999)]
    deals += [(random.randrange(2 + len(own)), random.randint(1, 3)) for _ in range(6)]
    random.shuffle(deals)
    table = rich_party_at(own)
    for line, lots in deals:
        table.set(**dict.fromkeys(map(str.lower, GOODS), 300_000))
        if trade(table, line, lots):
            return
        if random.random() < 0.3:
            come_back(table)
    raise AssertionError(f"{cycle} was carried out, and nothing collapsed.")


@given(
    st.lists(st.integers(1, 4), min_size=3, max_size=3),
    st.lists(st.tuples(amount, good, good), min_size=1, max_size=10),
    st.lists(st.tuples(st.integers(0, 99), st.integers(1, 40)), min_size=20, max_size=40),
)
def test_a_market_with_no_loop_never_collapses(worths, offers, deals):
    # No trade brings more than it takes at one list of prices, and many break even.
    worth = [3, 1, *worths]
    own = [(pay * worth[b], a, pay * worth[a] - (pay > 3), b) for pay, a, b in offers]
    own = list(dict.fromkeys(own))
    table = rich_party_at(own)
    assert not any(trade(table, choice % (2 + len(own)), lots) for choice, lots in deals)


@settings(max_examples=150)
@given(st.lists(any_trade, min_size=1, max_size=6))
def test_loading_finds_a_loop_exactly_when_some_cycle_gains(market):
    cycles = (c for size in range(1, len(GOODS) + 1) for c in permutations(market, size))
    found = [market[line] for line in find_loop([Trade(*t) for t in market], len(GOODS))]
    assert bool(found) == any(is_cycle(cycle) and rate(cycle) > 1 for cycle in cycles)
    assert not found or (is_cycle(found) and rate(found) > 1)


@given(looping_markets(), st.lists(st.integers(0, 99), min_size=10, max_size=20))
def test_the_search_and_its_fallback_both_agree_with_trying_everything(drawn, choices):
    market = drawn[1][:6]
    lines, made = [Trade(*t) for t in market], [0] * len(market)
    for choice in choices:
        line = choice % len(market)
        made[line] += 1
        expected = gains_by_trying_everything(market, made)
        assert closes_loop(lines, array(made), line, len(GOODS), 10**9) == expected
        assert closes_loop(lines, array(made), line, len(GOODS), 0) == expected
        if expected:
            break


def test_a_gain_can_need_two_trades_for_the_same_good():
    # No single cycle was walked far enough: the 5 Wool come from two different trades.
    table = rich_party_at([(1, 0, 2, 3), (1, 0, 3, 3), (5, 3, 3, 0)])
    assert [trade(table, line) for line in (2, 4, 3)] == [False, False, True]


def test_a_loop_with_a_thin_margin_collapses_only_once_it_has_gained():
    table = rich_party_at([(997, 0, 998, 3), (999, 3, 999, 0)]).set(gold=900_000, wool=1000)
    assert not trade(table, 3)
    assert not trade(table, 2, 1)
    table.set(gold=600_000, wool=100_000)
    assert not trade(table, 2, 500)
    assert not trade(table.set(gold=0), 3, 497)
    assert trade(table, 3)
