"""Gloom, with its pack and players settled."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, cast

from guildhall.core.errors import GuildhallError, Problem
from guildhall.core.game import Card, FirstGame, Game, SearchSettings
from guildhall.core.learning import Learning, usual_judge
from guildhall.core.options import Choice, Option
from guildhall.core.pack import Pack
from guildhall.core.state import CHANCE, State
from guildhall.games.gloom.bot.dials import DIALS
from guildhall.games.gloom.bot.features import FEATURES
from guildhall.games.gloom.bot.outlook import Outlook
from guildhall.games.gloom.pack import checks
from guildhall.games.gloom.pack.catalogue import Catalogue
from guildhall.games.gloom.pack.compile import build_box, longest_game
from guildhall.games.gloom.pack.sheets import Character, Death, Event, Family, Icon, Modifier
from guildhall.games.gloom.rules import ending, setup
from guildhall.games.gloom.rules.rulings import Rulings
from guildhall.games.gloom.state import GloomJudge, GloomState, opening
from guildhall.games.gloom.views import cards, observation, scene
from guildhall.games.gloom.views.gallery import Gallery
from guildhall.games.gloom.views.observer import Layout
from guildhall.games.gloom.views.view import View

_TRAINED_ON = [{"players": players} for players in (2, 3, 2, 4, 2, 2, 3, 2, 5, 2, 2)]


class Gloom(Game):
    id = "gloom"
    title = "Gloom"
    designer = "Keith Baker"
    blurb = "Make your family miserable, cheer up everyone else’s, and tell the tale."
    min_players = 2
    max_players = 5
    has_secrets = True
    marks_seats = True
    low_score_wins = True
    latest_revision = 2
    search = SearchSettings(iterations=3000, breadth=1, playout=3, trust=0.3)
    bot_learning = Learning(
        GloomJudge, FEATURES, DIALS, hidden=16, settings=lambda pack: _TRAINED_ON, iterations=40
    )
    sheets = (Modifier, Event, Death, Family, Character, Icon)
    first_game = FirstGame(
        "A guide explains each step of a game against one easy bot.",
        deal="first game 27",
        options={"first": "1"},
    )

    @classmethod
    def options_for(cls, pack: Pack) -> Sequence[Option]:
        seats = {str(seat): f"Seat {seat}" for seat in range(1, cls.max_players + 1)}
        advice = "By custom, whoever has had the worst day."
        lengths = {"full": "Two actions, as printed", "short": "One action (house rule)"}
        evens = "With two players, one action takes away the advantage of moving first."
        return (
            Choice("first", "First player", advice, "chance", {"chance": "By chance", **seats}),
            Choice("first_turn", "The very first turn", evens, "full", lengths),
        )

    @classmethod
    def check_pack(cls, pack: Pack) -> Iterable[Problem]:
        return checks.problems(pack)

    def prepare(self) -> None:
        chosen = self.options["first"]
        self.first = CHANCE if chosen == "chance" else int(chosen) - 1
        if self.first >= self.players:
            raise GuildhallError(f"Seat {chosen} cannot go first: there are {self.players} seats.")
        self.catalogue = Catalogue(self.pack)
        self.gallery = Gallery(self.catalogue)
        rulings = Rulings(self.revision, self.options["first_turn"] == "short")
        self.box = build_box(self.catalogue, self.players, rulings)
        self.action_count = self.box.action_count
        self.max_length = longest_game(self.box)

    def new_state(self) -> GloomState:
        return opening(self, self.box, self.first)

    def scene(self, view: Mapping[str, Any], page: str) -> Mapping[str, Any]:
        return scene.scene(self.gallery, self.box, cast("View", view))

    def terminal_board(self, view: Mapping[str, Any]) -> object:
        from guildhall.games.gloom.views import terminal  # Rich is slow to load.

        return terminal.board(self.catalogue, self.box, cast("View", view))

    def observe(self, view: Mapping[str, Any]) -> list[float]:
        return observation.observe(self.catalogue, self.box.rulings, cast("View", view))

    @cached_property
    def layout(self) -> Layout:
        return observation.layout(self.catalogue)

    def seat_scores(self, state: State) -> list[int]:
        return ending.scores(cast("GloomState", state).position)

    def lead(self, state: State, seat: int) -> float | None:
        """Among three or more, a chance of winning barely moves until the end is near."""
        position = cast("GloomState", state).position
        if self.players == 2 or setup.is_under_way(position):
            return None
        return Outlook(position, seat, cast("GloomJudge", usual_judge(self)).dials).points_ahead()

    def cards(self) -> Sequence[Card]:
        return cards.cards(self.catalogue)


GAME = Gloom
