"""The rulings that changed between revisions, one switch each."""

from mypy_extensions import mypyc_attr


@mypyc_attr(serializable=True)
class Rulings:
    def __init__(self, revision: int) -> None:
        # A ban on perks also stops those that change the level or type of a member in hand.
        self.ban_covers_hand = revision >= 2
