"""The real server reads a request's head only up to a limit."""

import socket

import httpx

from tests.tables.server import Server


def test_an_endless_head_is_refused_and_a_long_body_is_not(tmp_path):
    with Server(tmp_path) as server:
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
            link.sendall(b"GET / HTTP/1.1\r\nHost: here\r\nCookie: " + b"a" * 66_000)
            assert link.recv(1000).startswith(b"HTTP/1.1 400")

        body = {"record": {"padding": "a" * 140_000}}
        answer = httpx.post(f"{server.url}/api/records", json=body, timeout=60, trust_env=False)

    assert (answer.status_code, "record" in answer.json()["reason"]) == (422, True)
