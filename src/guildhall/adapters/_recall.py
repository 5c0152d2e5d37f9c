"""A state with what each seat remembers, which OpenSpiel calls its information state."""

from __future__ import annotations

import copy
import json
from hashlib import blake2b

from guildhall.core.events import heard_by
from guildhall.core.ranges import read_seat
from guildhall.core.rng import Rng
from guildhall.core.state import State


class Recall:
    """A seat's memory is a digest of its own moves and the events that it heard.

    Events are slow to tell, so memories catch up only when asked for, and rollouts pay nothing.
    """

    def __init__(self, state: State, memories: tuple[str, ...] | None = None) -> None:
        self.state = state
        self._memories = memories or ("",) * state.game.players
        self._remembered = state.clone()  # Where the memories stand. It is never changed.
        self._since: list[int] = []
        self._known: dict[int, str] = {}

    def apply(self, action: int) -> None:
        self.state.apply(action)
        self._since.append(action)
        self._known = {}

    def view(self, seat: int | None) -> str:
        return json.dumps(self.state.view(seat), separators=(",", ":"))

    def information(self, seat: int) -> str:
        if seat not in self._known:
            self._catch_up()
            self._known[seat] = f"{seat} {self._memories[seat]} {self.view(seat)}"
        return self._known[seat]

    def resample(self, seat: int, rng: Rng) -> Recall:
        seat = read_seat(self.state.game, seat)
        known = self.information(seat)
        # The others' memories are of the true deal, so they must not come along.
        memories = tuple(m if other == seat else "" for other, m in enumerate(self._memories))
        twin = Recall(self.state.resample(seat, rng), memories)
        twin._known[seat] = known
        return twin

    def __deepcopy__(self, memo: object) -> Recall:  # This is how OpenSpiel clones.
        twin = copy.copy(self)
        twin.state = self.state.clone()
        twin._since = list(self._since)
        twin._known = dict(self._known)
        return twin

    def _catch_up(self) -> None:
        if not self._since:
            return
        state, memories = self._remembered.clone(), list(self._memories)
        for action in self._since:
            actor = state.actor()
            events = state.apply_and_tell(action)
            for seat, memory in enumerate(memories):
                news = [event["text"] for event in heard_by(events, seat)]
                if seat == actor:
                    news.append(str(action))
                if news:
                    text = "\n".join([memory, *news])
                    memories[seat] = blake2b(text.encode(), digest_size=12).hexdigest()
        self._remembered, self._memories, self._since = state, tuple(memories), []
