"""Market Collapse for a ledger too tangled to search. In general the question is NP-hard."""


def can_gain(net: list[list[int]], made: list[int]) -> bool:
    """Whether some of the lots made leave no less of any good, and more of one.

    `net` has a row for each good: what a lot of each trade does to it.
    """
    # Imported here because it is slow to load, and ordinary play never needs it.
    from scipy.optimize import Bounds, LinearConstraint, milp

    in_all = [sum([row[line] for row in net]) for line in range(len(made))]
    answer = milp(
        [0] * len(made),
        integrality=[1] * len(made),
        bounds=Bounds(0, made),
        constraints=LinearConstraint([*net, in_all], lb=[0] * len(net) + [1]),
    )
    return bool(answer.success)
