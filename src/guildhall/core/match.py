"""One game being played: a state, the record that led to it, and undo."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from guildhall.core.chance import Dealer
from guildhall.core.errors import GuildhallError, IllegalAction, RecordError
from guildhall.core.events import Event, TableEvent
from guildhall.core.game import Game
from guildhall.core.record import LONGEST_NOTE, Entry, Record
from guildhall.core.state import CHANCE, State

NOTHING_TO_UNDO = "Nothing to undo: undo stops at a revealed card, a roll or another seat's move."


@dataclass(frozen=True)
class Step:
    """An entry of the record, with what came of it."""

    entry: Entry
    events: Sequence[Event]
    continues: bool = False  # It is a later step of a move: the hex, after the tile.
    final: bool = True  # Nothing up to here can be undone.
    note_key: str = ""


def enact(state: State, entry: Entry, dealer: Dealer) -> Step:
    """Carry out one entry, or raise IllegalAction and change nothing."""
    if entry.event is not None:
        return Step(entry, state.apply_table_event(entry.event, int(entry.by)))
    if state.is_over():
        raise IllegalAction("The game is over.")
    if entry.by != _by(state):
        raise IllegalAction(f"It is not the turn of {_name(entry.by)}.")
    return _enact_action(state, state.from_text(entry.move or ""), entry, dealer)


def _enact_action(state: State, action: int, entry: Entry, dealer: Dealer) -> Step:
    if state.actor() == CHANCE:
        key = state.chance_key()
        events = state.apply_and_tell(action)
        dealer.observe(key, action)
        return Step(entry, events)
    _refuse_if_illegal(state, action)
    continues, prompt = state.mid_move(), state.note_prompt(action)
    final = state.reveals(action) or state.actor_is_secret()
    events = state.apply_and_tell(action)
    # Were undo offered while rivals are asked in secret, its loss would show that one passed.
    final = final or (not state.is_over() and state.actor_is_secret())
    return Step(entry, events, continues, final, prompt.key if prompt else "")


def undo_point(steps: Sequence[Step], seat: int) -> int | None:
    """How many steps stay if the seat takes its last move back, or None if it may not."""
    for index in range(len(steps) - 1, -1, -1):
        step = steps[index]
        if step.final or step.entry.by != seat:
            return None
        if not (step.continues or step.entry.auto):
            return index
    return None


class Match:
    """A whole game in memory. Chance comes from `secret`, so a secret names a deal."""

    def __init__(self, game: Game, secret: str | int | None = None) -> None:
        self.game = game
        self._secret = secrets.token_hex(16) if secret is None else secret
        self._restart()

    @classmethod
    def resume(cls, game: Game, entries: Sequence[Entry], secret: str | int | None = None) -> Match:
        match = cls(game, secret)
        for entry in entries:
            match.enact(entry)
        return match

    def enact(self, entry: Entry) -> Step:
        """Replay an entry of a record."""
        return self._keep(self.replay(entry, len(self.steps) + 1))

    def replay(self, entry: Entry, number: int) -> Step:
        """The same, for a caller who keeps the steps elsewhere."""
        try:
            return enact(self.state, entry, self.dealer)
        except IllegalAction as error:
            what = f"{(entry.move or entry.event or '')[:80]!r} by {_name(entry.by)}"
            raise RecordError(f"The record is damaged at move {number}, {what}: {error}") from None

    def play(self, action: int, note: str | None = None, *, auto: bool = False) -> Step:
        """Make the actor's move. Chance then waits for `deal`."""
        if note and len(note) > LONGEST_NOTE:
            raise GuildhallError(f"A note holds {LONGEST_NOTE} characters at most.")
        state = self.state
        _refuse_if_illegal(state, action)
        entry = Entry(by=_by(state), move=state.to_text(action), note=note or None, auto=auto)
        return self._keep(_enact_action(state, action, entry, self.dealer))

    def deal(self) -> list[Step]:
        """Let chance move until a seat must act."""
        steps = []
        while self.state.actor() == CHANCE:
            steps.append(self.play(self.dealer.outcome(self.state)))
        return steps

    def table_event(self, event: TableEvent, seat: int) -> Step:
        return self._keep(enact(self.state, Entry(by=seat, event=event), self.dealer))

    def undo(self, seat: int) -> None:
        point = undo_point(self.steps, seat)
        if point is None:
            raise IllegalAction(NOTHING_TO_UNDO)
        kept = self.steps[:point]
        self._restart()
        for step in kept:
            self.enact(step.entry)

    def record(self) -> Record:
        return Record.of(self.game, (step.entry for step in self.steps))

    def _restart(self) -> None:
        self.state = self.game.new_state()
        self.dealer = Dealer(self._secret)
        self.steps: list[Step] = []

    def _keep(self, step: Step) -> Step:
        self.steps.append(step)
        return step


def _refuse_if_illegal(state: State, action: int) -> None:
    if state.is_over() or not 0 <= action < state.game.action_count or not state.allows(action):
        state.apply(action)  # Raises, with the rule's reason.


def _by(state: State) -> int | Literal["chance"]:
    return "chance" if state.actor() == CHANCE else state.actor()


def _name(by: int | str) -> str:
    return "chance" if by == "chance" else f"seat {by}"
