"""Any position of a game whose record is open."""

import threading
from collections.abc import Sequence
from functools import lru_cache

from guildhall.core.chance import Dealer
from guildhall.core.match import enact
from guildhall.core.record import Entry
from guildhall.core.state import State
from guildhall.tables.model.history import Stored
from guildhall.tables.model.table import Table
from guildhall.tables.service import Tables, require_open_record

_MOST_CHECKPOINTS = 100


class Replay:
    """Position 0 is the first decision, and each later one follows a move that someone chose."""

    def __init__(self, table: Table, steps: Sequence[Stored]) -> None:
        self.table, self.steps = table, steps
        self.entries: list[Entry] = []
        self.stops: list[int] = []  # How many entries lead to each position.
        told = True
        for number, stored in enumerate(steps):
            step = stored.open()[0]
            if step.entry.by != "chance" and not (step.entry.auto or step.continues) and told:
                self.stops.append(number)
                told = False
            # A pass that nobody heard of is no stop, unless the game tells nothing at all.
            told = told or bool(step.events) or table.progress.heard[-1] == 0
            self.entries.append(step.entry)
        self.stops.append(len(steps))
        self._stride = max(50, len(steps) // _MOST_CHECKPOINTS)
        self._checkpoints = [table.game.new_state()]
        self._lock = threading.Lock()

    def state(self, position: int) -> State:
        length = self.stops[position]
        if length == len(self.entries):
            return self.table.state
        wanted, rest = divmod(length, self._stride)
        with self._lock:
            while (have := len(self._checkpoints) - 1) < wanted:
                self._checkpoints.append(self._advance(have, self._stride))
        return self._advance(wanted, rest)

    def _advance(self, checkpoint: int, count: int) -> State:
        state, dealer, start = (
            self._checkpoints[checkpoint].clone(),
            Dealer(""),
            checkpoint * self._stride,
        )
        for entry in self.entries[start : start + count]:
            enact(state, entry, dealer)
        return state


def replay_of(tables: Tables, table_id: str) -> Replay:
    table = tables.get(table_id)
    require_open_record(table)
    return _replay(tables, table)


@lru_cache(maxsize=8)
def _replay(tables: Tables, table: Table) -> Replay:
    latest, steps = tables.history(table.id)
    require_open_record(latest)
    return Replay(latest, steps)
