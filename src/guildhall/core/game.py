"""A game with its pack, players and options settled. All its states share it."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from guildhall.core.errors import GuildhallError, Problem
from guildhall.core.options import Number, Option, read_options

if TYPE_CHECKING:
    from guildhall.core.learning import Learning
    from guildhall.core.pack import Pack, Row
    from guildhall.core.state import State


@dataclass(frozen=True)
class Face:
    """One side of a card: a template that draws a whole `<svg>`, given `data` as `card`."""

    template: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Card:
    """A card or tile as it is previewed and printed. Sizes are in millimetres."""

    name: str
    copies: int
    front: Face
    back: Face | None = None
    width: float = 63
    height: float = 88
    shape: Literal["card", "hex"] = "card"
    transparent: bool = False


@dataclass(frozen=True)
class SearchSettings:
    """How the bots' search suits a game. The defaults suit one with no evaluation."""

    iterations: int = 1000  # Playouts in one search by `strong`, when it is given no budget.
    breadth: int = 5  # Positions evaluated while planning the turn, for each playout.
    playout: int = 100  # Turns that a playout lasts, by `turn_number`. The first is this one.
    trust: float = 0.1  # The weight, 0 to 1, of a plan's own evaluation beside its playouts.
    caution: float = 0  # The standard errors by which a plan must beat the policy's own move.
    field: int = 0  # If set, so many plans race, and the policy completes open ones to that end.
    normal: int = 20  # `normal` searches this many times less than `strong`.


@dataclass(frozen=True)
class FirstGame:
    """A short game for a newcomer, against easy bots. `templates/guide.html` holds its lessons."""

    about: str  # What is different from a full game, in a sentence.
    deal: str = "first game"  # Names the deal, so that it can be a gentle one.
    options: Mapping[str, object] = field(default_factory=dict)
    # Changes to the standard pack, for every row of a "SHEET" or for those of a "SHEET/NAME".
    cells: Mapping[str, Mapping[str, object]] = field(default_factory=dict)


class Game:
    """A game sets the class attributes and writes `prepare` and `new_state`."""

    id: ClassVar[str]
    title: ClassVar[str]
    designer: ClassVar[str] = ""
    blurb: ClassVar[str] = ""
    min_players: ClassVar[int] = 2  # Also the default.
    max_players: ClassVar[int] = 2
    cooperative: ClassVar[bool] = False  # All win or lose together; true of a solo game.
    zero_sum_duel: ClassVar[bool] = False  # With two players it is zero-sum, though more may play.
    has_secrets: ClassVar[bool] = False  # Whether one seat knows what another does not.
    marks_seats: ClassVar[bool] = False  # Its text is made by `sentence`, and is never searched.
    table_events: ClassVar[tuple[str, ...]] = ()  # Besides "resign", which every game has.
    latest_revision: ClassVar[int] = 1  # Raised by a rules fix that would change a replay.
    sheets: ClassVar[tuple[type[Row], ...]] = ()
    harmful_sheets: ClassVar[tuple[str, ...]] = ()  # The lab calls their cards hard or easy.
    search: ClassVar[SearchSettings] = SearchSettings()
    bot_learning: ClassVar[Learning | None] = None  # With none, training uses the observation.
    first_game: ClassVar[FirstGame | None] = None
    score_unit: ClassVar[str] = "point"  # What `seat_scores` counts.
    low_score_wins: ClassVar[bool] = False

    action_count: int  # Bounds the players' actions and chance's outcomes alike.
    max_length: int | None  # Bounds their number in one game. None in an endless mode.

    def __init__(
        self,
        pack: Pack,
        players: int | None = None,
        options: Mapping[str, object] | None = None,
        revision: int | None = None,
    ) -> None:
        self.pack = pack
        self.players = self.min_players if players is None else self._read_players(players)
        self.options = read_options(self.options_for(pack), options or {}, self.players)
        self.revision = revision_of(type(self), revision)
        self.prepare()

    def prepare(self) -> None:
        """Set `action_count` and `max_length`, and compile the pack into tables for states."""
        raise NotImplementedError

    def new_state(self) -> State:
        raise NotImplementedError

    @classmethod
    def options_for(cls, pack: Pack) -> Sequence[Option]:
        return ()

    @classmethod
    def check_pack(cls, pack: Pack) -> Iterable[Problem]:
        """Errors and warnings that no single cell shows, such as too few cards."""
        return ()

    @classmethod
    def folder(cls) -> Path:
        """Where the game keeps `standard/`, `templates/` and `static/`."""
        return Path(sys.modules[cls.__module__].__file__ or "").parent

    def idle_answer(self, state: State) -> int | None:
        """The one useful move, if the others are idle. A table's page then asks no question."""
        return None

    def scene(self, view: Mapping[str, Any], page: str) -> Mapping[str, Any]:
        """More for a template to draw with, worked out from the view and the pack alone."""
        return {}

    def terminal_board(self, view: Mapping[str, Any]) -> object:
        """The view as something that Rich can print."""
        return view

    def observe(self, view: Mapping[str, Any]) -> list[float] | None:
        """The view as numbers from 0 to 1, always as many. None asks for a generic encoding."""
        return None

    def lead(self, state: State, seat: int) -> float | None:
        """The seat's lead in points, where a hint should show it. It may use no secret."""
        return None

    def seat_scores(self, state: State) -> list[int] | None:
        """Each seat's points in the game's own terms, if it has any."""
        return None

    def cards(self) -> Sequence[Card]:
        return ()

    def _read_players(self, players: object) -> int:
        least, most = self.min_players, self.max_players
        try:
            return Number("players", "", "", least, least, most).read(players)
        except GuildhallError:
            span = f"{least} to {most}" if least < most else str(least)
            noun = "player" if most == 1 else "players"
            raise GuildhallError(f"{self.title} is for {span} {noun}, not {players}.") from None

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        older = f", revision={self.revision}" if self.revision < self.latest_revision else ""
        return f"guildhall.load({self.id!r}, players={self.players}{older}{options})"


def revision_of(kind: type[Game], asked: object) -> int:
    """The revision of the rules that was asked for, checked. None is the latest."""
    if asked is None:
        return kind.latest_revision
    if isinstance(asked, bool) or not isinstance(asked, Integral) or int(asked) < 1:
        raise GuildhallError(f"A revision is a whole number from 1, not {repr(asked)[:40]}.")
    if int(asked) > kind.latest_revision:
        raise GuildhallError(
            f"This version has the rules of {kind.title} up to revision "
            f"{kind.latest_revision}, not revision {asked}. Upgrade Guildhall."
        )
    return int(asked)
