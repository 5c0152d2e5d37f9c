"""The bots' hooks: how a position stands, which moves deserve thought, and a quick good move."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from guildhall.core.rng import Rng
from guildhall.core.state import GAME_OVER
from guildhall.games.gloom.bot import policy as appraisal
from guildhall.games.gloom.bot.features import Outlook, Weights
from guildhall.games.gloom.rules import tasks, turns
from guildhall.games.gloom.rules.tables import PASS

if TYPE_CHECKING:
    from guildhall.games.gloom.state import GloomState

WEIGHTS: Final = Weights()
_WHIM: Final = 2.0  # The points by which the policy may misjudge a move, so that playouts vary.
_MOST_MOVES: Final = 10
_MOST_TARGETS: Final = 3  # For one card.
_HOPELESS: Final = 40.0  # Points behind the best move.
# Fitted to self-play. A lead foretells less with each rival, as they all turn on the leader.
_STEEPNESS: Final = 0.73
_CROWDING: Final = 1.6


def evaluate(state: GloomState, seat: i64) -> float:
    if _setting_up(state):
        return _chances(0.0, float(state.box.players - 1))
    state = _resolved(state)
    if state.acting == GAME_OVER:
        return float(state.outcome()[seat])
    outlook = Outlook(state.tableau, seat, WEIGHTS)
    for other in range(state.box.players):
        outlook.households[other].perks += _in_reserve(state, other)
    outlook.households[seat].perks += appraisal.hand_quality(state, WEIGHTS, seat)
    return _chances(outlook.lead(), float(state.box.players - 1))


def _chances(lead: float, rivals: float) -> float:
    """Twice the chance of winning, less 1. With no lead, the chance is a fair share."""
    odds = _STEEPNESS * lead / math.pow(rivals, _CROWDING) + 0.5 * (1.0 - rivals) / math.sqrt(
        rivals
    )
    return odds / math.sqrt(1.0 + odds * odds)


def _setting_up(state: GloomState) -> bool:
    kind = tasks.kind(state.task)
    return kind == tasks.FIRST_PLAYER or kind == tasks.CHOOSE_FAMILY or kind == tasks.SET_ASIDE


def _resolved(state: GloomState) -> GloomState:
    """The position once nobody has answered the waiting cards, and a moved one has landed."""
    if not _in_the_air(state):
        return state
    twin = state.copy()
    twin.acting, twin.resigned = state.acting, state.resigned
    while _in_the_air(twin):
        kind = tasks.kind(twin.task)
        if kind == tasks.PENDING:
            twin.play(PASS)
        elif kind == tasks.DEAL:
            turns.advance(twin)  # A response's draw is too small a thing to guess at.
        else:
            twin.play(best_move(twin, WEIGHTS, None))
    return twin


def _in_the_air(state: GloomState) -> bool:
    for task in state.agenda:
        if tasks.kind(task) == tasks.PENDING:
            return True
    return tasks.kind(state.task) == tasks.PENDING or tasks.kind(state.task) == tasks.MOVE


def _in_reserve(state: GloomState, seat: i64) -> float:
    """The worth of a seat's cards, by their number, and of the actions and draws due to it."""
    worth = -2.0 * WEIGHTS.action * float(state.misses[seat])
    held: i64 = len(state.piles.hands[seat])
    cards = float(held)
    if seat == state.turn:
        short = float(state.tableau.hand_size(seat) - held)
        cards += (1.0 - WEIGHTS.own_turn) * short if short > 0 else 0.0
    # A turn's second action is balanced by the turn that the next player is about to have.
    actions = -1.0 if seat == state.turn else 0.0
    for place in range(len(state.agenda) + 1):
        task = state.agenda[place] if place < len(state.agenda) else state.task
        if tasks.seat(task) == seat:
            worth += appraisal.task_worth(state, WEIGHTS, task)
            if tasks.kind(task) == tasks.FIRST_ACTION or tasks.kind(task) == tasks.SECOND_ACTION:
                actions += 1.0
    return worth + WEIGHTS.card * cards + WEIGHTS.action * actions / float(state.box.players - 1)


def best_move(state: GloomState, weights: Weights, rng: Rng | None) -> i64:
    moves = state.moves()
    if len(moves) == 1:
        return moves[0]
    if _setting_up(state):  # The rules make no difference between families or their members.
        return moves[0] if rng is None else rng.choice(moves)
    outlook = Outlook(state.tableau, state.acting, weights)
    best: i64 = moves[0]
    most = -math.inf
    for move in moves:
        gained = appraisal.gain(state, outlook, move)
        if rng is not None:
            gained += _WHIM * rng.random()
        if gained > most:
            best, most = move, gained
    return best


def policy(state: GloomState, rng: Rng) -> i64:
    return best_move(state, WEIGHTS, rng)


def sensible_moves(state: GloomState) -> list[int]:
    """The most promising few. Of targets that look the same in one family, one stands for all."""
    moves, box = state.moves(), state.box
    if len(moves) == 1 or _setting_up(state):
        return moves
    outlook = Outlook(state.tableau, state.acting, WEIGHTS)
    ranked = sorted([(-appraisal.gain(state, outlook, move), move) for move in moves])
    kept: list[int] = []
    gains: dict[int, list[float]] = {}
    for loss, move in ranked:
        if len(kept) == _MOST_MOVES or loss > ranked[0][0] + _HOPELESS:
            break
        tried = gains.setdefault(box.card_of(move) if move >= box.first_play else -1 - move, [])
        if len(tried) < _MOST_TARGETS and loss not in tried:
            tried.append(loss)
            kept.append(move)
    return kept
