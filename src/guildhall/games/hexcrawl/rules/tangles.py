"""Market Collapse for a ledger too tangled to search. In general the question is NP-hard."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from guildhall.games.hexcrawl.rules.loops import Trade


def solve_tangle(trades: list[Trade], made: list[int], goods: int) -> bool:
    """Whether some of the lots made leave no less of any good, and more of one."""
    # Imported here because it is slow to load, and ordinary play never needs it.
    from scipy.optimize import Bounds, LinearConstraint, milp

    net = [[0] * len(trades) for _ in range(goods)]
    for line, trade in enumerate(trades):
        net[trade.given][line] -= trade.cost
        net[trade.got][line] += trade.amount
    in_all = [trade.amount - trade.cost for trade in trades]
    answer = milp(
        [0] * len(trades),
        integrality=[1] * len(trades),
        bounds=Bounds(0, made),
        constraints=LinearConstraint([*net, in_all], lb=[0] * goods + [1]),
    )
    return bool(answer.success)
