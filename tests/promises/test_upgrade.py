"""The last release itself, taken from git, runs a club. Then this version takes over."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import psycopg
import pytest

import guildhall
from guildhall.tables.storage.backup import restore
from tests.support import GAMES, ROOT
from tests.tables.clients import Browser, Player, ok
from tests.tables.fixtures import postgres  # noqa: F401
from tests.tables.server import Server, until
from tests.tables.workers.test_push import service, subscribe  # noqa: F401

RELEASE = "164053a"
KEPT = ("version", "over", "actions", "seat", "turn", "names", "returns")

pytestmark = pytest.mark.soak


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The environment in which Python finds the release's source first."""
    folder = tmp_path_factory.mktemp("release")
    source = subprocess.run(["git", "archive", RELEASE, "src"], cwd=ROOT, capture_output=True)
    assert source.returncode == 0, "This needs the whole history: run `git fetch --unshallow`."
    with tarfile.open(fileobj=io.BytesIO(source.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return os.environ | {"PYTHONPATH": str(folder / "src"), "no_proxy": "127.0.0.1"}


@contextmanager
def serving(folder, database, push, environment=None):
    server = Server(folder, "--push-service", push.origin, database=database, toys=False)
    server.environment = environment or server.environment
    with server, httpx.Client(base_url=server.url, trust_env=False, timeout=120) as http:
        yield http
    assert "Traceback" not in server.log.read_text()


def local(url):
    """Each server has a port of its own."""
    return "/" + url.split("/", 3)[3]


def open_club(http, push):
    club = SimpleNamespace(tables=[], ann=Browser(http), bo=Browser(http))
    for game_id in GAMES:
        host = club.ann.start(game_id, "Ann", *["open"] * (game_id != "gamma-guild"))
        if game_id == "gamma-guild":
            club.challenge = local(ok(host.post("/challenge")).json()["url"])
            club.tables.append([host])
        else:
            host.invite = ok(host.post("/invite")).json()["invite"]
            club.tables.append([host, club.bo.join(host, "Bo")])
        ok(host.post("/chat", text=f"<b>{game_id}</b>, Zoë?"))
        moves(club.tables[-1], 24)
    club.with_bot = club.bo.start("gloom", "Bo", "bot:easy")
    moves([club.with_bot], 6)
    club.unfilled = club.ann.start("neuroshima", "Ann", "open")
    club.unfilled.invite = ok(club.unfilled.post("/invite")).json()["invite"]
    club.device_link = local(club.bo.device_link())
    ok(subscribe(club.tables[1][1], f"{push.origin}/bo"))
    return club


def moves(players, most):
    """Plays the same way on any server, and gives all that the players saw."""
    seen, rng = [], guildhall.Rng(most)
    for _ in range(most):
        until(lambda: any(look["actions"] or look["over"] for look in map(Player.look, players)))
        looks = [player.look() for player in players]
        seen.append([{key: look[key] for key in KEPT} for look in looks])
        for player, look in zip(players, looks, strict=True):
            if look["actions"]:
                player.play(look["actions"][rng.below(len(look["actions"]))])
                break
    return seen


def going_on(http, club):
    tables = [[player.at(http) for player in table] for table in club.tables]
    seen = [(table[0].chat(), moves(table, 30)) for table in tables]
    for table in tables:
        for player in table:
            ok(player.page())
            player.post("/preferences", reveal=True)
    return seen, [table[0].entries() for table in tables]


def twin_of(database, folder):
    if "://" not in database:
        return str(shutil.copytree(os.path.dirname(database), folder / "twin") / "club.sqlite3")
    home, _, name = database.rpartition("/")
    with psycopg.connect(f"{home}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}_twin TEMPLATE {name}")
    return f"{database}_twin"


@pytest.mark.parametrize("kind", ["SQLite", "PostgreSQL"])
def test_a_club_goes_on_as_it_would_have(request, release, service, tmp_path, kind):  # noqa: F811
    (tmp_path / "data").mkdir()
    database = str(tmp_path / "data" / "club.sqlite3")
    if kind == "PostgreSQL":
        database = request.getfixturevalue("postgres").new_database()
    with serving(tmp_path, database, service, release) as http:
        club, push_key = open_club(http, service), ok(http.get("/api/push")).json()
        assert http.get("/api/me").status_code == 404, "this is not the release"
    backup = [
        sys.executable,
        "-m",
        "guildhall",
        "backup",
        tmp_path / "backup",
        "--database",
        database,
    ]
    subprocess.run(backup, env=release, check=True)
    with serving(tmp_path, twin_of(database, tmp_path), service, release) as http:
        expected = going_on(http, club)

    restored = str(tmp_path / "restored.sqlite3")
    restore(tmp_path / "backup", restored)
    for upgraded in (database, restored):
        service.received.queue.clear()
        with serving(tmp_path, upgraded, service) as http:
            assert going_on(http, club) == expected
            assert {ok(t[0].at(http).get("/record")).json()["revision"] for t in club.tables} == {1}
            assert len(moves([club.with_bot.at(http)], 10)) == 10

            phone, guest = Browser(http), Browser(http)
            phone.follow(club.device_link)
            assert phone.tables() == Browser(http, key=club.bo.key).tables() != set()
            assert guest.join(club.unfilled, "Cy").look()["names"] == ["Ann", "Cy"]
            assert guest.follow(club.challenge).status_code == 303
            assert ok(http.get("/api/push")).json().items() >= push_key.items()
            ann, bo = (player.at(http) for player in club.tables[1])
            while not bo.look()["actions"]:
                moves([ann], 1)
            assert service.received.get(timeout=120)[0] == "/bo"
