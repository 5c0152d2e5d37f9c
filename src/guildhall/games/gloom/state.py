"""Gloom's State: each hook asks the rules, the bot, the text or the views."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex, cast

from mypy_extensions import i64, mypyc_attr

from guildhall.core.chance import ChanceKey
from guildhall.core.events import NotePrompt
from guildhall.core.judge import CERTAIN, Learner, Network
from guildhall.core.learning import usual_judge
from guildhall.core.observer import Observation
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, GAME_OVER, State
from guildhall.games.gloom.bot import evaluate, features, policy
from guildhall.games.gloom.bot.dials import Dials
from guildhall.games.gloom.pack.catalogue import catalogue_of
from guildhall.games.gloom.rules import actions, chance, course, ending, setup
from guildhall.games.gloom.rules.position import Position, before_setup
from guildhall.games.gloom.rules.tables import NOTHING, Box
from guildhall.games.gloom.text import log, notation, refusals
from guildhall.games.gloom.views import observer, view

if TYPE_CHECKING:
    from guildhall.core.game import Game


@mypyc_attr(serializable=True)
class GloomState(State):
    def __init__(self, game: Game, position: Position) -> None:
        super().__init__(game, position.box.action_count)
        self.position = position
        self.acting = position.acting

    def copy(self) -> GloomState:
        return GloomState(self.game, self.position.copy())

    def moves(self) -> list[int]:
        return actions.moves(self.position)

    def allows(self, action: i64) -> bool:
        if self.acting == CHANCE:
            return chance.can_give(self.position, action)
        return actions.allows(self.position, action)

    def play(self, action: i64) -> None:
        if self.log is None:
            course.play(self.position, action)
        else:
            self.log += log.play_and_tell(catalogue_of(self.game), self.position, action)
        self.acting = self.position.acting

    def mid_move(self) -> bool:
        return self.acting >= 0 and self.position.begun != NOTHING

    def outcome(self) -> list[int]:
        return ending.outcome(self.position, self.resigned)

    def turn_number(self) -> int:
        return self.position.turns

    def pieces(self) -> dict[str, int]:
        return view.pieces(catalogue_of(self.game), self.position)

    # CPython calls a compiled method faster when it belongs to the object's own class.

    def actor(self) -> int:
        return self.acting

    def is_over(self) -> bool:
        return self.acting == GAME_OVER

    def legal_actions(self) -> list[int]:
        return super().legal_actions()

    def sample_chance(self, rng: Rng) -> int:
        return super().sample_chance(rng)

    def apply(self, action: SupportsIndex) -> None:
        super().apply(action)

    # Chance and secrets.

    def chance_weights(self) -> list[tuple[int, int]]:
        return chance.odds(self.position)

    def roll(self, rng: Rng) -> i64:
        return chance.roll(self.position, rng)

    def chance_key(self) -> ChanceKey:
        return chance.key(self.position)

    def actor_is_secret(self) -> bool:
        return self.acting >= 0 and chance.asks_in_secret(self.position)

    def redeal(self, seat: i64, rng: Rng) -> None:
        chance.redeal(self.position, seat, rng)
        if self.acting >= 0:
            self.acting = self.position.acting

    # For people.

    def view(self, seat: int | None) -> dict[str, Any]:
        return dict(view.view(catalogue_of(self.game), self.position, seat, self.is_over()))

    def side(self, seat: int) -> str:
        return catalogue_of(self.game).family_name(self.position.families[seat])

    def write_observation(self, seat: i64, out: Observation) -> None:
        layout = cast(Any, self.game).layout
        observer.write(layout, self.position, seat, self.is_over(), out)

    def to_text(self, action: int) -> str:
        return notation.to_text(catalogue_of(self.game), self.position, action)

    def describe(self, action: int) -> str:
        return notation.describe(catalogue_of(self.game), self.position, action)

    def picks(self, action: int) -> list[str]:
        return notation.picks(self.position, action)

    def note_prompt(self, action: int) -> NotePrompt | None:
        return notation.note_prompt(catalogue_of(self.game), self.position, action)

    def why_not(self, action: int) -> str:
        return refusals.why_not(catalogue_of(self.game), self.position, action)

    def near_misses(self) -> list[int]:
        return refusals.near_misses(self.position)

    # For bots.

    def evaluate(self, seat: i64) -> float:
        # The judge plays out cards in the air, and a rival's discard would tell of their hand.
        return usual_judge(self.game).evaluate(self.resample(seat, Rng(0)), seat)

    def sensible_moves(self) -> list[int]:
        return usual_judge(self.game).sensible_moves(self)

    def policy(self, rng: Rng) -> i64:
        return usual_judge(self.game).policy(self, rng)


class GloomJudge(Learner):
    def __init__(self, dials: dict[str, float], network: Network) -> None:
        super().__init__(dials, network)
        self.dials = Dials(dials)

    def evaluate(self, state: State, seat: i64) -> float:
        position = cast(GloomState, state).position
        if setup.is_under_way(position):
            return 2.0 / float(position.box.players) - 1.0
        position = evaluate.resolved(position, seat, self.dials)
        if position.acting == GAME_OVER:
            return float(ending.outcome(position, state.resigned)[seat])
        return self.weigh(features.measure(position, seat, self.dials))

    def measure(self, state: State, seat: i64) -> list[float]:
        position = evaluate.resolved(cast(GloomState, state).position, seat, self.dials)
        if position.acting == GAME_OVER:
            return [CERTAIN * float(ending.outcome(position, 0)[seat] or 1)]
        return features.measure(position, seat, self.dials)

    def learns_from(self, state: State) -> bool:
        return self.can_judge(state) and not setup.is_under_way(cast(GloomState, state).position)

    def merit(self, state: State, seat: i64) -> float:
        return evaluate.merit(cast(GloomState, state).position, seat)

    def sensible_moves(self, state: State) -> list[int]:
        return policy.sensible_moves(cast(GloomState, state).position, self.dials)

    def policy(self, state: State, rng: Rng) -> i64:
        return policy.best_move(cast(GloomState, state).position, self.dials, rng)


def opening(game: Game, box: Box, first: i64) -> GloomState:
    """`first` is the seat that the host chose to start, or CHANCE."""
    position = before_setup(box)
    if first != CHANCE:
        course.play(position, first)
    return GloomState(game, position)
