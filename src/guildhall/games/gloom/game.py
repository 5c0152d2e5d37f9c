"""Gloom, with its pack and players settled."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from guildhall.core.errors import GuildhallError, Problem
from guildhall.core.game import Card, FirstGame, Game, SearchSettings
from guildhall.core.options import Choice, Option
from guildhall.core.pack import Pack
from guildhall.core.state import CHANCE
from guildhall.games.gloom.pack import checks
from guildhall.games.gloom.pack.catalogue import Catalogue
from guildhall.games.gloom.pack.compile import build_box, longest_game
from guildhall.games.gloom.pack.sheets import Character, Death, Event, Family, Icon, Modifier
from guildhall.games.gloom.state import GloomState, opening
from guildhall.games.gloom.views import cards as art
from guildhall.games.gloom.views import observation, scene


class Gloom(Game):
    id = "gloom"
    title = "Gloom"
    designer = "Keith Baker"
    blurb = "Make your family miserable, cheer up everyone else’s, and tell the tale."
    min_players = 2
    max_players = 5
    has_secrets = True
    search = SearchSettings(iterations=3000, breadth=1, playout=3, trust=0.3)
    sheets = (Modifier, Event, Death, Family, Character, Icon)
    first_game = FirstGame(
        "A guide explains each step of a game against one easy bot.",
        deal="first game 8",
        options={"first": "1"},
    )

    @classmethod
    def options_for(cls, pack: Pack) -> Sequence[Option]:
        seats = {str(seat): f"Seat {seat}" for seat in range(1, cls.max_players + 1)}
        advice = "By custom, whoever has had the worst day."
        return (
            Choice("first", "First player", advice, "chance", {"chance": "By chance", **seats}),
        )

    @classmethod
    def check_pack(cls, pack: Pack) -> Iterable[Problem]:
        return checks.problems(pack)

    def prepare(self) -> None:
        chosen = self.options["first"]
        first = CHANCE if chosen == "chance" else int(chosen) - 1
        if first >= self.players:
            raise GuildhallError(f"Option first is {chosen}, but there are {self.players} seats.")
        self.catalogue = Catalogue(self.pack)
        self.box = build_box(self.catalogue, self.players, first)
        self.action_count = self.box.action_count
        self.max_length = longest_game(self.box)

    def new_state(self) -> GloomState:
        return opening(self, self.box)

    def scene(self, view: Mapping[str, Any], page: str) -> Mapping[str, Any]:
        return scene.scene(self.catalogue, self.box, view)

    def terminal_board(self, view: Mapping[str, Any]) -> object:
        from guildhall.games.gloom.views import terminal  # Rich is slow to load.

        return terminal.board(self.catalogue, self.box, view)

    def observe(self, view: Mapping[str, Any]) -> list[float]:
        return observation.observe(self.catalogue, view)

    def cards(self) -> Sequence[Card]:
        return art.cards(self.catalogue)


GAME = Gloom
