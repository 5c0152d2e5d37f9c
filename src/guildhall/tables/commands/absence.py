"""Votes on an absent player: skip the turn, or hand the seat to a bot."""

from collections.abc import Set
from typing import Literal

from guildhall.core.errors import GuildhallError
from guildhall.tables import clock
from guildhall.tables.commands.seating import STAND_IN, duration
from guildhall.tables.errors import Conflict
from guildhall.tables.model.draft import Draft
from guildhall.tables.model.room import Vote
from guildhall.tables.model.table import Table

Kind = Literal["skip", "bot"]


def is_absent(table: Table, seat: int, connected: Set[str]) -> bool:
    """Disconnected, or idle past the table's limit."""
    progress = table.progress
    # While seats are asked in secret, any of them may be the one holding things up.
    awaited = progress.in_secret or progress.waiting == seat
    idle = awaited and clock.now() - progress.moved_at > table.room.idle_minutes * 60
    return idle or connected.isdisjoint(table.room.seats[seat].holders)


def votable(table: Table, seat: int) -> list[Kind]:
    """What the others could vote for, were the seat's player absent."""
    sitter = table.room.seats[seat]
    if not table.playing or not sitter.is_human or sitter.bot or table.state.is_away(seat):
        return []
    has_turn = table.progress.waiting == seat and not table.progress.in_secret
    return ["skip", "bot"] if has_turn and "skip" in table.game.table_events else ["bot"]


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
    if kind not in votable(table, seat) or (kind == "skip" and turn != _moment(table, kind)):
        raise Conflict(f"The table is no longer waiting for {name}.")
    if not is_absent(table, seat, connected):
        limit = duration(table.room.idle_minutes)
        raise Conflict(f"{name} is connected, and has not been idle for {limit}.")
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
        draft.say(f"{room.names()[fresh[0]]} votes to {aim}.")


def _present(table: Table, ballot: Vote, connected: Set[str]) -> set[int]:
    if clock.now() - ballot.opened > table.room.idle_minutes * 60:
        return set(ballot.voters)  # Whoever has not answered by now is idle too.
    return set(ballot.voters) | {
        number
        for number, seat in enumerate(table.room.seats)
        if number != ballot.seat
        and not (seat.bot or table.state.is_away(number) or connected.isdisjoint(seat.holders))
    }


def _carry(draft: Draft, kind: Kind, seat: int) -> None:
    name = draft.room.names()[seat]
    if kind == "skip":
        draft.say(f"The table voted to skip {name}.")
        draft.table_event("skip", seat)
    else:
        draft.say(f"The table voted for a bot to play until {name} returns.")
        draft.room.seats[seat].bot = STAND_IN
    draft.settle()


def _moment(table: Table, kind: Kind) -> int:
    return table.state.turn_number() if kind == "skip" else table.progress.version
