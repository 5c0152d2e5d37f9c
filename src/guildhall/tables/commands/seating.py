"""Who sits where: invitations, joining, and the host's powers."""

from collections.abc import Sequence

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.text import count
from guildhall.tables.errors import Conflict, Forbidden
from guildhall.tables.limits import Limits, one_line
from guildhall.tables.model import pace
from guildhall.tables.model.draft import Draft
from guildhall.tables.model.names import look_alike, visible
from guildhall.tables.model.room import Room, Seat
from guildhall.tables.roster import Roster
from guildhall.tables.tokens import digest

STAND_IN = "normal"  # The level of a bot that takes a person's seat.


def read_seats(
    game: Game,
    kinds: Sequence[str],
    key: str,
    names: Sequence[str],
    limits: Limits,
    always_ask: bool,
    roster: Roster,
) -> list[Seat]:
    if len(kinds) != game.players:
        raise GuildhallError(f"This game has {count(game.players, 'seat')}, not {len(kinds)}.")
    seats = []
    for number, kind in enumerate(kinds):
        if kind == "me":
            name = one_line("".join(names[number : number + 1]), limits.name_length, "A name")
            seats.append(Seat(name=name, holders=[digest(key)], always_ask=always_ask))
        elif kind == "open":
            seats.append(Seat(always_ask=always_ask))
        elif kind.startswith("bot:"):
            seats.append(Seat(bot=roster.check(kind.removeprefix("bot:"), game)))
        else:
            raise GuildhallError(f'A seat is "me", "open" or "bot:LEVEL", not {kind[:40]!r}.')
    called = Room(seats=seats, hosts=[]).given_names()
    for number, seat in reversed(list(enumerate(seats))):
        require_distinct(called, number, seat.name)
    return seats


def begin(draft: Draft, key: str) -> None:
    """Start play at a new table, which may continue a record."""
    if draft.table.is_host(key):
        draft.edit().invites = [digest(draft.table.invitation(key))]
    draft.deal()
    joins_late = "join" in draft.table.game.table_events
    for number, seat in enumerate(draft.room.seats):
        if draft.state.is_over():
            break
        if draft.state.has_resigned(number):
            seat.bot = seat.bot or STAND_IN
        elif joins_late and seat.is_open != draft.state.is_away(number):
            draft.table_event("leave" if seat.is_open else "join", number)
    draft.settle()


def require_invited(room: Room, invite: str) -> None:
    if digest(invite) not in (*room.invites, *(seat.reissued for seat in room.seats)):
        raise Forbidden("This invitation is not valid any more. Ask the host for a new one.")


def join(
    draft: Draft, key: str, invite: str | None, name: str, always_ask: bool | None = None
) -> int:
    """Claim the first open seat, or the lost seat that the invitation was issued for.

    A listed table needs no invitation.
    """
    if invite is not None:
        require_invited(draft.room, invite)
    elif draft.room.hidden or not draft.room.listed:
        raise Forbidden("This table is not on the open list. Ask its host for an invitation.")
    ticket, seats = digest(invite or ""), draft.edit().seats
    lost = next((n for n, seat in enumerate(seats) if seat.reissued == ticket), None)
    if lost is not None:
        if draft.table.game.has_secrets and draft.table.seats_of(key):
            raise Forbidden("You have a seat here, so you may not see another's secrets.")
        seats[lost].reissued, seats[lost].holders = "", [digest(key)]
        draft.say(f"{draft.room.names()[lost]}'s seat was claimed with the host's new link.")
        return lost
    number = next((n for n, seat in enumerate(seats) if seat.is_open), None)
    if number is None:
        raise Conflict("Every seat is taken." + " You can still watch." * draft.room.spectators)
    draft.require_playing()
    if (draft.table.game.has_secrets or invite is None) and draft.table.seats_of(key):
        raise Conflict("You already have a seat at this table. Send the link to a friend.")
    require_distinct(draft.room.given_names(), number, name)
    seats[number].name, seats[number].holders = name, [digest(key)]
    if always_ask is not None:
        seats[number].always_ask = always_ask
    _take(draft, number)
    return number


def seat_bot(draft: Draft, key: str | None, number: int, level: str, roster: Roster) -> None:
    draft.require_host(key)
    draft.require_playing()
    if not _seat(draft, number).is_open:
        raise Conflict("That seat is taken.")
    draft.edit().seats[number].bot = roster.check(level, draft.table.game)
    _take(draft, number)


def invite(draft: Draft, key: str | None) -> None:
    draft.require_host(key)
    if (ticket := digest(draft.table.invitation(key or ""))) not in draft.room.invites:
        draft.edit().invites.append(ticket)
        draft.room.news += 1


def revoke(draft: Draft, key: str | None) -> None:
    draft.require_host(key)
    room = draft.edit()
    room.invites, room.invite_round = [], room.invite_round + 1
    draft.say("The host revoked the invitation.")


def reissue(draft: Draft, key: str | None, number: int, ticket: str) -> None:
    """Lock out whoever holds the seat, and let the ticket's bearer claim it."""
    draft.require_host(key)
    if not _seat(draft, number).is_human:
        raise Conflict("Only a person's seat can be reissued.")
    if number in draft.table.seats_of(key):
        raise Conflict("That seat is yours. Use a private link to move it to another device.")
    seat = draft.edit().seats[number]
    seat.holders, seat.reissued, seat.reveals = [], digest(ticket), False
    draft.say(f"The host reissued {draft.room.names()[number]}'s seat. Its old link is void.")


def offer_rematch(draft: Draft, old: str, new: str) -> None:
    if draft.room.rematch == old:
        draft.edit().rematch = new
        draft.say("A rematch is ready.")


def house_rules(
    draft: Draft, key: str | None, hints: bool | None, idle_minutes: int | None
) -> None:
    draft.require_host(key)
    if hints is not None and hints != draft.room.hints:
        draft.edit().hints = hints
        draft.say(f"The host turned hints {'on' if hints else 'off'}.")
    if idle_minutes is not None and idle_minutes != draft.room.idle_minutes:
        draft.edit().idle_minutes = idle_minutes
        later = pace.limit_in_force(draft.table.room, draft.table.progress)
        when = "" if pace.longer(later, idle_minutes) == idle_minutes else ", from the next turn"
        draft.say(f"The host set the pace to {pace.worded(idle_minutes)}{when}.")


def require_distinct(names: Sequence[str], seat: int, name: str) -> None:
    """Refuse a name for the seat that could be taken for another seat's."""
    if name and not visible(name):
        raise GuildhallError("A name needs a character that can be seen.")
    for number, other in enumerate(names):
        if name and number != seat and look_alike(name, other):
            raise GuildhallError(
                f"“{name}” looks too much like “{other}”, who is at this table. "
                "Choose another name, or add an initial."
            )


def _take(draft: Draft, number: int) -> None:
    draft.say(f"{draft.room.names()[number]} sat down.")
    if "join" in draft.table.game.table_events:
        draft.table_event("join", number)
    draft.settle()


def _seat(draft: Draft, number: int) -> Seat:
    if not 0 <= number < len(draft.room.seats):
        raise GuildhallError(f"There is no seat {number} at this table.")
    return draft.room.seats[number]
