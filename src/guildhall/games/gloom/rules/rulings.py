"""What differs between revisions of the rules, and the house option."""

from mypy_extensions import mypyc_attr


@mypyc_attr(serializable=True)
class Rulings:
    def __init__(self, revision: int, short_first_turn: bool) -> None:
        # A free play that falls on a player in a rival's turn waits for their own.
        self.saves_free_plays = revision >= 2
        # An observation has numbers for choices, saved plays and cards seen changing hands.
        self.observes_choices = revision >= 2
        # The first player has one action in the game's first turn.
        self.short_first_turn = short_first_turn
