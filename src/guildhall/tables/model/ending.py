"""How a game ended, kept so that lists can show it without opening the game."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from guildhall.core.game import Game
from guildhall.core.state import State
from guildhall.core.text import count, listed

Outcome = Literal["won", "lost", "drew"]
_OUTCOMES: dict[int, Outcome] = {1: "won", -1: "lost", 0: "drew"}


class Ending(BaseModel):
    returns: list[int]
    scores: list[int] | None
    turns: int
    low_score_wins: bool = False

    @classmethod
    def of(cls, state: State) -> "Ending | None":
        if not state.is_over():
            return None
        return cls(
            returns=state.returns(),
            scores=state.game.seat_scores(state),
            turns=state.turn_number(),
            low_score_wins=state.game.low_score_wins,
        )

    def merit(self) -> tuple[int, ...]:
        """For a solo game; more is better. Of equal wins, the quicker is better."""
        won, score = self.returns[0] > 0, self.scores[0] if self.scores else 0
        return self.returns[0], -score if self.low_score_wins else score, -self.turns if won else 0


def outcome_of(ending: Ending, seats: Sequence[int]) -> Outcome | None:
    """None unless these seats all fared alike."""
    returns = {ending.returns[seat] for seat in seats}
    return _OUTCOMES[returns.pop()] if len(returns) == 1 else None


def in_words(ending: Ending, kind: type[Game], names: Sequence[str], mine: Sequence[int]) -> str:
    """As in "You won", "Ann and Bob won" and "Lost, with 9 quests"."""
    winners = [seat for seat, result in enumerate(ending.returns) if result > 0]
    if kind.cooperative or len(names) == 1:
        outcome = outcome_of(ending, mine) or ("won" if winners else "lost")
        words = "Finished" if outcome == "drew" else outcome.capitalize()
        if ending.scores and len(names) == 1:
            words += f", with {count(ending.scores[0], kind.score_unit)}"
        return words
    if not winners:
        return "A draw" if 0 in ending.returns else "Nobody won"
    if len(mine) == 1 and mine[0] in winners:
        return "You won" if len(winners) == 1 else "You shared the win"
    return f"{listed([names[seat] for seat in winners])} won"
