"""The package, installed into clean environments outside the checkout, serves every game."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest

import guildhall
from guildhall.registry import game_types
from tests.support import EXAMPLE, ROOT, need

pytestmark = pytest.mark.install

CLEAN = {
    k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "GUILDHALL", "VIRTUAL"))
}

PLAYERS = {kind.id: kind.min_players for kind in game_types()}


def run(*command, cwd, **settings):
    done = subprocess.run(command, cwd=cwd, env=CLEAN | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


@pytest.fixture
def uv():
    return need("uv", str(ROOT / ".tools/bin/uv"), hint="`make test` fetches it")


@pytest.fixture
def source(tmp_path):
    """A git repository of the files as they are now, committed or not."""
    git = need("git", hint="install git")
    copy = tmp_path / "source"
    shutil.copytree(ROOT / "src", copy / "src")
    for name in (".gitignore", "LICENSE", "README.md", "pyproject.toml", "setup.py"):
        shutil.copy(ROOT / name, copy)
    someone = "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=0"
    for step in (["init"], ["add", "."], [*someone, "commit", "-m", "Test"], ["clean", "-fdx"]):
        run(git, *step, cwd=copy)
    return copy


def install(uv, package, folder, **settings):
    run(uv, "venv", "--python", sys.executable, "env", cwd=folder)
    run(uv, "pip", "install", "--python", "env", package, cwd=folder, **settings)
    return folder / "env/bin"


def check_serving(programs, folder, players):
    """Open each game's pages and make a move. Returns what the server printed meanwhile."""
    database = f"sqlite:///{folder / 'tables.db'}"
    command = [programs / "guildhall", "serve", "--port", "0", "--database", database]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=folder, env=CLEAN, **streams) as server:
        try:
            said = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", said)):
                said += (line := server.stdout.readline())
                assert line, said
            patient = httpx.HTTPTransport(retries=8)
            with httpx.Client(base_url=address[0], transport=patient, timeout=60) as client:
                for game, seats in players.items():
                    check_table(client, game, ["me"] * seats)
        finally:
            server.terminate()
        return said + server.stdout.read()


def check_table(client, game, seats):
    table = client.post("/api/tables", json={"game": game, "seats": seats}).json()
    route, mine = f"/api/tables/{table['id']}", {"Authorization": f"Bearer {table['token']}"}
    before = client.get(route, headers=mine).json()
    move = {"version": before["version"], "action": before["actions"][0]}
    assert client.post(f"{route}/moves", json=move, headers=mine).status_code == 200
    assert client.get(route, headers=mine).json()["version"] > before["version"]
    page = client.get(f"/tables/{table['id']}").raise_for_status().text
    files = re.findall(r'(?:href|src)="(/[^"]+\.(?:css|js)[^"]*)"', page)
    assert any("board.css" in file for file in files)
    for file in files:
        client.get(file).raise_for_status()


@pytest.mark.parametrize("compiled", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_a_wheel_built_here_serves_every_game_and_the_tutorials(uv, source, tmp_path, compiled):
    compiler = {} if compiled else {"CC": "no-such-compiler"}
    run(uv, "build", "--out-dir", tmp_path, cwd=source, **compiler)  # Through an sdist.
    shutil.rmtree(source)
    programs = install(uv, next(tmp_path.glob("*.whl")), tmp_path)
    example = shutil.copytree(EXAMPLE, tmp_path / "example")
    run(uv, "pip", "install", "--python", "env", example, cwd=tmp_path)
    shutil.rmtree(example)
    said = check_serving(programs, tmp_path, PLAYERS | {"scrumping": 2})
    assert ("running interpreted" in said) != (compiled and guildhall.COMPILED)
    study = run(programs / "guildhall", "lab", "report", "scrumping", "--games=40", cwd=tmp_path)
    assert "Skill matters" in study.stdout


def test_a_git_url_installs_with_no_compiler_and_says_so(uv, source, tmp_path):
    programs = install(uv, f"git+{source.as_uri()}", tmp_path, CC="no-such-compiler")
    shutil.rmtree(source)
    assert "installed without a C compiler" in check_serving(programs, tmp_path, PLAYERS)
