"""A quick good move, and the few moves that deserve thought."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import lowest, rest
from guildhall.core.rng import Rng
from guildhall.games.gloom.bot.dials import Dials
from guildhall.games.gloom.bot.gains import Gains
from guildhall.games.gloom.rules import actions, faces, setup, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tableau import Tableau
from guildhall.games.gloom.rules.tables import DISCARD_HAND, MODIFIER, PASS, Card

_WHIM: Final = 2.0  # The points by which the policy may misjudge a move, so that playouts vary.
_MOST_MOVES: Final = 10
_MOST_TARGETS: Final = 3  # For one card.
_HOPELESS: Final = 40.0  # Points behind the best move.


@mypyc_attr(acyclic=True)
class _Favourite:
    def __init__(self, rng: Rng | None) -> None:
        self.move: i64 = PASS
        self._most = -1e18
        self._rng = rng

    def consider(self, move: i64, gained: float) -> None:
        if self._rng is not None and gained + _WHIM > self._most:
            gained += _WHIM * self._rng.random()
        if gained > self._most:
            self.move, self._most = move, gained


def best_move(position: Position, dials: Dials, rng: Rng | None) -> i64:
    if tasks.is_action(tasks.kind(position.task)) and actions.picks_a_play(position):
        return _best_action(position, dials, rng)
    moves = actions.moves(position)
    if len(moves) == 1:
        return moves[0]
    if setup.is_under_way(position):  # The rules make no difference between families or members.
        return moves[0] if rng is None else rng.choice(moves)
    gains, favourite = Gains(position, dials), _Favourite(rng)
    for move in moves:
        favourite.consider(move, gains.of(move))
    return favourite.move


def _best_action(position: Position, dials: Dials, rng: Rng | None) -> i64:
    """Most of a search is spent here, so the moves are weighed without being listed."""
    gains, favourite = Gains(position, dials), _Favourite(rng)
    box, tableau, seat = position.box, position.tableau, position.acting
    favourite.consider(PASS, 0.0)
    if actions.may_discard_hand(position):
        favourite.consider(DISCARD_HAND, gains.of(DISCARD_HAND))
    own = tableau.members[seat]
    for held in position.piles.hands[seat]:
        number: i64 = held
        card, left = box.cards[number], actions.targets_now(position, number)
        if card.kind == MODIFIER:
            left &= gains.distinct & _worth_trying(tableau, card, own)
            gains.worth.playing = number
            kept = gains.worth.in_hand(card)
            while left != 0:
                target, left = lowest(left), rest(left)
                gained = gains.of_laying(card, seat, target, tableau.faces[target])
                favourite.consider(box.play_action(number, target), gained - kept)
        while left != 0:
            target, left = lowest(left), rest(left)
            favourite.consider(box.play_action(number, target), gains.of_play(number, target))
    return favourite.move


def _worth_trying(tableau: Tableau, modifier: Card, own: i64) -> i64:
    """Woe is for one's own and joy for a miserable rival, unless the card does more than that."""
    usual = tableau.miserable & ~own if modifier.is_positive() else own
    does_more = modifier.lasts or len(modifier.immediate) > 0 or modifier.prints & faces.MARK != 0
    return i64(-1) if does_more else usual


def sensible_moves(position: Position, dials: Dials) -> list[int]:
    """The most promising few. Of targets that look the same in one family, one stands for all."""
    moves, box = actions.moves(position), position.box
    if len(moves) == 1 or setup.is_under_way(position):
        return moves
    gains = Gains(position, dials)
    ranked = sorted([(-gains.of(move), move) for move in moves])
    kept: list[int] = []
    losses: dict[int, list[float]] = {}
    for loss, move in ranked:
        if len(kept) == _MOST_MOVES or loss > ranked[0][0] + _HOPELESS:
            break
        tried = losses.setdefault(box.card_of(move) if move >= box.first_play else -1 - move, [])
        if len(tried) < _MOST_TARGETS and loss not in tried:
            tried.append(loss)
            kept.append(move)
    return kept
