"""The hex crawl under the State contract."""

from typing import Any, cast

from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import has
from guildhall.core.chance import ChanceKey
from guildhall.core.errors import IllegalAction
from guildhall.core.events import NotePrompt
from guildhall.core.game import Game
from guildhall.core.judge import Learner, log_odds
from guildhall.core.learning import usual_judge
from guildhall.core.observer import Observation
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, GAME_OVER, State
from guildhall.games.hexcrawl.bot import evaluate, policy, standing
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules import days, fate, flow, rumours
from guildhall.games.hexcrawl.rules.position import Position, before_setup
from guildhall.games.hexcrawl.rules.steps import COUNTING, OFFERING, PLAY_OR_PASS, PRICING
from guildhall.games.hexcrawl.rules.tables import Tables
from guildhall.games.hexcrawl.rules.world import World
from guildhall.games.hexcrawl.text import log, notation, refusals
from guildhall.games.hexcrawl.views import observer, view


@mypyc_attr(serializable=True)
class Expedition(State):
    def __init__(self, game: Game, position: Position) -> None:
        super().__init__(game, position.tables.actions)
        self.position = position

    def moves(self) -> list[int]:
        return flow.moves(self.position)

    def play(self, action: i64) -> None:
        if self.log is not None:
            self.position.reports = []
        if self.acting == CHANCE:
            fate.befall(self.position, action)
        else:
            flow.decide(self.position, action)
        self._settle()

    def table_event(self, event: str, seat: int) -> None:
        if not days.allows_event(self.position, event, seat):
            raise IllegalAction(refusals.why_no_event(event, seat))
        self.position.reports = []
        days.table_event(self.position, event, seat)
        self._settle()

    def _settle(self) -> None:
        self.acting = flow.settle(self.position)
        reports = self.position.reports
        if reports is not None:
            self.position.reports = None
            for event in log.events(self._lore(), reports):
                self.tell(event)

    def _lore(self) -> Lore:
        return cast(Lore, cast(Any, self.game).lore)

    def allows(self, action: i64) -> bool:
        if self.acting == CHANCE:
            return fate.allows(self.position, action)
        return self.acting >= 0 and any(move == action for move in flow.moves(self.position))

    def outcome(self) -> list[int]:
        return [days.result(self.position)] * self.position.tables.players

    def copy(self) -> State:
        return Expedition(self.game, self.position.copy())

    def chance_weights(self) -> list[tuple[int, int]]:
        return fate.weights(self.position)

    def roll(self, rng: Rng) -> i64:
        return fate.roll(self.position, rng)

    def chance_key(self) -> ChanceKey:
        return fate.key(self.position)

    def redeal(self, seat: i64, rng: Rng) -> None:
        flow.redeal(self.position, seat, rng)

    def reveals(self, action: int) -> bool:
        return flow.reveals(self.position, action)

    def is_away(self, seat: int) -> bool:
        return has(self.position.guild.away, seat)

    def turn_number(self) -> int:
        return self.position.calendar.turns

    def mid_move(self) -> bool:
        return self.position.step in (COUNTING, OFFERING, PRICING)

    def view(self, seat: int | None) -> dict[str, Any]:
        shown = view.view(self._lore(), self.position, seat, self.acting == GAME_OVER)
        return cast(dict[str, Any], shown)

    def write_observation(self, seat: i64, out: Observation) -> None:
        layout = cast(Any, self.game).layout
        observer.write(layout, self.position, seat, self.acting == GAME_OVER, out)

    def to_text(self, action: int) -> str:
        return notation.to_text(self._lore(), self.position, action)

    def describe(self, action: int) -> str:
        return notation.describe(self._lore(), self.position, action)

    def picks(self, action: int) -> list[str]:
        return notation.picks(self._lore(), self.position, action)

    def note_prompt(self, action: int) -> NotePrompt | None:
        return notation.note_prompt(self._lore(), self.position, action)

    def why_not(self, action: int) -> str:
        return refusals.why_not(self._lore(), self.position, action)

    def near_misses(self) -> list[int]:
        return refusals.near_misses(self.position)

    def evaluate(self, seat: i64) -> float:
        return usual_judge(self.game).evaluate(self, seat)

    def sensible_moves(self) -> list[int]:
        return policy.sensible_moves(self.position)

    def policy(self, rng: Rng) -> i64:
        return policy.policy(self.position)

    def pieces(self) -> dict[str, int]:
        return {"sites": rumours.count_sites(self.position)}


class ExpeditionJudge(Learner):
    """Only a campaign with a goal is judged by what was learnt, and only between turns."""

    def measure(self, state: State, seat: i64) -> list[float]:
        s = cast(Expedition, state).position
        if _is_learnt(s):
            return standing.measure(s, seat)
        return [log_odds(evaluate.evaluate(s, seat))] + [0.0] * (len(standing.FEATURES) - 1)

    def evaluate(self, state: State, seat: i64) -> float:
        s = cast(Expedition, state).position
        return super().evaluate(state, seat) if _is_learnt(s) else evaluate.evaluate(s, seat)

    def can_judge(self, state: State) -> bool:
        s = cast(Expedition, state).position
        return super().can_judge(state) and (s.step == PLAY_OR_PASS or not s.tables.campaign)


def _is_learnt(s: Position) -> bool:
    return s.tables.campaign and not s.tables.endless


def new_expedition(game: Game, tables: Tables, first_map: World) -> Expedition:
    state = Expedition(game, before_setup(tables, first_map))
    state.acting = flow.settle(state.position)
    return state
