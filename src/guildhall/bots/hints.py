"""The best few moves for the acting seat, worked out from what that seat can see."""

from dataclasses import dataclass, replace
from statistics import fmean

from guildhall.bots.levels import seat_to_act
from guildhall.bots.search.budget import Budget
from guildhall.bots.search.steps import follow
from guildhall.bots.thinking import best_moves
from guildhall.core.learning import usual_judge
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State

_DEALS = 32  # Over which a change in the lead is averaged.


@dataclass(frozen=True)
class Hint:
    notation: list[str]  # The steps of one whole move.
    words: list[str]  # The same steps, for a person.
    chance: float  # Of winning after it, from 0 to 1, with a draw counted as half.
    lead: float | None = None  # The points by which the seat's lead should grow in this turn.


def hints(
    state: State, seed: int, *, most: int = 3, iterations: int = 0, seconds: float = 0
) -> list[Hint]:
    """Best first. The search is `strong`'s, cut short after `seconds` if they are given."""
    rng = Rng(seed)
    world = state.resample(seat_to_act(state), rng)
    budget = Budget(iterations or state.game.search.iterations, seconds)
    found = best_moves(usual_judge(state.game), world, rng, budget, most)
    luck = rng.bits()
    return [
        replace(_spell_out(world, one.steps, one.chance), lead=_gain(world, one.steps, luck))
        for one in found
    ]


def _gain(world: State, steps: list[int], luck: int) -> float | None:
    """The policy finishes the turn, on the same deals for every hint."""
    game, seat, turn = world.game, world.actor(), world.turn_number()
    before = game.lead(world, seat)
    if before is None:
        return None
    leads = []
    for rng in map(Rng, range(luck, luck + _DEALS)):
        state = follow(world.resample(seat, rng), steps)
        while not state.is_over() and state.turn_number() == turn:
            state.play(state.roll(rng) if state.actor() == CHANCE else state.policy(rng))
        leads.append(game.lead(state, seat) or 0)
    return fmean(leads) - before


def _spell_out(world: State, steps: list[int], chance: float) -> Hint:
    state = world.clone()
    hint = Hint([], [], chance)
    for step in steps:
        hint.notation.append(state.to_text(step))
        hint.words.append(state.describe(step))
        state.play(step)
    return hint
