"""A finished game in hindsight: each seat's chances move by move, and the turning points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median

from guildhall.bots.hints import Hint, hints
from guildhall.bots.search.budget import Budget
from guildhall.bots.search.steps import follow, settle, worth
from guildhall.bots.search.tree import Node, Playouts
from guildhall.bots.thinking import best_plan
from guildhall.core.chance import Dealer
from guildhall.core.events import LABELS, heard_by
from guildhall.core.game import Game
from guildhall.core.learning import usual_judge
from guildhall.core.match import Step, enact
from guildhall.core.record import Entry
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State

MOST_POINTS = 600  # A longer game is sampled evenly.
_FOR_POINTS = 0.7  # Their share of the time. The rest is for the turning points.
_PLAYOUTS = 200  # For each point, at most.
_STEADYING = 10  # The evaluation weighs at least as much as this many playouts, which are noisy.
_FEWEST_CHANGES = 6  # Of mover, to measure a bias by.
_MOST_BIAS = 0.2  # Below a quarter, so that chances stay between 0 and 1.
_LASTING = 5  # In moves.
_MOST_TURNING_POINTS = 5
_LEAST_SWING = 0.08
_CLEAR_GAIN = 0.03  # By how much another move must be better to be worth a mention.
_LONGEST_STORY = 5  # In sentences.


@dataclass(frozen=True)
class Point:
    move: int  # How many moves lead to it.
    chances: list[float]  # Per seat, with a draw counted as half.


@dataclass(frozen=True)
class TurningPoint:
    before: Point
    after: Point
    seat: int  # Whose chances it is told by: the mover's, if they moved much.
    story: list[str]
    better: Hint | None  # What the mover could have played, knowing only what they knew.


@dataclass(frozen=True)
class Review:
    points: list[Point]
    turning_points: list[TurningPoint]  # In the order of play.


def review(
    game: Game, entries: Sequence[Entry], stops: Sequence[int], seconds: float = 0
) -> Review:
    """`stops` holds the number of entries that lead to each move, and then to the end."""
    moves = sampled(len(stops))
    state, dealer, done = game.new_state(), Dealer(""), 0
    states: list[State] = []
    steps: list[list[Step]] = []  # What led to each of the states.
    for move in moves:
        steps.append([enact(state, entry, dealer) for entry in entries[done : stops[move]]])
        states.append(state.clone())
        done = stops[move]
    each = seconds_a_point(seconds, len(moves))
    weighed = [(chances(state, each), state.actor()) for state in states]
    points = points_of(moves, weighed, game.cooperative)
    turning_points = [
        turning_point(states[at], steps[at + 1], points[at], points[at + 1], seconds)
        for at in greatest_swings(points)
    ]
    return Review(points, turning_points)


def sampled(positions: int) -> list[int]:
    stride = math.ceil(positions / MOST_POINTS)
    return sorted({*range(0, positions, stride), positions - 1})


def seconds_a_point(seconds: float, points: int) -> float:
    return _FOR_POINTS * seconds / points


def points_of(
    moves: Sequence[int], weighed: Sequence[tuple[list[float], int]], cooperative: bool
) -> list[Point]:
    """`weighed` holds the `chances` at each of the moves, and who is to act there."""
    figures = [figure for figure, _ in weighed]
    if not cooperative:
        figures = without_mover_bias(figures, [mover for _, mover in weighed])
    return [Point(*point) for point in zip(moves, figures, strict=True)]


def chances(position: State, seconds: float = 0) -> list[float]:
    """Each seat's chance if the mover now plays well, with all cards on the table.

    Every position meets the same luck, so that a change in the figures is not noise.
    """
    settings, seats = position.game.search, range(position.game.players)
    judge = usual_judge(position.game)
    playouts = Playouts(judge, 0, position.turn_number() + settings.playout)
    state = position.clone()
    if (mover := position.actor()) >= 0:
        rng = Rng(0)
        plan = best_plan(judge, state.resample(mover, rng), rng, Budget(_PLAYOUTS, seconds / 2))
        state = follow(state, plan)
    tree = Node(CHANCE, 0)
    budget, at_once, played_on = Budget(_PLAYOUTS, seconds / 2), [], []
    while budget.spent == 0 or budget.used() < 1:
        soon, late = state.clone(), state.clone()
        settle(judge, soon, Rng(budget.spent))
        playouts.run(tree, late, budget.spent)
        at_once.append([worth(judge, soon, seat) for seat in seats])
        played_on.append([worth(judge, late, seat) for seat in seats])
        budget.spent += 1
    trust = max(settings.trust, _STEADYING / (_STEADYING + len(played_on)))
    values = (
        trust * fmean(row[seat] for row in at_once)
        + (1 - trust) * fmean(row[seat] for row in played_on)
        for seat in seats
    )
    return [
        0.0 if position.has_resigned(seat) else round((value + 1) / 2, 6)
        for seat, value in enumerate(values)
    ]


def without_mover_bias(figures: list[list[float]], movers: list[int]) -> list[list[float]]:
    """The mover plans while the rivals only follow the policy, which flatters whoever moves.

    The usual drop at a change of mover measures that, and half of it comes off each side.
    """
    drops = [
        (figures[at][mover] - figures[at + 1][mover]) / doubt
        for at, (mover, following) in enumerate(pairwise(movers))
        if mover != following >= 0 and mover >= 0 and (doubt := _doubt(figures[at][mover])) > 0.5
    ]
    bias = min(median(drops) / 2, _MOST_BIAS) if len(drops) >= _FEWEST_CHANGES else 0
    if bias <= 0:
        return figures
    return [
        [
            chance + bias * _doubt(chance) * (-1 if seat == mover else 1 / (len(row) - 1))
            for seat, chance in enumerate(row)
        ]
        for row, mover in zip(figures, movers, strict=True)
    ]


def _doubt(chance: float) -> float:
    """From 1 at even odds to 0 at a certainty."""
    return 4 * chance * (1 - chance)


def _swings(before: Point, after: Point) -> list[float]:
    return [abs(new - old) for old, new in zip(before.chances, after.chances, strict=True)]


def greatest_swings(points: list[Point]) -> list[int]:
    """A swing that lasts counts for more than one that the next moves take back."""
    sizes = {}
    for at, (before, after) in enumerate(pairwise(points)):
        if (swing := max(_swings(before, after))) >= _LEAST_SWING:
            later = points[min(at + _LASTING, len(points) - 1)]
            earlier = points[max(0, at + 1 - _LASTING)]
            sizes[at] = swing + 2 * min(swing, max(_swings(earlier, later)))
    return sorted(sorted(sizes, key=lambda at: -sizes[at])[:_MOST_TURNING_POINTS])


def turning_point(
    state: State, steps: list[Step], before: Point, after: Point, seconds: float
) -> TurningPoint:
    """`seconds` are the whole review's."""
    seconds *= (1 - _FOR_POINTS) / _MOST_TURNING_POINTS
    mover, swings = state.actor(), _swings(before, after)
    seat = mover if mover >= 0 and swings[mover] >= _LEAST_SWING else swings.index(max(swings))
    heard = heard_by((event for step in steps for event in step.events), None)
    story = [event["text"] for event in heard if event["kind"] not in LABELS]
    if len(story) > _LONGEST_STORY:
        story[_LONGEST_STORY - 2 : -1] = ["…"]
    played = [step.entry.move or step.entry.event or "" for step in steps]
    better = None
    one_move = after.move == before.move + 1 and steps[0].entry.event is None
    if one_move and seat == mover and after.chances[seat] < before.chances[seat]:
        better = _better_move(state, played, after.chances[seat], seconds)
    return TurningPoint(before, after, seat, story or played[:1], better)


def _better_move(state: State, played: list[str], reached: float, seconds: float) -> Hint | None:
    """None where the move was as good as any, and only the luck was bad."""
    options = hints(state, 0, most=8, seconds=seconds)
    made = [hint for hint in options if hint.notation == played[: len(hint.notation)]]
    if made:
        reached = made[0].chance
    return options[0] if options[0].chance >= reached + _CLEAR_GAIN else None
