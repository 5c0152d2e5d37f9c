"""A game of Gamma Guild in progress."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex, cast

from mypy_extensions import i64, mypyc_attr

from guildhall.core.chance import ChanceKey
from guildhall.core.judge import Learner, Network
from guildhall.core.learning import usual_judge
from guildhall.core.observer import Observation
from guildhall.core.rng import Rng
from guildhall.core.state import GAME_OVER, State
from guildhall.games.gamma_guild.bot import evaluate, features, policy
from guildhall.games.gamma_guild.bot.dials import Dials
from guildhall.games.gamma_guild.pack.faces import Faces
from guildhall.games.gamma_guild.rules import actions, audit, chance
from guildhall.games.gamma_guild.rules.facts import Fact
from guildhall.games.gamma_guild.rules.position import Position
from guildhall.games.gamma_guild.text import log, notation, refusals
from guildhall.games.gamma_guild.views import observer, view

if TYPE_CHECKING:
    from guildhall.core.game import Game


@mypyc_attr(serializable=True)
class GuildState(State):
    def __init__(self, game: Game, position: Position, faces: Faces) -> None:
        super().__init__(game, position.setup.action_count)
        self.position = position
        self.faces = faces
        self.acting = position.acting

    def copy(self) -> GuildState:
        return GuildState(self.game, self.position.copy(), self.faces)

    def moves(self) -> list[int]:
        return actions.legal(self.position)

    def allows(self, action: i64) -> bool:
        return actions.allows(self.position, action)

    def play(self, action: i64) -> None:
        if self.log is None:
            actions.play(self.position, action)
        else:
            self.log.extend(log.events(self.position.setup, self._facts_of(action)))
        self.acting = self.position.acting

    def _facts_of(self, action: i64) -> list[Fact]:
        facts: list[Fact] = []
        self.position.facts = facts
        actions.play(self.position, action)
        self.position.facts = None
        return facts

    def outcome(self) -> list[int]:
        return [1 if self.position.is_won() else -1]

    def chance_weights(self) -> list[tuple[int, int]]:
        return chance.weights(self.position)

    def roll(self, rng: Rng) -> i64:
        return chance.roll(self.position, rng)

    def chance_key(self) -> ChanceKey:
        return chance.key(self.position)

    def view(self, seat: int | None) -> dict[str, Any]:
        return dict(view.view(self.position, self.faces, self.is_over()))

    def write_observation(self, seat: i64, out: Observation) -> None:
        observer.write(self.position, out)

    def to_text(self, action: int) -> str:
        return notation.to_text(self.position, action)

    def describe(self, action: int) -> str:
        return notation.describe(self.position, action)

    def picks(self, action: int) -> list[str]:
        return notation.picks(self.position, action)

    def why_not(self, action: int) -> str:
        return refusals.why_not(self.position, self.faces, action)

    def near_misses(self) -> list[int]:
        return refusals.near_misses(self.position)

    def mid_move(self) -> bool:
        return self.position.mid_perk()

    def turn_number(self) -> int:
        return self.position.day

    def evaluate(self, seat: i64) -> float:
        return usual_judge(self.game).evaluate(self, seat)

    def sensible_moves(self) -> list[int]:
        return usual_judge(self.game).sensible_moves(self)

    def policy(self, rng: Rng) -> i64:
        return usual_judge(self.game).policy(self, rng)

    def pieces(self) -> dict[str, int]:
        return audit.pieces(self.position)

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


class GuildJudge(Learner):
    def __init__(self, dials: dict[str, float], network: Network) -> None:
        super().__init__(dials, network)
        self.dials = Dials(dials)

    def measure(self, state: State, seat: i64) -> list[float]:
        return features.measure(cast(GuildState, state).position, self.dials)

    def can_judge(self, state: State) -> bool:
        """A card that is about to be drawn or turned up is judged by its mean, with no luck."""
        return not state.mid_move()

    def learns_from(self, state: State) -> bool:
        return evaluate.can_end_a_move(cast(GuildState, state).position)

    def merit(self, state: State, seat: i64) -> float:
        return evaluate.merit(cast(GuildState, state).position)

    def sensible_moves(self, state: State) -> list[int]:
        return policy.sensible_moves(cast(GuildState, state).position, self.dials)

    def policy(self, state: State, rng: Rng) -> i64:
        return policy.policy(cast(GuildState, state).position, self.dials)
