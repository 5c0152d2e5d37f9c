"""What a search may spend: iterations, seconds, or whichever runs out first."""

from time import perf_counter

from mypy_extensions import i64


class Budget:
    """A limit of 0 is no limit. Without seconds the clock is never read, so a search repeats."""

    def __init__(self, iterations: i64, seconds: float) -> None:
        self.iterations = iterations
        self.seconds = seconds
        self.spent: i64 = 0
        self._start = perf_counter() if seconds else 0.0

    def used(self) -> float:
        """The share that is gone. From 1 on, the search must stop."""
        counted = float(self.spent) / float(self.iterations) if self.iterations else 0.0
        timed = (perf_counter() - self._start) / self.seconds if self.seconds else 0.0
        return max(counted, timed)

    def restart(self) -> None:
        """Count the seconds that are left as the whole."""
        if self.seconds:
            now = perf_counter()
            self.seconds = max(1e-9, self.seconds - (now - self._start))
            self._start = now
