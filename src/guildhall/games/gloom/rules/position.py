"""A position in Gloom: the table, the piles, and what is still to happen."""

from __future__ import annotations

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.state import CHANCE
from guildhall.games.gloom.rules import tasks
from guildhall.games.gloom.rules.piles import Piles, full_deck
from guildhall.games.gloom.rules.tableau import Tableau, empty_tableau
from guildhall.games.gloom.rules.tables import NOTHING, Box


@mypyc_attr(serializable=True, acyclic=True)
class Position:
    def __init__(
        self,
        tableau: Tableau,
        piles: Piles,
        agenda: vec[i64],
        families: vec[i64],
        deferred: vec[i64],
    ) -> None:
        self.box = tableau.box
        self.tableau = tableau
        self.piles = piles
        self.acting: i64 = CHANCE
        self.task: i64 = tasks.FIRST_PLAYER  # The one being decided. It is off the agenda.
        self.agenda = agenda
        # A play that has named the first of its two characters. Only its player knows of it.
        self.begun: i64 = NOTHING
        self.families = families  # For each seat, or -1 until it has chosen.
        self.deferred = deferred  # Tasks for later turns: misses, skipped draws and saved plays.
        self.turn: i64 = 0  # Whose it is.
        self.turns: i64 = 0  # How many are over.
        self.plays: i64 = 0  # Cards played in this turn, by anyone.
        self.ending: i64 = NOTHING
        self.facts: list[object] | None = None  # A list only while someone listens.

    def copy(self) -> Position:
        twin = Position(
            self.tableau.copy(),
            self.piles.copy(),
            self.agenda[:],
            self.families[:],
            self.deferred[:],
        )
        twin.acting = self.acting
        twin.task = self.task
        twin.begun = self.begun
        twin.turn = self.turn
        twin.turns = self.turns
        twin.plays = self.plays
        twin.ending = self.ending
        return twin

    def push(self, task: i64) -> None:
        self.agenda = append(self.agenda, task)

    def pop(self) -> i64:
        self.agenda, task = pop(self.agenda)
        return task

    def to_do(self, kind: i64) -> list[int]:
        """The tasks of a kind, the one in hand last."""
        found: list[int] = [task for task in self.agenda if tasks.kind(task) == kind]
        if tasks.kind(self.task) == kind:
            found.append(self.task)
        return found

    def defer(self, task: i64) -> None:
        self.deferred = append(self.deferred, task)

    def in_store(self, kind: i64, seat: i64) -> i64:
        """How many turns the seat has yet to miss, or draws to skip."""
        count: i64 = 0
        for task in self.deferred:
            if task == tasks.task(kind, seat):
                count += 1
        return count

    def serve(self, kind: i64, seat: i64) -> bool:
        """Uses up one of the seat's missed turns or skipped draws, if it has any in store."""
        for place in range(len(self.deferred)):
            if self.deferred[place] == tasks.task(kind, seat):
                self.deferred, _ = pop(self.deferred, place)
                return True
        return False

    def saved_plays(self, seat: i64) -> list[int]:
        return [task for task in self.deferred if _is_saved_by(task, seat)]

    def offer_saved_plays(self, seat: i64) -> None:
        for place in range(len(self.deferred) - 1, -1, -1):
            if _is_saved_by(self.deferred[place], seat):
                self.deferred, task = pop(self.deferred, place)
                self.push(task)


def _is_saved_by(task: i64, seat: i64) -> bool:
    return tasks.seat(task) == seat and tasks.is_free_play(tasks.kind(task))


def before_setup(box: Box) -> Position:
    families = vec[i64]([-1] * box.players)
    return Position(empty_tableau(box), full_deck(box), zeros(0), families, zeros(0))
