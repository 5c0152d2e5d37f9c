"""Stopping the server: SIGKILL loses and doubles nothing, and SIGTERM leaves nothing behind."""

import signal
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from guildhall import COMPILED, _build
from tests.support import SOAK
from tests.tables.clients import Player, new_table, ok
from tests.tables.server import Server, until
from tests.tables.storage.rows import every_row

KILLS = 200 if SOAK else 3


def keep_moving(player, acknowledged, moved):
    """Each move carries its version as a note, to be looked for in the record."""
    try:
        version = player.look()["version"]
        while True:
            ok(player.post("/moves", version=version, action="roll", note=str(version)))
            acknowledged.append(str(version))
            version += 1
            moved.release()
    except httpx.TransportError:
        return


def test_sigkill_loses_and_doubles_no_move_table_or_seat(tmp_path, new_database):
    with (
        Server(tmp_path, "--limit", "tables_per_hour=99999", database=new_database()) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=120) as http,
        ThreadPoolExecutor(9) as pool,
    ):
        players = {new_table(http, "march", options={"mode": "endless"}): [] for _ in range(6)}
        newcomers = [Newcomer(http) for _ in range(3)]
        for kill in range(KILLS):
            moved, seated = threading.Semaphore(0), threading.Semaphore(0)
            movers = [pool.submit(keep_moving, *one, moved) for one in players.items()]
            movers += [pool.submit(one.keep_going, seated) for one in newcomers]
            try:
                for _ in range(20 + 37 * kill % 60):
                    assert moved.acquire(timeout=120)
                for _ in range(4):
                    assert seated.acquire(timeout=120)
            finally:
                server.stop(signal.SIGKILL)
            for mover in movers:
                mover.result()
            server.start()

            for player, acknowledged in players.items():
                stored = [entry["note"] for entry in player.entries() if "note" in entry]
                assert stored == [str(version) for version in range(player.look()["version"])]
                assert set(acknowledged) <= set(stored)

        made = [table for one in newcomers for table in one.check()]
        kept = [row[0] for row in every_row(server.database, {"tables": [["id"]]})["tables"][1]]
        assert kept == sorted([*made, *(player.id for player in players)])


class Newcomer:
    """Creates tables and joins them, and sends each request again until it is answered."""

    def __init__(self, http):
        self.http, self.answered, self.pending = http, [], None

    def keep_going(self, answered):
        with suppress(httpx.TransportError):
            while True:
                self.step()
                answered.release()

    def step(self):
        self.pending = self.pending or self._next()
        self.answered.append((self.pending, ok(self.http.post(**self.pending)).json()))
        self.pending = None

    def _next(self):
        request = {"url": "/api/tables", "json": {"game": "march", "seats": ["me", "open", "open"]}}
        if len(self.answered) % 2:
            made = self.answered[-1][1]
            request = {"url": f"/api/tables/{made['id']}/join", "json": {"invite": made["invite"]}}
        return request | {"headers": {"Idempotency-Key": str(uuid.uuid4())}}

    def check(self):
        """Finishes the last table, and returns the ids of all."""
        while self.pending or len(self.answered) % 2:
            self.step()
        for request, answer in self.answered:
            assert ok(self.http.post(**request)).json() == answer
        answers = [answer for _, answer in self.answered]
        for made, joined in zip(answers[::2], answers[1::2], strict=True):
            host, guest = (Player(self.http, made["id"], one["token"]) for one in (made, joined))
            assert (host.look()["seat"], guest.look()["seat"], joined["seat"]) == (0, 1, 1)
            assert host.chat() == ["Player 2 sat down."]
        return [made["id"] for made in answers[::2]]


def test_sigterm_stops_a_server_with_bots_quietly(tmp_path):
    server = Server(tmp_path).start()
    try:
        with httpx.Client(base_url=server.url, trust_env=False, timeout=120) as http:
            player = new_table(http, "neuroshima", "bot:easy", "me")
            until(lambda: player.look()["actions"], "the bot's move")
    finally:
        server.process.terminate()
        server.process.communicate(timeout=60)  # Its children hold the pipe until they too end.
    assert server.log.read_text().strip() == ("" if COMPILED else _build.slow_notice())
