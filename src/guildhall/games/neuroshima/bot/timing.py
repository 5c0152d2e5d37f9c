"""Whose turn is to come, and how many are left."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import has
from guildhall.games.neuroshima.rules.actions import HAND
from guildhall.games.neuroshima.rules.modes import LONER, ONE_AGAINST_TWO
from guildhall.games.neuroshima.rules.position import ACTING, DRAWING, START, Position
from guildhall.games.neuroshima.rules.rounds import full_hand

_LONG_GAME: Final = 5.0  # With this many rounds to play, units have their full worth.


@mypyc_attr(acyclic=True)
class Timing:
    """A turn in which anything has been done counts as over."""

    def __init__(self, position: Position) -> None:
        turn, order = position.turn, position.board.lineup.turns
        self.fresh = turn.stage == DRAWING or (turn.stage == ACTING and turn.progress == START)
        slot = turn.slot if self.fresh else turn.slot + 1
        while has(position.ending.out, order[slot % len(order)]):
            slot += 1
        self.next = order[slot % len(order)]
        # The turns before the deciding battle, if every later one uses up its hand.
        self.turns = position.ending.final_turn - turn.number + i64(self.fresh)
        if not position.ending.final_turn:
            self.turns = self._turns_to_go(position, slot)
        self.last = order[(slot + self.turns + len(order) - 1) % len(order)]
        self.rounds = float(self.turns) / float(len(order))
        # How much game is left for units to matter in, from nearly 0 to 1.
        self.future = min(1.0, max(0.02, (self.rounds - 0.5) / _LONG_GAME))

    def draws(self, position: Position, seat: i64) -> i64:
        """How many tiles a seat will draw before it next acts."""
        player, turn = position.players[seat], position.turn
        size = full_hand(position.board.lineup)
        if self.fresh and seat == turn.mover:
            size = turn.hand_size
        return max(i64(0), min(size - i64(len(player.hand)), player.left))

    def _turns_to_go(self, position: Position, slot: i64) -> i64:
        lineup, fewest = position.board.lineup, i64(1000)
        seats: i64 = len(lineup.turns)
        for place in range(seats):
            seat = lineup.turns[(slot + place) % seats]
            if not has(position.ending.out, seat):
                period = i64(2) if lineup.mode == ONE_AGAINST_TWO and seat == LONER else seats
                left = position.players[seat].left - self.draws(position, seat)
                fewest = min(fewest, place + period * (1 + (left + HAND - 1) // HAND))
        return fewest
