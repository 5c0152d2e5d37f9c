"""A table at one moment. It never changes, so any thread may read it."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from pydantic_core import to_json

from guildhall.core.chance import Dealer
from guildhall.core.game import Game
from guildhall.core.state import State
from guildhall.tables.errors import Forbidden
from guildhall.tables.model import history
from guildhall.tables.model.history import Stored
from guildhall.tables.model.pace import Wait, wait_of
from guildhall.tables.model.room import Progress, Room, Setup
from guildhall.tables.tokens import derive, digest

CHAT_KEPT = 100
_PRIVATE_VERSIONS = 1 << 32

_holder = lru_cache(maxsize=32)(digest)  # A frame asks about one key many times.


class Said(NamedTuple):
    speaker: str  # Empty for the table's own announcements.
    text: str
    at: float | None = None  # Version 0.1.0 kept no time.


@dataclass(frozen=True, eq=False)
class Table:
    id: str
    setup: Setup
    secret: str = field(repr=False)
    serial: int
    room: Room
    progress: Progress
    game: Game
    state: State
    # The one part that is shared with later moments. Only a writer, holding the lock, uses it.
    dealer: Dealer
    tail: tuple[Stored, ...] = ()
    chat: tuple[Said, ...] = ()
    _answers: dict[int | None, str] = field(default_factory=dict, init=False, repr=False)
    _held: dict[str, list[int]] = field(default_factory=dict, init=False, repr=False)
    over: bool = field(init=False)
    playing: bool = field(init=False)

    def __post_init__(self) -> None:
        """Each frame asks these dozens of times."""
        object.__setattr__(self, "over", self.progress.waiting is None)
        object.__setattr__(self, "playing", not self.over and self.room.origin != "watched")

    @cached_property
    def wait(self) -> Wait | None:
        return wait_of(self.room, self.progress)

    @property
    def hints_allowed(self) -> bool:
        """With other people at the table, only if the host chose so."""
        people = {tuple(seat.holders) for seat in self.room.seats if seat.is_human or seat.is_open}
        return not self.room.rated and (self.room.hints or len(people) <= 1)

    @property
    def is_listed(self) -> bool:
        room = self.room
        return (
            room.listed and not room.hidden and self.playing and any(s.is_open for s in room.seats)
        )

    @property
    def record_is_open(self) -> bool:
        if not (self.playing and self.game.has_secrets):
            return True
        # An open seat already has its hand, unless the game deals a player in on joining.
        dealt_in = "join" not in self.game.table_events
        asked = [seat for seat in self.room.seats if seat.is_human or (seat.is_open and dealt_in)]
        return all(seat.reveals for seat in asked)

    @property
    def bot_to_move(self) -> str:
        """The level of the bot that must act, if one must."""
        if not self.playing or self.state.is_away(self.state.actor()):
            return ""
        seats = enumerate(self.room.seats)
        if self.game.max_length is None and not any(
            seat.holders and not seat.bot and not self.state.is_away(n) for n, seat in seats
        ):
            return ""  # Left alone, bots would play an endless game for ever.
        return self.room.seats[self.state.actor()].bot

    def seats_of(self, key: str | None) -> list[int]:
        if not key:
            return []
        holder = _holder(key)
        if (held := self._held.get(holder)) is None and (held := self.room.seats_held(holder)):
            self._held[holder] = held
        return list(held or ())

    def is_host(self, key: str | None) -> bool:
        return key is not None and _holder(key) in self.room.hosts

    def is_member(self, key: str | None) -> bool:
        return key is not None and _holder(key) in self.room.holders()

    def shows_chat(self, key: str | None) -> bool:
        return self.room.spectator_chat or self.is_member(key)

    def seat_for(self, key: str | None, wanted: int | None = None) -> int | None:
        """The seat whose view the key gets: by default, the one to act."""
        held = self.seats_of(key)
        if wanted is not None and wanted not in held:
            raise Forbidden("That is not your seat.")
        if wanted is not None or not held:
            return wanted
        return self.progress.waiting if self.progress.waiting in held else held[0]

    def must_act(self, seat: int | None) -> bool:
        return (
            self.playing
            and seat is not None
            and seat == self.progress.waiting
            and not self.room.seats[seat].bot
        )

    def version_for(self, seat: int | None) -> int:
        """A secret move leaves the version alone, so a seat asked again gets one of its own."""
        again = self.progress.quiet.get(seat, 0) if seat is not None and self.must_act(seat) else 0
        return self.progress.version + again * _PRIVATE_VERSIONS

    def stamp(self, key: str | None) -> str:
        """Changes whenever what the key may see does, and at no other time."""
        mine = [
            f"{seat}:{self.progress.quiet.get(seat, 0)}{'!' * self.must_act(seat)}"
            + "?" * self.room.seats[seat].always_ask
            for seat in self.seats_of(key)
        ]
        return " ".join([str(self.progress.version), str(self.room.news), *mine])

    def can_undo(self, seat: int) -> bool:
        free = self.playing and not self.room.seats[seat].bot
        return free and history.steps_to_undo(self.tail, seat) > 0

    def invitation(self, key: str) -> str:
        """The token that this key hands out. It admits people while its digest is in the room."""
        return derive(key, f"invite {self.id} {self.room.invite_round}")

    def answer(self, seat: int | None) -> str:
        """What the seat may know, as JSON. A move's reply and its push share the work."""
        if seat not in self._answers:
            state = self.state
            legal = state.legal_actions() if self.must_act(seat) else []
            answer = {
                "version": self.version_for(seat),
                "over": self.over,
                "view": state.view(seat),
                "actions": [state.to_text(action) for action in legal],
                "seat": seat,
                "turn": state.turn_number(),
                "names": self.room.names(),
                "returns": state.returns() if self.over else None,
            }
            self._answers[seat] = to_json(answer).decode()
        return self._answers[seat]
