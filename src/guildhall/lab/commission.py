"""A study for someone else's page: it runs in its own process, and tells how it goes."""

import time
from collections.abc import Callable
from typing import Any

from guildhall.bots.specs import BotSpec
from guildhall.core.game import Game
from guildhall.lab.batches import Method, mixable
from guildhall.lab.compare import compare
from guildhall.lab.examples import recorded
from guildhall.lab.measures import capital
from guildhall.lab.output import draw_study
from guildhall.lab.report import report
from guildhall.lab.runner import Progress, runner

_SECONDS_BETWEEN = 0.2
_LIMIT = 2000  # Decisions, in a game that would never end.

Tell = Callable[[dict[str, Any]], None]


class _Told(Progress):
    def __init__(self, tell: Tell) -> None:
        self._tell, self._said = tell, 0.0
        self._news: dict[str, Any] = {}

    def begin(self, title: str, games: int, kept: int) -> None:
        self._news = {"stage": capital(title), "done": kept, "games": games}
        self._tell(self._news)

    def advance(self, games: int) -> None:
        self._news["done"] += games
        if self._news["done"] == self._news["games"]:
            self._tell({"stage": "Weighing the results"})
        elif time.monotonic() - self._said > _SECONDS_BETWEEN:
            self._said = time.monotonic()
            self._tell(self._news)


def carry_out(game: Game, before: Game | None, bot: str, games: int, site: str, tell: Tell) -> None:
    """A report on `game`, or its comparison with one `before`."""
    limit = _LIMIT if game.max_length is None else None
    method = Method(BotSpec(bot), mixed=tuple(mixable(game)), limit=limit)
    with runner(count=1, progress=_Told(tell)) as running:
        if before:
            study = compare(running, before, game, method, games)
        else:
            study = report(running, game, method, games)
        page, sections = draw_study(study, recorded(running, study.findings), site)
    tell({"page": page, "sections": sections, "name": f"{game.id}-{study.name}.html"})
