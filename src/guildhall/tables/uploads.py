"""A table from a record. A long one is stored a little at a time, so that no other table waits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from guildhall.core.match import Match
from guildhall.core.record import Entry, Record
from guildhall.loading import game_of
from guildhall.tables import receipts
from guildhall.tables.commands import seating
from guildhall.tables.errors import Conflict
from guildhall.tables.limits import one_line
from guildhall.tables.model.draft import Draft
from guildhall.tables.model.room import Origin
from guildhall.tables.model.table import Table
from guildhall.tables.replay import keep_up
from guildhall.tables.service import Tables
from guildhall.tables.storage.steps import write_ahead
from guildhall.tables.storage.store import Outdated
from guildhall.tables.tokens import digest, new_token

_AT_ONCE = 250  # Entries in one transaction.
UPLOADED = "uploaded"  # The note on a receipt that names the table.


@dataclass(frozen=True)
class Opening:
    """Who opens a record, and how. With no seats, it is only there to be watched."""

    key: str = field(repr=False)
    client: str
    seats: Sequence[str] = ()
    settings: dict[str, Any] = field(default_factory=dict)
    receipt: receipts.Receipt | None = None  # For an errand to save with its last transaction.

    @property
    def origin(self) -> Origin:
        return "continued" if self.seats else "watched"

    def table(
        self, tables: Tables, record: Record, origin: Origin, entries: Sequence[Entry] = ()
    ) -> Table:
        """With a new secret, so that the record tells nothing of the chance to come."""
        game = game_of(record)
        settings: dict[str, Any] = dict(
            self.settings, client=self.client, entries=entries, origin=origin
        )
        if not self.seats:
            settings["names"] = record.names
        return tables.create(game, self.seats or ["open"] * game.players, self.key, **settings)


def open_record(tables: Tables, record: Record, opening: Opening) -> Table:
    return opening.table(tables, record, opening.origin, _tidied(tables, record))


def open_long_record(tables: Tables, record: Record, opening: Opening) -> Table:
    """For an errand. Until its last transaction the table is nobody's, and so on no list.

    If the errand is killed, housekeeping clears it away with the other unplayed tables.
    """
    entries = _tidied(tables, record)
    tables.uploads.check(opening.client, len(entries))
    nobody = new_token()
    empty = replace(opening, key=nobody).table(tables, record, "watched")
    try:
        table = _filled(tables, empty, entries, opening)
    except Exception:
        tables.delete(empty.id, nobody)
        raise
    keep_up(tables, table)
    return table


def _filled(tables: Tables, empty: Table, entries: Sequence[Entry], opening: Opening) -> Table:
    match, draft, cut = Match(empty.game, empty.secret), Draft(empty), 0
    for number, entry in enumerate(entries, 1):
        draft.keep(match.replay(entry, number))
        if len(draft.added) == 2 * _AT_ONCE:  # The last are left, to be the table's tail.
            write_ahead(tables.database, empty, cut, draft.added[:_AT_ONCE])
            draft.added, cut = draft.added[_AT_ONCE:], cut + _AT_ONCE
    progress = empty.progress.model_copy(update={"length": cut, "tail_from": cut})
    draft.table = replace(empty, progress=progress, dealer=match.dealer)
    draft.state, draft.kept, room = match.state, cut, draft.edit()
    room.origin = opening.origin
    room.replace_holders(empty.room.hosts, [digest(opening.key)])
    if opening.seats:  # A table on show takes its names as they come, even for empty seats.
        for seat in room.seats:
            seat.name = seat.name if seat.is_human else ""
        seating.begin(draft, opening.key)
    try:
        with receipts.keeping(opening.receipt):
            receipts.notes()[UPLOADED] = empty.id
            return tables.store.commit(draft)
    except Outdated:
        raise Conflict("The table was changed while its record was read. Send it again.") from None


def _tidied(tables: Tables, record: Record) -> list[Entry]:
    longest = tables.limits.note_length
    return [
        entry.model_copy(update={"note": one_line(entry.note, longest, "A note") or None})
        if entry.note
        else entry
        for entry in record.entries
    ]
