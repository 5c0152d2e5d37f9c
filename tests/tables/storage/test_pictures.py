"""A server keeps each picture once, for as long as a table or a challenge uses it."""

import html
import re

import sqlalchemy as sa

import guildhall
from guildhall.core.record import Record
from guildhall.tables.commands import links
from guildhall.tables.storage import schema
from guildhall.tables.tokens import new_token
from tests.packs.support import folder, picture
from tests.tables.clients import seated

SHEET = "change,name,art,back_art\nchange,*,a.png,b.png\n"
FILES = {"quests.csv": SHEET.encode(), "a.png": picture(), "b.png": picture()}


def stored(hall):
    return [row.name for row in hall.site.database.rows(sa.select(schema.pictures.c.name))]


def upload(hall):
    return hall.post("/workshop/gamma-guild", files=[("files", file) for file in FILES.items()])


def test_a_picture_is_stored_once_survives_a_backup_and_goes_with_its_last_use(
    open_hall, new_database, tmp_path, cli, clock
):
    old, new = new_database(), new_database()
    hall, key = open_hall(old), new_token()
    game = guildhall.load("gamma-guild", pack=folder(tmp_path / "pack", FILES))
    tables = hall.site.tables
    first, second = (tables.create(game, ["me"], key) for _ in range(2))
    (name,) = stored(hall)
    shown = hall.get(f"/pictures/{name}")
    assert (shown.content[8:12], "immutable" in shown.headers["cache-control"]) == (b"WEBP", True)

    assert cli("backup", tmp_path / "copy", "--database", old).code == 0
    assert cli("restore", tmp_path / "copy", "--database", new).code == 0
    restored = open_hall(new).site.tables
    assert (
        restored.store.pictures.fetch(restored.get(first.id).game.pack).pictures
        == game.pack.pictures
    )

    def kept_after_two_days():
        clock.move(days=2)
        tables.store.pictures.clear_unused()
        return stored(hall) == [name]

    with tables.database.writing() as connection:  # A damaged table does not hold up the rest.
        damaged = schema.tables.update().where(schema.tables.c.id == first.id)
        connection.execute(damaged.values(setup="{"))
    assert kept_after_two_days()
    links.challenge_link(tables, second.id, key)
    tables.delete(second.id, key)
    assert kept_after_two_days()
    with tables.database.writing() as connection:
        connection.execute(schema.links.delete())
    assert not kept_after_two_days()
    assert hall.get(f"/pictures/{name}").status_code == 404


def test_a_record_plays_without_its_pictures_and_finds_them_where_they_are(open_hall, tmp_path):
    hall, key = open_hall(), new_token()
    game = guildhall.load("gamma-guild", pack=folder(tmp_path / "pack", FILES))
    home = open_hall(tmp_path / "home")
    record = home.site.tables.record(home.site.tables.create(game, ["me"], key).id)
    assert Record.from_json(record.to_json()).pack == game.pack.contents()
    for server, shows in ((hall, False), (home, True)):
        body = {"record": record.model_dump(), "seats": ["me"]}
        table = seated(server, server.post("/api/records", json=body))
        table.play(table.look()["actions"][0])
        assert ("/pictures/" in server.get(f"/tables/{table.id}/replay").text) == shows


def test_the_workshop_keeps_an_uploads_pictures_for_a_day_within_an_allowance(open_hall, clock):
    hall = open_hall(limits={"picture_bytes_per_hour": 20_000})
    page = upload(hall).text
    form = {"pack": html.unescape(re.search(r'name="pack" value="([^"]*)"', page)[1])}
    assert f"/pictures/{stored(hall)[0]}" in page
    assert upload(hall).status_code == 429
    clock.move(days=2)
    hall.site.tables.store.pictures.clear_unused()
    assert "Upload it again" in hall.post("/games/gamma-guild", data=form).text
