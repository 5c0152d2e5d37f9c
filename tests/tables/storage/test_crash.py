"""Stopping the server: SIGKILL loses no acknowledged move, and SIGTERM leaves nothing behind."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx

from guildhall import COMPILED, _build
from tests.tables.clients import new_table, ok
from tests.tables.server import Server, until

KILLS = 50 if os.environ.get("GUILDHALL_SOAK") else 5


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


def test_every_acknowledged_move_survives_sigkill(tmp_path, new_database):
    with (
        Server(tmp_path, database=new_database()) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=120) as http,
        ThreadPoolExecutor(6) as pool,
    ):
        players = {new_table(http, "march", options={"mode": "endless"}): [] for _ in range(6)}
        for kill in range(KILLS):
            moved = threading.Semaphore(0)
            movers = [pool.submit(keep_moving, *one, moved) for one in players.items()]
            try:
                for _ in range(20 + 37 * kill % 60):
                    assert moved.acquire(timeout=120)
            finally:
                server.stop(signal.SIGKILL)
            for mover in movers:
                mover.result()
            server.start()

            for player, acknowledged in players.items():
                stored = [entry["note"] for entry in player.entries() if "note" in entry]
                assert stored == [str(version) for version in range(player.look()["version"])]
                assert set(acknowledged) <= set(stored)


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
