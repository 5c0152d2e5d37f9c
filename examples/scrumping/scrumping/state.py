import math
from typing import Any

from guildhall import CHANCE, GAME_OVER, Game, Rng, State
from guildhall.kit import ChanceKey, Deck, Event, Hands, sentence, who
from scrumping.pack import Fruit

PICK, HOME, NIGHTS, TOO_LOUD = 0, 1, 5, 6


class Raid(State):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.acting, self.turn = CHANCE, -game.players  # Before turn 0, each gets a favourite.
        self.favourites = Hands([game.players] * len(self.fruit), game.players)
        self.orchard = Deck(fruit.copies for fruit in self.fruit)  # Its discards are the basket.
        self.larders: list[list[int]] = [[] for _ in range(game.players)]

    @property
    def fruit(self) -> tuple[Fruit, ...]:
        return self.game.pack.rows(Fruit)

    def moves(self) -> list[int]:
        return [PICK, HOME] if self.orchard.left() else [HOME]

    def chance_weights(self) -> list[tuple[int, int]]:
        return self.favourites.weights() if self.turn < 0 else self.orchard.weights()

    def chance_key(self) -> ChanceKey:
        return self.favourites.key("favourites") if self.turn < 0 else self.orchard.key("orchard")

    def play(self, action: int) -> None:
        seat = self.turn % self.game.players
        if self.turn < 0:
            self.favourites.deal(action, seat)
            self.acting, self.turn = CHANCE if self.turn < -1 else 0, self.turn + 1
        elif self.acting == CHANCE:
            name, self.acting = self.fruit[action].name, seat
            self.orchard.draw(action)
            self.orchard.discard(action)
            self.tell(Event(sentence("{} picks: {}.", who(seat), name), seat=seat, card=name))
            if self.noise() >= TOO_LOUD:
                self.end_turn(sentence("The farmer wakes, and {} drops the basket!", who(seat)))
        elif action == PICK:
            self.acting = CHANCE
        else:
            self.larders[seat] += (basket := self.orchard.discarded())
            self.end_turn(sentence("{} gets home with {} fruit.", who(seat), len(basket)))

    def end_turn(self, news: str) -> None:
        self.tell(Event(news, seat=self.acting))
        self.orchard.reshuffle()
        self.turn += 1
        night, seat = divmod(self.turn, self.game.players)
        self.acting = seat if night < NIGHTS else GAME_OVER

    def noise(self) -> int:
        return sum(self.fruit[n].noise for n in self.orchard.discarded())

    def points(self, owner: int, viewer: int | None) -> int:
        twice = self.favourites.hand(owner) if owner == viewer or self.is_over() else []
        return sum(self.fruit[n].worth * (1 + (n in twice)) for n in self.larders[owner])

    def outcome(self) -> list[int]:
        scores = self.view(None)["scores"]
        return [0 if min(scores) == max(scores) else 1 if s == max(scores) else -1 for s in scores]

    def view(self, seat: int | None) -> dict[str, Any]:
        return {
            "night": min(max(self.turn, 0) // self.game.players + 1, NIGHTS),
            "favourite": next(iter(self.favourites.hand(seat)), None),
            "basket": self.orchard.discarded(),
            "noise": self.noise(),
            "scores": [self.points(owner, seat) for owner in range(self.game.players)],
        }

    def redeal(self, seat: int, rng: Rng) -> None:
        if not self.is_over():
            self.favourites.redeal(seat, rng)

    def to_text(self, action: int) -> str:
        return self.fruit[action].name if self.acting == CHANCE else ("pick", "go home")[action]

    def picks(self, action: int) -> list[str]:
        return [("pick", "home")[action]]

    def evaluate(self, seat: int) -> float:
        scores = [self.points(owner, seat) for owner in range(self.game.players)]
        hope = 3 - self.noise() if self.acting == seat else 0  # Of a quiet basket growing.
        basket = sum(self.fruit[n].worth for n in self.orchard.discarded())
        scores[self.turn % len(scores)] += hope + basket
        return math.tanh((scores.pop(seat) - max(scores)) / 20)
