"""A position in a game: who acts, what is legal, what follows, what a seat sees, who won."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any, Final, SupportsIndex

from mypy_extensions import i64, mypyc_attr

from guildhall.core.chance import ChanceKey
from guildhall.core.errors import IllegalAction
from guildhall.core.events import Event, NotePrompt
from guildhall.core.observations import hashed
from guildhall.core.observer import Observation
from guildhall.core.ranges import guard, read_action, read_seat
from guildhall.core.rng import Rng
from guildhall.core.sentences import sentence, who

if TYPE_CHECKING:
    from guildhall.core.game import Game

CHANCE: Final = -1
GAME_OVER: Final = -2
COMPILED: Final[bool] = not __file__.endswith(".py")


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class State:
    """A game writes `moves`, `play`, `outcome`, `view` and `to_text`, and keeps `acting` true.

    Everything else has a default. A state holds no generator and no shuffled order.
    """

    def __init__(self, game: Game, action_count: i64 = -1) -> None:
        self.game = game
        # A compiled game passes the count, which spares each clone a slow look-up.
        self.action_count: i64 = game.action_count if action_count < 0 else action_count
        self.acting: i64 = 0  # A seat, CHANCE or GAME_OVER.
        self.resigned: i64 = 0  # One bit a seat.
        self.conceded = False
        self.log: list[Event] | None = None  # A list only while someone listens.

    def __init_subclass__(cls, **settings: Any) -> None:
        super().__init_subclass__(**settings)
        guard(cls)

    # What programs call.

    def actor(self) -> int:
        return self.acting

    def is_over(self) -> bool:
        return self.acting == GAME_OVER

    def legal_actions(self) -> list[int]:
        if self.acting >= 0:
            return self.moves()
        if self.acting == GAME_OVER:
            return []
        return [outcome for outcome, _ in self.chance_weights()]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self.acting != CHANCE:
            return []
        weights = self.chance_weights()
        whole = sum(weight for _, weight in weights)
        return [(outcome, weight / whole) for outcome, weight in weights]

    def sample_chance(self, rng: Rng) -> int:
        if self.acting != CHANCE:
            raise IllegalAction("It is not chance's turn.")
        return self.roll(rng)

    def apply(self, action: SupportsIndex) -> None:
        """Make a move, or raise IllegalAction with the rule's reason and change nothing."""
        if self.acting == GAME_OVER:
            raise IllegalAction("The game is over.")
        if isinstance(action, int) and 0 <= action < int(self.action_count):
            number: i64 = action
        else:
            number = read_action(self.game, action)
        if not self.allows(number):
            if self.acting == CHANCE:
                raise IllegalAction("Chance cannot give that outcome now.")
            raise IllegalAction(self.why_not(number))
        self.play(number)

    def apply_and_tell(self, action: SupportsIndex) -> list[Event]:
        """`apply`, returning what happened. `events.heard_by` gives each seat its share."""
        told: list[Event] = []
        self.log = told
        try:
            self.apply(action)
        finally:
            self.log = None
        return told

    def apply_table_event(self, event: str, seat: int) -> list[Event]:
        """Someone joins, leaves, returns, is skipped or resigns. No bot ever does these."""
        if self.acting == GAME_OVER:
            raise IllegalAction("The game is over.")
        if not 0 <= seat < self.game.players:
            raise IllegalAction(f"There is no seat {seat} in this game.")
        if event != "resign" and event not in self.game.table_events:
            raise IllegalAction(f"{self.game.title} has no rule for {event!r}.")
        told: list[Event] = []
        self.log = told
        try:
            if event == "resign":
                self._resign(seat)
            else:
                self.table_event(event, seat)
        finally:
            self.log = None
        return told

    def has_resigned(self, seat: SupportsIndex) -> bool:
        return (self.resigned >> _seat(self, seat)) & 1 == 1

    def returns(self) -> list[int]:
        """Per seat: 1 for a win, -1 for a loss, 0 for a draw or a game still going."""
        seats: int = self.game.players
        if self.acting != GAME_OVER:
            return [0] * seats
        results = [1] * seats if self.conceded else self.outcome()
        return [-1 if self.has_resigned(seat) else results[seat] for seat in range(seats)]

    def clone(self) -> State:
        twin = self.copy()
        twin.acting = self.acting
        twin.resigned = self.resigned
        twin.conceded = self.conceded
        return twin

    def resample(self, seat: SupportsIndex, rng: Rng) -> State:
        """A new state in which all that is hidden from the seat is dealt afresh."""
        twin = self.clone()
        twin.redeal(_seat(self, seat), rng)
        return twin

    def from_text(self, text: str) -> int:
        """The action that the notation names. `apply` says whether it is legal."""
        wanted = _plain(text)
        legal = self.legal_actions()
        for action in legal:
            if _plain(self.to_text(action)) == wanted:
                return action
        if self.acting == GAME_OVER:
            raise IllegalAction("The game is over.")
        if self.acting >= 0:
            for action in self.near_misses():
                if _plain(self.to_text(action)) == wanted:
                    return action
        raise IllegalAction(f"{text[:80]!r} is not a move here. One is {self.to_text(legal[0])!r}.")

    # What every game writes.

    def moves(self) -> list[int]:
        """The acting seat's legal actions, as a new sorted list."""
        raise NotImplementedError

    def play(self, action: i64) -> None:
        """Carry out a move or a chance outcome that is known to be legal, and set `acting`."""
        raise NotImplementedError

    def outcome(self) -> list[int]:
        """Each seat's result in a game that was played to its end."""
        raise NotImplementedError

    def view(self, seat: int | None) -> dict[str, Any]:
        """What the seat, or a spectator, may know, as JSON-ready data."""
        raise NotImplementedError

    def to_text(self, action: int) -> str:
        """The notation of a legal action or a near miss."""
        raise NotImplementedError

    # What a game with chance or secrets writes.

    def chance_weights(self) -> list[tuple[int, int]]:
        """Sorted `(outcome, weight)` pairs. For a draw, the weight is the copies left."""
        raise NotImplementedError

    def chance_key(self) -> ChanceKey:
        return ChanceKey("chance")

    def redeal(self, seat: i64, rng: Rng) -> None:
        """Deal afresh, in place, what the seat cannot see, using only what it can."""

    def actor_is_secret(self) -> bool:
        """Whether the others must not learn who is being asked, nor that someone passed."""
        return False

    def reveals(self, action: int) -> bool:
        """Whether the move shows the mover something hidden, so that it cannot be undone."""
        return False

    # Faster forms of the defaults.

    def allows(self, action: i64) -> bool:
        """Whether an action below `action_count` is legal, for a seat or for chance."""
        return int(action) in self.legal_actions()

    def roll(self, rng: Rng) -> i64:
        weights = self.chance_weights()
        left: int = rng.below(sum(weight for _, weight in weights))
        for outcome, weight in weights:
            left -= weight
            if left < 0:
                return outcome
        raise AssertionError("The roll is below the sum of the weights.")

    def copy(self) -> State:
        """An independent copy of the game's own fields."""
        return copy.deepcopy(self)

    def write_observation(self, seat: i64, out: Observation) -> None:
        """Append the numbers that `Game.observe` makes of the seat's view."""
        view = self.view(seat)
        numbers: Any = self.game.observe(view)  # A plug-in may give bools, ints or an array.
        for number in hashed(view) if numbers is None else numbers:
            out.add(float(number))

    # For people at a table. These must use only what the acting seat can see.

    def why_not(self, action: int) -> str:
        """The rule that forbids an illegal action, which may be any below `action_count`."""
        return "The rules do not allow that move now."

    def near_misses(self) -> list[int]:
        """Illegal actions that a person may well try now. Each gets notation and a reason."""
        return []

    def picks(self, action: int) -> list[str]:
        """The `data-pick` names to click, in order, for a legal action or a near miss."""
        return []

    def describe(self, action: int) -> str:
        """A legal action in plain words, for a button or a hint."""
        return self.to_text(action)

    def note_prompt(self, action: int) -> NotePrompt | None:
        return None

    def mid_move(self) -> bool:
        """Whether the acting seat is between the steps of one move: tile, hex, facing."""
        return False

    def side(self, seat: int) -> str:
        """The seat's army or family, where it has one."""
        return ""

    def table_event(self, event: str, seat: int) -> None:
        """Carry out one of the game's `table_events`, or raise IllegalAction."""
        raise NotImplementedError

    def is_away(self, seat: int) -> bool:
        """Whether the seat is empty or sitting out, so that nothing is played for it."""
        return False

    def turn_number(self) -> int:
        """Rises with each turn, so that a vote to skip can name the turn that it means."""
        return 0

    # For bots and tests.

    def evaluate(self, seat: i64) -> float:
        """How an unfinished game stands for the seat, from -1 (lost) to 1 (won)."""
        return 0.0

    def sensible_moves(self) -> list[int]:
        """The legal actions worth a bot's thought. Never empty."""
        return self.moves()

    def policy(self, rng: Rng) -> i64:
        """A quick, plausible move for a search's playouts."""
        moves = self.sensible_moves()
        return moves[rng.below(len(moves))]

    def pieces(self) -> dict[str, int]:
        """A count of the pieces, wherever they are. It must never change."""
        return {}

    # For the rules to call. Test `self.log is not None` first, to keep strings off the hot path.

    def tell(self, event: Event) -> None:
        if self.log is not None:
            self.log.append(event)

    def _resign(self, seat: int) -> None:
        if self.has_resigned(seat):
            raise IllegalAction(f"{who(seat)} has already resigned.")
        self.resigned |= 1 << seat
        self.tell(Event(sentence("{} resigns.", who(seat)), "resign", seat))
        playing = self.game.players - int(self.resigned).bit_count()
        if playing < (1 if self.game.cooperative else 2):
            self.conceded = True
            self.acting = GAME_OVER

    # An interpreted subclass keeps its fields in `__dict__`, which mypyc's own pickling drops.

    def __getstate__(self) -> dict[str, Any]:
        fields: dict[str, Any] = dict(getattr(self, "__dict__", {}))
        for name in getattr(self, "__mypyc_attrs__", ()):
            if name != "__dict__" and hasattr(self, name):
                fields[name] = getattr(self, name)
        return fields

    def __setstate__(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            setattr(self, name, value)


def _seat(state: State, seat: SupportsIndex) -> i64:
    if isinstance(seat, int) and 0 <= seat < state.game.players:
        return seat
    return read_seat(state.game, seat)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
