"""Fights one battle on a position, with its reasons and its choices."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from guildhall.core.bits import members
from guildhall.core.events import Event
from guildhall.core.pack import Pack
from guildhall.games.neuroshima.calculator.choices import Choice, assumed, choices_for, ordered
from guildhall.games.neuroshima.calculator.reading import Position, read_position, sides_in
from guildhall.games.neuroshima.rules import flow
from guildhall.games.neuroshima.rules.actions import NOTHING
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.text import notation

if TYPE_CHECKING:
    from guildhall.games.neuroshima.game import Neuroshima


@dataclass(frozen=True)
class Option:
    label: str
    choices: Sequence[Choice]
    taken: bool


@dataclass(frozen=True)
class Decision:
    """A choice that the battle needed."""

    when: str
    prompt: str
    options: Sequence[Option]
    assumed: bool

    def sentence(self) -> str:
        taken = next(option.label for option in self.options if option.taken)
        return f"{self.when}: {self.prompt} {'Assumed' if self.assumed else 'Chosen'}: {taken}."


@dataclass(frozen=True)
class Result:
    board: Board  # After the battle.
    events: Sequence[Event]
    decisions: Sequence[Decision]
    unused: Sequence[int]  # The numbers, from 1, of the given choices that never came up.

    def survivors(self) -> list[list[int]]:
        board = self.board
        return sorted([*PLACES[cell], board.wounds[cell]] for cell in members(board.occupied))

    def as_data(self) -> dict[str, Any]:
        notes = {
            "assumed": [each.sentence() for each in self.decisions if each.assumed],
            "unused_choices": list(self.unused),
        }
        return {"survivors": self.survivors()} | {key: n for key, n in notes.items() if n}


class Calculator:
    """Resolves positions with one pack's tiles."""

    def __init__(self, kind: type[Neuroshima], pack: Pack, revision: int | None = None) -> None:
        self._revision = revision
        self._kind = kind
        self._pack = pack
        self._games: dict[tuple[str, ...], Neuroshima] = {}

    def game(self, armies: Sequence[str]) -> Neuroshima:
        key = tuple(armies)
        if key not in self._games:
            self._games[key] = self._kind(self._pack, None, {"armies": key}, self._revision)
        return self._games[key]

    def resolve(self, data: object) -> Result:
        """Raises GuildhallError, naming the unit, if the position is impossible."""
        sides = sides_in(data, self._pack)
        game = self.game([army for _, army in sides])
        return fight(game, read_position(data, self._pack, game.armies, sides))


def fight(game: Neuroshima, position: Position) -> Result:
    state = game.new_state()
    state.board = position.board.copy()
    state.question = NOTHING
    events: list[Event] = []
    state.board.log = events
    flow.start_battle(state, flow.ON_ITS_OWN)
    flow.carry_on(state)
    state.board.log = None
    rank, given = _rank(position.board), position.choices
    decisions: list[Decision] = []
    used: set[Choice] = set()
    while (battle := state.battle) is not None:
        order = ordered(state, battle, given)
        action = order[0] if order else assumed(state, battle, given, rank)
        used.update(order[1] if order else ())
        options = [
            Option(state.describe(each), choices_for(state, battle, each), each == action)
            for each in state.moves()
        ]
        when = f"Initiative {battle.phase}" if battle.phase >= 0 else "At the start"
        decisions.append(Decision(when, notation.prompt(state), options, order is None))
        events += state.apply_and_tell(action)
    # A Medic with one thing to do does it unasked, and so does an unpaid Warrior leave.
    saved = {event.data["at"] for event in events if event.kind == "medic"}
    unused = [
        number
        for number, choice in enumerate(given, 1)
        if choice not in used and choice.protect not in saved and choice.pay is not False
    ]
    return Result(state.board, events, decisions, unused)


def _rank(board: Board) -> list[int]:
    """Each hex's number once the board is turned to the one way round that sorts first."""

    def looks(turns: int) -> list[tuple[int, ...]]:
        found = []
        for cell in members(board.occupied):
            tile = board.tiles[cell]
            facing = (board.facing[cell] + turns) % tile.facings
            found.append(
                (_turned(cell, turns), tile.number, facing, board.wounds[cell], tile.deactivated)
            )
        return sorted(found)

    turns = min(range(6), key=looks)
    return [_turned(cell, turns) for cell in range(len(PLACES))]


def _turned(cell: int, turns: int) -> int:
    q, r = PLACES[cell]
    for _ in range(turns):
        q, r = -r, q + r
    return PLACES.index((q, r))
