"""Wickmarch, the hex crawl: its options, and the hooks that draw it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from guildhall.core.errors import GuildhallError, Problem
from guildhall.core.game import Card, FirstGame, Game, SearchSettings
from guildhall.core.learning import Learning
from guildhall.core.options import Choice, Number, Option
from guildhall.core.pack import Pack
from guildhall.core.state import State
from guildhall.games.hexcrawl.bot import idle
from guildhall.games.hexcrawl.bot.standing import FEATURES
from guildhall.games.hexcrawl.pack import checks, goal_checks
from guildhall.games.hexcrawl.pack import effects as vocabulary
from guildhall.games.hexcrawl.pack.compile import compile_tables, first_map, goal_for
from guildhall.games.hexcrawl.pack.effects import slug
from guildhall.games.hexcrawl.pack.lore import BEACONS, Lore
from guildhall.games.hexcrawl.pack.sheets import SHEETS
from guildhall.games.hexcrawl.rules.limits import LONGEST_CAMPAIGN_TURN, LONGEST_TURN, MOST_DAYS
from guildhall.games.hexcrawl.rules.rulings import Rulings
from guildhall.games.hexcrawl.state import Expedition, ExpeditionJudge, new_expedition
from guildhall.games.hexcrawl.views.observer import Layout

if TYPE_CHECKING:
    from guildhall.games.hexcrawl.views.book import Book
    from guildhall.games.hexcrawl.views.shapes import View


# A trained evaluation can be believed sooner than the hand-set one.
_LEARNT_SEARCH = SearchSettings(iterations=2000, breadth=0, trust=0, caution=1)
_COAL_KEEPERS = ("Hearth Hob", "Soot Wife", "Bellows Beast", "Snuffer Elders", "Risen Baker")


def _training_games(pack: Pack) -> list[dict[str, object]]:
    scenarios = (*Lore(pack).scenarios, BEACONS)
    return [{"players": n, "scenario": word} for n in (1, 3, 2, 1, 3, 4) for word in scenarios]


def _scenario_option(lore: Lore) -> Choice:
    labels = {BEACONS: "Beacons, 45 minutes"}
    aims = [f"Beacons: {vocabulary.GOAL.text(row.goal)}" for row in lore.goals[:1]]
    for word, rows in lore.scenarios.items():
        row = min(rows, key=lambda row: row.players)
        labels[word] = ", ".join(filter(None, [row.name, row.length]))
        aims.append(f"{row.name}: {vocabulary.GOAL.text(row.goal)}")
    about = "\n".join([*aims, "Each goal grows with the number of players."])
    return Choice("scenario", "Scenario", about, BEACONS, labels)


class Hexcrawl(Game):
    id = "hexcrawl"
    title = "Wickmarch"
    designer = "Blake Rhodes (the mechanics, from NeoArcadia)"
    blurb = (
        "The old Beacons have gone dark. Raise a party, follow rumours into the unmapped "
        "marches and light them again, together. Try not to ruin the economy."
    )
    min_players = 1
    max_players = 6
    cooperative = True
    harmful_sheets = ("foes", "encounters", "sites", "terrains", "weather", "crises", "disputes")
    has_secrets = True
    marks_seats = True
    score_unit = "deed"
    table_events = ("join", "leave", "return", "skip")
    latest_revision = 2
    sheets = SHEETS
    words = vocabulary  # For the rules page.
    search = SearchSettings(iterations=2000, breadth=0, playout=4, trust=0, caution=2)
    bot_learning = Learning(ExpeditionJudge, FEATURES, hidden=8, settings=_training_games)
    first_game = FirstGame(
        "A guide explains each step of Live Coals, with a hardy party, weak keepers and two coals.",
        deal="first game 4",
        options={"scenario": "live-coals"},
        cells={
            "scenarios/Live Coals": {"goal": "deliver coal 2", "days": 18},
            "classes": {"health": 4, "stamina": 2},
            **{f"foes/{name}": {"health": 20} for name in _COAL_KEEPERS},
        },
    )

    @classmethod
    def options_for(cls, pack: Pack) -> Sequence[Option]:
        lore = Lore(pack)
        seasons = {slug(rows[0].season): rows[0].season for rows in lore.seasons}
        maps = {"random": "New each game"} | ({"pack": "The pack’s own"} if lore.hexes else {})
        modes = {"goal": "The scenario’s goal", "endless": "Endless"}
        ales = {
            "drunk": "One is drunk for each round trip"
            if lore.scenarios
            else "One is drunk at each sale",
            "literal": "None is drunk",
        }
        rolls = {"meet": "Meet the difficulty", "beat": "Beat the difficulty"}
        days = "Leave it at 0 for the days that the goal allows, or for no limit if endless."
        return (
            _scenario_option(lore),
            Choice("mode", "Mode", "Whether there is a goal to win or lose.", "goal", modes),
            Number("days", "Days", days, 0, 0, MOST_DAYS),
            Choice("map", "Map", "Made by chance as it is explored, or drawn.", "random", maps),
            Choice("season", "First season", "Each lasts 90 days.", next(iter(seasons)), seasons),
            Choice("ale", "Ale", "If none is drunk, Ale collapses any market.", "drunk", ales),
            Choice("forage", "Foraging", "What a forage roll must do.", "meet", rolls),
        )

    @classmethod
    def check_pack(cls, pack: Pack) -> Iterable[Problem]:
        return checks.check(pack)

    def prepare(self) -> None:
        self.lore = Lore(self.pack, self.options["scenario"])
        rulings = Rulings(self.revision, bool(self.lore.scenarios))
        if self.lore.scenarios and not rulings.campaign:
            raise GuildhallError("Revision 1 has no scenarios, and this pack has. Use revision 2.")
        self.goal = goal_for(self.lore, self.players)
        self.tables = compile_tables(self.lore, self.players, self.options, rulings)
        self.first_map = first_map(self.lore, self.tables)
        self.layout = Layout(self.lore, self.tables)
        if self.tables.drawn_map and not self.tables.endless:
            reason = goal_checks.shortfall(self.lore, self.goal, self.players, drawn=True)
            if reason:
                raise GuildhallError(f"The pack’s own map cannot be won. {reason}")
        if rulings.campaign and not self.tables.endless:
            # A playout runs through the mover's next turn, where a bad step first shows.
            self.search = replace(_LEARNT_SEARCH, playout=self.players + 1)  # type: ignore[misc]
        self.action_count = self.tables.actions
        goals = self.tables.goals if rulings.goal_follows_parties else self.tables.goals[-1:]
        days = max(goal.days for goal in goals)
        turn = LONGEST_CAMPAIGN_TURN if rulings.campaign else LONGEST_TURN
        self.max_length = days * self.players * turn if days else None

    def new_state(self) -> State:
        return new_expedition(self, self.tables, self.first_map)

    def idle_answer(self, state: State) -> int | None:
        return idle.answer(cast(Expedition, state).position)

    def seat_scores(self, state: State) -> list[int]:
        """The deeds that count toward the goal, or all of them if there is none."""
        position = cast(Expedition, state).position
        deeds = position.deeds
        counted = deeds if self.tables.endless else map(min, deeds, position.calendar.goal.deeds)
        return [sum(counted)] * self.players

    # These load on first use, so that a program that only plays pays for none of them.

    @cached_property
    def book(self) -> "Book":
        from guildhall.games.hexcrawl.views.book import Book

        return Book(self.lore, self.tables)

    def scene(self, view: Mapping[str, Any], page: str) -> Mapping[str, Any]:
        from guildhall.games.hexcrawl.views import campaign_scene, journal, scene

        kind = campaign_scene.CampaignScene if self.tables.campaign else scene.Scene
        return {"s": kind(self.book, cast("View", view)), "journal": journal}

    def terminal_board(self, view: Mapping[str, Any]) -> object:
        from guildhall.games.hexcrawl.views.terminal import board

        return board(self.scene(view, "terminal")["s"])

    def observe(self, view: Mapping[str, Any]) -> list[float]:
        from guildhall.games.hexcrawl.views.observation import observe

        return observe(self.lore, view)

    def cards(self) -> Sequence[Card]:
        from guildhall.games.hexcrawl.views.cards import cards

        return cards(self.lore, self.tables)


GAME = Hexcrawl
