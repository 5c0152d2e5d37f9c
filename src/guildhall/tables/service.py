"""The tables of one database. Every change goes through `Tables.change`."""

import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from guildhall.core.chance import Dealer
from guildhall.core.game import Game
from guildhall.core.match import Match
from guildhall.core.memo import MEGABYTE
from guildhall.core.record import Entry, Record
from guildhall.tables import clock, receipts
from guildhall.tables.club import barred, fairness, ratings
from guildhall.tables.commands import seating
from guildhall.tables.errors import Damaged, Forbidden, NotFound, Unavailable
from guildhall.tables.limits import Allowance, Limits, one_line
from guildhall.tables.model.draft import Draft
from guildhall.tables.model.history import Stored
from guildhall.tables.model.room import IDLE_MINUTES, Origin, Progress, Room
from guildhall.tables.model.table import Table
from guildhall.tables.roster import Roster
from guildhall.tables.storage.database import Database, Turn
from guildhall.tables.storage.store import NO_TABLE, OPENING, Outdated, Store
from guildhall.tables.tokens import digest, new_token

# Told of each commit, on the thread that made it: the table's id, before and after.
# With neither, the table was deleted or its people changed.
Listener = Callable[[str, Table | None, Table | None], None]

_ID = re.compile(r"[0-9a-f]{20}")
_IN_MEMORY = 192 * MEGABYTE
_ATTEMPTS = 20


class Staged(NamedTuple):
    before: Table
    after: Table


def new_table_id() -> str:
    return secrets.token_hex(10)


class Tables:
    def __init__(
        self, database: Database, limits: Limits | None = None, roster: Roster | None = None
    ) -> None:
        self.roster = roster or Roster()
        self.database = database
        self.limits = limits = limits or Limits()
        self.store = Store(database)
        self.store.keepers += [barred.check, fairness.check, partial(ratings.keep, database)]
        self.listeners: list[Listener] = []
        self.bot_work = Allowance(limits.bot_seconds_per_hour, 3600, "much work for the bots")
        self.new_tables = Allowance(limits.tables_per_hour, 3600, "many new tables")
        self.uploads = Allowance(limits.entries_per_hour, 3600, "many uploaded moves")
        self.picture_bytes = Allowance(limits.picture_bytes_per_hour, 3600, "many pictures")
        self._cache: OrderedDict[str, Table] = OrderedDict()
        self._cached_bytes = 0
        self._cache_lock = threading.Lock()
        self._locks = [threading.Lock() for _ in range(512)]

    def create(
        self,
        game: Game,
        seats: Sequence[str],
        key: str,
        *,
        names: Sequence[str] = (),
        hints: bool = False,
        always_ask: bool = False,
        idle_minutes: int = IDLE_MINUTES,
        rated: bool = False,
        listed: bool = False,
        spectators: bool = True,
        spectator_chat: bool = True,
        client: str = "",
        secret: str | None = None,
        entries: Sequence[Entry] = (),
        origin: Origin = "new",
    ) -> Table:
        """A new table for any game and pack. `key` is the host's, and holds the "me" seats."""
        room = Room(
            seats=seating.read_seats(game, seats, key, names, self.limits, always_ask, self.roster),
            hosts=[digest(key)],
            client=client,
            origin=origin,
            hints=hints,
            idle_minutes=idle_minutes,
            rated=rated,
            listed=listed,
            spectators=spectators,
            spectator_chat=spectator_chat,
        )
        if origin == "watched":  # Its empty seats have names too, which are cut and not refused.
            most = self.limits.name_length
            for seat, name in zip(room.seats, names, strict=False):
                seat.name = seat.name or one_line(name[:most], most, "A name")
        return self.open(game, room, key, secret=secret, entries=entries)

    def open(
        self,
        game: Game,
        room: Room,
        key: str,
        *,
        secret: str | None = None,
        entries: Sequence[Entry] = (),
    ) -> Table:
        if receipts.is_done(OPENING):
            return self.get(receipts.result_of(OPENING))
        if any(seat.bot for seat in room.seats):
            self.bot_work.check(room.client)
        self.new_tables.take(room.client)
        if entries:
            self.uploads.take(room.client, len(entries))
        secret = new_token() if secret is None else secret
        game = self.store.pictures.for_a_table(game)
        match = Match.resume(game, entries, secret) if entries else None
        setup = self.store.setup_of(game)
        game = self.store.game(setup)
        state, dealer = (match.state, match.dealer) if match else (game.new_state(), Dealer(secret))
        progress = Progress(heard=[0] * (game.players + 1), moved_at=clock.now())
        draft = Draft(Table(new_table_id(), setup, secret, 0, room, progress, game, state, dealer))
        draft.edit()
        for step in match.steps if match else ():
            draft.keep(step)
        if room.origin != "watched":
            seating.begin(draft, key)
        return self._committed(None, self.store.commit(draft))

    def get(self, table_id: str) -> Table:
        cached = self._cache.get(table_id)
        if cached is not None and self.store.serial(table_id) == cached.serial:
            return cached
        with self._lock(table_id):
            cached = self._cache.get(table_id)  # A writer that held the lock has renewed it.
            if cached is not None and self.store.serial(table_id) == cached.serial:
                return cached
            return self._load(table_id)

    def in_memory(self, table_id: str) -> Table | None:
        """As this process last knew it."""
        return self._cache.get(table_id)

    def change(self, table_id: str, edit: Callable[[Draft], object]) -> Table:
        """Edit the table and commit, or raise and leave it as it was.

        `edit` runs again on the newer table if another worker got there first. It does not run
        at all for the repeat of a request, which gets the table as it now is.
        """
        if receipts.is_done(table_id):
            receipts.result_of(table_id)
            return self.get(table_id)
        with self._lock(table_id):
            for _ in range(_ATTEMPTS):
                table = self._cache.get(table_id) or self._load(table_id)
                try:
                    return self._attempt(Draft(table), edit)
                except Outdated:
                    self._forget(table_id)
        raise Unavailable("The table is too busy. Try again.")

    def stage(self, table_id: str, edit: Callable[[Draft], object], turn: Turn) -> Staged | None:
        """Edit the table and write it in this turn. It stays locked until its `release`.

        None leaves it to `change`, which can wait, read the table again, and word a refusal.
        """
        lock, staged = self._lock(table_id), None
        if receipts.is_done(table_id) or not lock.acquire(blocking=False):
            return None
        try:
            if (table := self._cache.get(table_id)) and self._edits(draft := Draft(table), edit):
                staged = Staged(table, self.store.commit(draft, turn))
        except Exception as error:
            self._forget(table_id)
            if not isinstance(error, Outdated):
                raise
        finally:
            if staged is None:
                lock.release()
        return staged

    def release(self, staged: Staged, *, stored: bool) -> None:
        before, after = staged
        try:
            if stored:
                self._committed(before, after)
            else:
                self._forget(after.id)
        finally:
            self._lock(after.id).release()

    def history(self, table_id: str) -> tuple[Table, tuple[Stored, ...]]:
        """A table with all its steps, secret or not."""
        for _ in range(_ATTEMPTS):
            table = self.get(table_id)
            try:
                return table, self.store.steps(table) if table.progress.tail_from else table.tail
            except Outdated:
                continue
        raise Unavailable("The table is too busy. Try again.")

    def record(self, table_id: str) -> Record:
        table, steps = self.history(table_id)
        require_open_record(table)
        entries = (Entry.model_validate_json(step.entry) for step in steps)
        return Record.of(table.game, entries, table.room.names())

    def delete(self, table_id: str, key: str | None) -> None:
        with self._lock(table_id):
            room = self.store.room(table_id)
            if key is None or digest(key) not in room.hosts:
                raise Forbidden("Only the table's host can delete it.")
            if room.rated:
                with suppress(Damaged):
                    fairness.require_deletable(self._load(table_id))
            self.store.delete(table_id)
            self.look_again(table_id)

    def look_again(self, table_id: str) -> None:
        """The table was changed in the database, and not through a draft."""
        self._forget(table_id)
        self._tell(table_id, None, None)

    def _attempt(self, draft: Draft, edit: Callable[[Draft], object]) -> Table:
        """The table in memory is trusted until the write, or a refusal, checks it."""
        before = draft.table
        try:
            edit(draft)
        except Exception:
            if draft.dealt:
                self._forget(before.id)
            if self.store.serial(before.id) != before.serial:
                raise Outdated from None
            raise
        if not draft.changed:
            if self.store.serial(before.id) != before.serial:
                raise Outdated
            if receipts.current():  # Or a late repeat might find something to change.
                self.database.once(before.id, lambda _: None)
            return before
        try:
            after = self.store.commit(draft)
        except Exception:
            self._forget(before.id)
            raise
        return self._committed(before, after)

    def _edits(self, draft: Draft, edit: Callable[[Draft], object]) -> bool:
        try:
            edit(draft)
        except Exception:
            if draft.dealt:
                self._forget(draft.table.id)
            return False
        return draft.changed

    def _lock(self, table_id: str) -> threading.Lock:
        if not _ID.fullmatch(table_id):
            raise NotFound(NO_TABLE)
        return self._locks[hash(table_id) % len(self._locks)]

    def _load(self, table_id: str) -> Table:
        self._forget(table_id)
        return self._remember(self.store.load(table_id))

    def _committed(self, before: Table | None, after: Table) -> Table:
        self._remember(after)
        self._tell(after.id, before, after)
        return after

    def _tell(self, table_id: str, before: Table | None, after: Table | None) -> None:
        with receipts.keeping(None):  # What a listener starts, such as a bot, is not the request's.
            for listener in self.listeners:
                listener(table_id, before, after)

    def _remember(self, table: Table) -> Table:
        with self._cache_lock:
            before = self._cache.get(table.id)
            self._cached_bytes += _weight(table) - (_weight(before) if before else 0)
            self._cache[table.id] = table
            self._cache.move_to_end(table.id)
            while self._cached_bytes > _IN_MEMORY and len(self._cache) > 1:
                self._cached_bytes -= _weight(self._cache.popitem(last=False)[1])
        return table

    def _forget(self, table_id: str) -> None:
        with self._cache_lock:
            if table := self._cache.pop(table_id, None):
                self._cached_bytes -= _weight(table)


def record_json(tables: Tables, table_id: str) -> bytes:
    return tables.record(table_id).to_json().encode()


def _weight(table: Table) -> int:
    """About how many bytes a table holds. Its state and its dealer grow with the game."""
    tail = sum([len(step.told) for step in table.tail]) + 250 * len(table.tail)
    return 20_000 + 20 * table.progress.length + tail + 600 * len(table.chat)


def require_open_record(table: Table) -> None:
    if not table.record_is_open:
        raise Forbidden(
            "The record holds secrets until the game ends, or every player agrees to show it."
        )
