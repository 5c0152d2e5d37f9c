"""The best few moves for the acting seat, worked out from what that seat can see."""

from dataclasses import dataclass

from guildhall.bots.levels import seat_to_act
from guildhall.bots.search.budget import Budget
from guildhall.bots.thinking import best_moves
from guildhall.core.rng import Rng
from guildhall.core.state import State


@dataclass(frozen=True)
class Hint:
    notation: list[str]  # The steps of one whole move.
    words: list[str]  # The same steps, for a person.
    chance: float  # Of winning after it, from 0 to 1, with a draw counted as half.


def hints(
    state: State, seed: int, *, most: int = 3, iterations: int = 0, seconds: float = 0
) -> list[Hint]:
    """Best first. The search is `strong`'s, cut short after `seconds` if they are given."""
    rng = Rng(seed)
    world = state.resample(seat_to_act(state), rng)
    budget = Budget(iterations or state.game.search.iterations, seconds)
    found = best_moves(world, rng, budget, most)
    return [_spell_out(world, advice.steps, advice.chance) for advice in found]


def _spell_out(world: State, steps: list[int], chance: float) -> Hint:
    state = world.clone()
    hint = Hint([], [], chance)
    for step in steps:
        hint.notation.append(state.to_text(step))
        hint.words.append(state.describe(step))
        state.play(step)
    return hint
