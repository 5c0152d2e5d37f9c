"""Plays the bots' seats. What is due is in the database, so a restart loses nothing."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from functools import partial

import sqlalchemy as sa

from guildhall.bots.levels import LEVELS
from guildhall.bots.specs import BotSpec
from guildhall.bots.table import table_moves
from guildhall.core.errors import GuildhallError
from guildhall.core.state import State
from guildhall.tables import clock
from guildhall.tables.commands import playing
from guildhall.tables.commands.seating import STAND_IN
from guildhall.tables.errors import Damaged, NotFound, TooMuch, Unavailable
from guildhall.tables.model.table import Table
from guildhall.tables.service import Tables
from guildhall.tables.storage import schema
from guildhall.tables.tokens import digest
from guildhall.tables.workers.guests import guest_move
from guildhall.tables.workers.thinkers import Thinkers

log = logging.getLogger(__name__)


def _seed(table: Table) -> int:
    """One deal gives one game, so a takeback does not give a bot's dice another throw."""
    return int(digest(f"bot {table.progress.length} {table.secret}")[:15], 16)


def _choose(bot: BotSpec, state: State, seed: int, spent: float) -> tuple[list[int], float, str]:
    """The actions, the seconds that they took, and what went wrong in a programmer's bot."""
    start, fault = time.monotonic(), ""
    if bot.level in LEVELS:
        actions = table_moves(state, bot.level, seed, spent, bot.weights)
    else:
        try:
            actions = [guest_move(bot, state, seed)]
        except GuildhallError as error:  # Returned, so that its time is still charged.
            actions, fault = [secrets.choice(state.legal_actions())], str(error)
    return actions, time.monotonic() - start, fault


class BotSeats:
    def __init__(
        self, tables: Tables, thinkers: Thinkers, pause: float, is_watched: Callable[[str], bool]
    ) -> None:
        self._is_watched = is_watched
        self._tables, self._thinkers, self._pause = tables, thinkers, pause
        self._running: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        self._damaged: set[str] = set()

    def wake(self, table_id: str) -> None:
        self._woken.add(table_id)
        if table_id not in self._running:
            self._running[table_id] = asyncio.create_task(self._play(table_id))

    async def adopt(self, older_than: float) -> None:
        """Take up the moves that a stopped worker left. Two who both do so move only once."""
        due = schema.tables.c.bot_due <= clock.now() - older_than
        query = sa.select(schema.tables.c.id).where(due)
        for row in await asyncio.to_thread(self._tables.database.rows, query):
            if row.id not in self._damaged:
                self.wake(row.id)

    def close(self) -> None:
        for task in self._running.values():
            task.cancel()

    async def _play(self, table_id: str) -> None:
        spent: dict[tuple[int, int], float] = {}  # Seconds of thought by turn and seat.
        try:
            while table_id in self._woken:
                self._woken.discard(table_id)
                try:
                    table = await asyncio.to_thread(self._tables.get, table_id)
                    if table.bot_to_move:
                        await self._move(table, spent)
                        self._woken.add(table_id)
                except (TooMuch, Unavailable) as error:
                    await asyncio.sleep(error.wait if isinstance(error, TooMuch) else 2)
                    self._woken.add(table_id)
        except Damaged:
            self._damaged.add(table_id)
        except NotFound:
            pass
        except Exception:
            log.exception("The bot at table %s could not move.", table_id)
        finally:
            del self._running[table_id]

    async def _move(self, table: Table, spent: dict[tuple[int, int], float]) -> None:
        state, started = table.state, time.monotonic()
        turn = state.turn_number(), state.actor()
        bot = self._tables.roster.spec(table.bot_to_move, table.game) or BotSpec(STAND_IN)
        try:
            actions, seconds, fault = await self._thinkers.run(
                table.room.client, _choose, bot, state, _seed(table), spent.get(turn, 0)
            )
            if fault:
                log.warning("A move at table %s was made at random. %s", table.id, fault)
        except (TooMuch, Unavailable):
            raise
        except Exception:
            log.exception("The bot at table %s failed, and plays at random.", table.id)
            actions, seconds = [secrets.choice(state.legal_actions())], 0
        spent[turn] = spent.get(turn, 0) + seconds
        if not state.mid_move() and self._is_watched(table.id):  # People need a moment to look.
            await asyncio.sleep(self._pause - (time.monotonic() - started))
        position = table.progress.version, table.progress.length
        edit = partial(playing.bot_move, thought_at=position, actions=actions)
        await asyncio.to_thread(self._tables.change, table.id, edit)
