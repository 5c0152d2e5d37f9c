"""Keeping people out, and the limits."""

import json
import logging
import socket
from types import SimpleNamespace

import psutil
import pytest
import sqlalchemy as sa
from starlette.testclient import WebSocketDenialResponse

from guildhall.tables.storage import schema
from guildhall.web import serving
from guildhall.web.callers import client_at
from tests.tables.clients import ok, refused

ELSEWHERE = {"Origin": "https://elsewhere.example"}
JSON = {"Content-Type": "application/json"}


def test_no_token_is_stored_or_logged(hall, caplog):
    caplog.set_level(logging.INFO)
    ann = hall.table("march", "me", "open", "open")
    solo, bo = hall.table("march"), ann.friend()
    links = [
        ann.post("/seats/1/reissue"),
        solo.post("/challenge"),
        hall.post("/api/device-links", json={}, headers=ann.headers),
    ]
    tokens = [ann.token, ann.invite, bo.token, *(one.json()["url"].split("#")[1] for one in links)]

    rows = [hall.site.database.rows(sa.select(table)) for table in schema.metadata.sorted_tables]
    kept = repr([[tuple(row) for row in table] for table in rows]) + caplog.text

    assert ann.id in kept
    assert all(len(token) >= 24 and token not in kept for token in tokens)


def test_the_cookie_is_httponly_samesite_and_secure_over_tls(open_hall):
    hall = open_hall()
    plain = hall.post("/games/march", follow_redirects=False).headers["set-cookie"]
    tls = hall.post("https://testserver/games/march", follow_redirects=False).headers["set-cookie"]

    assert "HttpOnly" in plain
    assert "SameSite=lax" in plain
    assert ("Secure" in plain, "Secure" in tls) == (False, True)


def test_forms_and_sockets_from_another_site_are_refused(open_hall):
    hall = open_hall(public_url="https://games.example")
    me = hall.table("march")

    for headers in (ELSEWHERE, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}):
        refused(hall.post("/games/march", headers=headers), 403, "another site")
    with (
        pytest.raises(WebSocketDenialResponse) as denial,
        hall.websocket_connect(f"/api/tables/{me.id}/live", headers=dict(ELSEWHERE)),
    ):
        pass
    assert denial.value.status_code == 403
    for origin in ("http://testserver", "https://games.example"):
        ok(hall.post("/games/march", headers={"Origin": origin}))


def test_links_use_the_public_url(open_hall):
    me = open_hall(public_url="https://games.example").table("bluff", "me", "open")
    assert (
        me.post("/invite").json()["url"] == f"https://games.example/tables/{me.id}/join#{me.invite}"
    )


def test_pages_have_a_strict_policy_and_are_never_cached(open_hall):
    hall = open_hall()
    for response in (hall.get("/"), hall.table("march").page(), hall.get("/nowhere")):
        policy = response.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        assert response.headers["cache-control"] == "no-store"


def test_names_chat_and_notes_stay_text_on_every_page(open_hall):
    hall, markup = open_hall(), "</script><i x='\">{{7*7}}\\1"
    me = hall.table("march", "me", "open", names=[markup])
    ok(me.post("/chat", text=markup))
    me.play("step", note=markup)

    paths = ("", "/log", "/join", "/replay?at=9", "/menu/players", "/menu/settings")
    pages = [ok(me.page(path)).text for path in paths] + [hall.get("/", headers=me.headers).text]

    assert all("<i x" not in text and "&lt;i x" in text and "{{7*7}}\\1" in text for text in pages)


def test_static_files_come_only_from_their_folder(open_hall):
    hall = open_hall()
    tag = ok(hall.get("/static/base.css")).headers["etag"]

    assert hall.get("/static/base.css", headers={"If-None-Match": tag}).status_code == 304
    for path in ("%2e%2e/app.py", "%00", "x" * 999, "widgets"):
        refused(hall.get(f"/static/{path}"), 404)


def test_size_nesting_and_text_have_limits(open_hall):
    hall = open_hall(limits={"body_bytes": 2000, "record_bytes": 5000, "chat_length": 9})
    me = hall.table("march")
    deep = '{"game": "march", "seats": ["me"], "options": {"mode": ' + "[" * 900 + "]" * 900 + "}}"

    assert me.post("/chat", text="x" * 3000).status_code == 413
    assert (
        hall.post("/api/tables", content=iter([b" " * 1500] * 2), headers=JSON).status_code == 413
    )
    assert hall.post("/api/records", json={"record": {"x": "x" * 3000}}).status_code == 422
    assert hall.post("/api/records", json={"record": {"x": "x" * 6000}}).status_code == 413
    refused(hall.post("/api/tables", content=deep, headers=JSON), 422, "nested 16 deep")
    refused(me.post("/chat", text="x" * 10), 422, "9 characters")
    refused(me.post("/preferences", name="x" * 41), 422, "40 characters")
    me.play("step", note='\\"' + "[" * 99)


@pytest.mark.parametrize("text", ["\ud800", "\x00", "９" * 5000, "\u202eevil", ""])
def test_awkward_text_is_never_a_server_error(hall, text):
    me = hall.table("march", "me", "open")
    for path, body in [
        ("", {"game": text, "seats": [text]}),
        ("", {"game": "march", "seats": ["me"], "names": [text], "options": {text: text}}),
        ("", {"game": "march", "seats": ["me"], "options": {"mode": text}}),
        (f"/{me.id}/join", {"invite": text}),
        (f"/{me.id}/join", {"invite": me.invite, "name": text}),
        (f"/{me.id}/moves", {"version": 0, "action": text}),
        (f"/{me.id}/moves", {"version": 1, "action": "step", "note": text, text: 1}),
        (f"/{me.id}/chat", {"text": text}),
    ]:
        sent = hall.post(f"/api/tables{path}", content=json.dumps(body), headers=me.headers | JSON)
        assert sent.status_code < 500
    ok(me.page())


@pytest.mark.parametrize(
    ("limit", "again"),
    [
        ("tables_per_hour", lambda me: me.post("/retry")),
        ("writes_per_minute", lambda me: me.post("/preferences")),
        ("chat_per_minute", lambda me: me.post("/chat", text="hello")),
    ],
)
def test_past_an_allowance_the_answer_is_429_with_a_time_to_wait(open_hall, limit, again):
    me = open_hall(limits={limit: 2}).table("march")

    answers = [again(me) for _ in range(4)]

    ok(answers[0])
    refused(answers[-1], 429, "from your address")
    assert int(answers[-1].headers["retry-after"]) >= 1
    ok(me.get())


def test_a_client_that_has_used_up_the_bots_gets_no_more_of_them(open_hall):
    hall = open_hall()
    hall.site.tables.bot_work.charge(client_at("testclient"), 10**6)

    refused(hall.post("/api/tables", json={"game": "march", "seats": ["bot:easy"]}), 429, "bots")
    hall.table("march")


@pytest.mark.parametrize("limit", ["sockets", "sockets_per_client"])
def test_sockets_have_a_limit_and_closing_one_makes_room(open_hall, limit):
    me = open_hall(limits={limit: 1}).table("march")
    with me.socket():
        with pytest.raises(WebSocketDenialResponse) as denial, me.socket():
            pass
        assert denial.value.status_code == 429
    with me.socket() as again:
        assert again.receive_json()["version"] == 0


def test_one_ipv6_network_is_one_client():
    assert client_at("2001:db8::1") == client_at("2001:db8::2") != client_at("2001:db8:0:1::1")
    assert client_at("::ffff:192.0.2.1") == client_at("192.0.2.1")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--workers", "2"], "Several workers need PostgreSQL"),
        (["--limit", "socket=5"], "Did you mean 'sockets'?"),
        (["--limit", "sockets=many"], "whole number"),
        (["--public-url", "games.example/play"], "a scheme and a host"),
        (["--database", "mysql://host/db"], "postgresql://"),
    ],
)
def test_serve_names_a_mistake(cli, tmp_path, arguments, words):
    result = cli("serve", "--port", 0, "--database", tmp_path / "db", *arguments)
    assert (result.code, words in result.err) == (2, True), result.err


def test_serve_says_when_its_port_is_taken_or_its_file_is_no_database(cli, tmp_path):
    (tmp_path / "letter").write_text("Dear reader, " * 50)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = cli("serve", "--port", taken.getsockname()[1], "--database", tmp_path / "db")

    assert "choose another with --port" in busy.err
    assert "not a database" in cli("serve", "--port", 0, "--database", tmp_path / "letter").err


def test_lan_mode_prints_and_links_to_the_address_on_the_network(cli, tmp_path, monkeypatch):
    asked, listen = {}, serving.listen
    monkeypatch.setattr(serving, "lan_address", lambda: "192.0.2.7")
    monkeypatch.setattr(serving, "run", lambda settings, *_: asked.update(url=settings.public_url))
    monkeypatch.setattr(
        serving, "listen", lambda host, port: asked.update(host=host) or listen("127.0.0.1", port)
    )

    result = cli("serve", "--lan", "--port", 0, "--database", tmp_path / "db")

    assert asked["host"] == "0.0.0.0"
    assert asked["url"].startswith("http://192.0.2.7:")
    assert f"Friends reach it at {asked['url']}" in result.out


def test_the_lan_address_is_a_real_networks(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.0.9", "wlan0": "10.0.0.5"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in cards}
    )

    assert serving.lan_address() == "10.0.0.5"
