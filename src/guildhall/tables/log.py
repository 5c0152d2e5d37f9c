"""What one viewer heard at a table. A step that they did not hear of leaves no trace in it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, overload

from guildhall.core.events import LABELS
from guildhall.core.memo import MEGABYTE, Memo
from guildhall.tables.model.history import Stored
from guildhall.tables.model.table import Table
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.steps import read_steps

Line = dict[str, Any]

_STEPS_AT_ONCE = 256


class Told:
    """A step, opened once for all its viewers. Those who hear the same share the lines."""

    def __init__(self, stored: Stored) -> None:
        entry, self.heard, self.continues, self._events, self.covered = stored.glance()
        self.by: int | str = entry["by"]
        self.stand_in: bool = entry.get("stand_in", False)
        # Someone chose it: it is not chance, a forced move or a table's event.
        self.chosen = "move" in entry and self.by != "chance" and not entry.get("auto")
        self._note: str | None = entry.get("note")
        self._lines: dict[tuple[int, ...], list[Line]] = {}

    def lines(self, seat: int | None) -> list[Line]:
        first = self.heard[-1 if seat is None else seat]
        places = [
            place
            for place, (only_for, not_for, _) in enumerate(self._events)
            if only_for in (None, seat) and (seat is None or not_for != seat)
        ]
        if (key := (first, *places)) not in self._lines:
            self._lines[key] = [self._line(at, first, n) for n, at in enumerate(places)]
        return self._lines[key]

    def _line(self, place: int, first: int, later: int) -> Line:
        line = self._events[place][2] | {"note": None if later else self._note}
        line["number"] = first + later
        doer = self.by if line["seat"] is None else line["seat"]
        if doer == self.covered and line["kind"] not in LABELS:
            line["stand_in"] = True
        return line


_opened: Memo[tuple[str, str], Told] = Memo(2 * MEGABYTE)


def _told(stored: Stored) -> Told:
    key = stored.entry, stored.told
    return _opened.get(key) or _opened.keep(key, Told(stored), 1000 + 8 * len(stored.told))


class Latest(NamedTuple):
    lines: list[Line]
    recent: list[Line]  # From the viewer's last move on; for a spectator, from anyone's.
    news: list[Line]  # From the first move that another seat or a stand-in has made since.


class Listener:
    """Follows a table for one viewer, and reads each step once."""

    def __init__(self, seat: int | None, least: int) -> None:
        self.seat, self._least = seat, least
        self._forget()

    def _forget(self) -> None:
        self._last: Stored | None = None
        self._lines: list[Line] = []
        # These are numbers of lines: where the last move began, whoever made it, and the viewer's.
        self._begun = self._recent = 0
        self._news: list[int] = []

    def hear(self, steps: Sequence[Stored]) -> Latest:
        """All that is recent in these latest steps, and at least so many lines."""
        read = len(steps)
        while read and steps[read - 1] is not self._last:
            read -= 1
        if not read:  # An undo, or a table that was read from the database again.
            self._forget()
        for stored in steps[read:]:
            self._take(_told(stored))
        if not steps:
            return Latest([], [], [])
        self._last, end = steps[-1], self._lines[-1]["number"] + 1 if self._lines else 0
        oldest = steps[0].heard()[-1 if self.seat is None else self.seat]
        start = max(oldest, min(self._recent, end - self._least))
        self._lines, self._news = self._since(start), [n for n in self._news if n >= start]
        news = self._since(self._news[0]) if self._news else []
        return Latest(list(self._lines), self._since(self._recent), news)

    def _take(self, step: Told) -> None:
        seat = self.seat
        number = step.heard[-1 if seat is None else seat]
        if step.chosen and not step.continues:
            self._begun = number
        if told := step.lines(seat):
            self._lines += told
            if step.chosen and (seat is None or (seat == step.by and not step.stand_in)):
                self._recent, self._news = self._begun, []
            elif seat is not None and (
                told[0]["seat"] == step.by != seat or step.covered is not None
            ):
                self._news.append(number)

    def _since(self, number: int) -> list[Line]:
        return self._lines[max(0, number - self._lines[0]["number"]) :] if self._lines else []


def lines_of(steps: Sequence[Stored], seat: int | None) -> list[Line]:
    return [line for stored in steps for line in Told(stored).lines(seat)]


class History(Sequence[Line]):
    """Every line, up to step `end`. Only the lines that are asked for are read."""

    def __init__(
        self, database: Database, table: Table, seat: int | None, end: int | None = None
    ) -> None:
        self._database, self._table, self._seat = database, table, seat
        self._end = table.progress.length if end is None else end
        self._window: list[Line] = []

    def __len__(self) -> int:
        return self._heard_before(self._end)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> list[Line]: ...
    def __getitem__(self, index: int | slice) -> Line | list[Line]:
        numbers = range(len(self))[index]
        if isinstance(numbers, int):
            return self._between(numbers, numbers + 1)[0]
        if not numbers:
            return []
        first, last = sorted((numbers[0], numbers[-1]))
        return self._between(first, last + 1)[:: numbers.step]

    def __iter__(self) -> Iterator[Line]:
        for start in range(0, self._end, _STEPS_AT_ONCE):
            yield from self._lines(start, start + _STEPS_AT_ONCE)

    def __reversed__(self) -> Iterator[Line]:
        for end in range(self._end, 0, -_STEPS_AT_ONCE):
            yield from reversed(self._lines(max(0, end - _STEPS_AT_ONCE), end))

    def _between(self, start: int, stop: int) -> list[Line]:
        window = self._window
        if not (window and window[0]["number"] <= start and stop <= window[-1]["number"] + 1):
            step = bisect_right(range(self._end), start, key=self._heard_before) - 1
            window, count = [], 8
            while step < self._end and (not window or window[-1]["number"] + 1 < stop):
                window += self._lines(step, step + count)
                step, count = step + count, min(2 * count, _STEPS_AT_ONCE // 4)
            self._window = window
        return window[start - window[0]["number"] : stop - window[0]["number"]]

    def _lines(self, start: int, end: int) -> list[Line]:
        steps = read_steps(self._database, self._table, start, min(end, self._end))
        return lines_of(steps, self._seat)

    def _heard_before(self, step: int) -> int:
        heard = self._table.progress.heard
        if step < self._table.progress.length:
            heard = _told(*read_steps(self._database, self._table, step, step + 1)).heard
        return heard[-1 if self._seat is None else self._seat]
