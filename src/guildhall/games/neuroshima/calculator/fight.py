"""Fights one battle on a position, with its reasons and its choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from guildhall.core.bits import members
from guildhall.core.events import Event, heard_by
from guildhall.core.pack import Pack
from guildhall.core.sentences import sentence
from guildhall.games.neuroshima.calculator.choices import Choice, assumed, choices_for, ordered
from guildhall.games.neuroshima.calculator.reading import Layout, read_position, sides_in
from guildhall.games.neuroshima.pack.options import line_up
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import ending, flow, rounds
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import CELLS, PLACES
from guildhall.games.neuroshima.rules.modes import SCORE, Lineup
from guildhall.games.neuroshima.rules.position import ON_ITS_OWN, Position
from guildhall.games.neuroshima.rules.rulings import Rulings
from guildhall.games.neuroshima.rules.wounds import hq_points
from guildhall.games.neuroshima.text import log, notation
from guildhall.games.neuroshima.text.ending import verdict
from guildhall.games.neuroshima.text.prompts import prompt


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
        how = "Assumed" if self.assumed else "Chosen"
        return sentence("{}: {} {}: {}.", self.when, self.prompt, how, taken)


@dataclass(frozen=True)
class Result:
    board: Board  # After the battle.
    events: Sequence[Event]
    decisions: Sequence[Decision]
    unused: Sequence[int]  # The numbers, from 1, of the given choices that never came up.
    homes: Sequence[int]  # For each hex, where the unit now on it began.
    verdict: str  # Were this the last battle. Empty unless every side began with an HQ.

    def survivors(self) -> list[list[int]]:
        board = self.board
        return sorted([*PLACES[cell], board.wounds[cell]] for cell in members(board.occupied))

    def points(self, seat: int) -> int:
        scored = self.board.lineup.mode == SCORE
        return self.board.reserves.scores[seat] if scored else hq_points(self.board, seat)

    def lines(self) -> list[dict[str, Any]]:
        return heard_by(self.events, None)

    def as_data(self) -> dict[str, Any]:
        notes = {
            "assumed": [each.sentence() for each in self.decisions if each.assumed],
            "unused_choices": list(self.unused),
        }
        return {"survivors": self.survivors()} | {key: n for key, n in notes.items() if n}


class Calculator:
    """Resolves positions with one pack's tiles."""

    def __init__(self, pack: Pack, revision: int) -> None:
        self.pack = pack
        self._rulings = Rulings(revision)
        self._lineups: dict[tuple[str, ...], Lineup] = {}

    def lineup(self, armies: Sequence[str]) -> Lineup:
        key = tuple(armies)
        if key not in self._lineups:
            options = {"armies": key, "mode": "duel", "reinforcements": "no"}
            self._lineups[key] = line_up(self.pack, options, self._rulings)
        return self._lineups[key]

    def resolve(self, data: object) -> Result:
        """Raises GuildhallError, naming the unit, if the position is impossible."""
        sides = sides_in(data, self.pack)
        lineup = self.lineup([army for _, army in sides])
        return fight(read_position(data, self.pack, lineup, sides))


def begin(board: Board) -> tuple[Position, list[Event]]:
    """A battle after which nothing follows, fought up to its first question."""

    def start(position: Position, cause: int) -> None:
        rounds.start_battle(position, cause)
        flow.carry_on(position)

    position = flow.opening(board.lineup)
    position.board, position.question = board.copy(), ask.NOTHING
    return position, log.told(position, start, ON_ITS_OWN)


def fight(layout: Layout) -> Result:
    position, events = begin(layout.board)
    rank, given = _rank(layout.board), layout.choices
    homes = list(range(CELLS))
    decisions: list[Decision] = []
    used: set[Choice] = set()
    while (battle := position.battle) is not None:
        order = ordered(position, battle, given, homes)
        action = order[0] if order else assumed(position, battle, given, rank, homes)
        used.update(order[1] if order else ())
        options = [
            Option(
                notation.describe(position, each),
                choices_for(position, battle, each, homes),
                each == action,
            )
            for each in members(position.offered)
        ]
        when = f"Initiative {battle.phase}" if battle.phase >= 0 else "At the start"
        decisions.append(Decision(when, prompt(position), options, order is None))
        if position.question == ask.CHARGE and action != ask.NO:
            homes[action] = homes[position.cell]
        events += log.told(position, flow.answer, action)
    # A Medic with one thing to do does it unasked, and so does an unpaid Warrior leave.
    saved = {event.data["at"] for event in events if event.kind == "medic"}
    unused = [
        number
        for number, choice in enumerate(given, 1)
        if choice not in used and choice.protect not in saved and choice.pay is not False
    ]
    board, seats = position.board, range(layout.board.lineup.seats)
    whole = all(layout.board.hqs & layout.board.owned(seat) for seat in seats)
    end = verdict(board, ending.leaders(position), ending.contenders(position)) if whole else ""
    return Result(board, events, decisions, unused, homes, end)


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
