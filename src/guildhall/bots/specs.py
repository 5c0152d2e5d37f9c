"""Bots as they are typed: `easy`, `strong:500`, `strong:0.1s` or `module:Class`."""

from __future__ import annotations

import re
from dataclasses import dataclass

from guildhall.bots.custom import find_class, load_custom
from guildhall.bots.levels import LEVELS, Bot, check_level, make_bot
from guildhall.core.errors import GuildhallError


@dataclass(frozen=True)
class BotSpec:
    """A recipe for a bot. It pickles, so a worker can make its own."""

    level: str  # One of LEVELS, or `module:Class`.
    iterations: int | None = None
    seconds: float | None = None

    @classmethod
    def parse(cls, text: str) -> BotSpec:
        """Read what a user typed. `module:Class` imports code: never pass it a web request."""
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
            return make_bot(self.level, seed=seed, iterations=self.iterations, seconds=self.seconds)
        return load_custom(self.level, seed)

    def __str__(self) -> str:
        if self.seconds is not None:
            return f"{self.level}:{format(self.seconds, '.9f').rstrip('0').rstrip('.')}s"
        return self.level if self.iterations is None else f"{self.level}:{self.iterations}"


def parse_bots(text: str) -> list[BotSpec]:
    """Read a list with commas between, as `--bots` takes."""
    return [BotSpec.parse(part) for part in text.split(",")]
