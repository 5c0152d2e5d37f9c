"""Being away, and votes on a player who overruns: skip the turn, or seat a stand-in."""

from collections.abc import Set
from typing import Literal

from guildhall.core.errors import GuildhallError
from guildhall.tables import clock
from guildhall.tables.commands.seating import STAND_IN
from guildhall.tables.errors import Conflict
from guildhall.tables.model import pace
from guildhall.tables.model.draft import Draft
from guildhall.tables.model.room import NO_LIMIT, Vote
from guildhall.tables.model.table import Table

Kind = Literal["skip", "bot"]


def votable(table: Table, seat: int) -> list[Kind]:
    """What the others may vote for. Nothing, until the seat has overrun its limit."""
    wait = table.wait
    if wait is None or wait.seat != seat or not wait.overdue:
        return []
    skips = "skip" in table.game.table_events and not (wait.secret or table.room.rated)
    return ["skip", "bot"] if skips else ["bot"]


def stand_in(draft: Draft, seat: int) -> None:
    """A bot plays a person's seat, until they choose to take it back."""
    draft.edit().seats[seat].bot = STAND_IN


def latest_return(table: Table, seat: int) -> float:
    """How far ahead the seat may set "away until". A wait that has begun counts towards it."""
    wait = table.wait
    start = wait.since if wait and wait.seat == seat and wait.deadline else clock.now()
    return start + pace.longest_absence(table.room.idle_minutes)


def be_away(draft: Draft, key: str | None, seat: int | None, until: float) -> None:
    """Stop the seat's clock until then. A time that is past says that the player is back."""
    seats, table = draft.own_seats(key, seat), draft.table
    draft.require_playing()
    for seat in seats:
        name, seconds = table.room.names()[seat], until - clock.now()
        if seconds <= 0:
            end_absence(draft, seat)
        elif until > latest_return(table, seat):
            most = pace.duration(pace.longest_absence(table.room.idle_minutes) // clock.MINUTE)
            raise GuildhallError(
                f"At this table, being away may hold up a turn for {most} at most. "
                "For longer, let a bot stand in."
            )
        elif until != table.room.seats[seat].away_until:
            draft.edit().seats[seat].away_until = until
            draft.say(f"{name} is away for about {pace.roughly(seconds)}.")


def end_absence(draft: Draft, seat: int) -> None:
    if draft.room.seats[seat].away_until > clock.now():
        draft.edit().seats[seat].away_until = clock.now()
        draft.say(f"{draft.room.names()[seat]} is no longer away.")


def open_votes(table: Table) -> list[Vote]:
    return [
        vote
        for vote in table.room.votes
        if vote.at == _moment(table, vote.kind) and vote.kind in votable(table, vote.seat)
    ]


def vote(
    draft: Draft, key: str | None, kind: Kind, seat: int, turn: int | None, connected: Set[str]
) -> None:
    table = draft.table
    voters = draft.own_seats(key)
    draft.require_playing()
    if not 0 <= seat < table.game.players or seat in voters:
        raise GuildhallError("A vote names another player's seat.")
    name = table.room.names()[seat]
    if kind == "skip" and "skip" not in table.game.table_events:
        raise GuildhallError(f"{table.game.title} has no rule for skipping a player.")
    if kind == "skip" and turn is None:
        raise GuildhallError("A vote to skip names the turn that it means.")
    if kind == "skip" and (turn != _moment(table, kind) or table.progress.in_secret):
        raise Conflict(f"The table is no longer waiting for {name}.")
    if table.room.idle_minutes == NO_LIMIT:
        raise Conflict("This table has no limit, so nobody can be skipped or replaced.")
    if kind not in votable(table, seat):
        raise Conflict(f"{name} has not kept the table waiting past its limit.")
    room = draft.edit()
    room.votes = [vote.model_copy(deep=True) for vote in open_votes(table)]
    ballot = next((v for v in room.votes if (v.kind, v.seat) == (kind, seat)), None)
    if ballot is None:
        ballot = Vote(kind=kind, seat=seat, at=_moment(table, kind), opened=clock.now())
        room.votes.append(ballot)
    fresh = [voter for voter in voters if voter not in ballot.voters]
    ballot.voters += fresh
    present = _present(table, ballot, connected)
    if 2 * len(ballot.voters) > len(present):
        room.votes.remove(ballot)
        _carry(draft, kind, seat)
    elif fresh:
        aim = f"skip {name}" if kind == "skip" else f"hand {name}'s seat to a bot"
        aim = f"make {name} forfeit" if room.rated else aim
        draft.say(f"{room.names()[fresh[0]]} votes to {aim}.")


def _present(table: Table, ballot: Vote, connected: Set[str]) -> set[int]:
    if clock.now() - ballot.opened > table.room.idle_minutes * clock.MINUTE:
        return set(ballot.voters)  # Whoever has not answered by now is idle too.
    return set(ballot.voters) | {
        number
        for number, seat in enumerate(table.room.seats)
        if number != ballot.seat
        and not (seat.bot or table.state.is_away(number) or connected.isdisjoint(seat.holders))
    }


def _carry(draft: Draft, kind: Kind, seat: int) -> None:
    name = draft.room.names()[seat]
    if draft.room.rated:
        draft.say(f"{name} ran out of time, and forfeits the game.")
        draft.table_event("resign", seat)
        if not draft.state.is_over():
            stand_in(draft, seat)
    elif kind == "skip":
        draft.say(f"The table voted to skip {name}.")
        draft.table_event("skip", seat)
    else:
        draft.say(f"The table voted for a bot to play until {name} returns.")
        stand_in(draft, seat)
    draft.settle()


def _moment(table: Table, kind: Kind) -> int:
    return table.state.turn_number() if kind == "skip" else table.progress.version
