"""A study's progress on standard error: a bar on a terminal, and plain lines in a log."""

import time

from rich import progress as bars

from guildhall.core.text import printable
from guildhall.lab.runner import Progress

_SECONDS_BETWEEN_LINES = 10


class Shown(Progress):
    def __init__(self, bar: bars.Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("Starting", total=None)
        self._said = time.monotonic()

    def begin(self, title: str, games: int, kept: int) -> None:
        title = printable(title)
        self._bar.reset(self._task, total=games, completed=kept, description=title)
        if kept:
            self._bar.console.print(f"{title}: resuming, with {kept} of {games} games played.")

    def advance(self, games: int) -> None:
        self._bar.advance(self._task, games)
        task = self._bar.tasks[0]
        due = task.finished or time.monotonic() - self._said > _SECONDS_BETWEEN_LINES
        if self._bar.disable and due:
            self._said = time.monotonic()
            self._bar.console.print(f"{task.description}: {task.completed} of {task.total} games")
