"""Small games in which the right move is known."""

import guildhall
from guildhall import CHANCE, GAME_OVER
from guildhall.core.game import SearchSettings


class TreeState(guildhall.State):
    """Walks a written-out tree. A node is a result for seat 0, or a dict made by `node`."""

    def __init__(self, game, at):
        super().__init__(game)
        self.go(at)

    def go(self, at):
        self.at = at
        self.acting = at["by"] if isinstance(at, dict) else GAME_OVER

    def copy(self):
        return TreeState(self.game, self.at)

    def moves(self):
        return list(range(len(self.at["next"])))

    def chance_weights(self):
        return [(outcome, 1) for outcome in self.moves()]

    def play(self, action):
        self.go(self.at["next"][action])

    def outcome(self):
        return [self.at, -self.at]

    def view(self, seat):
        return {"at": self.at}

    def to_text(self, action):
        return f"go {action}"

    def mid_move(self):
        return self.acting >= 0 and self.at["mid"]

    def evaluate(self, seat):
        assert not self.mid_move(), "A half-made move has no evaluation."
        assert self.acting != CHANCE, "Nor has a roll that is still to come."
        return self.at["looks"] * (1 if seat == 0 else -1)


def node(by, *following, looks=0.0, mid=False):
    return {"by": by, "next": list(following), "looks": looks, "mid": mid}


def tree_game(root, **search):
    class Tree(guildhall.Game):
        id = "tree"
        title = "Tree"

        def prepare(self):
            self.action_count = self.max_length = 100

        def new_state(self):
            return TreeState(self, root)

    Tree.search = SearchSettings(**search)
    return guildhall.load(Tree)


def positions(game, seed, most):
    """Up to `most` positions with a choice, spread over the start of a random game."""
    state, rng, found = game.new_state(), guildhall.Rng(seed), []
    while not state.is_over() and len(found) < 150:
        if state.actor() == CHANCE:
            state.apply(state.sample_chance(rng))
            continue
        if len(state.legal_actions()) > 1:
            found.append(state.clone())
        state.apply(rng.choice(state.legal_actions()))
    return found[:: -(-len(found) // most)]
