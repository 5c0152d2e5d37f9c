"""A game of Gamma Guild in progress."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core import arrays
from guildhall.core.bits import lowest, nth
from guildhall.core.chance import ChanceKey
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State
from guildhall.games.gamma_guild.bot import evaluate as judgement
from guildhall.games.gamma_guild.bot import policy as habits
from guildhall.games.gamma_guild.rules import actions as moves
from guildhall.games.gamma_guild.rules import days
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.column import Column
from guildhall.games.gamma_guild.rules.tables import Setup
from guildhall.games.gamma_guild.text import notation, refusals
from guildhall.games.gamma_guild.views import view

if TYPE_CHECKING:
    from guildhall.core.game import Game


@mypyc_attr(serializable=True)
class GuildState(State):
    def __init__(self, game: Game, setup: Setup, source: GuildState | None = None) -> None:
        super().__init__(game, setup.action_count)
        self.setup = setup
        if source is None:
            self._set_up()
        else:
            self._copy_from(source)

    def _set_up(self) -> None:
        setup = self.setup
        self.acting = CHANCE
        self.columns: list[Column] = [Column(setup.quests[0]) for _ in range(t.COLUMNS)]
        self.unseen: vec[i64] = vec[i64]([1] * len(setup.quests))
        self.where: vec[i64] = vec[i64]([t.DECK] * len(setup.cards))
        self.counts: vec[i64] = arrays.zeros(t.HELD_AS_PERK + 1)  # Guild cards in each place.
        self.counts[t.DECK] = len(setup.cards)
        self.piles: vec[i64] = arrays.zeros(t.HELD_AS_PERK + 1)  # The same, one bit a card.
        self.piles[t.DECK] = (1 << len(setup.cards)) - 1
        self.sums: vec[i64] = arrays.zeros(t.COLUMNS)  # Each quest's members' own levels.
        self.type_counts: vec[i64] = arrays.zeros(t.COLUMNS * t.TYPES)
        self.levels: vec[i64] = setup.levels[:]  # As perks have changed them.
        self.types: vec[i64] = setup.types[:]
        self.day: i64 = 1
        self.completed: i64 = 0
        self.shuffles: i64 = 0
        self.lowered_today: i64 = 0
        # Work still to do before the player acts.
        self.turning_up: i64 = 0
        self.awaits_first_perk: bool = True
        self.unchecked: bool = False
        self.dawning: bool = True
        self.to_draw: i64 = 0
        # The question put to the player, and the perk and member chosen so far.
        self.asking: i64 = t.ASK_MOVE
        self.perk: i64 = t.NONE
        self.member: i64 = t.NONE

    def _copy_from(self, source: GuildState) -> None:
        self.columns = [column.copy() for column in source.columns]
        self.unseen = source.unseen[:]
        self.where = source.where[:]
        self.counts = source.counts[:]
        self.piles = source.piles[:]
        self.sums = source.sums[:]
        self.type_counts = source.type_counts[:]
        self.levels = source.levels[:]
        self.types = source.types[:]
        self.day = source.day
        self.completed = source.completed
        self.shuffles = source.shuffles
        self.lowered_today = source.lowered_today
        self.turning_up = source.turning_up
        self.awaits_first_perk = source.awaits_first_perk
        self.unchecked = source.unchecked
        self.dawning = source.dawning
        self.to_draw = source.to_draw
        self.asking = source.asking
        self.perk = source.perk
        self.member = source.member

    def copy(self) -> GuildState:
        return GuildState(self.game, self.setup, self)

    def put(self, card: i64, place: i64) -> None:
        """Move a guild card. One that leaves play loses what perks did to it."""
        old = self.where[card]
        self.where[card] = place
        self.counts[old] -= 1
        self.counts[place] += 1
        self.piles[old] ^= 1 << card
        self.piles[place] ^= 1 << card
        if old < t.COLUMNS:
            self.sums[old] -= self.levels[card]
            self.type_counts[old * t.TYPES + self.types[card]] -= 1
        if place < t.COLUMNS:
            self.sums[place] += self.levels[card]
            self.type_counts[place * t.TYPES + self.types[card]] += 1
        elif place > t.HAND:
            self.levels[card] = self.setup.levels[card]
            self.types[card] = self.setup.types[card]

    def put_all(self, old: i64, place: i64) -> None:
        while self.piles[old]:
            self.put(lowest(self.piles[old]), place)

    def cards_at(self, place: i64) -> list[int]:
        return [card for card in range(len(self.where)) if self.where[card] == place]

    def moves(self) -> list[int]:
        return moves.legal(self)

    def allows(self, action: i64) -> bool:
        if self.acting != CHANCE:
            return moves.refusal(self, action) == t.ALLOWED
        if self.turning_up != t.NONE:
            return action < len(self.unseen) and self.unseen[action] == 1
        return action < len(self.where) and self.where[action] == t.DECK

    def play(self, action: i64) -> None:
        if self.acting != CHANCE:
            moves.make(self, action)
            return
        if self.turning_up != t.NONE:
            days.turn_up(self, action)
        else:
            days.draw(self, action)
        days.advance(self)

    def outcome(self) -> list[int]:
        return [1 if self.completed == t.COLUMNS * t.ROWS else -1]

    def chance_weights(self) -> list[tuple[int, int]]:
        if self.turning_up != t.NONE:
            return arrays.weights(self.unseen)
        return [(card, 1) for card in self.cards_at(t.DECK)]

    def roll(self, rng: Rng) -> i64:
        if self.turning_up != t.NONE:
            return arrays.draw(self.unseen, arrays.total(self.unseen), rng)
        return nth(self.piles[t.DECK], rng.below(self.counts[t.DECK]))

    def chance_key(self) -> ChanceKey:
        if self.turning_up == t.NONE:
            return ChanceKey(f"guild deck, shuffle {self.shuffles}", deck=True)
        slot = self.columns[self.turning_up].row * t.COLUMNS + self.turning_up
        return ChanceKey("quest deck", deck=True, position=slot)

    def view(self, seat: int | None) -> dict[str, Any]:
        return view.view(self)

    def to_text(self, action: int) -> str:
        return notation.to_text(self, action)

    def describe(self, action: int) -> str:
        return notation.describe(self, action)

    def picks(self, action: int) -> list[str]:
        return notation.picks(self, action)

    def why_not(self, action: int) -> str:
        return refusals.why_not(self, action)

    def near_misses(self) -> list[int]:
        return refusals.near_misses(self)

    def mid_move(self) -> bool:
        return self.perk != t.NONE

    def turn_number(self) -> int:
        return self.day

    def evaluate(self, seat: i64) -> float:
        return judgement.evaluate(self)

    def sensible_moves(self) -> list[int]:
        return habits.sensible_moves(self)

    def policy(self, rng: Rng) -> i64:
        return habits.policy(self, rng)

    def pieces(self) -> dict[str, int]:
        face_up = sum(column.is_open() for column in self.columns)
        return {
            "guild cards": arrays.total(self.counts),
            "miscounted places": sum(
                len(self.cards_at(place)) != self.counts[place] for place in range(len(self.counts))
            ),
            "miscounted levels": sum(
                self.sums[place] != sum(self.levels[card] for card in self.cards_at(place))
                for place in range(t.COLUMNS)
            ),
            "quests": arrays.total(self.unseen) + self.completed + face_up,
        }
