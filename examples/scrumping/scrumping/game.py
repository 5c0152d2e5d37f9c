"""Scrumping: raid an orchard, and get home before the farmer wakes."""

import math
from typing import Any, Literal

from pydantic import Field

from guildhall import CHANCE, GAME_OVER, Game, Rng, State
from guildhall.kit import Card, ChanceKey, Copies, Event, Face, Name, Pack, Problem, Row, who

PICK, HOME = 0, 1
NIGHTS, TOO_LOUD = 5, 6


class Fruit(Row):
    """A card in the orchard."""

    sheet = "fruit"
    name: Name
    worth: int = Field(ge=0, le=20, description="Its points, once it is carried home.")
    noise: int = Field(ge=0, le=9, description=f"The farmer wakes at {TOO_LOUD}.")
    copies: Copies = 1
    picture: Literal["apple-whole", "carrot", "lemon", "pepper-hot"] = "apple-whole"


class Raid(State):
    game: "Scrumping"

    def __init__(self, game: "Scrumping") -> None:
        super().__init__(game)
        self.acting, self.turn = CHANCE, 0
        self.favourites: list[int] = []  # Each seat's secret, which scores double.
        self.basket: list[int] = []
        self.larders: list[list[int]] = [[] for _ in range(game.players)]

    def is_dealing(self) -> bool:
        return len(self.favourites) < self.game.players

    def moves(self) -> list[int]:
        return [PICK, HOME] if self.chance_weights() else [HOME]

    def chance_weights(self) -> list[tuple[int, int]]:
        left = (fruit.copies - self.basket.count(n) for n, fruit in enumerate(self.game.fruit))
        return [(n, copies) for n, copies in enumerate(left) if copies]

    def chance_key(self) -> ChanceKey:
        return ChanceKey("favourite") if self.is_dealing() else ChanceKey(f"{self.turn}", deck=True)

    def play(self, action: int) -> None:
        seat = self.turn % self.game.players
        if self.is_dealing():
            self.favourites.append(action)
            self.acting = CHANCE if self.is_dealing() else 0
        elif self.acting == CHANCE:
            name, self.acting = self.game.fruit[action].name, seat
            self.basket.append(action)
            self.tell(Event(f"{who(seat)} picks: {name}.", seat=seat, card=name))
            if self.noise() >= TOO_LOUD:
                self.end_turn(f"The farmer wakes, and {who(seat)} drops the basket!")
        elif action == PICK:
            self.acting = CHANCE
        else:
            self.larders[seat] += self.basket
            self.end_turn(f"{who(seat)} gets home with {len(self.basket)} in the basket.")

    def end_turn(self, news: str) -> None:
        self.tell(Event(news, seat=self.acting))
        self.basket, self.turn = [], self.turn + 1
        night, seat = divmod(self.turn, self.game.players)
        self.acting = seat if night < NIGHTS else GAME_OVER

    def noise(self) -> int:
        return sum(self.game.fruit[n].noise for n in self.basket)

    def scores(self, known: list[int]) -> list[int]:
        """Each larder's worth, with the favourites of the `known` seats counted twice."""
        twice = [self.favourites[s] if s in known else -1 for s in range(self.game.players)]
        return [
            sum(self.game.fruit[n].worth * (1 + (n == favourite)) for n in larder)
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
        orchard = [n for n, fruit in enumerate(self.game.fruit) for _ in range(fruit.copies)]
        for other in range(len(self.favourites)):
            if other != seat and not self.is_over():
                self.favourites[other] = rng.choice(orchard)

    def to_text(self, action: int) -> str:
        return (
            self.game.fruit[action].name if self.acting == CHANCE else ("pick", "go home")[action]
        )

    def picks(self, action: int) -> list[str]:
        return [("pick", "home")[action]]

    def evaluate(self, seat: int) -> float:
        scores = [float(score) for score in self.scores([seat])]
        hope = 3 - self.noise() if self.acting == seat else 0  # Of a quiet basket growing.
        scores[self.turn % len(scores)] += hope + sum(self.game.fruit[n].worth for n in self.basket)
        return math.tanh((scores.pop(seat) - max(scores)) / 20)


class Scrumping(Game):
    id, title = "scrumping", "Scrumping"
    blurb = "Raid the orchard for five nights, and get home before the farmer wakes."
    max_players, has_secrets, sheets = 4, True, (Fruit,)

    def prepare(self) -> None:
        self.fruit = self.pack.rows(Fruit)
        self.action_count = max(2, len(self.fruit))
        longest_turn = 2 * sum(fruit.copies for fruit in self.fruit) + 1
        self.max_length = self.players * (1 + NIGHTS * longest_turn)

    def new_state(self) -> Raid:
        return Raid(self)

    @classmethod
    def check_pack(cls, pack: Pack) -> list[Problem]:
        is_empty = not any(fruit.copies for fruit in pack.rows(Fruit))
        return [Problem("The orchard needs a card.", "fruit")] if is_empty else []

    def cards(self) -> list[Card]:
        return [Card(f.name, f.copies, Face("card.svg", f.model_dump())) for f in self.fruit]
