"""A game in progress, as plain data. The other modules here hold the rules that move it on."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.battle_state import Battle
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.deck import Player
from guildhall.games.neuroshima.rules.reserves import owned_by
from guildhall.games.neuroshima.rules.tiles import NO_EFFECT, Tile

# Stages.
SETUP: Final = 0
DRAWING: Final = 1
ACTING: Final = 2
CLOSING: Final = 3  # The turn ends as soon as nothing is pending.
FOUGHT: Final = 4

# Progress through the order of a turn.
START: Final = 0
TRADED: Final = 1  # Black Market has been played. An Implant may still follow.
UNDER_WAY: Final = 2

# Why a battle is fought.
BATTLE_TILE: Final = 0
FULL_BOARD: Final = 1
STILL_FULL: Final = 2
FINAL: Final = 3
TIE_BREAK: Final = 4
ON_ITS_OWN: Final = 5  # In the calculator, where nothing follows it.


@mypyc_attr(serializable=True)
class Turn:
    def __init__(self, number: i64, slot: i64, mover: i64, stage: i64, hand_size: i64) -> None:
        self.number = number  # From 1.
        self.slot = slot  # Counts through the rounds of turns, those of players who are out too.
        self.mover = mover
        self.stage = stage
        self.hand_size = hand_size  # What the mover draws up to.
        self.progress: i64 = START
        self.owes_discard = False
        self.plays: i64 = 0
        self.dragged: i64 = 0  # The Holes that have been used.
        self.gripped = False  # The tentacles marker has been placed.

    def copy(self) -> Turn:
        twin = Turn(self.number, self.slot, self.mover, self.stage, self.hand_size)
        twin.progress = self.progress
        twin.owes_discard = self.owes_discard
        twin.plays = self.plays
        twin.dragged = self.dragged
        twin.gripped = self.gripped
        return twin

    def implant_in_time(self) -> bool:
        return self.progress < UNDER_WAY


@mypyc_attr(serializable=True)
class Ending:
    """How near the end is, and who can still win."""

    def __init__(self) -> None:
        self.final_turn: i64 = 0  # The turn that a deciding battle follows, once that is known.
        self.final_slot: i64 = 0
        self.tie_break = False
        self.refights: i64 = 0
        self.before: Board | None = None  # As a full board began to fight again.
        self.out: i64 = 0  # Sets of seats.
        self.resigned: i64 = 0

    def copy(self) -> Ending:
        twin = Ending()
        twin.final_turn = self.final_turn
        twin.final_slot = self.final_slot
        twin.tie_break = self.tie_break
        twin.refights = self.refights
        twin.before = self.before
        twin.out = self.out
        twin.resigned = self.resigned
        return twin


@mypyc_attr(serializable=True)
class Position:
    def __init__(self, board: Board, players: list[Player], turn: Turn, ending: Ending) -> None:
        self.board = board
        self.players = players
        self.turn = turn
        self.ending = ending
        self.battle: Battle | None = None
        self.cause: i64 = BATTLE_TILE  # Of the latest battle.
        self.battles: i64 = 0
        self.terrorised: i64 = 0  # A set of seats.
        # The open question, who must answer it, and the legal answers.
        self.question: i64 = ask.NOTHING
        self.acting: i64 = 0
        self.offered: i64 = 0
        # What the steps of the move so far have settled.
        self.tile: Tile | None = None
        self.cell: i64 = -1
        self.effect: i64 = NO_EFFECT
        self.cells: i64 = 0  # An area, a move's Transports, Objects yet to Dance, or victims.
        self.paid = False  # For the tile being placed.
        self.owed: i64 = 0  # Tiles that are yet to be lost to Sabotage, or shed from the hand.
        self.victim: i64 = 0  # Of the Sabotage.
        self.shed_for: i64 = 0  # The action REDRAW or DANCE.

    def copy(self) -> Position:
        players = [player.copy() for player in self.players]
        twin = Position(self.board.copy(), players, self.turn.copy(), self.ending.copy())
        battle = self.battle
        twin.battle = None if battle is None else battle.copy()
        twin.cause = self.cause
        twin.battles = self.battles
        twin.terrorised = self.terrorised
        twin.ask(self.question, self.acting, self.offered)
        twin.tile = self.tile
        twin.cell = self.cell
        twin.effect = self.effect
        twin.cells = self.cells
        twin.paid = self.paid
        twin.owed = self.owed
        twin.victim = self.victim
        twin.shed_for = self.shed_for
        return twin

    def ask(self, question: i64, seat: i64, offered: i64) -> None:
        self.question = question
        self.acting = seat
        self.offered = offered

    def hand(self) -> list[Tile]:
        """The mover's."""
        return self.players[self.turn.mover].hand

    def drawing(self) -> i64:
        """The seat whose deck chance draws from."""
        return self.turn.mover if self.question == ask.DRAW else self.victim

    def tiles_left(self, seat: i64) -> i64:
        """In a seat's deck, with those that have returned to its top."""
        returned = self.board.reserves.returned
        return self.players[seat].left + (len(owned_by(returned, seat)) if returned else 0)

    def is_boarding(self) -> bool:
        return self.question == ask.GIVE_WAY and self.effect == NO_EFFECT
