"""A real `guildhall serve` on loopback, for tests and benchmarks."""

import os
import re
import signal
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from tests.support import EXAMPLE, ROOT
from tests.tables import clocks

TOYS = {
    "bluff": "tests.toy:Bluff",
    "ambush": "tests.tables.toys:Ambush",
    "march": "tests.tables.toys:March",
    "scrumping": "scrumping.game:Scrumping",
}


def install_toys(folder):
    """Makes the folder a place where the toy games are found by their entry points."""
    info = Path(folder, "guildhall_toys-0.dist-info")
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: guildhall-toys\nVersion: 0\n")
    points = "".join(f"{name} = {place}\n" for name, place in TOYS.items())
    (info / "entry_points.txt").write_text(f"[guildhall.games]\n{points}")
    return str(folder)


def until(condition, what="the condition", seconds=90):
    """Waits for a condition that nothing announces, and returns its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.03)
    return value


class Server:
    def __init__(self, folder, *arguments, database=None, toys=True, clock=None):
        self.folder, self.arguments, self.port = Path(folder), arguments, 0
        self.folder.mkdir(parents=True, exist_ok=True)
        self.database = str(database or self.folder / "tables.sqlite3")
        self.log = self.folder / "server.log"
        paths = [str(ROOT), str(EXAMPLE), os.environ.get("PYTHONPATH", "")]
        paths += [install_toys(self.folder / "toys")] if toys else []
        self.environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
        self.program = clocks.__name__ if clock else "guildhall"
        self.environment |= {clocks.VARIABLE: str(clock.file)} if clock else {}

    def start(self):
        command = [sys.executable, "-m", self.program, "serve", "--database", self.database]
        command += ["--port", str(self.port), "--bot-pause", "0", *map(str, self.arguments)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, env=self.environment
            )
        try:
            said = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
            assert said, self.log.read_text()
            self.url, self.port = said[0], int(said[1])
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            direct.open(f"{self.url}/healthz", timeout=120).close()
        except Exception as error:
            self.stop(signal.SIGKILL)
            raise AssertionError(f"The server did not start:\n{self.log.read_text()}") from error
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait(60)
        self.process.stdout.close()

    def restart(self):
        """Kills it without warning, and starts it again at the same address."""
        self.stop(signal.SIGKILL)
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
