"""What a seated player does: move, undo, resign, sit out, talk."""

from collections.abc import Sequence

from guildhall.core.errors import GuildhallError, IllegalAction
from guildhall.core.match import NOTHING_TO_UNDO
from guildhall.core.record import Entry
from guildhall.tables.commands import absence
from guildhall.tables.commands.seating import STAND_IN, require_distinct
from guildhall.tables.errors import Conflict, Forbidden
from guildhall.tables.model import history
from guildhall.tables.model.draft import Draft
from guildhall.tables.storage.store import Store

STALE = "The table has moved on since you last saw it."


def move(
    draft: Draft,
    key: str | None,
    version: int,
    actions: Sequence[str],
    note: str | None = None,
    *,
    by_hand: bool = False,
) -> None:
    """Make one move, or several that nothing comes between: all of them or none."""
    table = draft.table
    seat = table.seat_for(key)
    if seat is None:
        raise Forbidden("You have no seat at this table.")
    if version != table.version_for(seat):
        raise Conflict(STALE)
    draft.require_playing()
    if not table.must_act(seat):
        covered = table.room.seats[seat].bot
        raise Forbidden("A bot is playing your seat." if covered else "It is not your turn.")
    for held in table.seats_of(key):
        if draft.room.seats[held].by_hand != by_hand:
            draft.edit().seats[held].by_hand = by_hand
    for number, text in enumerate(actions, 1):
        state = draft.state
        action = state.from_text(text)
        last = number == len(actions)
        if not state.allows(action):
            raise IllegalAction(state.why_not(action))
        step = draft.enact(Entry(by=seat, move=state.to_text(action), note=note if last else None))
        # Otherwise a refused later move would show a card or a roll, and then take it back.
        if not last and (step.final or draft.state.actor() != seat):
            raise IllegalAction(f"Nothing can be sent along after {text[:80]!r}.")
        if not last:
            _skip_forced(draft, seat, actions[number])
    draft.settle()


def _skip_forced(draft: Draft, seat: int, coming: str) -> None:
    while len(legal := draft.state.legal_actions()) == 1:
        only = draft.state.to_text(legal[0])
        if only == coming:
            return
        if draft.enact(Entry(by=seat, move=only, auto=True)).final or draft.state.actor() != seat:
            raise IllegalAction(f"{coming[:80]!r} cannot be sent along with the moves before it.")


def bot_move(draft: Draft, thought_at: tuple[int, int], actions: Sequence[int]) -> None:
    """Play a bot's choice, unless the position changed while it thought."""
    table = draft.table
    if table.bot_to_move and thought_at == (table.progress.version, table.progress.length):
        for action in actions:
            draft.enact(draft.entry(action))
        draft.settle()


def undo(draft: Draft, store: Store, key: str | None, version: int) -> None:
    table = draft.table
    held = draft.own_seats(key)
    if version != table.version_for(table.seat_for(key)):
        raise Conflict(STALE)
    seat = next((seat for seat in held if table.can_undo(seat)), None)
    if seat is None:
        raise IllegalAction(NOTHING_TO_UNDO)
    rewind(draft, store, history.steps_to_undo(table.tail, seat))
    draft.resumes_wait = True  # Or ending a turn and undoing that would buy a fresh clock.


def rewind(draft: Draft, store: Store, count: int) -> None:
    """Take back the last steps, and the notes that came with them."""
    table = draft.table
    draft.take_back(count, store.state_at(table, draft.kept - count))
    if any(stored.open()[0].note_key for stored in table.tail[-count:]):
        steps = (stored.open()[0] for stored in store.steps(table)[:-count])
        draft.edit().notes = {
            s.note_key: s.entry.note for s in steps if s.note_key and s.entry.note
        }


def resign(draft: Draft, key: str | None, seat: int | None) -> None:
    draft.own_seats(key, seat)
    draft.require_playing()
    seat = draft.table.seat_for(key, seat)
    assert seat is not None
    draft.table_event("resign", seat)
    if not draft.state.is_over():
        draft.edit().seats[seat].bot = STAND_IN
        draft.say(f"{draft.room.names()[seat]} resigned, and a bot plays the seat out.")
        draft.settle()


def leave(draft: Draft, key: str | None, seat: int | None) -> None:
    """Be away until further notice: by the game's rule, or else with a bot standing in."""
    seats = draft.own_seats(key, seat)
    draft.require_playing()
    for seat in seats:
        if draft.state.is_over() or draft.state.is_away(seat) or draft.room.seats[seat].bot:
            continue
        if "leave" in draft.table.game.table_events:
            draft.table_event("leave", seat)
        else:
            absence.stand_in(draft, seat)
            draft.say(f"{draft.room.names()[seat]} is away, and a bot stands in.")
    draft.settle()


def come_back(draft: Draft, key: str | None, seat: int | None) -> None:
    seats = draft.own_seats(key, seat)
    draft.require_playing()
    for seat in seats:
        if draft.state.has_resigned(seat):
            continue
        absence.end_absence(draft, seat)
        if draft.room.seats[seat].bot:
            draft.edit().seats[seat].bot = ""
            draft.say(f"{draft.room.names()[seat]} is back, and takes over from the bot.")
        if draft.state.is_away(seat):
            draft.table_event("return", seat)
    draft.settle()


def say(draft: Draft, key: str | None, seat: int | None, text: str) -> None:
    # Not the seat to act by default, which would tell who is being asked in secret.
    speaker = draft.own_seats(key, seat)[0]
    if not text:
        raise GuildhallError("Write something to say.")
    draft.say(text, draft.room.names()[speaker])


def rename(draft: Draft, seat: int, name: str) -> None:
    if name != draft.room.seats[seat].name:
        require_distinct(draft.room.given_names(), seat, name)
        called = draft.room.names()[seat]
        draft.edit().seats[seat].call(name)
        draft.say(f"{called} is now called {draft.room.names()[seat]}.")


def prefer(
    draft: Draft,
    key: str | None,
    seat: int | None,
    name: str | None,
    always_ask: bool | None,
    reveal: bool | None,
) -> None:
    """Change a player's own settings."""
    for number in draft.own_seats(key, seat):
        mine, called = draft.edit().seats[number], draft.room.names()[number]
        if name is not None:
            rename(draft, number, name)
        if always_ask is not None:
            mine.always_ask = always_ask
        if reveal is not None and reveal != mine.reveals:
            mine.reveals = reveal
            agrees = "agrees" if reveal else "no longer agrees"
            draft.say(f"{called} {agrees} to show the record, secrets and all.")
    if draft.table.playing:
        draft.settle()
