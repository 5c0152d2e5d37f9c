"""Moves the tables' clock. Run as a module, it is `guildhall` with a clock that a file moves."""

import os
import runpy
import time
from pathlib import Path

from guildhall.tables import clock

VARIABLE = "TEST_CLOCK_FILE"


class MovedClock:
    """The real time, plus the seconds in a file that any number of processes may read."""

    def __init__(self, file):
        self.file = Path(file)

    def ahead(self):
        return float(self.file.read_text()) if self.file.exists() else 0

    def __call__(self):
        return time.time() + self.ahead()

    def move(self, minutes=0, *, hours=0, days=0):
        fresh = self.file.with_suffix(".new")
        fresh.write_text(str(self.ahead() + 60 * (minutes + 60 * (hours + 24 * days))))
        fresh.replace(self.file)


if __name__ in ("__main__", "__mp_main__"):  # The second is a worker that the server spawned.
    clock.source = MovedClock(os.environ[VARIABLE])
if __name__ == "__main__":
    runpy.run_module("guildhall", run_name="__main__")
