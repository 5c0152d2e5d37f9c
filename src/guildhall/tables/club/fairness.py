"""What a rated table allows. Each commit is checked, so no command can get round it."""

from collections.abc import Iterator

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.core.options import read_options
from guildhall.tables.errors import Conflict
from guildhall.tables.model.edits import edits_of
from guildhall.tables.model.room import NO_LIMIT
from guildhall.tables.model.table import Table
from guildhall.tables.storage import listing, schema


def check(connection: sa.Connection, before: Table, after: Table) -> None:
    if not after.room.rated or after.room is before.room:
        return
    if not before.serial:
        for fault in (*_faults_of_setup(after), *_faults_of_room(after)):
            raise GuildhallError(fault)
        if after.game.players == 1:
            _require_no_other(connection, after)
    elif after.room.idle_minutes != before.room.idle_minutes:
        raise Conflict("A rated table keeps the pace that its players agreed to.")
    # Two players can turn out to be one person. That must not stop them from ending the game.
    for fault in sorted({*_faults_of_room(after)} - {*_faults_of_room(before)}):
        raise Conflict(fault)


def require_deletable(table: Table) -> None:
    if table.room.rated and table.playing and not any(s.is_open for s in table.room.seats):
        raise Conflict("A rated game cannot be deleted until it is over. Resign to end it.")


def _faults_of_setup(table: Table) -> Iterator[str]:
    game = table.game
    if table.room.origin != "new":
        yield "A rated game is played from the start, on a new deal."
    if edits_of(game):
        yield "A rated table uses the standard pack, not an edited one."
    if game.cooperative and game.players > 1:
        yield f"{game.title} is rated only when it is played alone."
    if game.players == 1 and game.options != read_options(game.options_for(game.pack), {}, 1):
        yield "A rated solo game uses the usual options, so that it is as hard for everyone."
    if game.players > 1 and table.room.idle_minutes == NO_LIMIT:
        yield "A rated table needs a limit on each turn, or a loser could stall for ever."


def _faults_of_room(table: Table) -> Iterator[str]:
    room = table.room
    if room.hints:
        yield "A rated table allows no hints."
    if any(seat.bot and not table.state.has_resigned(n) for n, seat in enumerate(room.seats)):
        yield "No bot plays at a rated table, not even as a stand-in."
    if any(seat.reissued for seat in room.seats):
        yield "A seat at a rated table cannot be reissued."
    holders = [holder for seat in room.seats for holder in seat.holders]
    if len(set(holders)) < len(holders):
        yield "At a rated table, each player has one seat and a device of their own."


def _require_no_other(connection: sa.Connection, table: Table) -> None:
    """Or a game that goes badly would simply be left."""
    theirs = schema.tables.c.id.in_(listing.held_by(table.room.hosts[0]))
    for row in listing.read_rows(connection, theirs, schema.tables.c.id != table.id):
        alike = row.room.rated and (row.setup.game, row.setup.players) == (table.game.id, 1)
        if alike and row.progress.waiting is not None:
            raise Conflict(f"Finish or resign your other rated game of {table.game.title} first.")
