"""Gamma Guild's options, and what it offers the rest of Guildhall."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from guildhall.core.errors import Problem
from guildhall.core.game import Card, FirstGame, Game, SearchSettings
from guildhall.core.learning import Learning
from guildhall.core.options import Choice, Number, Option
from guildhall.core.pack import Pack
from guildhall.core.state import State
from guildhall.games.gamma_guild.bot.dials import DIALS
from guildhall.games.gamma_guild.bot.features import FEATURES
from guildhall.games.gamma_guild.pack.checks import problems
from guildhall.games.gamma_guild.pack.compile import compile_pack
from guildhall.games.gamma_guild.pack.faces import Faces
from guildhall.games.gamma_guild.pack.sheets import MemberRow, PerkRow, QuestRow
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import set_up
from guildhall.games.gamma_guild.rules.rulings import Rulings
from guildhall.games.gamma_guild.state import GuildJudge, GuildState
from guildhall.games.gamma_guild.views import cards, observation
from guildhall.games.gamma_guild.views.view import View

_OPTIONS = (
    Choice(
        "lead",
        "Lead type",
        "The printed rule asks for more of the lead type than of any other. "
        "The printed examples accept a tie.",
        "strict",
        {"strict": "Must outnumber each other type", "ties": "A tie is enough"},
    ),
    Choice(
        "adjacency",
        "Adjacent quests",
        "Which face-up quests count as neighbours.",
        "edge",
        {"edge": "Side by side in one row", "columns": "Neighbouring columns, any row"},
    ),
    Number("mission", "Members for a perk", "4 is the hard mode.", 3, 3, 4),
    Number("days", "Days", "How long the guild has for its twelve quests.", 12, 1, 30),
)
_TRAINED_ON: list[dict[str, object]] = [
    {"mission": 3},
    {"mission": 4},
    {"mission": 3, "days": 11, "lead": "ties"},
    {"mission": 4, "days": 13},
    {"mission": 4},
    {"mission": 3, "days": 13, "adjacency": "columns"},
]


class GammaGuild(Game):
    id = "gamma-guild"
    title = "Gamma Guild"
    designer = "Jacob Haydel"
    blurb = "Twelve quests, twelve days, four members a day. Send each where they count."
    min_players = max_players = 1
    cooperative = True
    harmful_sheets = ("quests",)
    score_unit = "quest"
    marks_seats = True
    latest_revision = 2
    sheets = (QuestRow, MemberRow, PerkRow)
    search = SearchSettings(iterations=1500, breadth=2, playout=2, trust=0.15)
    bot_learning = Learning(
        GuildJudge, FEATURES, DIALS, hidden=16, settings=lambda pack: _TRAINED_ON, iterations=75
    )
    first_game = FirstGame(
        "A guide explains each step, and you get three days more than usual.",
        deal="first game 753",
        options={"days": 15},
    )

    @classmethod
    def options_for(cls, pack: Pack) -> Sequence[Option]:
        return _OPTIONS

    @classmethod
    def check_pack(cls, pack: Pack) -> Iterable[Problem]:
        return problems(pack)

    def prepare(self) -> None:
        rulings = Rulings(self.revision)
        self.setup = compile_pack(self.pack, self.options, rulings)
        self.faces = Faces(self.pack, rulings)
        self.action_count = self.setup.action_count
        self.max_length = _max_length(self.options["days"])

    def new_state(self) -> GuildState:
        return GuildState(self, set_up(self.setup), self.faces)

    def seat_scores(self, state: State) -> list[int]:
        return [cast("GuildState", state).position.completed]

    def cards(self) -> Sequence[Card]:
        return cards.cards(self.pack, self.faces)

    def observe(self, view: Mapping[str, Any]) -> list[float]:
        return observation.observe(cast("View", view), len(self.setup.quests))

    def terminal_board(self, view: Mapping[str, Any]) -> object:
        from guildhall.games.gamma_guild.views.terminal import board

        return board(cast("View", view))


def _max_length(days: int) -> int:
    # A perk costs three placements and gives two at most, so a day's members triple at most.
    placements = 3 * (days * (t.DAILY_DRAW + t.COLUMNS) + 2)
    perks = placements // 3 + 1
    keep_aim_and_draw = 6
    return t.QUESTS + 1 + days + 2 * placements + keep_aim_and_draw * perks


GAME = GammaGuild
