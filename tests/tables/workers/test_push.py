"""Web Push, against a stand-in service on loopback."""

import base64
import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from guildhall.tables.storage import schema
from tests.tables.clients import ok, refused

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
        self.send_response({"/gone": 410, "/moved": 307}.get(self.path, 201))
        self.send_header("Location", "/followed")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as server:
        server.received, server.origin = queue.Queue(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def subscribe(player, endpoint, keys=KEYS):
    body = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
    return player.http.put("/api/push", json=body, headers=player.headers)


def all_sent(hall, service):
    hall.site.push.close()  # Waits for the senders.
    return [path for path, _, _ in service.received.queue]


def test_the_player_whose_turn_it_is_gets_a_signed_encrypted_message(open_hall, database, service):
    hall = open_hall(database, push_services=[service.origin])
    ann, bo = hall.ambush("turnip", "shield")
    ok(subscribe(ann, f"{service.origin}/ann"))
    ok(subscribe(bo, f"{service.origin}/bo"))

    ann.play("strike")
    bo.play("flinch")

    assert all_sent(hall, service) == ["/bo"]
    _, headers, body = service.received.get()
    message = json.loads(http_ece.decrypt(body, private_key=PRIVATE, auth_secret=AUTH))
    assert message == {"title": "Ambush", "body": "It is your turn.", "table": ann.id}
    assert open_hall(database).get("/api/push").json()["key"] in headers["Authorization"]


@pytest.mark.parametrize("why_not", ["the page is open", "opted out"])
def test_nothing_is_sent_to_an_open_page_or_after_opting_out(open_hall, service, why_not):
    hall = open_hall(push_services=[service.origin])
    ann, bo = hall.ambush("turnip", "shield")
    ok(subscribe(bo, f"{service.origin}/bo"))
    if why_not == "opted out":
        ok(hall.delete("/api/push", headers=bo.headers))

    with (bo if why_not == "the page is open" else ann).socket():
        ann.play("rest")
        assert all_sent(hall, service) == []


@pytest.mark.parametrize(("path", "kept"), [("/gone", 0), ("/moved", 1)])
def test_a_dead_subscription_is_dropped_and_no_redirect_is_followed(open_hall, service, path, kept):
    hall = open_hall(push_services=[service.origin])
    ann, bo = hall.ambush("turnip", "shield")
    ok(subscribe(bo, service.origin + path))

    ann.play("rest")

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
