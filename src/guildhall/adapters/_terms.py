"""The terms on which a learner plays, checked once and used for every episode."""

from dataclasses import dataclass, field, replace
from typing import Any, SupportsIndex

from guildhall.adapters._stepping import Episode
from guildhall.bots.specs import BotSpec, parse_bots
from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.game import Game
from guildhall.core.ranges import read_seat, whole
from guildhall.core.rng import Rng
from guildhall.core.text import count
from guildhall.loading import load

_REWARDS = ("result", "scores")
_MOST = 2**60


@dataclass(frozen=True)
class Terms:
    game: Game
    limit: int | None
    reward_by: str
    bots: dict[int, BotSpec] = field(default_factory=dict)  # By seat. Learners have the rest.

    def begin(self, rng: Rng) -> Episode:
        bots = {seat: spec.make(rng.bits()) for seat, spec in self.bots.items()}
        limit = min(self.limit or -1, _MOST)
        return Episode(self.game.new_state(), rng, limit, self.reward_by == "scores", bots)

    def against(self, bots: str, seat: int) -> "Terms":
        """With bots in every seat but one."""
        if not isinstance(bots, str):
            raise GuildhallError(f"bots is text, as in 'easy' or 'easy,normal', not {bots!r:.40}.")
        specs, others = parse_bots(bots), [*range(self.game.players)]
        for spec in specs:
            spec.check(type(self.game))
        others.remove(read_seat(self.game, seat))
        if len(specs) > max(1, len(others)):
            seats = count(len(others), "other seat")
            raise GuildhallError(f"There are {len(specs)} bots for {seats}.")
        return replace(self, bots={at: specs[n % len(specs)] for n, at in enumerate(others)})


def read_terms(
    game: str | Game | type[Game],
    limit: SupportsIndex | None,
    reward_by: str,
    options: dict[str, Any],
) -> Terms:
    steps = None if limit is None else read_count(limit, "The limit is a number of steps")
    if reward_by not in _REWARDS:
        hint = suggest(str(reward_by), _REWARDS)
        raise GuildhallError(f"reward_by cannot be {repr(reward_by)[:40]}. {hint}")
    if isinstance(game, Game) and options:
        raise GuildhallError(f"A loaded game takes no options, but was given {', '.join(options)}.")
    return Terms(game if isinstance(game, Game) else load(game, **options), steps, reward_by)


def read_count(number: Any, meaning: str) -> int:
    if (found := whole(number)) is None or found < 1:
        raise GuildhallError(f"{meaning}, 1 or more, not {repr(number)[:40]}.")
    return found
