"""Web Push, against a stand-in service on loopback."""

import base64
import json
import queue
import threading
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from guildhall.tables.storage import schema
from guildhall.tables.workers import nudges
from tests.tables.clients import ok, refused
from tests.tables.server import until

PRIVATE, AUTH = ec.generate_private_key(ec.SECP256R1()), b"sixteen byte key"
POINT = PRIVATE.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
KEYS = {
    name: base64.urlsafe_b64encode(raw).decode().rstrip("=")
    for name, raw in (("p256dh", POINT), ("auth", AUTH))
}


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.put((self.path, self.headers, body))
        status, wait = self.server.troubles.pop(0) if self.server.troubles else (201, "")
        self.send_response({"/gone": 410, "/moved": 307}.get(self.path, status))
        self.send_header("Retry-After", wait)
        self.send_header("Location", "/followed")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(nudges, "_POLL_SECONDS", 0.02)
    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as server:
        server.received, server.origin = queue.Queue(), f"http://127.0.0.1:{server.server_port}"
        server.troubles = []
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def subscribe(player, endpoint, keys=KEYS):
    body = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
    return player.http.put("/api/push", json=body, headers=player.headers)


def all_sent(hall, service):
    hall.site.nudges.close()  # Waits for the senders.
    return [path for path, _, _ in service.received.queue]


def test_the_player_whose_turn_it_is_gets_a_signed_encrypted_message(open_hall, database, service):
    hall = open_hall(database, push_services=[service.origin])
    ann, bo = hall.ambush("turnip", "shield")
    ok(subscribe(ann, f"{service.origin}/ann"))
    ok(subscribe(bo, f"{service.origin}/bo"))

    ann.play("strike")
    until(service.received.qsize, "the message")  # None is sent for a turn that is over.
    bo.play("flinch")

    assert all_sent(hall, service) == ["/bo"]
    _, headers, body = service.received.get()
    message = json.loads(http_ece.decrypt(body, private_key=PRIVATE, auth_secret=AUTH))
    assert message == {"title": "Ambush", "body": "It is your turn.", "table": ann.id}
    assert open_hall(database).get("/api/push").json()["key"] in headers["Authorization"]


def subscribed(hall, service):
    ann, bo = hall.ambush("turnip", "shield")
    ok(subscribe(bo, f"{service.origin}/bo"))
    return ann, bo


def report(player, in_view):
    body = {"in_view": in_view}
    return ok(player.http.put(f"/tables/{player.id}/presence", json=body, headers=player.headers))


def waiting(hall):
    return hall.site.database.rows(schema.nudges.select())


def opened(service):
    body = service.received.get(timeout=60)[2]
    return json.loads(http_ece.decrypt(body, private_key=PRIVATE, auth_secret=AUTH))["body"]


def test_nothing_is_sent_after_opting_out(open_hall, service):
    ann, bo = subscribed(hall := open_hall(push_services=[service.origin]), service)
    ok(hall.delete("/api/push", headers=bo.headers))

    ann.play("rest")

    assert all_sent(hall, service) == []


@pytest.mark.parametrize(("page", "sent"), [("in view", []), ("dead", ["/bo"])])
def test_only_a_page_that_shows_the_turn_stops_the_message(
    open_hall, new_database, service, clock, page, sent
):
    ann, bo = subscribed(hall := open_hall(new_database(), push_services=[service.origin]), service)
    report(bo, True)
    with bo.socket():
        ann.play("rest")
        until(lambda: waiting(hall), "the message to be queued")
        if page == "in view":
            report(bo, True)

        clock.move(0.3)

        until(lambda: not waiting(hall), "the message to be dealt with")
    assert all_sent(hall, service) == sent


def test_a_tab_in_the_background_is_not_here_and_is_told_at_once(open_hall, service):
    ann, bo = subscribed(hall := open_hall(push_services=[service.origin]), service)
    bo.headers = {"Cookie": f"guildhall={bo.token}"}
    with bo.socket():
        assert report(bo, True).json()["here"] == [False, True]
        assert report(bo, False).json()["here"] == [False, False]

        ann.play("rest")

        until(service.received.qsize, "the message")
        assert all_sent(hall, service) == ["/bo"]


@pytest.mark.parametrize("trouble", ["503", "429 with seconds", "429 with a date"])
def test_a_busy_service_is_tried_again_when_it_says(open_hall, service, clock, trouble):
    ann, _ = subscribed(hall := open_hall(push_services=[service.origin]), service)
    date = formatdate(clock() + 3600, usegmt=True)
    wait = {"503": "", "429 with seconds": "3600", "429 with a date": date}[trouble]
    service.troubles.append((int(trouble[:3]), wait))

    ann.play("rest")

    (row,) = until(lambda: [row for row in waiting(hall) if row.tries], "the first try")
    assert row.due - clock() == pytest.approx(3600 if wait else 10, abs=9)
    clock.move(hours=1)
    until(lambda: not waiting(hall), "the second try")
    assert all_sent(hall, service) == ["/bo", "/bo"]


def test_a_message_that_is_no_longer_true_is_not_tried_again(open_hall, service, clock):
    ann, bo = subscribed(hall := open_hall(push_services=[service.origin]), service)
    service.troubles.append((500, "600"))
    ann.play("rest")
    until(lambda: [row for row in waiting(hall) if row.tries], "the first try")

    bo.play("rest")
    clock.move(hours=1)

    until(lambda: not waiting(hall), "the message to be dropped")
    assert all_sent(hall, service) == ["/bo"]


def test_a_takeback_and_a_stand_in_are_told_too(open_hall, service, clock):
    ann, _ = subscribed(open_hall(push_services=[service.origin]), service)
    version = ann.play("rest")["version"]
    assert opened(service) == "It is your turn."

    ok(ann.post("/takeback", version=version))
    assert opened(service) == "A player asks to take a move back."

    ok(ann.post("/takeback/answer", version=version, grant=False))
    assert opened(service) == "It is your turn."
    clock.move(11)
    ok(ann.post("/votes", kind="bot", seat=1))
    assert opened(service) == "A bot is standing in for you."


@pytest.mark.parametrize(("path", "kept"), [("/gone", 0), ("/moved", 1)])
def test_a_dead_subscription_is_dropped_and_no_redirect_is_followed(open_hall, service, path, kept):
    hall = open_hall(push_services=[service.origin])
    ann, bo = hall.ambush("turnip", "shield")
    ok(subscribe(bo, service.origin + path))

    ann.play("rest")

    until(service.received.qsize, "the message")
    assert all_sent(hall, service) == [path]
    assert len(hall.site.database.rows(schema.subscriptions.select())) == kept


def test_only_the_listed_services_are_accepted(open_hall, service):
    by_default = open_hall().table("march")
    listed = open_hall(push_services=[service.origin]).table("march")

    refused(subscribe(by_default, f"{service.origin}/x"), 422, "does not send to")
    for endpoint in (
        service.origin.replace("//", "//user@") + "/x",
        service.origin.replace("http", "https") + "/x",
        f"{service.origin}\\x/",
    ):
        refused(subscribe(listed, endpoint), 422, "does not send to")
    refused(subscribe(listed, f"{service.origin}/x", KEYS | {"p256dh": "AAAA"}), 422, "keys")
    refused(subscribe(listed.spectator(), f"{service.origin}/x"), 403)
