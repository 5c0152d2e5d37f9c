"""How `lab report` scales: two workers beside one, and memory at ten times the games.

Each figure is a whole run of the command, start-up and plots included. Use a quiet machine.
"""

import argparse
import subprocess
import sys
import tempfile
import time

import psutil

SPEED_UP, MEMORY_GROWTH = 1.7, 1.1


def run(game: str, bot: str, games: int, workers: int) -> tuple[float, float, str]:
    """The seconds, the sum of each process's peak megabytes, and the report's numbers."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as out:
        command = [sys.executable, "-m", "guildhall", "lab", "report", game, "--bot", bot]
        command += ["--games", str(games), "--workers", str(workers), "--skill-games", "0"]
        started = time.perf_counter()
        process = psutil.Popen(
            [*command, "--out", folder, "--json"], stdout=out, stderr=subprocess.DEVNULL
        )
        peaks: dict[int, int] = {}
        while process.poll() is None:
            try:
                for member in (process, *process.children()):
                    peaks[member.pid] = max(peaks.get(member.pid, 0), member.memory_info().rss)
            except psutil.NoSuchProcess:
                pass
            time.sleep(0.1)
        seconds = time.perf_counter() - started
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed.")
        out.seek(0)
        megabytes = sum(peaks.values()) / 1e6
        print(
            f"{games:>7} games, {workers} workers: {seconds:6.1f} s {megabytes:5.0f} MB", flush=True
        )
        return seconds, megabytes, out.read()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="gamma-guild")
    parser.add_argument("--bot", default="easy")
    parser.add_argument("--games", type=int, default=3000)
    asked = parser.parse_args()
    _, small, _ = run(asked.game, asked.bot, asked.games // 10, 2)
    two, large, by_two = run(asked.game, asked.bot, asked.games, 2)
    one, _, by_one = run(asked.game, asked.bot, asked.games, 1)
    print(f"Two workers are {one / two:.2f} times as fast as one (target {SPEED_UP}).")
    print(f"Ten times the games take {large / small:.2f} times the memory (limit {MEMORY_GROWTH}).")
    print(f"The two reports are {'identical' if by_one == by_two else 'DIFFERENT'}.")
    sys.exit(one / two < SPEED_UP or large / small > MEMORY_GROWTH or by_one != by_two)


if __name__ == "__main__":
    main()
