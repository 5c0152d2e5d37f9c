"""Neuroshima Hex as the rest of Guildhall sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, cast

from guildhall.core.errors import Problem
from guildhall.core.game import Card, FirstGame, Game, SearchSettings
from guildhall.core.learning import Learning
from guildhall.core.options import Option
from guildhall.core.pack import Pack
from guildhall.core.state import State
from guildhall.games.neuroshima.bot.dials import DIALS
from guildhall.games.neuroshima.bot.features import STARTS, feature_names
from guildhall.games.neuroshima.bot.worth import appraise_all
from guildhall.games.neuroshima.calculator.what_if import what_if
from guildhall.games.neuroshima.pack import checks
from guildhall.games.neuroshima.pack.effects import GIFTS, POWERS
from guildhall.games.neuroshima.pack.options import line_up, options_for, usual_games
from guildhall.games.neuroshima.pack.sheets import ArmyRow, TileRow
from guildhall.games.neuroshima.rules.actions import ACTIONS, FIRST_ACTIONS
from guildhall.games.neuroshima.rules.ending import MOST_REFIGHTS, points
from guildhall.games.neuroshima.rules.flow import opening
from guildhall.games.neuroshima.rules.geometry import CELLS
from guildhall.games.neuroshima.rules.rulings import Rulings
from guildhall.games.neuroshima.state import NeuroshimaJudge, NeuroshimaState
from guildhall.games.neuroshima.views.cards import cards
from guildhall.games.neuroshima.views.observation import observe
from guildhall.games.neuroshima.views.scene import Scene
from guildhall.games.neuroshima.views.view import View


class Neuroshima(Game):
    id = "neuroshima"
    title = "Neuroshima Hex"
    designer = "Michał Oracz"
    blurb = "Fifteen armies, nineteen hexes. Place your tiles, then let the battle play itself out."
    max_players = 4
    zero_sum_duel = True
    marks_seats = True
    latest_revision = 2
    sheets = (ArmyRow, TileRow)
    search = SearchSettings(iterations=3000, breadth=4, playout=3, trust=0.3, field=16, normal=60)
    bot_learning = Learning(
        NeuroshimaJudge,
        features=feature_names(GIFTS, POWERS),
        dials=DIALS,
        starts=STARTS,
        settings=usual_games,
    )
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
        rulings = Rulings(self.revision)
        self.lineup = line_up(self.pack, self.options, rulings)
        appraise_all(self.lineup)
        self.action_count = ACTIONS if rulings.full_game else FIRST_ACTIONS
        # Each full hand costs a tile for good, so the decks' sizes bound the turns. In a turn or a
        # phase, each unit is the subject of a bounded number of questions.
        decks = [sum(army.deck) for army in self.lineup.armies]
        turns = len(self.lineup.turns) * (max(decks) + 3)
        per_turn = (3 + 3 * CELLS) * (6 + 2 * CELLS)
        per_battle = 30 * CELLS * 12
        self.max_length = 3 * sum(decks) + turns * per_turn + (turns + MOST_REFIGHTS) * per_battle

    def new_state(self) -> NeuroshimaState:
        return NeuroshimaState(self, self.action_count, opening(self.lineup))

    def scene(self, view: Mapping[str, Any], page: str) -> Mapping[str, Any]:
        return {"draw": _scene(self), "what_if": partial(what_if, _scene(self))}

    def seat_scores(self, state: State) -> list[int]:
        board = cast("NeuroshimaState", state).position.board
        return [points(board, seat) for seat in range(self.players)]

    def cards(self) -> Sequence[Card]:
        return cards(self.pack, self.lineup.rulings.full_game)

    def terminal_board(self, view: Mapping[str, Any]) -> object:
        from guildhall.games.neuroshima.views import terminal  # Rich is slow to import.

        return terminal.board(_scene(self), cast("View", view))

    def observe(self, view: Mapping[str, Any]) -> list[float]:
        return observe(self.lineup, cast("View", view))

    @classmethod
    def options_for(cls, pack: Pack) -> Sequence[Option]:
        return options_for(pack)

    @classmethod
    def check_pack(cls, pack: Pack) -> Iterable[Problem]:
        return checks.problems(pack)


@lru_cache(maxsize=64)
def _scene(game: Neuroshima) -> Scene:
    return Scene(game.pack, game.lineup)


GAME = Neuroshima
