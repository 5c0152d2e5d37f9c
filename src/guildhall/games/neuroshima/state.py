"""A game in progress. The modules beside this one hold the rules that move it on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import draw, total, weights
from guildhall.core.bits import has, members
from guildhall.core.chance import ChanceKey
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State
from guildhall.games.neuroshima.bot import evaluate as judgement
from guildhall.games.neuroshima.bot import policy as instincts
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import flow, turn
from guildhall.games.neuroshima.rules.battle import Battle
from guildhall.games.neuroshima.rules.board import Board, empty_board
from guildhall.games.neuroshima.rules.player import Player
from guildhall.games.neuroshima.rules.tiles import Army, Tile
from guildhall.games.neuroshima.text import notation, refusals
from guildhall.games.neuroshima.views import view as views

if TYPE_CHECKING:
    from guildhall.core.game import Game


@mypyc_attr(serializable=True)
class NeuroshimaState(State):
    def __init__(self, game: Game, board: Board, first: Player, second: Player) -> None:
        super().__init__(game, ask.ACTIONS)
        self.board = board
        self.first = first
        self.second = second
        self.battle: Battle | None = None
        # The open question, its legal answers, and the tile and hex that it is about.
        self.question: i64 = ask.NOTHING
        self.offered: i64 = 0
        self.tile: Tile | None = None
        self.cell: i64 = -1
        self.paid = False  # For the tile being placed.
        self.sabotage: i64 = 0  # Tiles that the opponent has yet to lose.
        # The turn.
        self.stage: i64 = flow.SETUP
        self.turn: i64 = 0  # From 1.
        self.mover: i64 = 0
        self.hand_size: i64 = 0  # What the mover draws up to.
        self.progress: i64 = 0  # How far down the order of a turn the mover has gone.
        self.owes_discard = False
        self.terrorised: i64 = 0  # One bit a seat.
        # The end.
        self.final_turn: i64 = 0  # The turn that a deciding battle follows, once that is known.
        self.tie_break = False
        self.cause: i64 = flow.BATTLE_TILE  # Of the latest battle.
        self.battles: i64 = 0
        self.refights: i64 = 0
        self.before: Board | None = None  # As a full board began to fight again.

    def player(self, seat: i64) -> Player:
        return self.second if seat else self.first

    def ask(self, question: i64, seat: i64, offered: i64) -> None:
        self.question = question
        self.acting = seat
        self.offered = offered

    def implant_in_time(self) -> bool:
        return self.progress < turn.UNDER_WAY

    def battle_decides(self) -> bool:
        return self.stage == flow.FOUGHT and self.cause >= flow.FINAL

    def moves(self) -> list[int]:
        return members(self.offered)

    def allows(self, action: i64) -> bool:
        if self.acting == CHANCE:
            deck = self._drawing().deck
            return action < len(deck) and deck[action] > 0
        return has(self.offered, action)

    def play(self, action: i64) -> None:
        self.board.log = self.log
        flow.answer(self, action)
        self.board.log = None

    def outcome(self) -> list[int]:
        lead = self.board.hq_points(0) - self.board.hq_points(1)
        return [1, -1] if lead > 0 else [-1, 1] if lead < 0 else [0, 0]

    def _drawing(self) -> Player:
        return self.player(self.mover if self.question == ask.DRAW else 1 - self.mover)

    def chance_weights(self) -> list[tuple[int, int]]:
        return weights(self._drawing().deck)

    def chance_key(self) -> ChanceKey:
        player = self._drawing()
        seat = 0 if player is self.first else 1
        return ChanceKey(f"seat {seat} deck, shuffle {player.shuffles}", deck=True)

    def roll(self, rng: Rng) -> i64:
        player = self._drawing()
        return draw(player.deck, player.left, rng)

    def copy(self) -> NeuroshimaState:
        twin = NeuroshimaState(self.game, self.board.copy(), self.first.copy(), self.second.copy())
        battle = self.battle
        twin.battle = None if battle is None else battle.copy()
        twin.question = self.question
        twin.offered = self.offered
        twin.tile = self.tile
        twin.cell = self.cell
        twin.paid = self.paid
        twin.sabotage = self.sabotage
        twin.stage = self.stage
        twin.turn = self.turn
        twin.mover = self.mover
        twin.hand_size = self.hand_size
        twin.progress = self.progress
        twin.owes_discard = self.owes_discard
        twin.terrorised = self.terrorised
        twin.final_turn = self.final_turn
        twin.tie_break = self.tie_break
        twin.cause = self.cause
        twin.battles = self.battles
        twin.refights = self.refights
        twin.before = self.before
        return twin

    def mid_move(self) -> bool:
        if self.acting < 0:
            return False
        return ask.PLACE <= self.question <= ask.SWAP_WITH

    def turn_number(self) -> int:
        return self.turn

    def side(self, seat: int) -> str:
        return self.board.armies[seat].name

    def view(self, seat: int | None) -> dict[str, Any]:
        return views.view(self, seat)

    def pieces(self) -> dict[str, int]:
        return views.pieces(self)

    def to_text(self, action: int) -> str:
        return notation.to_text(self, action)

    def describe(self, action: int) -> str:
        return notation.describe(self, action)

    def picks(self, action: int) -> list[str]:
        return notation.picks(self, action)

    def near_misses(self) -> list[int]:
        return refusals.near_misses(self)

    def why_not(self, action: int) -> str:
        return refusals.why_not(self, action)

    def evaluate(self, seat: i64) -> float:
        standing = judgement.standing(self)
        return -standing if seat else standing

    def sensible_moves(self) -> list[int]:
        return members(instincts.sensible(self))

    def policy(self, rng: Rng) -> i64:
        return instincts.policy(self, rng)


def opening(game: Game, armies: list[Army]) -> NeuroshimaState:
    first = Player(armies[0], armies[0].deck[:], total(armies[0].deck), [])
    second = Player(armies[1], armies[1].deck[:], total(armies[1].deck), [])
    state = NeuroshimaState(game, empty_board(armies), first, second)
    flow.carry_on(state)
    return state
