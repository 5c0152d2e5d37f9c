"""Any position of a game whose record is open, at a cost that does not grow with the game."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from guildhall.core.match import Step
from guildhall.core.record import Entry
from guildhall.core.state import State
from guildhall.tables.errors import Unavailable
from guildhall.tables.model.history import Stored
from guildhall.tables.model.table import Table
from guildhall.tables.service import Tables, require_open_record
from guildhall.tables.storage import landmarks, snapshots
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.landmarks import START, Landmark
from guildhall.tables.storage.steps import read_steps
from guildhall.tables.workers.errands import LONG, Errands

STRIDE = 250  # Entries between landmarks.
_READ_AT_ONCE = 128
_KEPT_AT_ONCE = 8


class Position(NamedTuple):
    move: int
    start: int  # The first entry of the move that led here.
    end: int  # How many entries lead here.
    state: State


class Replay:
    """Position 0 is the first decision, and each later one follows a move that someone chose."""

    def __init__(self, database: Database, table: Table) -> None:
        self.database, self.table = database, table
        mark = landmarks.nearest(database, table)
        self.last = mark.move + sum(stop for _, _, stop in _walk(database, table, mark))

    def at(self, move: int) -> Position:
        """The nearest position that there is."""
        return next(self.onward(max(0, min(move, self.last))))

    def onward(self, first: int) -> Iterator[Position]:
        """This position and all later ones. They share one state, which is played on."""
        mark, state = _thawed(self.database, self.table, max(0, first - 1))
        move, start = mark.move, 0
        for number, step, stop in _walk(self.database, self.table, mark):
            if stop:
                if move >= first:
                    yield Position(move, start, number, state)
                move, start = move + 1, number
            _play(state, step.entry)
        yield Position(move, start, self.table.progress.length, state)

    def move_after(self, entries: int) -> int:
        """The first position that at least so many entries lead to."""
        mark = landmarks.nearest(self.database, self.table, length=max(0, entries))
        count = max(0, min(entries, self.table.progress.length) - mark.length)
        walked = islice(_walk(self.database, self.table, mark), count)
        return mark.move + sum(stop for _, _, stop in walked)

    def steps(self, start: int, end: int) -> list[Stored]:
        return read_steps(self.database, self.table, max(0, start), end)


def replay_of(tables: Tables, table_id: str, errands: Errands | None = None) -> Replay:
    table = tables.get(table_id)
    require_open_record(table)
    keep_up(tables, table, errands)
    return Replay(tables.database, table)


def keep_up(tables: Tables, table: Table, errands: Errands | None = None) -> None:
    """Set landmarks as far as the table's tail, which no undo reaches past."""
    behind = table.progress.tail_from - landmarks.nearest(tables.database, table).length
    if errands and behind > LONG:
        errands.run(_keep_up_with, table.id)
    elif behind > STRIDE:
        made = _landmarks(tables.database, table)
        with suppress(Unavailable):  # A full disk makes a replay slower, and no worse.
            while batch := list(islice(made, _KEPT_AT_ONCE)):
                landmarks.keep(tables.database, table, batch)


def _keep_up_with(tables: Tables, table_id: str) -> None:
    keep_up(tables, tables.get(table_id))


def _landmarks(database: Database, table: Table) -> Iterator[Landmark]:
    mark, state = _thawed(database, table)
    move, marked = mark.move, mark.length
    for number, step, stop in _walk(database, table, mark):
        if number > table.progress.tail_from:
            return
        if stop and number >= marked + STRIDE:
            marked = number
            yield Landmark.of(number, move, state)
        move += stop
        _play(state, step.entry)


def _thawed(database: Database, table: Table, move: int | None = None) -> tuple[Landmark, State]:
    while (mark := landmarks.nearest(database, table, move=move)) is not START:
        if thawed := snapshots.thaw(mark.data, table.game):
            return mark, thawed[0]
        move = mark.move - 1
    return START, table.game.new_state()


def _walk(database: Database, table: Table, mark: Landmark) -> Iterator[tuple[int, Step, bool]]:
    """Each step from the landmark on, with its number and whether a position lies before it."""
    told, silent = True, table.progress.heard[-1] == 0
    for start in range(mark.length, table.progress.length, _READ_AT_ONCE):
        stretch = read_steps(database, table, start, start + _READ_AT_ONCE)
        for number, stored in enumerate(stretch, start):
            step = stored.open()[0]
            stop = told and step.entry.by != "chance" and not (step.entry.auto or step.continues)
            # A pass that nobody heard of is no stop, unless the game tells nothing at all.
            told = (told and not stop) or bool(step.events) or silent
            yield number, step, stop


def _play(state: State, entry: Entry) -> None:
    if entry.event is None:
        state.apply(state.from_text(entry.move or ""))
    else:
        state.apply_table_event(entry.event, int(entry.by))
