"""Whom a table is waiting for, and until when."""

from collections.abc import Collection
from typing import NamedTuple

from guildhall.core.text import count
from guildhall.tables import clock
from guildhall.tables.model.room import IDLE_MINUTES, NO_LIMIT, Progress, Room

PACES = (IDLE_MINUTES, 24 * 60, 3 * 24 * 60, 7 * 24 * 60, NO_LIMIT)  # Those that pages offer.
_LIVE_MINUTES = 60  # Up to this limit, people are taken to be playing at one sitting.


class Wait(NamedTuple):
    """One person's turn, or one response. If `secret`, only that seat may know of it."""

    seat: int
    since: float  # The same for as long as the wait lasts, however many moves it takes.
    deadline: float | None  # None with no limit, or with nobody else to keep waiting.
    secret: bool

    @property
    def overdue(self) -> bool:
        return self.deadline is not None and clock.now() > self.deadline

    def is_known_to(self, seats: Collection[int]) -> bool:
        return not self.secret or self.seat in seats


def wait_of(room: Room, progress: Progress) -> Wait | None:
    """None if the game is over, or a bot or an empty seat is to move."""
    if progress.waiting is None or room.origin == "watched":
        return None
    seat = room.seats[progress.waiting]
    if seat.bot or not seat.is_human:
        return None
    since, limit = progress.since or progress.moved_at, limit_in_force(room, progress)
    deadline = None
    if limit != NO_LIMIT and room.people() > 1:
        back = min(seat.away_until, since + longest_absence(limit))
        deadline = max(since, back) + limit * clock.MINUTE
    return Wait(progress.waiting, since, deadline, progress.in_secret)


def limit_in_force(room: Room, progress: Progress) -> int:
    """The longest limit that the table has had during this wait."""
    return longer(
        room.idle_minutes, room.idle_minutes if progress.limit is None else progress.limit
    )


def longer(limit: int, other: int) -> int:
    return NO_LIMIT if NO_LIMIT in (limit, other) else max(limit, other)


def is_live(limit: int) -> bool:
    return limit != NO_LIMIT and limit <= _LIVE_MINUTES


def listed_until(room: Room) -> float:
    """Each change renews it, so a table that its host has forgotten drops off the open list."""
    return clock.now() + (1 if is_live(room.idle_minutes) else 14) * clock.DAY


def longest_absence(limit: int) -> int:
    """For how many seconds "away until" can hold up one turn."""
    return clock.HOUR if is_live(limit) else 14 * clock.DAY


def worded(limit: int) -> str:
    return "no limit" if limit == NO_LIMIT else f"{duration(limit)} a turn"


def duration(minutes: int) -> str:
    for size, unit in ((24 * 60, "day"), (60, "hour")):
        if minutes % size == 0:
            return count(minutes // size, unit)
    return count(minutes, "minute")


def roughly(seconds: float) -> str:
    for size, unit in ((clock.DAY, "day"), (clock.HOUR, "hour")):
        if seconds >= 1.98 * size:  # Or 36 hours to move would read as 2 days.
            return count(round(seconds / size), unit)
    return count(max(1, round(seconds / clock.MINUTE)), "minute")


def ago(moment: float) -> str:
    seconds = clock.now() - moment
    for size, unit in ((clock.DAY, "day"), (clock.HOUR, "hour"), (clock.MINUTE, "minute")):
        if seconds >= size:
            return f"{count(int(seconds // size), unit)} ago"
    return "just now"
