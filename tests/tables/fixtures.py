"""Fixtures that the tables' tests and the browser's share."""

import itertools
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from guildhall import registry
from guildhall.tables import clock as real_clock
from tests.support import need
from tests.tables.clocks import MovedClock
from tests.tables.server import install_toys

_numbers = itertools.count()


@pytest.fixture
def toys(tmp_path_factory, monkeypatch):
    """Lets this process find the toy games, for one test."""
    monkeypatch.syspath_prepend(install_toys(tmp_path_factory.getbasetemp() / "toys"))
    registry._entries.cache_clear()
    yield
    registry._entries.cache_clear()


@pytest.fixture
def clock(tmp_path, monkeypatch):
    """This process's clock, and that of any `Server` that is given it."""
    moved = MovedClock(tmp_path / "clock")
    monkeypatch.setattr(real_clock, "source", moved)
    return moved


class Postgres:
    """A throwaway PostgreSQL on loopback."""

    def __init__(self, folder):
        installed = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)
        self._programs = Path(need("initdb", *installed, hint="apt install postgresql")).parent
        self._data, self._user = Path(folder, "data"), {}
        if os.geteuid() == 0:  # It refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--auth=trust", "--username=guildhall", "--no-sync", "-E", "UTF8")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "-w", "-l", self._data / "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")

    def new_database(self):
        import psycopg

        home, name = f"postgresql://guildhall@127.0.0.1:{self.port}", f"test{next(_numbers)}"
        with psycopg.connect(f"{home}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{home}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._data, *arguments]
        done = subprocess.run(command, capture_output=True, cwd=self._data.parent, **self._user)
        assert done.returncode == 0, done.stderr.decode()


@pytest.fixture(scope="session")
def postgres():
    folder = tempfile.mkdtemp(prefix="guildhall-postgres-")
    try:
        server = Postgres(folder)
        server.start()
        yield server
        server.stop()
    finally:
        shutil.rmtree(folder)
