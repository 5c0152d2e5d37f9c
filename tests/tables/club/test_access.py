"""Open tables, spectators, and who reads the chat."""

from uuid import uuid4

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.tables.clients import Browser, Player, ok, refused


def listed(hall, table, **headers):
    rows = ok(hall.get("/api/open-tables", headers=headers)).json()
    return next((row for row in rows if row["id"] == table.id), None)


def test_anyone_takes_a_seat_from_the_list_until_the_table_is_full(hall):
    host = hall.table("ambush", "me", "open", "open", names=["Ann"], listed=True, idle_minutes=1440)
    row = listed(hall, host)
    assert (row["names"], row["open_seats"], row["idle_minutes"]) == (["Ann"], 2, 1440)
    assert (row["mine"], listed(hall, host, **host.headers)["mine"]) == (False, True)
    joined = ok(host.spectator().post("/sit", name="Bob")).json()
    bob = Player(hall, host.id, joined["token"])
    assert bob.look()["seat"] == joined["seat"] == 1
    refused(bob.post("/sit", name="Bob again"), 409, "already have a seat")
    cat = Browser(hall)
    assert cat.post(f"/tables/{host.id}/sit", data={"name": "Cat"}).status_code == 303
    assert host.look()["names"] == ["Ann", "Bob", "Cat"]
    assert listed(hall, host) is None
    refused(host.spectator().post("/sit", name="Dan"), 409, "Every seat is taken")


def test_a_table_is_private_unless_its_host_lists_it(hall):
    host = hall.table("march", "me", "open", "open")
    guest = host.friend("Bob")
    assert listed(hall, host) is None
    refused(host.spectator().post("/sit"), 403, "not on the open list")
    refused(guest.post("/house-rules", listed=True), 403, "host")
    ok(host.post("/house-rules", listed=True))
    assert listed(hall, host)
    refused(host.spectator().post("/join", invite=""), 403)
    ok(host.post("/house-rules", listed=False))
    assert listed(hall, host) is None
    assert host.chat()[-1] == "The host took the table off the open list."


def test_a_forgotten_table_drops_off_the_list_until_something_happens(hall, clock):
    live = hall.table("march", "me", "open", listed=True)
    slow = hall.table("march", "me", "open", listed=True, idle_minutes=1440)
    clock.move(hours=25)
    assert (bool(listed(hall, live)), bool(listed(hall, slow))) == (False, True)
    clock.move(days=13)
    ok(live.post("/chat", text="Anyone?"))
    assert (bool(listed(hall, live)), bool(listed(hall, slow))) == (True, False)


def test_with_no_spectators_every_route_of_the_table_is_shut_to_strangers(hall):
    host = hall.table("march", "me", "open", spectators=False)
    host.play("step")
    stranger, tried = host.spectator(), 0
    pages = ["", "/frame", "/log", "/rules", "/replay", "/menu/players", "/standings", "/review"]
    for page in pages:
        refused(stranger.page(page), 403, "no spectators")
    refused(hall.post(f"/tables/{host.id}/replay?at=0"), 403, "no spectators")
    for path, methods in hall.app.openapi()["paths"].items():
        if path.startswith("/api/tables/{id}") and "get" in methods:
            refused(stranger.get(path.removeprefix("/api/tables/{id}")), 403, "no spectators")
            tried += 1
    assert tried >= 4
    with pytest.raises(WebSocketDisconnect), stranger.socket():
        pass
    ok(stranger.page("/join"))
    assert host.friend("Bob").look()["view"]["miles"] == 1


def test_closing_the_table_sends_away_those_who_are_watching(hall):
    host = hall.table("march", "me", "open")
    with host.spectator().socket() as socket:
        socket.receive_json()
        ok(host.post("/house-rules", spectators=False))
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()
    assert closed.value.code == 4403


def test_spectators_read_the_chat_only_while_the_host_lets_them(hall):
    host = hall.table("march", "me", "open")
    guest, watcher = host.friend("Bob"), host.spectator()
    ok(guest.post("/chat", text="a private word"))
    assert "a private word" in watcher.chat()
    ok(host.post("/house-rules", spectator_chat=False))
    ok(guest.post("/chat", text="a private word"))
    refused(watcher.get("/chat"), 403, "players only")
    for page in ("", "/frame"):
        assert "a private word" not in ok(watcher.page(page)).text
        assert "a private word" in ok(guest.page(page)).text


def test_a_rematch_keeps_the_hosts_choices(hall):
    host = hall.table("ambush", "me", "open", spectators=False, spectator_chat=False)
    ok(host.friend("Bob").post("/resign"))
    again = host.at(table_id=ok(host.post("/rematch")).json()["id"])
    refused(again.spectator().get(), 403, "no spectators")
    ok(again.post("/house-rules", spectators=True))
    refused(again.spectator().get("/chat"), 403)


def test_a_repeated_request_takes_one_seat_from_the_list(hall):
    host = hall.table("march", "me", "open", "open", listed=True)
    once = {"json": {"name": "Bob"}, "headers": {"Idempotency-Key": str(uuid4())}}
    first, again = (ok(hall.post(f"/api/tables/{host.id}/sit", **once)).json() for _ in range(2))
    assert (again, listed(hall, host)["open_seats"]) == (first, 1)
