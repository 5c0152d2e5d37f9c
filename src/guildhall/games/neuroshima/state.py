"""The State: one-line hooks into the rules, the bots' knowledge, the words and the views."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import draw, weights
from guildhall.core.bits import has, members
from guildhall.core.chance import ChanceKey
from guildhall.core.events import Event
from guildhall.core.judge import Learner, Network
from guildhall.core.learning import usual_judge
from guildhall.core.observer import Observation
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, GAME_OVER, State
from guildhall.games.neuroshima.bot import evaluate, policy, shortlist
from guildhall.games.neuroshima.bot.dials import Dials, for_the_last_turns
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import ending, flow
from guildhall.games.neuroshima.rules.deck import Player
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.text import log, notation, refusals
from guildhall.games.neuroshima.views import observer, view

if TYPE_CHECKING:
    from guildhall.core.game import Game


@mypyc_attr(serializable=True)
class NeuroshimaState(State):
    def __init__(self, game: Game, action_count: i64, position: Position) -> None:
        super().__init__(game, action_count)
        self.position = position
        self.acting = position.acting

    def moves(self) -> list[int]:
        return members(self.position.offered)

    def allows(self, action: i64) -> bool:
        if self.acting == CHANCE:
            deck = self._drawing().deck
            return action < len(deck) and deck[action] > 0
        return has(self.position.offered, action)

    def play(self, action: i64) -> None:
        if self.log is None:
            flow.answer(self.position, action)
        else:
            self.log.extend(log.told(self.position, flow.answer, action))
        self.acting = self.position.acting

    def apply_table_event(self, event: str, seat: int) -> list[Event]:
        told = super().apply_table_event(event, seat)  # Only a resignation gets past this.
        ending.resign(self.position, seat)
        if self.position.acting == GAME_OVER:
            self.acting = GAME_OVER
        return told

    def outcome(self) -> list[int]:
        return ending.outcome(self.position)

    def _drawing(self) -> Player:
        return self.position.players[self.position.drawing()]

    def chance_weights(self) -> list[tuple[int, int]]:
        return weights(self._drawing().deck)

    def chance_key(self) -> ChanceKey:
        name = f"seat {self.position.drawing()} deck, shuffle {self._drawing().shuffles}"
        return ChanceKey(name, deck=True)

    def roll(self, rng: Rng) -> i64:
        player = self._drawing()
        return draw(player.deck, player.left, rng)

    def copy(self) -> NeuroshimaState:
        return NeuroshimaState(self.game, self.action_count, self.position.copy())

    def mid_move(self) -> bool:
        return self.acting >= 0 and ask.continues_a_move(self.position.question)

    def turn_number(self) -> int:
        return self.position.turn.number

    def side(self, seat: int) -> str:
        return self.position.board.lineup.armies[seat].name

    def view(self, seat: int | None) -> dict[str, Any]:
        return dict(view.view(self.position, seat))

    def pieces(self) -> dict[str, int]:
        return view.pieces(self.position)

    def write_observation(self, seat: i64, out: Observation) -> None:
        observer.write(self.position, seat, out)

    def to_text(self, action: int) -> str:
        return notation.answer(self.position, action).text

    def describe(self, action: int) -> str:
        return notation.describe(self.position, action)

    def picks(self, action: int) -> list[str]:
        return notation.picks(self.position, action)

    def near_misses(self) -> list[int]:
        return refusals.near_misses(self.position)

    def why_not(self, action: int) -> str:
        return refusals.why_not(self.position, action)

    def evaluate(self, seat: i64) -> float:
        return usual_judge(self.game).evaluate(self, seat)

    def sensible_moves(self) -> list[int]:
        return usual_judge(self.game).sensible_moves(self)

    def policy(self, rng: Rng) -> i64:
        return usual_judge(self.game).policy(self, rng)


class NeuroshimaJudge(Learner):
    def __init__(self, dials: dict[str, float], network: Network) -> None:
        super().__init__(dials, network)
        self.dials = Dials(dials)
        self.last_dials = Dials(for_the_last_turns(dials))

    def measure(self, state: State, seat: i64) -> list[float]:
        return list(evaluate.features_of(_position(state), seat, self.dials, self.network))

    def evaluate(self, state: State, seat: i64) -> float:
        return evaluate.evaluation(_position(state), seat, self.dials, self.network)

    def can_judge(self, state: State) -> bool:
        """A draw is taken by its chances."""
        return _position(state).question == ask.DRAW or super().can_judge(state)

    def learns_from(self, state: State) -> bool:
        return evaluate.is_a_lesson(_position(state))

    def merit(self, state: State, seat: i64) -> float:
        return evaluate.margin(_position(state), seat)

    def sensible_moves(self, state: State) -> list[int]:
        return members(shortlist.shortlist(_position(state), self._dials_for(state)))

    def policy(self, state: State, rng: Rng) -> i64:
        return policy.policy(_position(state), self._dials_for(state), rng)

    def _dials_for(self, state: State) -> Dials:
        return self.last_dials if _position(state).ending.final_turn else self.dials


def _position(state: State) -> Position:
    return cast("NeuroshimaState", state).position
