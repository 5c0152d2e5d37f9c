"""Nothing is lost, and nothing is done twice."""

import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import guildhall
from guildhall.core.errors import GuildhallError
from guildhall.tables.model import draft
from guildhall.tables.service import Tables
from guildhall.tables.storage import schema, store
from guildhall.tables.storage.database import Database
from guildhall.tables.tokens import new_token
from tests.tables.clients import Player, ok, refused
from tests.tables.server import until

ENDLESS = {"mode": "endless"}


def rewrite(hall, table, table_id, **values):
    column = table.c.id if table is schema.tables else table.c.table_id
    with hall.site.database.writing() as connection:
        assert connection.execute(table.update().where(column == table_id).values(values)).rowcount


def test_the_migrations_build_the_schema_that_the_code_uses(hall):
    with hall.site.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_database_from_a_newer_version_is_left_alone(new_database):
    url = new_database()
    database = Database(url)
    with database.writing() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    database.close()

    with pytest.raises(GuildhallError, match="newer Guildhall"):
        Database(url)


def test_sqlite_syncs_each_commit_to_a_private_file(open_hall, tmp_path):
    rows = open_hall().site.database.rows
    assert rows(sa.text("PRAGMA journal_mode")) == [("wal",)]
    assert rows(sa.text("PRAGMA synchronous")) == [(2,)]
    assert rows(sa.text("PRAGMA fullfsync")) == [(1,)]
    assert (tmp_path / "tables.sqlite3").stat().st_mode & 0o077 == 0


def test_tabs_and_workers_that_race_make_a_move_once(hall, open_hall, database):
    me = hall.table("march", options=ENDLESS)
    tabs = [me, me.at(open_hall(database))] * 3
    start = threading.Barrier(len(tabs))

    def race(tab, version):
        start.wait()
        return tab.post("/moves", version=version, action="roll").status_code

    with ThreadPoolExecutor(len(tabs)) as pool:
        for version in range(8):
            assert sorted(pool.map(race, tabs, [version] * 6)) == [200, 409, 409, 409, 409, 409]

    assert len(me.entries()) == 16
    assert tabs[0].look() == tabs[1].look()


def test_friends_who_race_for_the_last_seat_do_not_share_it(hall, open_hall, database):
    ann = hall.table("bluff", "me", "open")
    doors = [ann, ann.at(open_hall(database))] * 2
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda door: door.post("/join", invite=ann.invite).status_code, doors)
        assert sorted(answers) == [200, 409, 409, 409]


def test_a_failed_write_leaves_the_table_and_its_dice_as_they_were(hall):
    me = hall.table("march")
    twin, before = me.at(table_id=me.post("/retry").json()["id"]), me.look()

    def fail(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT INTO entries"):
            raise sa.exc.OperationalError(statement, (), OSError("I/O error"))

    sa.event.listen(hall.site.database.engine, "before_cursor_execute", fail)
    for _ in range(3):
        refused(me.try_move("roll"), 503, "could not save")
    sa.event.remove(hall.site.database.engine, "before_cursor_execute", fail)

    assert me.look() == before
    assert me.play("roll") == twin.play("roll")


def test_a_full_disk_gives_an_error_and_play_goes_on_when_there_is_room(open_hall):
    hall = open_hall()
    me, engine = hall.table("march", options=ENDLESS), hall.site.database.engine

    def no_room(connection, *_):
        connection.execute("PRAGMA max_page_count=1")  # SQLite takes this as its present size.

    sa.event.listen(engine, "checkout", no_room)
    stored = 0
    while (answer := me.try_move("step", note="x" * 280)).is_success:
        stored += 1
    refused(answer, 503, "could not save")
    refused(hall.get("/healthz"), 503, "could not save")
    assert me.look()["view"]["miles"] == len(me.entries()) == stored

    sa.event.remove(engine, "checkout", no_room)
    engine.dispose()
    assert me.play("step")["view"]["miles"] == stored + 1
    ok(hall.get("/healthz"))


@pytest.mark.parametrize(
    ("table", "damage", "words"),
    [
        (schema.entries, {"entry": '{"by":0,"move":"fly"}'}, "move 1 cannot be replayed"),
        (schema.entries, {"told": "[["}, "cannot be read"),
        (schema.entries, {"number": 7}, "missing"),
        (schema.tables, {"progress": "{}"}, "cannot be read"),
        (schema.tables, {"setup": "null"}, "cannot be read"),
    ],
)
def test_one_damaged_table_does_not_affect_another(hall, open_hall, database, table, damage, words):
    broken = hall.table("march")
    broken.play("step")
    sound = broken.at(table_id=broken.post("/retry").json()["id"])
    rewrite(hall, table, broken.id, **damage)
    restarted = open_hall(database)

    refused(broken.at(restarted).get(), 410, words)

    assert sound.at(restarted).play("step")["version"] == 1
    assert ok(restarted.get("/tables", headers=broken.headers)).text.count('href="/tables/') == 2
    ok(broken.at(restarted).delete())


def test_a_long_game_opens_from_its_snapshot_or_without_it(hall, open_hall, database, monkeypatch):
    monkeypatch.setattr(draft, "SNAPSHOT_EVERY", 4)
    monkeypatch.setattr(store, "SNAPSHOT_EVERY", 4)
    me = hall.table("march", options=ENDLESS)
    me.play(*["roll"] * 9)
    replayed, enact = [], store.enact
    monkeypatch.setattr(store, "enact", lambda *step: replayed.append(1) or enact(*step))

    def cost_of_opening():
        replayed.clear()
        assert me.at(open_hall(database)).look() == me.look()
        return len(replayed)

    assert cost_of_opening() == 2
    rewrite(hall, schema.snapshots, me.id, data=b"scrambled")
    assert [cost_of_opening(), cost_of_opening()] == [18, 0]
    rewrite(hall, schema.snapshots, me.id, build="an older version")
    assert cost_of_opening() == 18


def test_bots_carry_on_after_a_restart(toys, open_hall, new_database):
    url, key = new_database(), new_token()
    stopped = Tables(Database(url))
    table = stopped.create(guildhall.load("bluff"), ["bot:easy", "me"], key)
    stopped.database.close()

    me = Player(open_hall(url), table.id, key)

    assert until(lambda: me.look()["actions"], "the bot's move") == ["stand", "swap"]


def test_workers_on_postgres_push_each_others_moves_and_know_who_is_present(open_hall, postgres):
    url = postgres.new_database()
    ann = open_hall(url).table("march", "me", "open")
    bo = ann.friend().at(open_hall(url))
    with bo.socket() as socket:
        socket.receive_json()
        version = ann.play("roll")["version"]

        assert socket.receive_json()["version"] == version
        assert re.findall("(?:not )?here now", ann.page("/menu/players").text) == ["here now"]


def test_workers_outlive_a_restart_of_postgres(open_hall, postgres):
    url = postgres.new_database()
    ann = open_hall(url).table("march")
    watcher = ann.spectator().at(open_hall(url))
    ok(ann.http.get("/healthz"))

    postgres.stop()
    try:
        refused(ann.http.get("/healthz"), 503, "not answering")
        refused(ann.post("/moves", version=0, action="step"), 503)
    finally:
        postgres.start()

    with watcher.socket() as socket:
        socket.receive_json()
        ann.play("step")
        assert socket.receive_json()["view"]["miles"] == 1


def test_a_backup_made_amid_moves_restores_and_plays_on(open_hall, new_database, tmp_path, cli):
    url, file, target = new_database(), tmp_path / "backup.sqlite3", new_database()
    me = open_hall(url).table("march", options=ENDLESS)
    me.play("roll", "roll")
    with ThreadPoolExecutor(1) as pool:
        moving = pool.submit(me.play, *["roll"] * 30)
        saved = cli("backup", file, "--database", url)
        moving.result()

    assert (saved.code, saved.out) == (0, f"Saved 1 table to {file}.\n")
    assert sqlite3.connect(file).execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert cli("restore", file, "--database", target).code == 0
    restored = me.at(open_hall(target))
    assert restored.look()["version"] >= 2
    while restored.look()["version"] < me.look()["version"]:
        restored.play("roll")
    assert restored.entries() == me.entries()


def test_backup_and_restore_overwrite_nothing(open_hall, tmp_path, cli):
    live, file, junk = tmp_path / "tables.sqlite3", tmp_path / "copy", tmp_path / "junk"
    open_hall().table("march")
    junk.write_text("a letter")
    assert cli("backup", file, "--database", live).code == 0

    for arguments, words in [
        (("backup", junk, "--database", live), "already exists"),
        (("backup", tmp_path / "new", "--database", tmp_path / "typo"), "no database at"),
        (("backup", tmp_path / "no" / "folder", "--database", live), "Cannot write"),
        (("restore", file, "--database", live), "already has tables"),
        (("restore", junk, "--database", tmp_path / "fresh"), "not a Guildhall backup"),
    ]:
        result = cli(*arguments)
        assert (result.code, words in result.err) == (2, True), result.err
    assert junk.read_text() == "a letter"
