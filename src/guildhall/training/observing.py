"""For a game with no features: which observed facts to weigh, and a policy fitted to lessons."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from guildhall.bots.observer import BY_HAND, observed
from guildhall.core.judge import Judge
from guildhall.core.weights import Sum
from guildhall.training.course import Course
from guildhall.training.fitting import Array, named, rounded, standardiser
from guildhall.training.jobs import MOVES_A_LESSON, Rows
from guildhall.training.selfplay import steps

_GAMES = 200
_POSITIONS = 4000
_MOST_FEATURES = 400
_RAREST = 0.01  # The share of positions in which a fact must show.
_MOST_MOVES = 128
_VARIETY = 0.05  # The worth of keeping moves open, beside the usual gap between their values.
_PULL = 2.0


def features_observed(course: Course) -> list[str]:
    """The commonest facts in some games by the game's own policy."""
    counts: Counter[str] = Counter()
    judge, seen = Judge(), 0
    for number in range(_GAMES):
        game = course.game(number)
        state = game.new_state()
        for _ in steps(state, [judge.policy] * game.players, course.luck("facts", number)):
            if judge.can_judge(state):
                counts.update(list(observed(state, seen % game.players)))
                seen += 1
        if seen >= _POSITIONS and number >= 10:
            break
    common = [name for name, count in counts.most_common(_MOST_FEATURES) if count >= _RAREST * seen]
    return [BY_HAND, *sorted(common)]


def fit_moves(rows: Rows, features: Sequence[str]) -> dict[int, Sum]:
    """Scores under which a softmax policy expects the most. Noise in the values cancels out."""
    usual, moves, values, seen = np.split(
        rows[:, 1:], [1, 1 + MOVES_A_LESSON, 1 + 2 * MOVES_A_LESSON], axis=1
    )
    counts = Counter(moves[moves >= 0].astype(int).tolist())
    known = np.array(sorted(move for move, _ in counts.most_common(_MOST_MOVES)))
    offered = np.isin(moves, known)
    kept = offered.any(1)
    usual, moves, values, seen = (part[kept] for part in (usual, moves, values, seen))
    offered = offered[kept]
    places = np.where(offered, np.searchsorted(known, moves), 0)
    gaps = (values - (values * offered).sum(1)[:, None] / offered.sum(1)[:, None]) * offered
    gaps /= np.sqrt((gaps**2).sum() / offered.sum()) + 1e-9
    mean, scale = standardiser(seen)
    x = (seen - mean) * scale
    x[:, 0] = 1  # That column is free here, and holds the bias.
    habit, lines = moves == usual, np.arange(len(x))[:, None]

    def loss(point: Array) -> tuple[float, Array]:
        scores = (x @ point[1:].reshape(-1, len(known)))[lines, places] + point[0] * habit
        logs = np.where(offered, log_softmax(np.where(offered, scores, -1e9), axis=1), 0)
        chances, gains = np.exp(logs) * offered, gaps - _VARIETY * logs
        expected = (chances * gains).sum(1)
        slopes = chances * (gains - expected[:, None])
        by_move = np.zeros((len(x), len(known)))
        np.add.at(by_move, (lines, places), slopes)
        rise = np.concatenate([[(slopes * habit).sum()], (x.T @ by_move).ravel()])
        return _PULL * point @ point / 2 - expected.sum(), _PULL * point - rise

    start = np.zeros(1 + len(features) * len(known))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
    scored = {}
    for move, column in zip(known, found[1:].reshape(-1, len(known)).T, strict=True):
        weights = np.concatenate([found[:1], (column * scale)[1:]])
        bias = rounded(column[0] - mean[1:] @ weights[1:])
        scored[int(move)] = Sum(bias=bias, weights=named(features, weights))
    return scored
