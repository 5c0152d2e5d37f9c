"""Numbered games between bots. A game's result depends on its batch and number alone."""

from __future__ import annotations

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from importlib.metadata import PackageNotFoundError, version
from typing import NamedTuple

from guildhall.bots.arena import play_game
from guildhall.bots.specs import BotSpec
from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.options import Several, for_players
from guildhall.core.pack import Pack, build_pack
from guildhall.lab.swaps import Swap, pack_on
from guildhall.lab.uses import Use, card_uses


class Result(NamedTuple):
    returns: Sequence[int]
    sides: Sequence[str]
    decisions: int
    finished: bool
    uses: Sequence[Use]
    first: int = 0  # The seat that acted first. In some games chance picks it.
    moves: Sequence[int] = ()  # Only if the batch asks for them.

    def place(self, seat: int) -> int:
        """In the order of play, from 0."""
        return (seat - self.first) % len(self.returns)

    def won(self, seat: int) -> bool:
        return self.returns[seat] > 0

    def drawn(self) -> bool:
        return self.finished and max(self.returns) == 0


@dataclass(frozen=True)
class Batch:
    """Everything that a worker needs, so that it reads no file of the designer's."""

    kind: type[Game]
    revision: int
    pack: str  # Its contents, as JSON.
    players: int
    options: str  # As JSON.
    bots: tuple[BotSpec, ...]  # One a seat. They move round by one seat each game.
    seed: str
    mixed: tuple[str, ...] = ()  # Options, such as the armies, that are drawn for each game.
    limit: int | None = None
    cards: bool = False  # Whether to note the cards used.
    swaps: tuple[Swap, ...] = ()
    moves: bool = False

    def deal(self, number: int) -> str:
        return f"{self.seed}/{number}"

    def fingerprint(self) -> str:
        text = f"{release()} {self!r}"
        return blake2b(text.encode(), digest_size=12).hexdigest()

    def seat_of_first_bot(self, number: int) -> int:
        return number % self.players


@dataclass(frozen=True)
class Method:
    """How a study's games are played."""

    bot: BotSpec
    seed: int = 1
    mixed: tuple[str, ...] = ()
    limit: int | None = None

    def batch(
        self, game: Game, deals: str, bots: Sequence[BotSpec] = (), *, cards: bool = False
    ) -> Batch:
        """Batches with the same seed and `deals` are paired, game for game."""
        seated = tuple(bots) or (self.bot,) * game.players
        for bot in seated:
            bot.check(type(game))
        if timed := [bot for bot in seated if bot.seconds]:
            raise GuildhallError(
                f"{timed[0]} plays differently on each run, so a study could not be repeated. "
                f"Give it iterations, as in {timed[0].level}:100."
            )
        if game.max_length is None and self.limit is None:
            raise GuildhallError(
                f"{game.title} never ends with these options. Choose a mode that ends, "
                "or give --limit."
            )
        pack, options = json.dumps(game.pack.contents()), json.dumps(game.options)
        seed = f"{self.seed}/{deals}"
        setup = type(game), game.revision, pack, game.players, options
        return Batch(*setup, seated, seed, self.mixed, self.limit, cards)


def mixable(game: Game) -> list[str]:
    """The options that give each seat a side."""
    options = [for_players(option, game.players) for option in game.options_for(game.pack)]
    return [o.name for o in options if isinstance(o, Several) and len(o.default) == game.players]


def release() -> str:
    try:
        return version("guildhall-tabletop")
    except PackageNotFoundError:
        return "source"


def play_some(batch: Batch, numbers: Sequence[int]) -> tuple[list[Result], float]:
    """What a worker runs: the results, and the seconds that they took."""
    started = time.perf_counter()
    return [play_one(batch, number) for number in numbers], time.perf_counter() - started


def game_on(batch: Batch, number: int) -> Game:
    deal = batch.deal(number)
    game = _game(batch, _options(batch, deal))
    if not batch.swaps:
        return game
    pack = pack_on(batch.kind, game.pack, batch.swaps, deal)
    return batch.kind(pack, game.players, game.options, game.revision)


def seated_on(batch: Batch, number: int) -> list[BotSpec]:
    first = batch.seat_of_first_bot(number)
    return [batch.bots[(seat - first) % batch.players] for seat in range(batch.players)]


def play_one(batch: Batch, number: int) -> Result:
    deal, game, bots = batch.deal(number), game_on(batch, number), seated_on(batch, number)
    try:
        played = play_game(game, bots, deal, limit=batch.limit)
    except Exception as error:
        error.add_note(f"In {game!r}, on deal {deal!r}, with {', '.join(map(str, bots))}.")
        raise
    state = played.state
    uses = card_uses(game, played.actions) if batch.cards else []
    sides = [state.side(seat) for seat in range(game.players)]
    opener, moves = _first_to_act(game, played.actions), played.actions if batch.moves else ()
    return Result(state.returns(), sides, played.decisions, state.is_over(), uses, opener, moves)


def _first_to_act(game: Game, actions: Sequence[int]) -> int:
    state = game.new_state()
    for action in actions:
        if state.actor() >= 0:
            return state.actor()
        state.apply(action)
    return 0


def _options(batch: Batch, deal: str) -> str:
    if not batch.mixed:
        return batch.options
    options = json.loads(batch.options)
    for option in batch.kind.options_for(_pack(batch)):
        if option.name in batch.mixed and isinstance(option, Several):
            # Ranking by a hash keeps most deals paired when one pack has an army more.
            ranked = sorted(option.choices, key=lambda c: blake2b(f"{deal}|{c}".encode()).digest())
            for skipped in range(len(ranked)):  # A side may be barred from some seats.
                options[option.name] = (ranked * batch.players)[skipped : skipped + batch.players]
                if _sets_up(batch, json.dumps(options)):
                    break
    return json.dumps(options)


def _sets_up(batch: Batch, options: str) -> bool:
    try:
        _game(batch, options)
    except GuildhallError:
        return False
    return True


@lru_cache(maxsize=4)
def _pack(batch: Batch) -> Pack:
    return build_pack(batch.kind, json.loads(batch.pack))


@lru_cache(maxsize=64)
def _game(batch: Batch, options: str) -> Game:
    return batch.kind(_pack(batch), batch.players, json.loads(options), batch.revision)
