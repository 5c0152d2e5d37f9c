"""Gamma Guild's options, and its pack compiled for the rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from guildhall.core.effects import Vocabulary
from guildhall.core.errors import Problem
from guildhall.core.game import Card, FirstGame, Game, SearchSettings
from guildhall.core.options import Choice, Number, Option
from guildhall.core.pack import Pack
from guildhall.games.gamma_guild.pack.effects import CODES, PERKS, TRAITS
from guildhall.games.gamma_guild.pack.sheets import (
    MemberRow,
    PerkRow,
    QuestRow,
    guild_cards,
    problems,
)
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.tables import GuildCard, Quest, Setup
from guildhall.games.gamma_guild.state import GuildState
from guildhall.games.gamma_guild.views import cards as faces
from guildhall.games.gamma_guild.views import observation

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


class GammaGuild(Game):
    id = "gamma-guild"
    title = "Gamma Guild"
    designer = "Jacob Haydel"
    blurb = "Twelve quests, twelve days, four members a day. Send each where they count."
    min_players = max_players = 1
    cooperative = True
    sheets = (QuestRow, MemberRow, PerkRow)
    search = SearchSettings(iterations=1500, breadth=4, playout=2, trust=0.25)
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
        quests, guild = self.pack.rows(QuestRow), guild_cards(self.pack)
        self.quest_faces = [faces.quest_face(row) for row in quests]
        self.member_faces = [faces.member_face(*card) for card in guild]
        self.setup = Setup(
            [_quest(row) for row in quests],
            [_guild_card(*card) for card in guild],
            days=self.options["days"],
            mission_size=self.options["mission"],
            ties_lead=self.options["lead"] == "ties",
            columns_adjacent=self.options["adjacency"] == "columns",
        )
        self.action_count = self.setup.action_count
        self.max_length = _max_length(self.options["days"])

    def new_state(self) -> GuildState:
        return GuildState(self, self.setup)

    def cards(self) -> Sequence[Card]:
        return faces.cards(self.pack)

    def observe(self, view: Mapping[str, Any]) -> list[float]:
        return observation.observe(view, len(self.quest_faces))

    def terminal_board(self, view: Mapping[str, Any]) -> object:
        from guildhall.games.gamma_guild.views.terminal import board

        return board(view)


def _effect(vocabulary: Vocabulary, cell: str) -> tuple[int, int, int]:
    """An effect's code, amount and type."""
    for effect in vocabulary.parse(cell):
        amount = next((value for value in effect.values if isinstance(value, int)), 0)
        named = next((value for value in effect.values if isinstance(value, str)), None)
        return CODES[effect.name], amount, _type(named)
    return t.NONE, 0, t.NONE


def _type(name: str | None) -> int:
    return t.NONE if name is None else t.TYPE_NAMES.index(name)


def _quest(row: QuestRow) -> Quest:
    return Quest(row.name, row.level or 0, _type(row.lead), *_effect(TRAITS, row.trait))


def _guild_card(name: str, row: MemberRow, perk: PerkRow) -> GuildCard:
    code, amount, _ = _effect(PERKS, perk.effect)
    return GuildCard(name, row.level, _type(row.type), perk.name, code, amount)


def _max_length(days: int) -> int:
    # A perk costs three placements and gives two at most, so a day's members triple at most.
    placements = 3 * (days * (t.DAILY_DRAW + t.COLUMNS) + 2)
    perks = placements // 3 + 1
    keep_aim_and_draw = 6
    return t.COLUMNS * t.ROWS + 1 + days + 2 * placements + keep_aim_and_draw * perks


GAME = GammaGuild
