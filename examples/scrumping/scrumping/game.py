"""Scrumping: raid an orchard, and get home before the farmer wakes."""

from guildhall import Game
from guildhall.kit import Card, Pack, Problem, plain_card
from scrumping.pack import Fruit
from scrumping.state import NIGHTS, Raid


class Scrumping(Game):
    id, title = "scrumping", "Scrumping"
    blurb = "Raid the orchard for five nights, and get home before the farmer wakes."
    max_players, has_secrets, marks_seats, sheets = 4, True, True, (Fruit,)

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
        return [plain_card(f, f"Worth {f.worth}, noise {f.noise}", f.picture) for f in self.fruit]
