"""Finds secrets that a game leaks, by playing it again with one move changed.

While a seat cannot tell the two games apart, whatever differs between them is a secret from it.
"""

from dataclasses import dataclass
from itertools import zip_longest

from guildhall.core.events import Event, heard_by
from guildhall.core.game import Game
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State
from guildhall.testing.sameness import same

_FIRST_DEALS = 4  # Always changed, since most secrets start there.
_FOLLOWED = 150  # Moves for which the log is listened to.
_RESAMPLED_AT = (1, 6)  # Which of the decisions after the change.
_PLAYED_ON = 20


@dataclass(frozen=True)
class _Fork:
    """A position, and two ways on from it that differ in their first move."""

    start: State
    number: int  # Of that move, from 1.
    real: list[int]
    other: list[int]

    def look_alike(self, moves: int, seat: int | None) -> tuple[State, State] | None:
        """The two games after so many moves, if the seat's views never differed."""
        one, two = self.start.clone(), self.start.clone()
        for real, other in zip(self.real[:moves], self.other, strict=False):
            one.apply(real)
            two.apply(other)
            if one.view(seat) != two.view(seat):
                return None
        return one, two

    def __str__(self) -> str:
        real, other = (self.start.to_text(way[0]) for way in (self.real, self.other))
        return f"move {self.number} was {real!r} or {other!r}"


def check_secrets(game: Game, actions: list[int], rng: Rng, forks: int) -> None:
    state, deals = game.new_state(), 0
    for number, action in enumerate(actions):
        others = [other for other in state.legal_actions() if other != action]
        deals += (is_deal := bool(others) and state.actor() == CHANCE)
        if others and ((is_deal and deals <= _FIRST_DEALS) or rng.below(len(actions)) < forks):
            later = actions[number + 1 : number + _FOLLOWED]
            _follow(_Fork(state, number + 1, [action, *later], [rng.choice(others), *later]), rng)
        state.apply(action)


def _follow(fork: _Fork, rng: Rng) -> None:
    one, two = fork.start.clone(), fork.start.clone()
    unaware = list(range(one.game.players))  # The seats that have heard the same in both.
    decisions = 0
    for moves, (real, other) in enumerate(zip(fork.real, fork.other, strict=True), 1):
        if one.actor() != two.actor() or other not in two.legal_actions():
            return
        mover, told = one.actor(), (one.apply_and_tell(real), two.apply_and_tell(other))
        if one.is_over() or two.is_over() or (moves == 1 and one.view(None) != two.view(None)):
            return
        if moves == 1 and mover in unaware:
            unaware.remove(mover)
        if heard_by(told[0], None) != heard_by(told[1], None):
            _check_log(fork, moves, unaware, told, rng.bits())
            return
        unaware = [seat for seat in unaware if heard_by(told[0], seat) == heard_by(told[1], seat)]
        decisions += (is_decision := one.actor() == two.actor() != CHANCE)
        if is_decision and decisions in _RESAMPLED_AT:
            _check_redeal(fork, moves, unaware, rng.bits())


def _check_log(
    fork: _Fork, moves: int, seats: list[int], told: tuple[list[Event], list[Event]], seed: int
) -> None:
    """The log differs. That is a leak if the game's own `redeal` takes the cause for a secret."""
    for seat in seats:
        pair = fork.look_alike(moves, seat)
        if pair and not same(*pair) and same(*(state.resample(seat, Rng(seed)) for state in pair)):
            pairs = zip_longest(*(heard_by(events, None) for events in told))
            event = next(real or other for real, other in pairs if real != other)
            raise AssertionError(
                f"The public log tells a secret. At move {fork.number + moves - 1} everyone hears "
                f"{event['text']!r}, and that event shows whether {fork}, though seat {seat}'s "
                "view does not. Tell it `only_for` those who know, or show it in every view."
            )


def _check_redeal(fork: _Fork, moves: int, seats: list[int], seed: int) -> None:
    for seat in seats:
        if pair := fork.look_alike(moves, seat):
            one, two = (state.resample(seat, Rng(seed)) for state in pair)
            assert same(one, two) or _play_alike(one, two, seed), (
                f"`redeal` keeps a secret, so a bot could peek. Seat {seat} cannot see whether "
                f"{fork}, but its resample after move {fork.number + moves - 1} depends on that."
            )


def _play_alike(one: State, two: State, seed: int) -> bool:
    """Two states may differ in what no longer matters, such as the last roll."""
    rng, game = Rng(seed), one.game
    for _ in range(_PLAYED_ON):
        if any(one.view(seat) != two.view(seat) for seat in range(game.players)):
            return False
        if one.is_over() or not game.has_secrets:
            break
        if one.legal_actions() != two.legal_actions():
            return False
        action = rng.choice(one.legal_actions())
        one.apply(action)
        two.apply(action)
    return True
