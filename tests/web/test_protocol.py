"""The real server reads a request's head only up to a limit, and pings only silent sockets."""

import socket
from unittest.mock import Mock

import httpx
import uvicorn
from websockets.protocol import State

from guildhall.web.protocol import Socket
from tests.tables.server import Server


def test_an_endless_head_is_refused_and_a_long_body_is_not(tmp_path):
    with Server(tmp_path) as server:
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
            link.sendall(b"GET / HTTP/1.1\r\nHost: here\r\nCookie: " + b"a" * 66_000)
            assert link.recv(1000).startswith(b"HTTP/1.1 400")

        body = {"record": {"padding": "a" * 140_000}}
        answer = httpx.post(f"{server.url}/api/records", json=body, timeout=60, trust_env=False)

    assert (answer.status_code, "record" in answer.json()["reason"]) == (422, True)


def test_a_socket_is_pinged_once_it_has_been_silent_for_a_whole_interval():
    loop, transport = Mock(), Mock(**{"is_closing.return_value": False})
    peer = Socket(uvicorn.Config(Mock(), log_config=None), uvicorn.server.ServerState(), {}, loop)
    peer.transport, peer.conn.state = transport, State.OPEN
    peer.start_keepalive()
    peer.frames = [b"here"]
    peer.send_receive_event_to_app()

    pings = []
    for _ in range(2):
        _, when_due = loop.call_later.call_args.args
        when_due()
        pings.append(transport.write.call_count)

    assert pings == [0, 1]
