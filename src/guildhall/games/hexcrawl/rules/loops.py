"""Market Collapse: do some of the trades made, taken together, make something from nothing?

A market's trades are the edges of a graph of goods. No set of trades can gain unless a cycle's
rates multiply to more than 1, which `find_loop` settles exactly. Trades come in whole lots, though,
so having walked such a cycle is not enough, and `closes_loop` searches for the whole numbers.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.games.hexcrawl.rules.tangles import can_gain

PATIENCE: Final = 2000  # Sets of trades to try, before an integer program takes over.


@mypyc_attr(serializable=True)
class Trade:
    """`price` of the good `given` buys `amount` of the good `got`."""

    def __init__(self, price: i64, given: i64, amount: i64, got: i64, drunk: i64 = 0) -> None:
        self.price = price
        self.given = given
        self.amount = amount
        self.got = got
        self.drunk = drunk  # More of `given` that goes with each lot, if any is left.
        self.cost: i64 = price + drunk  # What a lot counts as, for Market Collapse.


def find_loop(trades: list[Trade], goods: i64) -> list[int]:
    """One cycle of trades that gains, in the order to make them. Empty if there is none."""
    # Bellman-Ford on exact fractions: the most of each good that one unit of any good can become.
    top, bottom, via = [1] * goods, [1] * goods, [-1] * goods
    last = -1
    for _ in range(min(int(goods), len(trades)) + 1):
        last = -1
        for line, trade in enumerate(trades):
            over = top[trade.given] * int(trade.amount)
            under = bottom[trade.given] * int(trade.cost)
            if over * bottom[trade.got] > top[trade.got] * under:
                top[trade.got], bottom[trade.got], via[trade.got] = over, under, line
                last = line
        if last < 0:
            return []
    walk: list[int] = []
    while last not in walk:
        walk.append(last)
        last = via[trades[last].given]
    return walk[walk.index(last) :][::-1]


def find_loop_beside_ale(trades: list[Trade], goods: i64) -> list[int]:
    """`find_loop`, where buying Ale and selling it back, the first two trades, breaks even."""
    for left_out in (1, 0):
        lines = [line for line in range(len(trades)) if line != left_out]
        loop = find_loop([trades[line] for line in lines], goods)
        if loop:
            return [lines[place] for place in loop]
    return []


def closes_loop(
    trades: list[Trade], made: vec[i64], latest: i64, goods: i64, patience: i64 = PATIENCE
) -> bool:
    """Whether `made` holds a gain, given that it held none without its lots of `latest`."""
    if not find_loop([trades[line] for line in range(len(trades)) if made[line] > 0], goods):
        return False
    # Start from one lot of the latest trade, and mend a shortfall in every way that is left.
    # Any smallest gain is reached so, for it must mend each shortfall too.
    start = zeros(len(trades))
    start[latest] = 1
    waiting = [start]
    seen: set[tuple[int, ...]] = set()
    while waiting:
        lots = waiting.pop()
        net = _net(trades, lots, goods)
        short = _first_short(net)
        if short < 0:
            if any(change > 0 for change in net):
                return True
            continue  # A break-even round trip is part of no smallest gain.
        for line in range(len(trades)):
            if trades[line].got == short and lots[line] < made[line]:
                more = lots[:]
                more[line] += 1
                key = tuple([int(count) for count in more])
                if key not in seen:
                    seen.add(key)
                    waiting.append(more)
        if len(seen) > patience:
            return can_gain(_net_of_each(trades, goods), [int(count) for count in made])
    return False


def _net(trades: list[Trade], lots: vec[i64], goods: i64) -> vec[i64]:
    net = zeros(goods)
    for line in range(len(trades)):
        trade = trades[line]
        net[trade.given] -= trade.cost * lots[line]
        net[trade.got] += trade.amount * lots[line]
    return net


def _net_of_each(trades: list[Trade], goods: int) -> list[list[int]]:
    net = [[0] * len(trades) for _ in range(goods)]
    for line, trade in enumerate(trades):
        net[trade.given][line] -= trade.cost
        net[trade.got][line] += trade.amount
    return net


def _first_short(net: vec[i64]) -> i64:
    for good in range(len(net)):
        if net[good] < 0:
            return good
    return -1
