"""Bots as they are typed: `easy`, `strong:500`, `strong:0.1s`, `strong@FILE` or `module:Class`."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace

from guildhall.bots.custom import find_class, load_custom
from guildhall.bots.levels import LEVELS, Bot, check_level, make_bot
from guildhall.bots.trained import WeightsFile, judge_in
from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game


@dataclass(frozen=True)
class BotSpec:
    """A recipe for a bot. It pickles, so a worker can make its own."""

    level: str  # One of LEVELS, or `module:Class`.
    iterations: int | None = None
    seconds: float | None = None
    weights: WeightsFile | None = None

    @classmethod
    def parse(cls, text: str) -> BotSpec:
        """Read what a user typed. It imports code and reads files: never pass it a web request."""
        bot, at, path = (part.strip() for part in text.partition("@"))
        spec = cls._parse_bot(bot)
        if not at:
            return spec
        if spec.level not in LEVELS or not path:
            raise GuildhallError("Weights follow a level, as in strong@FILE or strong:500@FILE.")
        if re.search(r":[0-9.]+s?$", path) and not os.path.exists(path):
            raise GuildhallError(f"Put the budget before the file, as in {spec.level}:500@FILE.")
        spec = replace(spec, weights=WeightsFile.read(path))
        spec.make(0)
        return spec

    @classmethod
    def _parse_bot(cls, text: str) -> BotSpec:
        name, colon, rest = (part.strip() for part in text.partition(":"))
        level = name.casefold()
        if colon and level not in LEVELS and rest.isidentifier():
            find_class(f"{name}:{rest}")
            return cls(f"{name}:{rest}")
        check_level(level)
        if not colon:
            return cls(level)
        if re.fullmatch(r"[0-9]{1,12}", rest):
            spec = cls(level, iterations=int(rest))
        elif re.fullmatch(r"([0-9]{1,6}(\.[0-9]*)?|\.[0-9]+) ?[sS]", rest):
            spec = cls(level, seconds=float(rest[:-1]))
        else:
            raise GuildhallError(
                f"{rest[:40]!r} is not a budget. Give iterations, as in {level}:500, "
                f"or seconds, as in {level}:0.1s."
            )
        spec.make(0)
        return spec

    def make(self, seed: int | None) -> Bot:
        if self.level in LEVELS:
            return make_bot(
                self.level,
                seed=seed,
                iterations=self.iterations,
                seconds=self.seconds,
                weights=self.weights,
            )
        return load_custom(self.level, seed)

    def fits(self, game: Game | type[Game]) -> bool:
        return self.weights is None or self.weights.game == game.id

    def check(self, kind: type[Game]) -> None:
        """Refuse weights that the game cannot use, without waiting for the bot's first move."""
        if self.weights is not None:
            judge_in(self.weights, kind)

    def __str__(self) -> str:
        return self._with_budget() + ("" if self.weights is None else f"@{self.weights.name}")

    def _with_budget(self) -> str:
        if self.seconds is not None:
            return f"{self.level}:{format(self.seconds, '.9f').rstrip('0').rstrip('.')}s"
        return self.level if self.iterations is None else f"{self.level}:{self.iterations}"


def parse_bots(text: str) -> list[BotSpec]:
    """Read a list with commas between, as `--bots` takes."""
    return [BotSpec.parse(part) for part in text.split(",")]
