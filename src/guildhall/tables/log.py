"""What one viewer heard at a table. A step that they did not hear of leaves no trace in it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, overload

from guildhall.core.events import LABELS
from guildhall.core.memo import MEGABYTE, Memo
from guildhall.tables.model.history import Heard, Stored
from guildhall.tables.model.table import Table
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.steps import read_steps

Line = dict[str, Any]

_STEPS_AT_ONCE = 256


class Told(NamedTuple):
    """A step, opened once for all its viewers."""

    by: int | str
    chosen: bool  # Someone chose it: it is not chance, a forced move or a table's event.
    continues: bool
    heard: list[int]
    events: list[Heard]
    note: str | None
    stand_in: bool
    covered: int | None

    @classmethod
    def of(cls, stored: Stored) -> "Told":
        entry, heard, continues, events, covered = stored.glance()
        by, note, stand_in = entry["by"], entry.get("note"), entry.get("stand_in", False)
        chosen = "move" in entry and by != "chance" and not entry.get("auto")
        return cls(by, chosen, continues, heard, events, note, stand_in, covered)

    def lines(self, seat: int | None) -> list[Line]:
        lines: list[Line] = []
        first = self.heard[-1 if seat is None else seat]
        for only_for, not_for, line in self.events:
            if only_for in (None, seat) and (seat is None or not_for != seat):
                note = None if lines else self.note
                lines.append({**line, "note": note, "number": first + len(lines)})
                doer = self.by if line["seat"] is None else line["seat"]
                if doer == self.covered and line["kind"] not in LABELS:
                    lines[-1]["stand_in"] = True
        return lines


_opened: Memo[tuple[str, str], Told] = Memo(24 * MEGABYTE)


def _told(stored: Stored) -> Told:
    key = stored.entry, stored.told
    return _opened.get(key) or _opened.keep(key, Told.of(stored), 600 + 6 * len(stored.told))


class Latest(NamedTuple):
    lines: list[Line]
    recent: list[Line]  # From the viewer's last move on; for a spectator, from anyone's.
    news: list[Line]  # From the first move that another seat or a stand-in has made since.


def latest(steps: Sequence[Stored], seat: int | None, least: int) -> Latest:
    """Reads backwards, until it has all that is recent and at least so many lines."""
    lines: list[Line] = []
    recent: int | None = None
    moved, news = False, 0
    for stored in reversed(steps):
        if recent is not None and len(lines) >= least:
            break
        step = _told(stored)
        if step.events and (told := step.lines(seat)):
            lines += reversed(told)
            if step.chosen and (seat is None or (seat == step.by and not step.stand_in)):
                moved = True
            elif not moved and seat is not None:
                by_another = told[0]["seat"] == step.by != seat or step.covered is not None
                news = len(lines) if by_another else news
        if moved and recent is None and step.chosen and not step.continues:
            recent = len(lines)
    recent = len(lines) if recent is None else recent
    return Latest(lines[: max(least, recent)][::-1], lines[:recent][::-1], lines[:news][::-1])


def lines_of(steps: Sequence[Stored], seat: int | None) -> list[Line]:
    return [line for stored in steps for line in Told.of(stored).lines(seat)]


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
