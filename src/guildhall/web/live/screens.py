"""An open page, as its socket knows it."""

import asyncio
import time
from typing import Any

from pydantic import BaseModel

from guildhall.tables.model.room import Room
from guildhall.tables.model.table import Table
from guildhall.web.live.frames import Memory, next_frame, viewer_at
from guildhall.web.live.patches import Patcher
from guildhall.web.live.sheets import sheet_at
from guildhall.web.rendering import compile_board

_QUICK = 0.02  # Processor seconds. A page that takes longer is drawn off the event loop.


class Look(BaseModel, strict=True):
    """A page asks to see the table as it is now, as this seat. The answer names the `look`."""

    look: int
    seat: int | None


class Screen:
    def __init__(self, key: str | None, stamp: str, seat: int | None) -> None:
        """The page came with the frame of this stamp and seat."""
        self._key, self._seat = key, seat
        self._came_with: str | None = stamp
        self._patcher = Patcher()
        self._cost = _QUICK
        self._memory = Memory()
        self.asked: Look | None = None
        self.room: Room | None = None

    async def news(self, table: Table, *, answer: bool) -> str | bytes:
        """Only a table that was read after the page asked can answer it."""
        asked = self.asked if answer else None
        if answer:
            self.asked = None
        if self._cost < _QUICK:
            return self._timed(table, asked)
        return await asyncio.to_thread(self._timed, table, asked)

    def message(self, table: Table, asked: Look | None = None) -> str | bytes:
        if self._came_with is not None:
            compile_board(table.game)
        seat, news = asked.seat if asked else self._seat, dict[str, Any]()
        if not self._has(table, seat):
            shown = next_frame(table, self._key, seat, sheet_at(table), self._memory)
            self._seat, self._came_with = shown["seat"], None
            news = self._patcher.patch(shown)
        return self._patcher.packed(news | {"look": asked.look} if asked else news)

    def _timed(self, table: Table, asked: Look | None) -> str | bytes:
        start = time.thread_time()
        message = self.message(table, asked)
        if self._came_with is None:
            self._cost = time.thread_time() - start
        return message

    def _has(self, table: Table, seat: int | None) -> bool:
        """Whether the frame that the page came with still holds."""
        if self._came_with is None or self._came_with != table.stamp(self._key):
            return False
        return viewer_at(table, self._key, seat).seat == self._seat
