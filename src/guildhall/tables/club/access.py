"""Who may watch a table, and the list of those that anyone may join."""

from dataclasses import dataclass

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables import clock
from guildhall.tables.errors import Forbidden
from guildhall.tables.model.draft import Draft
from guildhall.tables.model.edits import edits_of
from guildhall.tables.model.table import Table
from guildhall.tables.storage.listing import read_rows
from guildhall.tables.storage.schema import tables
from guildhall.tables.storage.store import Store
from guildhall.tables.tokens import digest

_MOST_LISTED = 200
_ANNOUNCEMENTS = {
    "listed": ("took the table off the open list", "listed the table, so anyone can take a seat"),
    "spectators": ("closed the table to spectators", "opened the table to spectators"),
    "spectator_chat": ("hid the chat from spectators", "let spectators read the chat"),
}


@dataclass(frozen=True)
class OpenTable:
    id: str
    game: str
    options: dict[str, object]
    names: list[str]  # Of those who sit there already.
    open_seats: int
    idle_minutes: int
    rated: bool
    hints: bool
    spectators: bool
    edited_pack: bool
    mine: bool
    moved_at: float


def require_viewer(table: Table, key: str | None) -> None:
    if not table.room.spectators and not table.is_member(key):
        way_in = "join it from the Club page" if table.is_listed else "ask for an invitation"
        raise Forbidden(f"This table allows no spectators. To play, {way_in}.")


def choose(draft: Draft, key: str | None, **wanted: bool | None) -> None:
    """Change any of `listed`, `spectators` and `spectator_chat`, in sight of everyone."""
    draft.require_host(key)
    if wanted.get("listed") and draft.room.hidden:
        raise Forbidden("This server's operator has taken the table off the open list.")
    for name, value in wanted.items():
        if value is not None and value != getattr(draft.room, name):
            setattr(draft.edit(), name, value)
            draft.say(f"The host {_ANNOUNCEMENTS[name][value]}.")


def open_tables(store: Store, key: str | None) -> list[OpenTable]:
    """The latest first."""
    until = tables.c.listed_until
    latest = sa.select(tables.c.id).where(until > clock.now()).order_by(until.desc())
    with store.database.reading() as connection:
        rows = read_rows(connection, tables.c.id.in_(latest.limit(_MOST_LISTED)))
    found = []
    for table_id, setup, room, progress in sorted(rows, key=lambda row: -row.progress.moved_at):
        try:
            edited = bool(edits_of(store.game(setup)))
        except GuildhallError:
            continue  # Its game is no longer installed.
        seated = [name for name, s in zip(room.names(), room.seats, strict=True) if not s.is_open]
        found.append(
            OpenTable(
                id=table_id,
                game=setup.game,
                options=setup.options,
                names=seated,
                open_seats=len(room.seats) - len(seated),
                idle_minutes=room.idle_minutes,
                rated=room.rated,
                hints=room.hints,
                spectators=room.spectators,
                edited_pack=edited,
                mine=bool(room.seats_held(digest(key or ""))),
                moved_at=progress.moved_at,
            )
        )
    return found


def hide(draft: Draft, hidden: bool) -> None:
    """The operator's choice. The players keep their game, and the host cannot list it again."""
    if hidden != draft.room.hidden:
        draft.edit().hidden = hidden
        done = "took the table off the open list" if hidden else "lets the table be listed again"
        draft.say(f"The server's operator {done}.")
