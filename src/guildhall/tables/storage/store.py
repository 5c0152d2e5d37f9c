"""Reads tables from the database, and writes each change in one transaction."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from guildhall.core.chance import Dealer
from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.match import enact
from guildhall.core.memo import MEGABYTE, Memo
from guildhall.core.pack import Pack, build_pack
from guildhall.core.record import Entry
from guildhall.core.state import State
from guildhall.registry import game_type
from guildhall.tables import clock
from guildhall.tables.errors import Damaged, NotFound, Unavailable
from guildhall.tables.model import pace
from guildhall.tables.model.draft import SNAPSHOT_EVERY, Draft
from guildhall.tables.model.history import Stored
from guildhall.tables.model.room import Progress, Room, Setup
from guildhall.tables.model.table import CHAT_KEPT, Said, Table
from guildhall.tables.storage import people, receipts, snapshots
from guildhall.tables.storage.database import Database, Turn
from guildhall.tables.storage.pictures import Pictures
from guildhall.tables.storage.schema import chat, entries, packs, tables
from guildhall.tables.storage.schema import snapshots as saved
from guildhall.tables.tokens import digest

log = logging.getLogger(__name__)

NO_TABLE = "There is no such table. Its host may have deleted it."
OPENING = "new table"  # Its step on a receipt. The step of any later change is the table's id.

# Built once, because building a statement costs more than running it.
_SERIAL = sa.select(tables.c.serial).where(tables.c.id == sa.bindparam("table"))
_ADVANCE = tables.update().where(
    tables.c.id == sa.bindparam("table"), tables.c.serial == sa.bindparam("expected")
)
_ADD_ENTRIES = entries.insert()

# Runs inside each commit, with the table before and after. If it raises, nothing is written.
Keeper = Callable[[sa.Connection, Table, Table], None]


class Outdated(Exception):
    """Someone else wrote to the table first."""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.pictures = Pictures(database)
        self.keepers: list[Keeper] = []
        self._games: Memo[str, Game] = Memo(64 * MEGABYTE)
        self._packs: Memo[tuple[str, str], tuple[Pack, int]] = Memo(32 * MEGABYTE)

    def setup_of(self, game: Game) -> Setup:
        """Describe the game, and keep its pack, once for all the tables that use it."""
        contents = json.dumps(game.pack.contents())
        name = digest(contents)
        if not self.database.rows(sa.select(packs.c.digest).where(packs.c.digest == name)):
            with self.database.writing() as connection:
                row = {"digest": name, "contents": contents}
                connection.execute(self.database.insert_if_new(packs), row)
        return Setup(
            game=game.id,
            revision=game.revision,
            players=game.players,
            options=game.options,
            pack=name,
        )

    def game(self, setup: Setup) -> Game:
        name = setup.model_dump_json()
        if game := self._games.get(name):
            return game
        pack, size = self._pack(setup.game, setup.pack)
        game = game_type(setup.game)(pack, setup.players, setup.options, setup.revision)
        return self._games.keep(name, game, size)

    def serial(self, table_id: str) -> int | None:
        rows = self.database.rows(_SERIAL, table=table_id)
        return rows[0].serial if rows else None

    def room(self, table_id: str) -> Room:
        """Who sits at a table, even if its moves are damaged."""
        with self.database.reading() as connection, _damage(table_id):
            return Room.model_validate_json(_row(connection, table_id).room)

    def load(self, table_id: str) -> Table:
        with _damage(table_id):
            with self.database.reading() as connection:
                setup = Setup.model_validate_json(_row(connection, table_id).setup)
            game = self.game(setup)
            with self.database.reading() as connection:
                row = _row(connection, table_id)
                progress = Progress.model_validate_json(row.progress)
                length = progress.length
                state, dealer, replayed = _rebuild(connection, table_id, game, row.secret, length)
                tail = _steps(connection, table_id, progress.tail_from, length)
                talk = _chat(connection, table_id)
            room = Room.model_validate_json(row.room)
            for stored in tail:
                stored.open()
        table = Table(
            table_id, setup, row.secret, row.serial, room, progress, game, state, dealer, tail, talk
        )
        if replayed > 2 * SNAPSHOT_EVERY:
            self._save_rebuilt(table)
        return table

    def state_at(self, table: Table, length: int) -> State:
        with self.database.reading() as connection:
            _require_current(connection, table)
            with _damage(table.id):
                return _rebuild(connection, table.id, table.game, table.secret, length)[0]

    def steps(self, table: Table, start: int = 0) -> tuple[Stored, ...]:
        with self.database.reading() as connection:
            _require_current(connection, table)
            with _damage(table.id):
                return _steps(connection, table.id, start, table.progress.length)

    def commit(self, draft: Draft, turn: Turn | None = None) -> Table:
        """Write the draft, or raise Outdated or Unavailable and write nothing."""
        before, after = draft.table, draft.finish()
        progress, where = after.progress, {"table_id": after.id}
        row: dict[str, Any] = {
            "serial": after.serial,
            "progress": progress.model_dump_json(),
            "bot_due": progress.moved_at if after.bot_to_move else None,
            "listed_until": pace.listed_until(after.room) if after.is_listed else None,
            "unplayed_since": clock.now() if progress.unplayed else None,
        }
        reseated = before.serial == 0 or after.room.holder_lists() != before.room.holder_lists()
        added = [
            where | {"number": number, "entry": step.entry, "told": step.told}
            for number, step in enumerate(draft.added, draft.kept)
        ]
        due = bool(added) and progress.snapshot_at == progress.length
        frozen = snapshots.freeze(after.state, after.dealer) if due else None
        with (turn or self.database).writing() as connection:
            if reseated:
                people.complete(connection, after.room)
            if after.room is not before.room:
                row["room"] = after.room.model_dump_json()
            if before.serial == 0:
                fixed = {"id": after.id, "setup": after.setup.model_dump_json()}
                connection.execute(tables.insert(), row | fixed | {"secret": after.secret})
            else:
                row |= {"table": after.id, "expected": before.serial}
                if connection.execute(_ADVANCE, row).rowcount != 1:
                    raise Outdated
            if draft.kept < before.progress.length:
                _cut(connection, after.id, draft.kept)
            if added:
                connection.execute(_ADD_ENTRIES, added)
            if frozen:
                _keep_snapshot(connection, after, frozen, before.progress.snapshot_at)
            if reseated:
                people.index_holders(connection, after.id, after.room)
            if draft.said:
                _write_chat(connection, draft)
            for keeper in self.keepers:
                keeper(connection, before, after)
            self.database.announce(connection, after.id)
            receipts.note(connection, after.id if before.serial else OPENING, after.id)
        return after

    def delete(self, table_id: str) -> None:
        with self.database.writing() as connection:
            connection.execute(tables.delete().where(tables.c.id == table_id))
            self.database.announce(connection, table_id)

    def _save_rebuilt(self, table: Table) -> None:
        frozen = snapshots.freeze(table.state, table.dealer)
        unchanged = {"table": table.id, "expected": table.serial, "serial": table.serial}
        try:
            with self.database.writing() as connection:
                if connection.execute(_ADVANCE, unchanged).rowcount:
                    _keep_snapshot(connection, table, frozen, table.progress.length)
        except Unavailable:
            pass  # A full disk must not stop people from looking at their game.

    def _pack(self, game_id: str, name: str) -> tuple[Pack, int]:
        """With about how many bytes it takes, and so does a game that is compiled from it."""
        if known := self._packs.get((game_id, name)):
            return known
        (row,) = self.database.rows(sa.select(packs.c.contents).where(packs.c.digest == name))
        pack, size = build_pack(game_type(game_id), json.loads(row.contents)), 8 * len(row.contents)
        return self._packs.keep((game_id, name), (pack, size), size)


@contextmanager
def _damage(table_id: str) -> Iterator[None]:
    try:
        yield
    except (NotFound, Unavailable, sa.exc.DBAPIError):
        raise
    except Exception as error:
        # The error's own words may quote a hidden card.
        cause = str(error) if isinstance(error, Damaged) else "what is stored cannot be read"
        log.error("Table %s is damaged: %s (%s).", table_id, cause, type(error).__name__)
        raise Damaged(f"This table is damaged: {cause}. Other tables are not affected.") from None


def _row(connection: sa.Connection, table_id: str) -> sa.Row[Any]:
    row = connection.execute(tables.select().where(tables.c.id == table_id)).first()
    if row is None:
        raise NotFound(NO_TABLE)
    return row


def _require_current(connection: sa.Connection, table: Table) -> None:
    if connection.scalar(_SERIAL, {"table": table.id}) != table.serial:
        raise Outdated


def _steps(connection: sa.Connection, table_id: str, start: int, end: int) -> tuple[Stored, ...]:
    wanted = (entries.c.table_id == table_id) & entries.c.number.between(start, end - 1)
    query = sa.select(entries.c.entry, entries.c.told).where(wanted).order_by(entries.c.number)
    steps = tuple(Stored.read(entry, told) for entry, told in connection.execute(query))
    if len(steps) != end - start:
        raise Damaged("some of its moves are missing")
    return steps


def _chat(connection: sa.Connection, table_id: str) -> tuple[Said, ...]:
    query = chat.select().where(chat.c.table_id == table_id).order_by(chat.c.number.desc())
    rows = connection.execute(query.limit(CHAT_KEPT)).all()
    return tuple(Said(row.speaker, row.text, row.at) for row in reversed(rows))


def _rebuild(
    connection: sa.Connection, table_id: str, game: Game, secret: str, length: int
) -> tuple[State, Dealer, int]:
    """The state after `length` entries, and how many had to be replayed."""
    fits = saved.c.table_id == table_id, saved.c.build == snapshots.build_of(game)
    query = saved.select().where(*fits, saved.c.length <= length).order_by(saved.c.length.desc())
    for row in connection.execute(query).all():
        if thawed := snapshots.thaw(row.data, game):
            start, (state, dealer) = row.length, thawed
            break
    else:
        start, state, dealer = 0, game.new_state(), Dealer(secret)
    for number, stored in enumerate(_steps(connection, table_id, start, length), start + 1):
        try:
            enact(state, Entry.model_validate_json(stored.entry), dealer)
        except (GuildhallError, ValueError):
            raise Damaged(f"move {number} cannot be replayed") from None
    return state, dealer, length - start


def _cut(connection: sa.Connection, table_id: str, kept: int) -> None:
    connection.execute(
        entries.delete().where(entries.c.table_id == table_id, entries.c.number >= kept)
    )
    connection.execute(saved.delete().where(saved.c.table_id == table_id, saved.c.length > kept))


def _keep_snapshot(connection: sa.Connection, table: Table, data: bytes, previous: int) -> None:
    """Keep the previous one too, for an undo to start from."""
    length = table.progress.length
    spare = (saved.c.length < previous) | (saved.c.length == length)
    connection.execute(saved.delete().where(saved.c.table_id == table.id, spare))
    build = snapshots.build_of(table.game)
    connection.execute(
        saved.insert().values(table_id=table.id, length=length, build=build, data=data)
    )


def _write_chat(connection: sa.Connection, draft: Draft) -> None:
    table, room = draft.table, draft.room
    where = {"table_id": table.id}
    for number, said in enumerate(draft.said, room.news - len(draft.said)):
        connection.execute(chat.insert(), where | {"number": number} | said._asdict())
