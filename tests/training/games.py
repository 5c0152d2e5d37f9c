"""Small games in which what there is to learn is known."""

import guildhall
from guildhall import CHANCE, GAME_OVER
from guildhall.kit import Dial, Learner, Learning


class Pile(guildhall.State):
    """Take one or two. Whoever takes the last wins, so leave a multiple of three."""

    def __init__(self, game, left=0, acting=CHANCE):
        super().__init__(game)
        self.left, self.acting, self.last = left, acting, 0

    def copy(self):
        twin = Pile(self.game, self.left, self.acting)
        twin.last = self.last
        return twin

    def chance_weights(self):
        return [(size, 1) for size in range(4, 9)]

    def moves(self):
        return [1, 2][: self.left]

    def play(self, action):
        if self.acting == CHANCE:
            self.left, self.acting = action, 0
        else:
            self.left, self.last = self.left - action, self.acting
            self.acting = 1 - self.acting if self.left else GAME_OVER

    def outcome(self):
        return [1 if seat == self.last else -1 for seat in (0, 1)]

    def view(self, seat):
        return {"left": self.left}

    def to_text(self, action):
        return str(action)


class Nim(guildhall.Game):
    id = title = "nim"

    def prepare(self):
        self.action_count = self.max_length = 10

    def new_state(self):
        return Pile(self)


class Leap(guildhall.State):
    """A gap is dealt. Jump, and a die of ten sides must reach it, or walk, at even odds."""

    def __init__(self, game):
        super().__init__(game)
        self.acting, self.gap, self.needs, self.rolled = CHANCE, None, None, None

    def copy(self):
        twin = Leap(self.game)
        twin.gap, twin.needs, twin.rolled = self.gap, self.needs, self.rolled
        return twin

    def chance_weights(self):
        return [(side, 1) for side in range(10)]

    def moves(self):
        return [0, 1]

    def play(self, action):
        if self.gap is None:
            self.gap, self.acting = action, 0
        elif self.needs is None:
            self.needs, self.acting = self.gap if action else 5, CHANCE
        else:
            self.rolled, self.acting = action, GAME_OVER

    def outcome(self):
        return [1 if self.rolled >= self.needs else -1]

    def view(self, seat):
        return {"gap": self.gap}

    def to_text(self, action):
        return str(action)


class Jumper(Learner):
    def __init__(self, dials, network):
        super().__init__(dials, network)
        self.widest = dials["widest"]

    def measure(self, state, seat):
        return [0.0, float(min(state.gap, 5))]

    def policy(self, state, rng):
        return int(state.gap < self.widest)


class Chasm(guildhall.Game):
    id = title = "chasm"
    min_players = max_players = 1
    cooperative = True
    bot_learning = Learning(Jumper, ("by hand", "gap"), {"widest": Dial(1.5, 1)}, iterations=60)

    def prepare(self):
        self.action_count = self.max_length = 10

    def new_state(self):
        return Leap(self)
