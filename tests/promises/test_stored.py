"""What users stored with a release opens, whole, in this one. Never edit `stored/`."""

import json
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest

import guildhall
from guildhall.packs.reading import read_path
from guildhall.registry import game_type
from guildhall.tables.storage.backup import restore
from tests.golden import replay
from tests.promises.freezing import STORED, as_seen, carry_on, hall_on
from tests.support import GAMES
from tests.tables.clients import Browser, Player, ok
from tests.tables.fixtures import postgres  # noqa: F401


@pytest.fixture(params=sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def known(release):
    return json.loads((release / "known.json").read_text(encoding="utf-8"))


def test_this_version_is_frozen():
    assert (STORED / version("guildhall-tabletop")).is_dir(), "Run `python -m tests.promises`."


@pytest.mark.parametrize("form", [".xlsx", "-csv"])
@pytest.mark.parametrize("game_id", GAMES)
def test_a_pack_keeps_every_cell(release, known, game_id, form):
    path = release / f"{game_id}{form}"
    # A sheet that went unread would be replaced by the standard one, and might pass for it.
    assert read_path(game_type(game_id), path).supplied.keys() == known["packs"][game_id].keys()
    read = guildhall.load(game_id, pack=path).pack.contents()
    for sheet, rows in known["packs"][game_id].items():
        # A later version may have more columns.
        assert [{column: row[column] for column in rows[0]} for row in read[sheet]] == rows


@pytest.mark.parametrize("game_id", GAMES)
def test_a_record_replays_to_the_same_result(release, known, game_id, cli):
    path = release / f"{game_id}.json"
    match = replay(path)
    assert match.state.is_over()
    assert match.state.returns() == known["records"][game_id]
    assert (
        json.loads(match.record().to_json())["entries"] == json.loads(path.read_bytes())["entries"]
    )
    assert cli("replay", path).code == 0


@pytest.fixture(params=["opened", "without snapshots", "restored to PostgreSQL"])
def database(request, release, tmp_path):
    if "PostgreSQL" in request.param:
        url = request.getfixturevalue("postgres").new_database()
        restore(release / "tables.sqlite3", url)
        return url
    copy = shutil.copy(release / "tables.sqlite3", tmp_path)
    if request.param == "without snapshots":  # As after any change to the rules' code.
        with closing(sqlite3.connect(copy)) as connection, connection:
            assert connection.execute("DELETE FROM snapshots").rowcount
    return copy


def test_a_database_keeps_its_seats_chat_moves_links_and_deals(database, known):
    with hall_on(database) as hall:
        for table in known["tables"]:
            assert as_seen(hall, table) == table["seen"]
            ok(Player(hall, table["id"], table["tokens"][0]).page())
            assert carry_on(hall, table) == table["next"]
        old, phone = Browser(hall, key=table["tokens"][0]), Browser(hall)
        phone.follow(old.device_link())
        before = Player(hall, table["id"], old.key)
        assert (phone.at(before).look(), phone.tables()) == (before.look(), {before.id})
        token = known["challenge"].partition("#")[2]
        assert "Challenge" in ok(hall.post("/challenge", data={"token": token})).text
