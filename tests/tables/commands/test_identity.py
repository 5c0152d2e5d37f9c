"""A person has one name and one list of tables, on every device."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from starlette.websockets import WebSocketDisconnect

import guildhall
from guildhall.tables.commands import identity
from guildhall.tables.storage import people, schema
from guildhall.tables.tokens import digest, new_token
from tests.tables.clients import Browser, ok, refused

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.4 Mobile/15E148 Safari/604.1"
)


def test_linked_devices_share_the_tables_that_either_joins_later(hall):
    laptop, phone = Browser(hall), Browser(hall)
    first = laptop.start("bluff", "Ann", "open")
    phone.follow(laptop.device_link())

    second = phone.join(hall.table("bluff", "me", "open"))
    third = laptop.start("march", "Ann")

    assert laptop.tables() == phone.tables() == {first.id, second.id, third.id}
    assert laptop.at(second).look()["names"] == ["Player 1", "Ann"]
    assert phone.at(third).play("step")["version"] == 1
    ok(phone.at(first).delete())


def test_two_people_who_link_become_one_with_all_their_devices(hall):
    laptop, phone, tablet = (Browser(hall) for _ in range(3))
    one, other = laptop.start("march", "Ann"), phone.start("march", "Annie")
    tablet.follow(phone.device_link())
    assert "already has 1 table as Annie" in phone.get("/seats").text

    phone.follow(laptop.device_link())

    assert laptop.tables() == phone.tables() == tablet.tables() == {one.id, other.id}
    assert (tablet.me()["name"], len(tablet.me()["devices"])) == ("Ann", 3)
    assert other.look()["names"] == ["Ann"]
    assert hall.site.tables.get(other.id).room.seats[0].person == laptop.person().id


def test_a_link_for_one_table_shares_nothing_else(hall):
    ann, guest = Browser(hall), Browser(hall)
    shared = ann.start("march", "Ann")
    ann.start("march", "Ann")

    guest.follow(ann.device_link(table=shared.id))
    ann.start("march", "Ann")
    ok(guest.post("/api/me", json={"name": "Guest"}))

    assert guest.tables() == {shared.id}
    assert guest.at(shared).play("step")["names"] == ["Ann"]


def test_a_device_that_is_signed_out_loses_its_seats_socket_and_links(hall):
    laptop, phone = Browser(hall), Browser(hall, IPHONE)
    table = laptop.start("bluff", "Ann", "open")
    phone.follow(laptop.device_link())
    spare = phone.device_link()
    here, lost = laptop.me()["devices"]
    assert (here["current"], lost["label"]) == (True, "Mobile Safari on iOS")
    refused(Browser(hall).delete(f"/api/me/devices/{lost['id']}"), 404, "no such device")

    with phone.at(table).socket() as socket:
        socket.receive_json()
        ok(laptop.delete(f"/api/me/devices/{lost['id']}"))
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()

    assert closed.value.code == 4403
    refused(Browser(hall).follow(spare), 404, "link")
    later = laptop.start("march", "Ann")
    assert (phone.tables(), laptop.tables()) == (set(), {table.id, later.id})
    assert phone.me() == {"name": "", "devices": []}


def test_a_seat_waits_for_a_person_with_no_device_left(hall):
    old, new = Browser(hall), Browser(hall)
    table, person = old.start("bluff", "Ann", "open"), old.person()
    ok(old.delete(f"/api/me/devices/{old.me()['devices'][0]['id']}"))
    assert not hall.site.tables.get(table.id).room.seats[0].is_open

    assert identity.sign_in(hall.site.tables, lambda *_: person.id, new.key) == person

    assert new.at(table).look()["seat"] == 0


def test_the_device_unused_for_longest_makes_way(hall, monkeypatch):
    monkeypatch.setattr(people, "MOST_DEVICES", 2)
    first, second, third = (Browser(hall) for _ in range(3))
    table = first.start("march", "Ann")
    second.follow(first.device_link())
    third.follow(second.device_link())

    assert [one.tables() for one in (first, second, third)] == [set(), {table.id}, {table.id}]


def test_a_new_name_reaches_every_table_but_the_other_seats_of_a_shared_screen(hall):
    ann = Browser(hall)
    live, over = ann.start("bluff", "Ann", "open"), ann.start("march", "")
    shared = ann.start("bluff", "Kit", "Ann")
    ok(over.post("/resign"))
    assert (ann.me()["name"], over.look()["names"]) == ("Ann", ["Ann"])

    ok(live.post("/preferences", name="Anna"))

    assert live.chat() == ["Ann is now called Anna."]
    assert (over.look()["names"], shared.look()["names"]) == (["Anna"], ["Kit", "Anna"])
    assert 'value="Anna"' in ann.get("/games/bluff").text

    ok(shared.post("/preferences", seat=0, name="Kitty"))
    assert ann.me()["name"] == "Anna"
    ok(ann.post("/api/me", json={"name": ""}))
    assert over.look()["names"] == ["Player 1"]
    assert shared.look()["names"] == ["Kitty", "Player 2"]
    refused(ann.post("/api/me", json={"name": "x" * 41}), 422, "40 characters")


def test_a_cookie_and_a_link_from_before_there_were_people_still_work(hall):
    old, phone, token = Browser(hall), Browser(hall), new_token()
    table = hall.site.tables.create(guildhall.load("march"), ["me"], old.key, names=["Ann"])
    data = json.dumps({"holder": digest(old.key), "table": None})
    row = {"digest": digest(token), "kind": "device", "data": data, "expires": time.time() + 60}
    with hall.site.database.writing() as connection:
        connection.execute(schema.links.insert(), row)
    assert (old.person(), old.tables()) == (None, {table.id})

    phone.follow(f"/seats#{token}")

    assert (phone.me()["name"], phone.tables()) == ("Ann", {table.id})
    assert old.person() == phone.person()


def test_a_device_linked_while_its_person_takes_seats_misses_none(hall, open_hall, database):
    laptop, phones = Browser(hall), [Browser(open_hall(database))]
    phones += [Browser(phones[0].http) for _ in range(3)]
    laptop.start("march", "Ann")
    urls = [laptop.device_link() for _ in phones]

    with ThreadPoolExecutor(1) as pool:
        starting = pool.submit(lambda: [laptop.start("march", "Ann") for _ in range(8)])
        for phone, url in zip(phones, urls, strict=True):
            assert phone.follow(url).is_redirect
        starting.result()

    assert len(laptop.tables()) == 9
    assert all(phone.tables() == laptop.tables() for phone in phones)


def test_no_other_process_writes_to_sqlite_while_people_are_being_changed(open_hall, tmp_path):
    def meanwhile(*_):
        with closing(sqlite3.connect(tmp_path / "tables.sqlite3", timeout=0)) as other:
            other.execute("DELETE FROM tables")

    with pytest.raises(sqlite3.OperationalError, match="locked"):
        identity.change(open_hall().site.tables, "a step", meanwhile)


def test_what_other_tables_say_of_a_person_follows_a_merge(open_hall, new_database, monkeypatch):
    hall, layout = open_hall(new_database()), sa.MetaData()
    for table in (schema.people, schema.devices):
        table.to_metadata(layout)
    person = sa.Column("person", sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True)
    game = sa.Column("game", sa.Text, primary_key=True)
    scores = sa.Table("scores", layout, person, game, sa.Column("score", sa.Integer))
    monkeypatch.setattr(people, "metadata", layout)
    monkeypatch.setattr(people, "people", layout.tables["people"])
    monkeypatch.setattr(people, "devices", layout.tables["devices"])
    keys = new_token(), new_token()
    kept, merged = (identity.ensure(hall.site.tables, key).id for key in keys)
    with hall.site.database.writing() as connection:
        scores.create(connection)
        rows = [(kept, "both", 1), (merged, "both", 2), (merged, "one", 3)]
        connection.execute(scores.insert().values(rows))

    identity.sign_in(hall.site.tables, lambda *_: kept, keys[1])

    assert sorted(hall.site.database.rows(scores.select())) == [(kept, "both", 1), (kept, "one", 3)]


def test_a_stranger_at_a_table_with_no_spectators_is_shown_the_way_to_a_seat(open_hall):
    hall = open_hall()
    table = hall.table("bluff", "me", "open", spectators=False)

    shut = hall.get(f"/tables/{table.id}", headers={"Accept": "text/html"})

    assert (shut.status_code, f'href="/tables/{table.id}/join"' in shut.text) == (403, True)
    assert "Paste the invitation" in ok(hall.get(f"/tables/{table.id}/join")).text
