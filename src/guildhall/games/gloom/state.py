"""A position in Gloom."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import draw, weights, zeros
from guildhall.core.chance import ChanceKey
from guildhall.core.events import NotePrompt
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State
from guildhall.games.gloom.bot import evaluate as judgement
from guildhall.games.gloom.rules import actions as legality
from guildhall.games.gloom.rules import resolving, tasks, turns
from guildhall.games.gloom.rules.piles import Piles, full_deck
from guildhall.games.gloom.rules.tableau import Tableau, empty_tableau
from guildhall.games.gloom.rules.tables import (
    DISCARD_HAND,
    FIRST_CHARACTER,
    FIRST_FAMILY,
    NOTHING,
    PASS,
    Box,
)
from guildhall.games.gloom.text import log as telling
from guildhall.games.gloom.text import notation, refusals
from guildhall.games.gloom.views import view

if TYPE_CHECKING:
    from guildhall.core.game import Game


@mypyc_attr(serializable=True)
class GloomState(State):
    def __init__(
        self,
        game: Game,
        tableau: Tableau,
        piles: Piles,
        agenda: vec[i64],
        families: vec[i64],
        misses: vec[i64],
    ) -> None:
        super().__init__(game, tableau.box.action_count)
        self.box = tableau.box
        self.tableau = tableau
        self.piles = piles
        self.task: i64 = tasks.FIRST_PLAYER  # The one being decided. It is off the agenda.
        self.agenda = agenda
        self.families = families  # For each seat, or -1 until it has chosen.
        self.misses = misses  # The turns that each seat has yet to miss.
        self.turn: i64 = 0  # Whose it is.
        self.turns: i64 = 0  # How many are over.
        self.plays: i64 = 0  # Cards played in this turn, by anyone.
        self.ending: i64 = NOTHING

    def copy(self) -> GloomState:
        twin = GloomState(
            self.game,
            self.tableau.copy(),
            self.piles.copy(),
            self.agenda[:],
            self.families[:],
            self.misses[:],
        )
        twin.task = self.task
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

    def moves(self) -> list[int]:
        return legality.moves(self)

    def allows(self, action: i64) -> bool:
        if self.acting != CHANCE:
            return legality.allows(self, action)
        if tasks.kind(self.task) == tasks.FIRST_PLAYER:
            return action < self.box.players
        card = action - self.box.first_card
        return 0 <= card < len(self.piles.deck) and self.piles.deck[card] > 0

    def play(self, action: i64) -> None:
        box, kind, seat = self.box, tasks.kind(self.task), self.acting
        if kind == tasks.PENDING and action == PASS:
            # A pass is told to nobody: it would show who had been asked.
            asked = resolving.ask_after(self, seat)
            if asked != tasks.DONE:
                self.acting = asked
                return
        elif action >= box.first_play:
            resolving.play_card(self, seat, box.card_of(action), box.target_of(action))
        elif action >= box.first_card:
            self._deal_or_discard(action - box.first_card)
        elif kind == tasks.FIRST_PLAYER:
            turns.set_up(self, action)
        elif kind == tasks.CHOOSE_FAMILY:
            turns.choose_family(self, seat, action - FIRST_FAMILY)
        elif kind == tasks.SET_ASIDE:
            turns.set_aside(self, seat, action - FIRST_CHARACTER)
        elif kind == tasks.MOVE:
            resolving.move_modifier(self, tasks.target(self.task), action - FIRST_CHARACTER)
        elif action == DISCARD_HAND:
            turns.discard_hand(self, seat)
        elif self.log is not None:
            telling.passed(self, seat)
        turns.advance(self)

    def _deal_or_discard(self, card: i64) -> None:
        kind, seat, left = tasks.kind(self.task), tasks.seat(self.task), tasks.number(self.task)
        if kind == tasks.DEAL:
            self.piles.deal(card, seat)
        else:
            self.piles.take(card, seat)
            self.piles.discard(card)
            if self.log is not None:
                telling.discarded(self, seat, [card], whole_hand=False)
        if left > 1:
            self.push(tasks.task(kind, seat, left - 1))

    def outcome(self) -> list[int]:
        return turns.outcome(self)

    def turn_number(self) -> int:
        return self.turns

    def pieces(self) -> dict[str, int]:
        return view.pieces(self)

    # Chance and secrets.

    def chance_weights(self) -> list[tuple[int, int]]:
        if tasks.kind(self.task) == tasks.FIRST_PLAYER:
            return [(seat, 1) for seat in range(self.box.players)]
        return weights(self.piles.deck, self.box.first_card)

    def roll(self, rng: Rng) -> i64:
        if tasks.kind(self.task) == tasks.FIRST_PLAYER:
            return rng.below(self.box.players)
        return self.box.first_card + draw(self.piles.deck, self.piles.deck_size, rng)

    def chance_key(self) -> ChanceKey:
        if tasks.kind(self.task) == tasks.FIRST_PLAYER:
            return ChanceKey("first player")
        return ChanceKey(f"deck, shuffle {self.piles.shuffles}", deck=True)

    def actor_is_secret(self) -> bool:
        return self.acting >= 0 and tasks.kind(self.task) == tasks.PENDING

    def redeal(self, seat: i64, rng: Rng) -> None:
        self.piles.redeal(seat, rng)
        if self.actor_is_secret() and self.acting != seat:
            # How far the asking has got is hidden too, so it starts again.
            self.acting = resolving.next_to_ask(self, tasks.seat(self.task))
            if self.acting == seat:
                self.acting = resolving.next_to_ask(self, seat)

    # For people.

    def view(self, seat: int | None) -> dict[str, Any]:
        return view.view(self, seat)

    def side(self, seat: int) -> str:
        return view.family_name(self, seat)

    def to_text(self, action: int) -> str:
        return notation.to_text(self, action)

    def describe(self, action: int) -> str:
        return notation.describe(self, action)

    def picks(self, action: int) -> list[str]:
        return notation.picks(self, action)

    def note_prompt(self, action: int) -> NotePrompt | None:
        return notation.note_prompt(self, action)

    def why_not(self, action: int) -> str:
        return refusals.why_not(self, action)

    def near_misses(self) -> list[int]:
        return refusals.near_misses(self)

    # For bots.

    def evaluate(self, seat: i64) -> float:
        return judgement.evaluate(self, seat)

    def sensible_moves(self) -> list[int]:
        return judgement.sensible_moves(self)

    def policy(self, rng: Rng) -> i64:
        return judgement.policy(self, rng)


def opening(game: Game, box: Box) -> GloomState:
    families, misses = vec[i64]([-1] * box.players), zeros(box.players)
    state = GloomState(game, empty_tableau(box), full_deck(box), zeros(0), families, misses)
    state.acting = CHANCE
    if box.first != CHANCE:
        state.play(box.first)
    return state
