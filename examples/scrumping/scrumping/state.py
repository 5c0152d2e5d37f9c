import math
from typing import Any

from guildhall import CHANCE, GAME_OVER, Game, Rng, State
from guildhall.kit import ChanceKey, Event, sentence, who
from scrumping.pack import Fruit

PICK, HOME = 0, 1
NIGHTS, TOO_LOUD = 5, 6


class Raid(State):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.acting, self.turn = CHANCE, 0
        self.favourites: list[int] = []  # Each seat's secret, which scores double.
        self.basket: list[int] = []
        self.larders: list[list[int]] = [[] for _ in range(game.players)]

    @property
    def fruit(self) -> tuple[Fruit, ...]:
        return self.game.pack.rows(Fruit)

    def is_dealing(self) -> bool:
        return len(self.favourites) < self.game.players

    def moves(self) -> list[int]:
        return [PICK, HOME] if self.chance_weights() else [HOME]

    def chance_weights(self) -> list[tuple[int, int]]:
        left = (fruit.copies - self.basket.count(n) for n, fruit in enumerate(self.fruit))
        return [(n, copies) for n, copies in enumerate(left) if copies]

    def chance_key(self) -> ChanceKey:
        return ChanceKey("favourite") if self.is_dealing() else ChanceKey(f"{self.turn}", deck=True)

    def play(self, action: int) -> None:
        seat = self.turn % self.game.players
        if self.is_dealing():
            self.favourites.append(action)
            self.acting = CHANCE if self.is_dealing() else 0
        elif self.acting == CHANCE:
            name, self.acting = self.fruit[action].name, seat
            self.basket.append(action)
            self.tell(Event(sentence("{} picks: {}.", who(seat), name), seat=seat, card=name))
            if self.noise() >= TOO_LOUD:
                self.end_turn(sentence("The farmer wakes, and {} drops the basket!", who(seat)))
        elif action == PICK:
            self.acting = CHANCE
        else:
            self.larders[seat] += self.basket
            self.end_turn(sentence("{} gets home with {} fruit.", who(seat), len(self.basket)))

    def end_turn(self, news: str) -> None:
        self.tell(Event(news, seat=self.acting))
        self.basket, self.turn = [], self.turn + 1
        night, seat = divmod(self.turn, self.game.players)
        self.acting = seat if night < NIGHTS else GAME_OVER

    def noise(self) -> int:
        return sum(self.fruit[n].noise for n in self.basket)

    def scores(self, known: list[int]) -> list[int]:
        """Each larder's worth, with the favourites of the `known` seats counted twice."""
        twice = [self.favourites[s] if s in known else -1 for s in range(self.game.players)]
        return [
            sum(self.fruit[n].worth * (1 + (n == favourite)) for n in larder)
            for favourite, larder in zip(twice, self.larders, strict=True)
        ]

    def outcome(self) -> list[int]:
        scores = self.scores(list(range(self.game.players)))
        return [0 if min(scores) == max(scores) else 1 if s == max(scores) else -1 for s in scores]

    def view(self, seat: int | None) -> dict[str, Any]:
        known = [s for s in range(len(self.favourites)) if s == seat or self.is_over()]
        return {
            "night": min(self.turn // self.game.players + 1, NIGHTS),
            "favourite": self.favourites[seat] if seat is not None and seat in known else None,
            "basket": list(self.basket),
            "noise": self.noise(),
            "scores": self.scores(known),
        }

    def redeal(self, seat: int, rng: Rng) -> None:
        orchard = [n for n, fruit in enumerate(self.fruit) for _ in range(fruit.copies)]
        for other in range(len(self.favourites)):
            if other != seat and not self.is_over():
                self.favourites[other] = rng.choice(orchard)

    def to_text(self, action: int) -> str:
        return self.fruit[action].name if self.acting == CHANCE else ("pick", "go home")[action]

    def picks(self, action: int) -> list[str]:
        return [("pick", "home")[action]]

    def evaluate(self, seat: int) -> float:
        scores = [float(score) for score in self.scores([seat])]
        hope = 3 - self.noise() if self.acting == seat else 0  # Of a quiet basket growing.
        scores[self.turn % len(scores)] += hope + sum(self.fruit[n].worth for n in self.basket)
        return math.tanh((scores.pop(seat) - max(scores)) / 20)
