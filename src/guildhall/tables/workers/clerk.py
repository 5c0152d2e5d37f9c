"""Makes moves on the event loop, and leaves only the waits for SQLite to a thread.

A thread that made the whole move would pass the interpreter to the loop and back for each call
into the database.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, copy_context
from dataclasses import dataclass, field

from guildhall.tables.model.draft import Draft
from guildhall.tables.model.table import Table
from guildhall.tables.service import Staged, Tables
from guildhall.tables.storage.database import Turn


@dataclass
class _Move:
    table_id: str
    edit: Callable[[Draft], object]
    context: Context = field(default_factory=copy_context)
    done: asyncio.Event = field(default_factory=asyncio.Event)
    staged: Staged | None = None
    failure: Exception | None = None


class Clerk:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._database = tables, tables.database
        self._queue: deque[_Move] = deque()
        self._working: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "clerk")

    async def change(self, table_id: str, edit: Callable[[Draft], object]) -> Table:
        """`Tables.change`, for an edit that is quick and does not use the database."""
        move = _Move(table_id, edit)
        if not self._database.shared and self._tables.in_memory(table_id):
            self._queue.append(move)
            if self._working is None or self._working.done():
                self._working = asyncio.create_task(self._work())
            await move.done.wait()
        if move.failure:
            raise move.failure
        if move.staged:
            return move.staged.after
        return await asyncio.to_thread(self._tables.change, table_id, edit)

    async def finish(self) -> None:
        """Or a turn that has been taken might never end, and hold up every other writer."""
        if self._working:
            await self._working

    async def _work(self) -> None:
        """The moves that come during one commit share the next."""
        while self._queue:
            try:
                turn = self._database.turn_if_free() or await self._next_turn()
            except Exception as error:
                moves = [self._queue.popleft() for _ in range(len(self._queue))]
                for move in moves:
                    move.failure = error
            else:
                moves = [self._stage(turn)]
                while self._queue and turn.has_room:
                    moves.append(self._stage(turn))
                committing = self._thread.submit(self._commit, turn, moves)
                await asyncio.shield(asyncio.wrap_future(committing))
            for move in moves:
                move.done.set()

    async def _next_turn(self) -> Turn:
        coming = self._thread.submit(self._database.turn)
        try:
            return await asyncio.shield(asyncio.wrap_future(coming))
        except asyncio.CancelledError:  # The loop is being torn down, and other writers may wait.
            self._thread.submit(lambda: coming.result().end())
            raise

    def _stage(self, turn: Turn) -> _Move:
        move = self._queue.popleft()
        try:
            move.staged = move.context.run(self._tables.stage, move.table_id, move.edit, turn)
        except Exception as error:
            move.failure = error
        return move

    def _commit(self, turn: Turn, moves: list[_Move]) -> None:
        failure = None
        try:
            turn.end()
        except Exception as error:
            failure = error
        for move in moves:
            if move.staged:
                move.failure = failure
                try:
                    self._tables.release(move.staged, stored=failure is None)
                except Exception as error:
                    move.failure = error
