"""The hex crawl under the State contract."""

from typing import Any

from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import has
from guildhall.core.chance import ChanceKey
from guildhall.core.events import NotePrompt
from guildhall.core.game import Game
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State
from guildhall.games.hexcrawl.bot import evaluate as judgement
from guildhall.games.hexcrawl.bot import policy as instinct
from guildhall.games.hexcrawl.rules import days, fate, flow, rumours
from guildhall.games.hexcrawl.rules.actions import CONSUME, SPREAD, TRADE, USE
from guildhall.games.hexcrawl.rules.party import empty_party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import COUNTING
from guildhall.games.hexcrawl.rules.tables import DEEDS, EXPLORED, Tables
from guildhall.games.hexcrawl.rules.world import World
from guildhall.games.hexcrawl.text import notation, refusals
from guildhall.games.hexcrawl.views import view as views


@mypyc_attr(serializable=True)
class Expedition(Position):
    def moves(self) -> list[int]:
        return flow.moves(self)

    def play(self, action: i64) -> None:
        if self.acting == CHANCE:
            fate.befall(self, action)
        else:
            flow.decide(self, action)
        flow.settle(self)

    def allows(self, action: i64) -> bool:
        if self.acting == CHANCE:
            return fate.allows(self, action)
        return self.acting >= 0 and any(move == action for move in flow.moves(self))

    def outcome(self) -> list[int]:
        result = 0 if self.tables.endless else 1 if self.goal_reached() else -1
        return [result] * self.tables.players

    def copy(self) -> State:
        twin = Expedition(self.game, self.tables, self.world.copy(), self.party.copy())
        self.copy_to(twin)
        return twin

    def chance_weights(self) -> list[tuple[int, int]]:
        return fate.weights(self)

    def roll(self, rng: Rng) -> i64:
        return fate.roll(self, rng)

    def chance_key(self) -> ChanceKey:
        return notation.chance_key(self)

    def redeal(self, seat: i64, rng: Rng) -> None:
        rumours.redeal(self, seat, rng)

    def reveals(self, action: int) -> bool:
        """Looking ahead shows the mover a secret, and spreading a rumour shows everyone one."""
        if not (USE <= action < TRADE or action >= CONSUME):
            return False
        twin = self.clone()
        assert isinstance(twin, Expedition)
        flow.decide(twin, action)
        return action >= SPREAD or twin.deeds[EXPLORED] != self.deeds[EXPLORED]

    def table_event(self, event: str, seat: int) -> None:
        days.table_event(self, event, seat)
        flow.settle(self)

    def is_away(self, seat: int) -> bool:
        return has(self.away, seat)

    def turn_number(self) -> int:
        return self.turn

    def mid_move(self) -> bool:
        return self.step == COUNTING

    def view(self, seat: int | None) -> dict[str, Any]:
        return views.view(self, seat)

    def to_text(self, action: int) -> str:
        return notation.to_text(self, action)

    def describe(self, action: int) -> str:
        return notation.describe(self, action)

    def picks(self, action: int) -> list[str]:
        return notation.picks(self, action)

    def note_prompt(self, action: int) -> NotePrompt | None:
        return notation.note_prompt(self, action)

    def why_not(self, action: int) -> str:
        return refusals.why_not(self, action)

    def near_misses(self) -> list[int]:
        return refusals.near_misses(self)

    def evaluate(self, seat: i64) -> float:
        return judgement.evaluate(self, seat)

    def sensible_moves(self) -> list[int]:
        return instinct.sensible_moves(self)

    def policy(self, rng: Rng) -> i64:
        return instinct.policy(self, rng)

    def pieces(self) -> dict[str, int]:
        placed = len({int(where) for where in self.site_at if where})
        unplaced = sum(1 for where in self.site_at if not where)
        return {"sites": placed + unplaced}


def new_expedition(game: Game, tables: Tables, world: World) -> Expedition:
    s = Expedition(game, tables, world.copy(), empty_party(-1, tables.starting_goods))
    s.site_at = s.site_wakes = zeros(len(tables.sites))
    s.rumours = zeros(tables.players)
    s.deeds = zeros(DEEDS)
    flow.settle(s)
    return s
