"""Race: a toy game with a pack, in which the true worth of every card is known.

Each seat draws and plays four cards, and the higher total wins. Two things would fool a naive
count: a seat that is ahead plays a worthless Fanfare, and the winner ends with an Encore.
"""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

import guildhall
from guildhall import CHANCE, GAME_OVER
from guildhall.core.chance import ChanceKey
from guildhall.core.effects import Amount, Term, Vocabulary
from guildhall.core.errors import Problem
from guildhall.core.events import Event
from guildhall.core.game import Card, Face
from guildhall.core.options import Number, Several
from guildhall.core.pack import Copies, Name, Row, Text

TRICKS = Vocabulary(
    "trick",
    [
        Term("extra_pace", "Move {:+d} more.", (Amount(-9, 9),)),
        Term("show_off", "Played whenever you lead."),
    ],
    most=2,
)
TEAMS = {"red": "Red", "blue": "Blue", "gold": "Gold"}


class Runner(Row):
    """A card that moves its seat along."""

    sheet = "runners"

    name: Name = Field(description="The runner's name.")
    pace: int | None = Field(None, ge=-20, le=20, description="How far it moves.")
    copies: Copies = 1
    coat: Literal["bay", "dapple_grey"] | None = None
    lucky: bool = False
    trick: Annotated[str, TRICKS] = ""
    motto: Text = ""


class Hurdle(Row):
    """A tile of the course."""

    sheet = "hurdles"

    name: Name
    height: int = Field(ge=0, le=9)


class RaceState(guildhall.State):
    def __init__(self, game):
        super().__init__(game)
        self.acting = CHANCE
        self.totals = [game.options["start"], 0]
        for seat, team in enumerate(game.options["teams"]):
            self.totals[seat] += game.options["gold"] * (team == "gold")
        self.turn = 0
        self.card = None

    def copy(self):
        twin = RaceState(self.game)
        twin.totals, twin.turn, twin.card = list(self.totals), self.turn, self.card
        return twin

    def chance_weights(self):
        return self.game.weights

    def chance_key(self):
        return ChanceKey(f"turn {self.turn}")

    def moves(self):
        return [0, 1]  # Run, or stumble and lose a step.

    def play(self, action):
        seat = self.turn % 2
        if self.acting == CHANCE:
            self.card, self.acting = action, seat
            return
        if self.totals[seat] > self.totals[1 - seat]:
            self.tell(Event("A fanfare.", "play", seat, "Fanfare"))
        self.tell(Event("A run.", "play", seat, self.game.runners[self.card].name))
        self.totals[seat] += self.game.paces[self.card] - action
        self.turn += 1
        self.acting = CHANCE if self.turn < 8 else GAME_OVER
        if self.is_over() and 1 in self.outcome():
            self.tell(Event("An encore.", "bow", self.outcome().index(1), "Encore"))

    def outcome(self):
        lead = (self.totals[0] > self.totals[1]) - (self.totals[0] < self.totals[1])
        return [lead, -lead]

    def evaluate(self, seat):
        lead = self.totals[seat] - self.totals[1 - seat]
        return lead / (5 + abs(lead))

    def side(self, seat):
        return self.game.options["teams"][seat]

    def turn_number(self):
        return self.turn

    def view(self, seat):
        return {"totals": list(self.totals), "card": self.card}

    def to_text(self, action):
        return str(action)


class Race(guildhall.Game):
    id = "race"
    title = "Race"
    sheets = (Runner, Hurdle)

    @classmethod
    def folder(cls):
        return Path(__file__).parent / "race_files"

    @classmethod
    def options_for(cls, pack):
        return (
            Number("start", "Head start", "For the first seat.", 0, -20, 20),
            Number("gold", "Gold's start", "For the gold team.", 0, 0, 20),
            Several("teams", "Teams", "One a seat.", ("red", "blue"), TEAMS),
        )

    @classmethod
    def check_pack(cls, pack):
        if sum(row.copies for row in pack.rows(Runner)) < 2:
            yield Problem("A race takes two runners.", "runners")
        for index, row in enumerate(pack.rows(Hurdle)):
            if row.height == 9:
                yield Problem("Nobody can clear this.", "hurdles", index, "height", warning=True)

    def prepare(self):
        self.runners = self.pack.rows(Runner)
        self.weights = [(card, row.copies) for card, row in enumerate(self.runners) if row.copies]
        self.paces = [
            (row.pace or 0) + sum(sum(effect.values) for effect in TRICKS.parse(row.trick))
            for row in self.runners
        ]
        self.action_count = max(2, len(self.runners))
        self.max_length = 16

    def new_state(self):
        return RaceState(self)

    def cards(self):
        def face(text, fill):
            return Face("face.svg", {"text": text, "fill": fill})

        runners = [
            Card(
                row.name,
                row.copies,
                face(f"{row.name} {row.motto}", "none" if row.lucky else "#ff0000"),
                face(f"Back of {row.name}", "#0000ff"),
                transparent=row.lucky,
            )
            for row in self.runners
        ]
        hurdles = [
            Card(row.name, 1, face(row.name, "none"), None, 46, 40, "hex")
            for row in self.pack.rows(Hurdle)
        ]
        return runners + hurdles


class RelayState(RaceState):
    """Every runner runs once, and then a die must bring the total to 20."""

    def chance_weights(self):
        return [(pips, 1) for pips in range(8)]

    def play(self, action):
        for row in self.game.runners:
            self.tell(Event("A leg.", "play", 0, row.name))
        self.totals[0] = sum(self.game.paces) + action
        self.acting = GAME_OVER

    def outcome(self):
        return [1 if self.totals[0] >= 20 else -1] * 2


class Relay(Race):
    cooperative = True

    def new_state(self):
        return RelayState(self)
