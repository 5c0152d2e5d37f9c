"""A battle, phase by phase. It stops for each choice, so a half-fought one is plain data."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import has, lowest, several
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import contracts
from guildhall.games.neuroshima.rules.attacks import (
    Blow,
    attacks_with_a_target,
    detonate,
    explode,
    strike,
)
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import CELLS, line
from guildhall.games.neuroshima.rules.medics import able_medics, attackers, carers, patients
from guildhall.games.neuroshima.rules.tiles import (
    CAPITAL,
    CONTRACT,
    EXPLOSION,
    EXPLOSIVES,
    EXTRA_ATTACK,
    QUARTERMASTER,
    SHARPSHOOTER,
)
from guildhall.games.neuroshima.text import battles as story

# Stages. A blow outside battle, from an instant, goes through the last three.
OPENING: Final = 0
CALLING: Final = 1
STRIKING: Final = 2
TENDING: Final = 3
OVER: Final = 4

BEFORE_PHASES: Final = -1
# Where each unit's counts start in `tally`.
_USED: Final = 0  # Printed Initiatives that have come up.
_LAST: Final = CELLS  # The phase in which the last of them did.
_CONVERTED: Final = 2 * CELLS
_BLANK: Final[vec[i64]] = zeros(3 * CELLS)


@mypyc_attr(serializable=True)
class Battle:
    def __init__(self, stage: i64, tally: vec[i64], blows: list[Blow]) -> None:
        self.stage = stage
        self.tally = tally
        self.blows = blows
        self.phase: i64 = BEFORE_PHASES
        self.fighters: i64 = 0  # Units with an Initiative.
        self.contracts: i64 = 0
        self.paid: i64 = 0
        self.refused: i64 = 0
        self.strikers: i64 = 0  # Those of this phase that have yet to strike.
        self.exploded: i64 = 0
        self.spent: i64 = 0  # Medics.
        self.capitalised: i64 = 0
        # The orders for the first of `strikers`, and the attack that a Medic is to cancel.
        self.answered: i64 = ask.NOTHING
        self.converted: i64 = 0
        self.aimed: i64 = 0
        self.patient: i64 = -1
        self.attacker: i64 = -1
        # The choice that it is waiting for.
        self.question: i64 = ask.NOTHING
        self.chooser: i64 = 0
        self.offered: i64 = 0
        self.subject: i64 = -1

    def copy(self) -> Battle:
        twin = Battle(self.stage, self.tally[:], self.blows.copy())
        twin.phase = self.phase
        twin.fighters = self.fighters
        twin.contracts = self.contracts
        twin.paid = self.paid
        twin.refused = self.refused
        twin.strikers = self.strikers
        twin.exploded = self.exploded
        twin.spent = self.spent
        twin.capitalised = self.capitalised
        twin.answered = self.answered
        twin.converted = self.converted
        twin.aimed = self.aimed
        twin.patient = self.patient
        twin.attacker = self.attacker
        twin.question = self.question
        twin.chooser = self.chooser
        twin.offered = self.offered
        twin.subject = self.subject
        return twin

    def advance(self, board: Board) -> None:
        """Go on until a question comes up, units leave the board, or it is over."""
        if self.stage == OPENING:
            self._open(board)
        while self.stage == CALLING:
            if self.contracts and contracts.collect(self, board):
                return
            self._call_strikers(board)
        if self.stage == STRIKING:
            self._strike(board)
        if self.stage == TENDING and not (board.medics and self._send_medics(board)):
            self._land(board)

    def answer(self, board: Board, action: i64) -> None:
        question, cell = self.question, self.subject
        self.question = ask.NOTHING
        if question == ask.CONTRACTS:
            contracts.answer(self, board, action)
        elif question == ask.EXPLODE:
            self.answered = ask.EXPLODE
            if action == ask.YES:
                self.exploded |= 1 << cell
        elif question == ask.CONVERT and action == ask.NO:
            self.answered = ask.CONVERT
        elif question == ask.CONVERT:
            self.converted |= 1 << action
            self.tally[_CONVERTED + cell] += 1
            if board.log is not None:
                story.converts(board, cell, action)
        elif question == ask.AIM:
            self.aimed |= 1 << action
        elif question == ask.PROTECT:
            self.patient = action
        elif question == ask.AGAINST:
            self.attacker = action
        else:
            self._spend(board, action)

    def put(self, question: i64, chooser: i64, offered: i64, subject: i64) -> bool:
        """Put a question to a seat. It returns True, for "the battle must wait"."""
        self.question = question
        self.chooser = chooser
        self.offered = offered
        self.subject = subject
        return True

    # Whose phase it is.

    def _open(self, board: Board) -> None:
        cells = board.occupied
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            tile = board.tiles[cell]
            if tile.powers & EXPLOSIVES:  # Paid Explosives never attack.
                if detonate(board, cell, self.blows):
                    self.exploded |= 1 << cell
            elif len(tile.initiative):
                self.fighters |= 1 << cell
                if tile.powers & CONTRACT:
                    self.contracts |= 1 << cell
        if self.exploded:
            self.stage = TENDING
        else:
            self._next_phase(board)

    def _next_phase(self, board: Board) -> None:
        self.paid = 0
        self.fighters &= board.occupied
        self.stage = CALLING if board.fighting and self.phase != 0 else OVER
        if self.stage == OVER:
            return
        if self.phase != BEFORE_PHASES:
            self.phase -= 1
            return
        self.phase = 0
        cells = self.fighters
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            first = board.tiles[cell].initiative[0] + board.haste(cell)
            if first > self.phase:
                self.phase = first

    def is_due(self, board: Board, cell: i64, commit: bool) -> bool:
        """Whether a unit has an attack in this phase. `commit` uses up the Initiatives passed."""
        printed = board.tiles[cell].initiative
        used, last = self.tally[_USED + cell], self.tally[_LAST + cell]
        due = False
        if used < len(printed):
            haste = board.haste(cell)
            while used < len(printed):
                now = printed[used] + haste
                now = now if now > 0 else 0
                if now < self.phase:
                    break
                due = due or now == self.phase
                used += 1
                last = now
            if commit:
                self.tally[_USED + cell] = used
                self.tally[_LAST + cell] = last
        if due or used < len(printed):
            return due
        return last - self.phase <= board.bonus(cell, EXTRA_ATTACK)

    def _call_strikers(self, board: Board) -> None:
        due: i64 = 0
        cells = self.fighters & board.occupied
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            if self.is_due(board, cell, True):
                due |= 1 << cell
        if board.log is not None and due:
            story.phase(board, self.phase, due)
        self.strikers = due & ~board.netted
        if self.strikers:
            self.stage = STRIKING
        else:
            self._next_phase(board)

    # Attacks.

    def _strike(self, board: Board) -> None:
        while self.strikers:
            cell = lowest(self.strikers)
            if self._ask_for_orders(board, cell):
                return
            if has(self.exploded, cell):
                explode(board, cell, self.blows)
            else:
                strike(board, cell, self.converted, self.aimed, self.blows)
            self.strikers &= self.strikers - 1
            self.answered = ask.NOTHING
            self.converted = 0
            self.aimed = 0
        self.stage = TENDING

    def _ask_for_orders(self, board: Board, cell: i64) -> bool:
        powers, seat = board.tiles[cell].powers, board.side(cell)
        if powers & EXPLOSION and self.answered < ask.EXPLODE:
            return self.put(ask.EXPLODE, seat, ask.YES_OR_NO, cell)
        if has(self.exploded, cell):
            return False
        spare = board.bonus(cell, QUARTERMASTER) - self.tally[_CONVERTED + cell]
        if spare > 0 and self.answered < ask.CONVERT:
            attacks = attacks_with_a_target(board, cell) & ~self.converted
            if attacks:
                return self.put(ask.CONVERT, seat, attacks | 1 << ask.NO, cell)
        if powers & SHARPSHOOTER:
            attacks = attacks_with_a_target(board, cell)
            shots = (attacks & self.converted) | (attacks & ~self.converted) >> 6
            for direction in range(i64(6)):
                targets = line(cell, direction) & board.units(1 - seat)
                if has(shots, direction) and several(targets) and not targets & self.aimed:
                    return self.put(ask.AIM, seat, targets, cell)
        return False

    # Medics, and the end of a phase.

    def _send_medics(self, board: Board) -> bool:
        """Spend each Medic that can help. True if its side must choose first."""
        while self.blows:
            able = able_medics(board, self.blows, self.spent | self.exploded)
            if self.patient < 0:
                options = patients(board, self.blows, able, self.spent)
                if not options:
                    break
                options = options & board.units(0) or options
                if several(options):
                    return self.put(ask.PROTECT, board.side(lowest(options)), options, -1)
                self.patient = lowest(options)
            seat = board.side(self.patient)
            if self.attacker < 0:
                options = attackers(self.blows, self.patient)
                if several(options):
                    return self.put(ask.AGAINST, seat, options, self.patient)
                self.attacker = lowest(options)
            options = carers(board, self.patient, able)
            if several(options):
                return self.put(ask.SPEND, seat, options, self.patient)
            self._spend(board, lowest(options))
        return False

    def _spend(self, board: Board, medic: i64) -> None:
        patient, attacker = self.patient, self.attacker
        if board.log is not None:
            story.saves(board, medic, patient, attacker)
        self.blows = [b for b in self.blows if b.target != patient or b.source != attacker]
        self.spent |= 1 << medic
        self.patient = -1
        self.attacker = -1

    def _land(self, board: Board) -> None:
        if self.blows or self.exploded or self.spent:
            for blow in self.blows:
                board.wound(blow.target, blow.wounds)
            dead = (board.dying() | self.exploded) & ~self.spent
            if board.log is not None:
                story.casualties(board, dead, self.blows)
            if dead and board.fighting:
                self._earn_capital(board, dead)
            self._remove(board, dead)
        self._next_phase(board)

    def _earn_capital(self, board: Board, dead: i64) -> None:
        for blow in self.blows:
            tile = board.tiles[blow.source]
            if tile.powers & CAPITAL and not has(self.capitalised, blow.source):
                seat = board.side(blow.source)
                if has(dead & board.units(1 - seat), blow.target):
                    self.capitalised |= 1 << blow.source
                    gained = board.earn(seat, tile.capital)
                    if board.log is not None:
                        story.capital(board, blow.source, gained)

    def _remove(self, board: Board, dead: i64) -> None:
        leaving = dead | self.spent
        cells = leaving
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            if has(dead, cell):
                board.destroy(cell)
            else:
                board.discard(cell)
        self.blows.clear()
        self.exploded = 0
        self.spent = 0
        if leaving:
            board.settle()


def open_battle(board: Board) -> Battle:
    board.fighting = True
    return Battle(OPENING, _BLANK[:], [])


def skirmish(strikers: i64, blows: list[Blow]) -> Battle:
    """Blows outside a battle, which Medics may still cancel."""
    battle = Battle(STRIKING, _BLANK[:], blows)
    battle.strikers = strikers
    return battle
