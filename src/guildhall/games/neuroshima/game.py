"""Neuroshima Hex as the rest of Guildhall sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from guildhall.core.errors import Problem
from guildhall.core.game import Card, FirstGame, Game, SearchSettings
from guildhall.core.options import Option, Several
from guildhall.core.pack import Pack
from guildhall.games.neuroshima.pack import sheets
from guildhall.games.neuroshima.pack.compile import muster
from guildhall.games.neuroshima.pack.effects import ABILITIES
from guildhall.games.neuroshima.pack.sheets import ArmyRow, TileRow, tiles_of
from guildhall.games.neuroshima.rules.actions import ACTIONS
from guildhall.games.neuroshima.rules.flow import MOST_REFIGHTS
from guildhall.games.neuroshima.rules.geometry import CELLS
from guildhall.games.neuroshima.state import NeuroshimaState, opening
from guildhall.games.neuroshima.views.cards import cards
from guildhall.games.neuroshima.views.observation import observe
from guildhall.games.neuroshima.views.scene import Scene


class Neuroshima(Game):
    id = "neuroshima"
    title = "Neuroshima Hex"
    designer = "Michał Oracz"
    blurb = "Seven armies, nineteen hexes. Place your tiles, then let the battle play itself out."
    sheets = (ArmyRow, TileRow)
    search = SearchSettings(iterations=1500, breadth=60, playout=3, trust=0.4)
    first_game = FirstGame(
        "A guide explains each step. The decks are half the size, and your HQ has a head start.",
        deal="first game 5",
        options={"armies": "borgo,hegemony"},
        cells={
            "armies/Borgo": {"hq_points": 10},
            "armies/Hegemony": {"hq_points": 7},
            "tiles": {"copies": 1},
            "tiles/Mutant": {"copies": 3},
            "tiles/Claws": {"copies": 2},
            "tiles/Battle": {"copies": 3},
        },
    )

    def prepare(self) -> None:
        self.armies = muster(self.pack, self.options["armies"])
        self.action_count = ACTIONS
        # Each full hand costs a tile for good, so a deck's size bounds the turns. In a turn or a
        # phase, each unit is the subject of a bounded number of questions.
        turns = 2 * max(sum(army.deck) for army in self.armies) + 6
        draws = sum(sum(army.deck) for army in self.armies) * 3
        per_turn = (3 + 3 * CELLS) * (6 + 2 * CELLS)
        per_battle = 30 * CELLS * 12
        self.max_length = draws + turns * per_turn + (turns + MOST_REFIGHTS) * per_battle

    def new_state(self) -> NeuroshimaState:
        return opening(self, self.armies)

    def scene(self, view: Mapping[str, Any], page: str) -> Mapping[str, Any]:
        return {"draw": Scene(self)}

    def cards(self) -> Sequence[Card]:
        return cards(self.pack)

    def terminal_board(self, view: Mapping[str, Any]) -> object:
        from guildhall.games.neuroshima.views import terminal  # Rich is slow to import.

        texts = [
            {row.name: ABILITIES.text(row.abilities) for row in tiles_of(self.pack, army.name)}
            for army in self.armies
        ]
        return terminal.board(self.armies, view, texts)

    def observe(self, view: Mapping[str, Any]) -> list[float]:
        return observe(self.armies, view)

    @classmethod
    def options_for(cls, pack: Pack) -> Sequence[Option]:
        names = {army.id: army.name for army in pack.rows(ArmyRow)}
        first, second = (list(names) * 2)[:2]
        about = "An army for each seat. Both may be the same."
        return [Several("armies", "Armies", about, (first, second), names)]

    @classmethod
    def check_pack(cls, pack: Pack) -> Iterable[Problem]:
        return sheets.problems(pack)


GAME = Neuroshima
