"""Which cards each seat used in a game, and how it stood just before."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from guildhall.core.events import Event
from guildhall.core.game import Game
from guildhall.core.pack import Pack
from guildhall.core.rng import Rng
from guildhall.core.state import State
from guildhall.packs.schema import loosely

PackRow = tuple[str, ...]  # A sheet, and a row's identity.

_GUESSES = 4  # At a hidden hand.


class Use(NamedTuple):
    card: str
    way: str  # The event's kind: played, taken, turned up.
    seat: int
    stage: int  # The moves made before its first use by this seat.
    standing: float  # How the seat stood before that move.
    times: int


def card_uses(game: Game, actions: Sequence[int]) -> list[Use]:
    """Replays the game with a listener, so that the bots' own play needs no log."""
    state = game.new_state()
    before: State | None = None
    stage = 0
    first: dict[tuple[str, str, int], tuple[int, float]] = {}
    times: Counter[tuple[str, str, int]] = Counter()
    for action in actions:
        if state.actor() >= 0 and not state.mid_move():
            before, stage = state.clone(), stage + 1
        for event in state.apply_and_tell(action):
            seat = 0 if game.cooperative else event.seat  # A team wins or loses as one.
            if seat is None:
                continue
            for card in cards_of(event):
                key = card, event.kind, seat
                times[key] += 1
                if key not in first:
                    first[key] = stage, round(_standing(before, seat), 4) if before else 0.0
    return [Use(*key, *when, times[key]) for key, when in first.items()]


def _standing(state: State, seat: int) -> float:
    """As a rival would judge it. An evaluation that saw a strong card in the hand would take
    the card's worth for the position's, and so hide it."""
    game = state.game
    if not game.has_secrets or game.cooperative or game.players == 1:
        return state.evaluate(seat)
    rival, rng = (seat + 1) % game.players, Rng(state.turn_number())
    return fmean(state.resample(rival, rng).evaluate(seat) for _ in range(_GUESSES))


def cards_of(event: Event) -> Sequence[str]:
    return [event.card] if event.card else list(event.data.get("cards_used", ()))


class CardNames:
    """Finds the pack's row behind a name in an event."""

    def __init__(self, pack: Pack) -> None:
        self._rows: dict[str, list[PackRow]] = {}
        for sheet, rows in pack.sheets.items():
            for identity in filter(None, (row.identity() for row in rows)):
                self._rows.setdefault(identity[-1].casefold(), []).append((sheet, *identity))

    def rows(self) -> list[PackRow]:
        return [row for rows in self._rows.values() for row in rows]

    def find(self, name: str, side: str) -> PackRow:
        """The sheet and the row's identity. Armies may each have a tile of the same name."""
        plain = name.casefold()
        rows = self._rows.get(plain) or self._rows.get(re.sub(r" \d+$", "", plain))
        if not rows:
            return "other", name
        own = [row for row in rows if loosely(side) in map(loosely, row[1:-1])]
        return (own or rows)[0]

    def users(self, uses: Sequence[Use], sides: Sequence[str]) -> dict[PackRow, list[Use]]:
        """One game's uses, by row."""
        found = defaultdict(list)
        for use in uses:
            found[self.find(use.card, sides[use.seat])].append(use)
        return dict(found)


def label(row: Sequence[str]) -> str:
    """A row that `CardNames` found, as in "Medic (moloch)"."""
    return f"{row[-1]} ({', '.join(row[1:-1])})" if len(row) > 2 else row[-1]
