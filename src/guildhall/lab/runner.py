"""Hands a batch's games to the workers, and keeps their results in the journal."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from guildhall.lab.batches import Batch, Result
from guildhall.lab.journal import Journal, journal_at
from guildhall.lab.workers import Task, Workers, workers

_TASK_SECONDS = 0.25  # Long enough to hide the messages, and short enough to lose little.


class Progress:
    """Hears how a study is going. This one says nothing."""

    def begin(self, title: str, games: int, kept: int) -> None:
        """`kept` games come from an earlier run."""

    def advance(self, games: int) -> None:
        pass


@dataclass(frozen=True)
class Results:
    """A batch's results, read from disk each time they are iterated."""

    journal: Journal
    batch: Batch
    games: int

    def __iter__(self) -> Iterator[Result]:
        return self.journal.read(self.batch.fingerprint(), self.games)


@dataclass(frozen=True)
class Runner:
    journal: Journal
    workers: Workers
    progress: Progress

    def play(self, title: str, batch: Batch, games: int) -> Results:
        key = batch.fingerprint()
        kept = self.journal.count(key, games)
        self.progress.begin(title, games, kept)
        waiting, left, size = self.journal.missing(key, games), games - kept, 1
        running: dict[Task, list[int]] = {}
        while left or running:
            slots = self.workers.slots()
            while left and len(running) < slots:
                # Tasks shrink toward the end, so that the workers finish together.
                numbers = list(islice(waiting, max(1, min(size, left // slots))))
                left = left - len(numbers) if numbers else 0
                running[self.workers.submit(batch, numbers)] = numbers
            for task in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                numbers, (results, seconds) = running.pop(task), task.result()
                self.journal.add(key, zip(numbers, results, strict=True))
                self.progress.advance(len(numbers))
                size = min(500, 2 * size + 1, int(_TASK_SECONDS * len(numbers) / (seconds + 1e-6)))
        return Results(self.journal, batch, games)


@contextmanager
def runner(
    journal: Path | None = None,
    count: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Iterator[Runner]:
    with workers(count, scheduler) as hands, journal_at(journal) as kept:
        yield Runner(kept, hands, Progress() if progress is None else progress)
