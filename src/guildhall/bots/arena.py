"""Games between bots, each repeatable from its seed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Protocol

from guildhall.bots.levels import Bot
from guildhall.core.chance import Dealer
from guildhall.core.errors import GuildhallError
from guildhall.core.events import Event
from guildhall.core.game import Game
from guildhall.core.state import CHANCE, State
from guildhall.core.text import count


class Entrant(Protocol):
    """Makes a fresh bot for each game, as a BotSpec does."""

    def make(self, seed: int) -> Bot: ...


@dataclass(frozen=True)
class Played:
    state: State  # As the game ended, or as the limit left it.
    decisions: int  # The seats' moves that had two options or more.
    actions: list[int]  # Every move and chance outcome, in order.
    events: list[Event]  # Empty unless they were asked for.


def play_game(
    game: Game,
    entrants: Sequence[Entrant],
    seed: int | str,
    *,
    events: bool = False,
    limit: int | None = None,
) -> Played:
    """Play one game with an entrant in each seat, stopping early after `limit` decisions.

    The seed names the deal, which stays the same whatever the bots, the pack or the options.
    """
    if len(entrants) != game.players:
        raise GuildhallError(f"The game has {count(game.players, 'seat')}, not {len(entrants)}.")
    if game.max_length is None and limit is None:
        raise GuildhallError(
            f"{game.title} never ends with these options. Choose a mode that ends, or give a limit."
        )
    bots = [entrant.make(_bot_seed(seed, seat)) for seat, entrant in enumerate(entrants)]
    state, dealer = game.new_state(), Dealer(seed)
    actions: list[int] = []
    told: list[Event] = []
    decisions = 0
    while not state.is_over() and decisions != limit:
        if state.actor() == CHANCE:
            action = dealer.deal(state)
        elif len(legal := state.legal_actions()) == 1:
            action = legal[0]
        else:
            action = bots[state.actor()].choose(state)
            decisions += 1
        actions.append(action)
        if events:
            told += state.apply_and_tell(action)
        else:
            state.apply(action)
    return Played(state, decisions, actions, told)


def _bot_seed(seed: int | str, seat: int) -> int:
    return int.from_bytes(blake2b(f"bot {seat}|{seed}".encode(), digest_size=8).digest(), "big")


def seating(entries: int, players: int, number: int) -> list[int]:
    """Which entry has each seat in game `number`. Too few entries are repeated."""
    return [(seat + number) % entries for seat in range(players)]


@dataclass
class Series:
    """Games on fresh deals with the seats rotated. In a solo game, each entry plays every deal."""

    game: Game
    entrants: Sequence[Entrant]
    seed: int | str
    limit: int | None = None
    games: int = field(default=0, init=False)
    draws: int = field(default=0, init=False)
    unfinished: int = field(default=0, init=False)
    wins: list[int] = field(init=False)  # Per entry: the games in which a seat of its won.
    seat_wins: list[int] = field(init=False)

    def __post_init__(self) -> None:
        if len(self.entrants) > self.game.players > 1:
            raise GuildhallError(
                f"There are {len(self.entrants)} bots for {self.game.players} seats."
            )
        self.wins = [0] * len(self.entrants)
        self.seat_wins = [0] * self.game.players

    def play_next(self) -> None:
        entries, players = len(self.entrants), self.game.players
        if players == 1:
            for entry in range(entries):
                self._play([entry])
        else:
            self._play(seating(entries, players, self.games))
        self.games += 1

    def _play(self, seats: list[int]) -> None:
        entrants, deal = [self.entrants[entry] for entry in seats], f"{self.seed}/{self.games}"
        state = play_game(self.game, entrants, deal, limit=self.limit).state
        winners = [seat for seat, result in enumerate(state.returns()) if result > 0]
        self.unfinished += not state.is_over()
        self.draws += state.is_over() and not winners and 0 in state.returns()
        for seat in winners:
            self.seat_wins[seat] += 1
        for entry in {seats[seat] for seat in winners}:
            self.wins[entry] += 1
