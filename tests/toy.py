"""Bluff: a toy game in plain Python, with a deck, hidden hands and no optional hook."""

import guildhall
from guildhall import CHANCE, GAME_OVER
from guildhall.core.chance import ChanceKey

CARDS = (1, 2, 3, 4, 5, 6)
STAND, SWAP = 0, 7


class BluffState(guildhall.State):
    """Each seat gets a card and may swap it once. The highest card wins."""

    def __init__(self, game):
        super().__init__(game)
        self.acting = CHANCE
        self.deck = list(CARDS)
        self.hands = [0] * game.players
        self.spent = []
        self.done = 0

    def moves(self):
        return [STAND, SWAP]

    def chance_weights(self):
        return [(card, 1) for card in self.deck]

    def chance_key(self):
        return ChanceKey("deck", deck=True)

    def play(self, action):
        if self.acting == CHANCE:
            self.deck.remove(action)
            self.hands[self.hands.index(0)] = action
        else:
            if action == SWAP:
                self.spent.append(self.hands[self.done])
                self.hands[self.done] = 0
            self.done += 1
        if 0 in self.hands:
            self.acting = CHANCE
        else:
            self.acting = self.done if self.done < len(self.hands) else GAME_OVER

    def outcome(self):
        return [1 if card == max(self.hands) else -1 for card in self.hands]

    def view(self, seat):
        return {"card": None if seat is None else self.hands[seat], "spent": list(self.spent)}

    def redeal(self, seat, rng):
        others = [other for other, card in enumerate(self.hands) if card and other != seat]
        unseen = sorted(self.deck + [self.hands[other] for other in others])
        rng.shuffle(unseen)
        for other in others:
            self.hands[other] = unseen.pop()
        self.deck = sorted(unseen)

    def to_text(self, action):
        return {STAND: "stand", SWAP: "swap"}.get(action, f"deal {action}")


class Bluff(guildhall.Game):
    id = "bluff"
    title = "Bluff"
    max_players = 3
    has_secrets = True

    def prepare(self):
        self.action_count = 8
        self.max_length = 3 * self.players

    def new_state(self):
        return BluffState(self)


GAME = Bluff
