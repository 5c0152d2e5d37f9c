"""One stage of training: it hands jobs to the workers until its games or its time run out."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

import numpy as np

from guildhall.lab.batches import release
from guildhall.lab.workers import Workers
from guildhall.training.jobs import Job, Rows
from guildhall.training.journal import Journal

Progress = Callable[[str, int, float], None]  # Hears a stage's title, its games and its share done.

_TASK_SECONDS = 0.25  # Long enough to hide the messages, and short enough to lose little.


@dataclass(frozen=True)
class Allowance:
    games: float = math.inf
    seconds: float = math.inf


@dataclass(frozen=True)
class School:
    """What every stage of a run shares."""

    name: str  # Tells this run's entries in the journal from those of another game or pack.
    journal: Journal
    workers: Workers
    progress: Progress


class Stage:
    def __init__(self, school: School, title: str, allowance: Allowance) -> None:
        self.games = 0
        self._school = school
        self._title = title
        self._allowance = allowance
        self._key = self._digest(title)
        self._started = time.monotonic() - school.journal.seconds(self._key)
        self._size = 1

    def play(self, job: Job, most: int, games_each: int = 1) -> tuple[Rows, int]:
        """The rows of the job's first numbers, up to `most`, and how many numbers that was."""
        journal, workers, key = self._school.journal, self._school.workers, self._digest(job)
        most = int(min(most, (self._allowance.games - self.games) / games_each))
        kept = journal.read(key)
        found = [rows[rows[:, 0] < most] for _, rows in kept if len(rows)]
        done = sent = min(most, kept[-1][0]) if kept else 0
        self._count(done * games_each)
        running: deque[tuple[int, Future[Any]]] = deque()
        while True:
            slots = workers.slots()
            while sent < most and len(running) < slots and self._has_time():
                # Tasks shrink toward the end, so that the workers finish together.
                stop = sent + max(1, min(self._size, (most - sent) // slots))
                running.append((stop, workers.submit(job, range(sent, stop))))
                sent = stop
            if not running:
                found = [rows for rows in found if len(rows)]
                return np.concatenate(found) if found else np.zeros((0, 0), np.float32), done
            stop, task = running.popleft()
            rows, seconds = task.result()
            found.append(rows)
            journal.add(key, stop, rows)
            fitting = int(_TASK_SECONDS * (stop - done) / (seconds + 1e-6))
            self._size = min(2 * self._size + 1, fitting)
            self._count((stop - done) * games_each)
            done = stop

    def _has_time(self) -> bool:
        spent = time.monotonic() - self._started
        self._school.journal.set_seconds(self._key, spent)
        return spent < self._allowance.seconds

    def _count(self, games: int) -> None:
        self.games += games
        if games:
            timed = (time.monotonic() - self._started) / self._allowance.seconds
            share = min(1.0, max(timed, self.games / self._allowance.games))
            self._school.progress(self._title, self.games, share)

    def _digest(self, thing: object) -> str:
        return blake2b(f"{release()} {self._school.name} {thing!r}".encode()).hexdigest()[:24]
