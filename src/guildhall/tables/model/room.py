"""All that a table knows besides the game itself: who sits where, and how far play has come."""

from collections.abc import Collection, Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from guildhall.core.sentences import who
from guildhall.tables.model.ending import Ending
from guildhall.tables.model.names import told_apart

Origin = Literal["new", "guided", "retry", "challenge", "daily", "continued", "watched"]
IDLE_MINUTES = 10
MOST_IDLE_MINUTES = 60 * 24 * 365
PERSON = "person-"  # Begins the id of a person, which is a holder too.
NO_LIMIT = 0
_FORMER_NAMES = 20


class Setup(BaseModel, frozen=True):
    """What a record needs to set the game up. `pack` is the digest of its contents."""

    game: str
    revision: int
    players: int
    options: dict[str, Any]
    pack: str


class Seat(BaseModel):
    name: str = ""
    holders: list[str] = Field(default_factory=list)  # Digests of tokens.
    bot: str = ""  # The level that plays here, for good or until a holder returns.
    always_ask: bool = False
    reveals: bool = False  # Agrees to show the record before the end.
    reissued: str = ""  # The digest of the token that claims a lost seat.
    away_until: float = 0
    by_hand: bool = False  # It is played from a page, not by a program.
    unasked: bool = False  # A rated rematch seated this person, who has made no move there yet.
    former_names: list[str] = Field(default_factory=list)  # To be erased from the chat, if asked.

    def call(self, name: str) -> None:
        former = [one for one in self.every_name() if one != name]
        self.name, self.former_names = name, former[-_FORMER_NAMES:]

    def every_name(self) -> list[str]:
        return [name for name in (*self.former_names, self.name) if name]

    @property
    def person(self) -> str:
        """The id of whoever sits here. A program's token may have none."""
        return next((holder for holder in self.holders if holder.startswith(PERSON)), "")

    @property
    def is_open(self) -> bool:
        return not (self.holders or self.bot or self.reissued)

    @property
    def is_human(self) -> bool:
        return bool(self.holders or self.reissued)


class Vote(BaseModel):
    kind: Literal["skip", "bot"]
    seat: int
    at: int  # The turn to skip, or the version at which to call a bot. It lapses after that.
    opened: float
    voters: list[int] = Field(default_factory=list)


class Takeback(BaseModel):
    seat: int
    at: int  # The version at which it was asked for. It lapses after that.
    granted: list[int] = Field(default_factory=list)
    closed: bool = False  # Refused or withdrawn.


class Room(BaseModel):
    seats: list[Seat]
    hosts: list[str]
    client: str = ""  # Whose allowance the bots use.
    origin: Origin = "new"
    hints: bool = False
    idle_minutes: int = IDLE_MINUTES
    rated: bool = False
    listed: bool = False
    hidden: bool = False  # The operator keeps it off the list.
    spectators: bool = True
    spectator_chat: bool = True
    invites: list[str] = Field(default_factory=list)
    invite_round: int = 0
    votes: list[Vote] = Field(default_factory=list)
    takeback: Takeback | None = None
    notes: dict[str, str] = Field(default_factory=dict)
    rematch: str = ""
    news: int = 0  # Counts the changes here that everyone may see.

    def holders(self) -> set[str]:
        return {*self.hosts, *(holder for seat in self.seats for holder in seat.holders)}

    def people(self) -> int:
        """How many sit here. Those who share a screen count as one."""
        return len({tuple(seat.holders) for seat in self.seats if seat.is_human})

    def holder_lists(self) -> list[list[str]]:
        return [self.hosts, *(seat.holders for seat in self.seats)]

    def replace_holders(self, old: Collection[str], new: Sequence[str]) -> None:
        """Wherever any of `old` is, put all of `new` in the place of the first."""
        for holders in self.holder_lists():
            after = (one for holder in holders for one in (new if holder in old else [holder]))
            holders[:] = dict.fromkeys(after)

    def seats_held(self, holder: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if holder in seat.holders]

    def afresh(self, client: str) -> "Room":
        """The same people and house rules, for another game."""
        seats = [
            Seat(name=seat.name, holders=list(seat.holders), always_ask=seat.always_ask)
            if seat.is_human
            else Seat(bot=seat.bot)
            for seat in self.seats
        ]
        for seat in seats:
            seat.unasked = self.rated and len(seats) > 1
        club = {"rated", "listed", "hidden", "spectators", "spectator_chat"}
        rules = self.model_dump(include={"hosts", "hints", "idle_minutes", *club})
        return Room(seats=seats, client=client, **rules)

    def names(self) -> list[str]:
        return list(told_apart(tuple(self.given_names())))

    def given_names(self) -> list[str]:
        return [
            seat.name or (f"{seat.bot.title()} bot" if seat.bot and not seat.is_human else who(n))
            for n, seat in enumerate(self.seats)
        ]


class Progress(BaseModel):
    """Only `version` and `moved_at` are for all to see. The rest would show a secret pass."""

    heard: list[int]  # How many events each seat has heard, and last a spectator.
    moved_at: float
    version: int = 0
    length: int = 0
    tail_from: int = 0  # The first entry that is kept in memory, for the log and undo.
    snapshot_at: int = 0
    quiet: dict[int, int] = Field(default_factory=dict)  # Secret moves by seat, at this version.
    waiting: int | None = None  # Who must act. None at the end.
    in_secret: bool = False
    unplayed: bool = False  # It has never had a move. Never said of a table of version 0.1.0.
    ending: Ending | None = None
    since: float = 0  # When the wait for that seat began. Version 0.1.0 kept only `moved_at`.
    limit: int | None = None  # The minutes allowed for this wait.
    last_wait: float = 0  # The seconds that the one before took, should an undo resume it.
    resigned: list[int] = Field(default_factory=list)
