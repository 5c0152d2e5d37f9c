import multiprocessing
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import dask
import pytest

from guildhall.core.errors import GuildhallError
from guildhall.lab.runner import Progress
from tests.lab.cluster import HOST, loopback
from tests.lab.support import RANDOM, race, reported
from tests.support import ROOT

GAMES = 300


class After(Progress):
    """Does something once a number of games are in."""

    def __init__(self, games=None, action=None):
        self.games, self.action, self.played, self.kept = games, action, 0, 0

    def begin(self, title, games, kept):
        self.kept = kept

    def advance(self, games):
        self.played += games
        if self.action and self.played >= self.games:
            action, self.action = self.action, None
            action()


def interrupt():
    raise KeyboardInterrupt


@pytest.fixture(scope="module")
def expected():
    return reported(race(), GAMES).data()


@pytest.fixture(autouse=True)
def stay_on_loopback(monkeypatch):
    monkeypatch.setattr("distributed.utils._get_ip", loopback)


def test_the_seed_sets_the_numbers_and_the_workers_do_not(expected):
    assert reported(race(), GAMES, count=3).data() == expected
    assert reported(race(), GAMES, replace(RANDOM, seed=2)).figures() != expected["figures"]


def test_an_interrupted_study_resumes_to_the_same_numbers(tmp_path, expected):
    journal, first, second = tmp_path / "r.progress", After(100, interrupt), After()
    with pytest.raises(KeyboardInterrupt):
        reported(race(), GAMES, journal=journal, progress=first)
    assert reported(race(), GAMES, journal=journal, progress=second).data() == expected
    assert (second.kept, second.played) == (first.played, GAMES - first.played)
    assert not list(tmp_path.iterdir())


def test_games_of_another_pack_are_not_resumed(tmp_path, expected):
    journal, other = tmp_path / "r.progress", race({"name": "Pony", "pace": 5})
    with pytest.raises(KeyboardInterrupt):
        reported(other, GAMES, journal=journal, progress=After(100, interrupt))
    assert reported(race(), GAMES, journal=journal).data() == expected


def test_a_damaged_journal_is_named(tmp_path):
    (tmp_path / "r.progress").write_text("not a database" * 99)
    with pytest.raises(GuildhallError, match=r"r\.progress.*delete it"):
        reported(race(), 5, journal=tmp_path / "r.progress")


def test_a_killed_pool_worker_loses_no_finished_game(tmp_path):
    others = set(multiprocessing.active_children())

    def kill():
        (set(multiprocessing.active_children()) - others).pop().kill()

    journal, first, second = tmp_path / "r.progress", After(20, kill), After(1, interrupt)
    with pytest.raises(GuildhallError, match="A worker was killed"):
        reported(race(), 10**6, journal=journal, count=2, progress=first)
    with pytest.raises(KeyboardInterrupt):
        reported(race(), 10**6, journal=journal, progress=second)
    assert second.kept == first.played >= 20


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_command_leaves_no_worker_and_resumes(cli, tmp_path, stop):
    arguments = [
        *("lab", "report", "gamma-guild", "--bot", "random", "--games", "30"),
        *("--skill", "random,strong:100000000", "--out", str(tmp_path)),  # It never gets there.
    ]
    command = [sys.executable, "-m", "guildhall", *arguments, "--workers", "2"]
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=hear) as process:
        assert any("30 of 30" in line for line in process.stderr)
        process.send_signal(stop)
        try:
            _, said = process.communicate(timeout=120)  # Waits for the workers' ends of the pipe.
        finally:
            process.kill()
    assert "Traceback" not in said
    assert (process.returncode == 130) == ("carry on" in said) == (stop == signal.SIGINT)
    resumed = cli(*arguments, "--workers", 1, "--skill-games", 0)
    assert "resuming, with 30 of 30 games played" in resumed.err


def test_a_dask_cluster_gives_the_same_numbers_with_a_worker_killed(tmp_path, expected):
    with ExitStack() as stack:

        def start(*scheduler):
            process = subprocess.Popen(
                [sys.executable, "-m", "tests.lab.cluster", *scheduler],
                cwd=ROOT,
                env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)},
                stdout=subprocess.PIPE,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process, process.stdout.readline().strip()

        _, address = start()
        doomed, _ = start(address)  # At first the only worker, so it dies with tasks in hand.

        def replace_worker():
            doomed.kill()
            start(address)

        progress = After(20, replace_worker)
        assert reported(race(), GAMES, scheduler=address, progress=progress).data() == expected
        assert doomed.wait() == -signal.SIGKILL


def test_a_scheduler_that_does_not_answer_is_named():
    with socket.socket() as closed, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        closed.bind((HOST, 0))
        with pytest.raises(GuildhallError, match="No Dask scheduler answers"):
            reported(race(), 5, scheduler=f"tcp://{HOST}:{closed.getsockname()[1]}")
