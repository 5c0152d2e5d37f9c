"""The rulings that changed between revisions, one switch each."""

from mypy_extensions import mypyc_attr


@mypyc_attr(serializable=True)
class Rulings:
    def __init__(self, revision: int, has_scenarios: bool) -> None:
        # A pack with no scenarios was balanced for the first rules, and keeps them.
        second = revision >= 2 and has_scenarios
        # Paces, towns, trade between parties, held rumours, blows, items and the crisis.
        self.campaign = second
        # The goal is sized at each dawn for the parties in play, and not once for the seats.
        self.goal_follows_parties = second
        # The Ale that is drunk belongs to a round trip, and not to each sale.
        self.pairs_ale = second
        # A market counts all parties' trades together, so that they cannot split a loop.
        self.shared_ledger = second
        # An ability may be used again in the same turn, unless the pack says `once`.
        self.repeats_abilities = second
