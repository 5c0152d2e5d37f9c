"""What is trained on: a pack, and the players and options that its games take in turn."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.pack import Pack, build_pack


@dataclass(frozen=True)
class Course:
    """Everything that a worker needs, so that it reads no file of the user's."""

    kind: type[Game]
    revision: int
    pack: str  # Its contents, as JSON.
    settings: tuple[str, ...]  # Each is the players and the options, as JSON.
    seed: int

    def game(self, number: int) -> Game:
        return _game(self, self.settings[number % len(self.settings)])

    def lap(self, number: int) -> int:
        """How often the game's settings have come round before."""
        return number // len(self.settings)

    def luck(self, *names: object) -> int:
        """A seed of 32 bits for whatever the names describe."""
        return int.from_bytes(blake2b(repr((self.seed, names)).encode(), digest_size=4).digest())


def course_of(game: Game, seed: int, *, varied: bool) -> Course:
    """A `varied` course has all the settings that the game suggests, where the pack allows them."""
    kind = type(game)
    if game.max_length is None:
        raise GuildhallError(
            f"{game.title} never ends with these options, so there is no winning to learn from."
        )
    suggested = kind.bot_learning.settings(game.pack) if varied and kind.bot_learning else []
    games = _those_that_set_up(game, suggested) or [game]
    settings = tuple(json.dumps([each.players, each.options]) for each in games)
    return Course(kind, game.revision, json.dumps(game.pack.contents()), settings, seed)


def _those_that_set_up(game: Game, settings: Sequence[Mapping[str, object]]) -> list[Game]:
    games = []
    for setting in settings:
        options = dict(setting)
        players = int(str(options.pop("players", game.min_players)))
        try:
            games.append(type(game)(game.pack, players, options, game.revision))
        except GuildhallError:
            continue  # An edited pack may have too few cards for it.
    return [each for each in games if each.max_length is not None]


@lru_cache(maxsize=2)
def _pack(course: Course) -> Pack:
    return build_pack(course.kind, json.loads(course.pack))


@lru_cache(maxsize=512)
def _game(course: Course, setting: str) -> Game:
    players, options = json.loads(setting)
    return course.kind(_pack(course), players, options, course.revision)
