"""The bots that may take a seat: the four levels, and those that the operator has named.

A request only ever picks a name here. Paths and modules come from the command line alone.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from guildhall.bots.custom import find_class
from guildhall.bots.levels import LEVELS, check_level
from guildhall.bots.specs import BotSpec
from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.game import Game
from guildhall.registry import game_type

_NAME = re.compile(r"[a-z0-9]([a-z0-9 -]{0,22}[a-z0-9])?")


@dataclass(frozen=True)
class Guest:
    name: str
    spec: BotSpec
    games: tuple[str, ...]  # The ids of those that it plays. Empty for all.


@dataclass(frozen=True)
class Roster:
    guests: tuple[Guest, ...] = ()

    @classmethod
    def read(cls, typed: Iterable[str]) -> "Roster":
        """From each `--bot NAME=BOT`. This imports modules and reads files."""
        guests: dict[str, Guest] = {}
        for text in typed:
            name, _, bot = (part.strip() for part in text.partition("="))
            name = name.casefold()
            if not bot or not _NAME.fullmatch(name):
                raise GuildhallError(
                    "--bot is NAME=module:Class or NAME=FILE, with a name of up to 24 letters, "
                    f"digits, spaces and hyphens, not {text[:80]!r}."
                )
            if name in LEVELS or name in guests:
                raise GuildhallError(f"There is already a bot called {name}. Choose another name.")
            guests[name] = _guest(name, bot)
        return cls(tuple(guests.values()))

    def names(self, game: Game) -> list[str]:
        return list(self._specs(game))

    def check(self, name: str, game: Game) -> str:
        if name in self._specs(game):
            return name
        if any(guest.name == name for guest in self.guests):
            raise GuildhallError(f"The bot {name} does not play {game.title}.")
        if not self.guests:
            return check_level(name)
        raise GuildhallError(f"There is no bot {name[:40]!r}. {suggest(name, self.names(game))}")

    def spec(self, name: str, game: Game) -> BotSpec | None:
        """None if the server has since been started without it."""
        return self._specs(game).get(name)

    def _specs(self, game: Game) -> dict[str, BotSpec]:
        willing = (guest for guest in self.guests if not guest.games or game.id in guest.games)
        return {level: BotSpec(level) for level in LEVELS} | {g.name: g.spec for g in willing}


def _guest(name: str, bot: str) -> Guest:
    is_file = not re.fullmatch(r"[\w.]+:[\w.]+|\w+(:[\w.]+)?@.*", bot) and bot not in LEVELS
    spec = BotSpec.parse(f"strong@{bot}" if is_file else bot)
    if spec.iterations or spec.seconds:
        raise GuildhallError(f"A table sets its bots' budget, so {name} cannot be given one.")
    if spec.weights:
        spec.check(game_type(spec.weights.game))
        return Guest(name, spec, (spec.weights.game,))
    if spec.level in LEVELS:
        return Guest(name, spec, ())
    spec.make(0)  # A class that cannot be made is refused now, not at its first move.
    games = getattr(find_class(spec.level), "games", ())
    ids = [games] if isinstance(games, str) else games
    return Guest(name, spec, tuple(game_type(each).id for each in ids))
