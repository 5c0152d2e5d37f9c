"""A takeback goes past other seats' moves, so all the others must grant it."""

from guildhall.core.errors import IllegalAction
from guildhall.tables.commands.playing import STALE, rewind
from guildhall.tables.errors import Conflict
from guildhall.tables.model import history
from guildhall.tables.model.draft import Draft
from guildhall.tables.model.room import Takeback
from guildhall.tables.model.table import Table
from guildhall.tables.storage.store import Store


def can_ask(table: Table, seat: int) -> bool:
    """Once for each position, so that nobody is pestered."""
    if not table.playing or table.room.seats[seat].bot or _at_this_version(table):
        return False
    return history.steps_to_take_back(table.tail, seat) > 0


def pending(table: Table) -> Takeback | None:
    request = _at_this_version(table)
    return request if request and not request.closed else None


def awaited(table: Table, request: Takeback | None) -> list[int]:
    """The people who have yet to grant it. A bot in a seat of its own never minds."""
    state = table.state
    return [
        number
        for number, seat in enumerate(table.room.seats)
        if request and seat.is_human and number not in request.granted
        if not (state.has_resigned(number) or state.is_away(number))
    ]


def ask(draft: Draft, store: Store, key: str | None, seat: int | None, version: int) -> None:
    table, held = draft.table, draft.own_seats(key, seat)
    _require_current(draft, key, version)
    if _at_this_version(table):
        raise Conflict("A takeback has already been asked for at this move.")
    able = [one for one in held if can_ask(table, one)]
    if not able:
        raise IllegalAction(
            "Nothing to take back: you have not moved since the last reveal or roll."
        )
    seat = min(able, key=lambda one: history.steps_to_take_back(table.tail, one))
    request = Takeback(seat=seat, at=table.progress.version, granted=table.seats_of(key))
    draft.edit().takeback = request
    if awaited(table, request):
        draft.say(f"{draft.room.names()[seat]} asks to take back their last move.")
    else:
        _carry(draft, store, seat)


def answer(draft: Draft, store: Store, key: str | None, version: int, grant: bool) -> None:
    """The asker withdraws by refusing."""
    table, held = draft.table, draft.own_seats(key)
    _require_current(draft, key, version)
    request, names = draft.edit().takeback, draft.room.names()
    if request is None or not pending(table):
        raise Conflict("Nobody is asking for a takeback now.")
    mine = [seat for seat in awaited(table, request) if seat in held]
    if not grant and request.seat in held:
        request.closed = True
        draft.say(f"{names[request.seat]} no longer asks for a takeback.")
    elif not mine:
        raise Conflict("This takeback is not waiting for your answer.")
    elif not grant:
        request.closed = True
        draft.say(f"{names[mine[0]]} refuses the takeback.")
    else:
        request.granted += mine
        draft.say(f"{names[mine[0]]} grants the takeback.")
        if not awaited(table, request):
            _carry(draft, store, request.seat)


def _carry(draft: Draft, store: Store, seat: int) -> None:
    draft.edit().takeback = None
    draft.say(f"{draft.room.names()[seat]} takes back a move, and all that followed it.")
    rewind(draft, store, history.steps_to_take_back(draft.table.tail, seat))


def _require_current(draft: Draft, key: str | None, version: int) -> None:
    if version != draft.table.version_for(draft.table.seat_for(key)):
        raise Conflict(STALE)
    draft.require_playing()


def _at_this_version(table: Table) -> Takeback | None:
    request = table.room.takeback
    return request if request and request.at == table.progress.version else None
