"""What the benchmarks of pages share: a server, and clients that do what a page's script does."""

import asyncio
import base64
import json
import re
import secrets
import subprocess
import sys
import tempfile
import time
import zlib
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil
from isal import isal_zlib
from pydantic_core import from_json

import guildhall
from guildhall.core.match import Match
from guildhall.core.record import Record
from guildhall.tables.limits import Limits
from guildhall.tables.model.room import Room, Seat
from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from guildhall.tables.tokens import digest, new_token

PLAYERS = {"gamma-guild": 1, "neuroshima": 2, "gloom": 4, "hexcrawl": 4}
_TEXT, _BINARY, _CLOSE, _PING, _PONG = 1, 2, 8, 9, 10
_KEPT_OPEN = 10  # Seconds. The server closes an idle connection after 30.
# All of the load comes from one address.
_LIMITS = ("tables_per_hour", "entries_per_hour", "writes_per_minute", "sockets_per_client")


class Answer(NamedTuple):
    status: int
    head: bytes
    body: bytes

    @property
    def size(self):
        return len(self.head) + len(self.body)

    @property
    def text(self):
        return (zlib.decompress(self.body, 31) if b"gzip" in self.head else self.body).decode()


class Server:
    """Speaks just enough HTTP, because a full client would cost more than the server does."""

    def __init__(self, port, pid, tables):
        self.port, self.process, self.tables, self._idle = port, psutil.Process(pid), tables, []
        self.url = f"http://127.0.0.1:{port}"

    def cpu(self):
        return sum(self.process.cpu_times()[:2])

    async def ask(self, path, key="", body=None, *, minimal=True):
        while self._idle and self._idle[-1][2] < time.monotonic() - _KEPT_OPEN:
            self._idle.pop()[1].close()
        link = self._idle.pop() if self._idle else None
        reader, writer = link[:2] if link else await asyncio.open_connection("127.0.0.1", self.port)
        head = f"Host: bench\r\nAccept-Encoding: gzip\r\nCookie: guildhall={key}\r\n"
        if body is None:
            writer.write(f"GET {path} HTTP/1.1\r\n{head}\r\n".encode())
        else:
            data = body if isinstance(body, bytes) else json.dumps(body, separators=",:").encode()
            head += f"Idempotency-Key: {secrets.token_hex(16)}\r\n"
            head += "Prefer: return=minimal\r\n" * minimal
            head += f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n"
            writer.write(f"POST {path} HTTP/1.1\r\n{head}\r\n".encode() + data)
        said = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", said)
        answer = Answer(
            int(said[9:12]), said, await reader.readexactly(int(length[1]) if length else 0)
        )
        self._idle.append((reader, writer, time.monotonic()))
        if answer.status >= 400:
            raise RuntimeError(f"{answer.status} at {path}: {answer.text[:200]}")
        return answer

    def open_table(self, game, secret, entries=(), bots=0):
        """Straight into the database, so that the deal is known. Each seat has its own browser."""
        keys = [new_token() for _ in range(game.players - bots)]
        seats = [
            Seat(name=f"Name {n}", holders=[digest(key)], by_hand=True)
            for n, key in enumerate(keys)
        ]
        room = Room(seats=seats + [Seat(bot="strong")] * bots, hosts=[digest(keys[0])])
        return self.tables.open(game, room, keys[0], secret=str(secret), entries=entries).id, keys


@contextmanager
def serving(folder):
    """One worker on SQLite. `folder` should be on a real disk, so that syncing is measured."""
    with tempfile.TemporaryDirectory(dir=folder) as home:
        file = Path(home, "tables.sqlite3")
        tables = Tables(Database(file), Limits(**dict.fromkeys(_LIMITS, 10**9)))
        command = [sys.executable, "-m", "guildhall", "serve", "--port", "0", "--database", file]
        command += ["--bot-pause", "0", *(f"--limit={name}=1000000000" for name in _LIMITS)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
            try:
                yield Server(
                    int(re.search(r":(\d+)", child.stdout.readline())[1]), child.pid, tables
                )
            finally:
                child.terminate()


class Socket(asyncio.Protocol):
    """Just enough of a WebSocket, for the same reason. It answers pings, as a browser does."""

    def __init__(self, path, key, heard):
        self._heard, self._unread, self._shaken = heard, b"", False
        self._hello = (
            f"GET {path} HTTP/1.1\r\nHost: bench\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(secrets.token_bytes(16)).decode()}\r\n"
            f"Sec-WebSocket-Version: 13\r\nCookie: guildhall={key}\r\n\r\n"
        )

    def connection_made(self, transport):
        self.transport = transport
        transport.write(self._hello.encode())

    def data_received(self, data):
        data = self._unread + data
        if not self._shaken and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            self._shaken = head.startswith(b"HTTP/1.1 101")
        while self._shaken and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            kind, message, data = data[0] & 15, data[start:end], data[end:]
            if kind == _PING:
                self.send(_PONG, message)
            elif kind in (_TEXT, _BINARY):
                self._heard(isal_zlib.decompress(message) if kind == _BINARY else message, end)
        self._unread = data

    def send(self, kind, message):
        """A short message, under a mask of zeros."""
        if not self.transport.is_closing():
            self.transport.write(bytes([128 | kind, 128 | len(message), 0, 0, 0, 0]) + message)


class Sitting:
    """A table with a page at every seat. Each keeps its frame's fields, and counts its bytes."""

    def __init__(self, server, table_id, keys):
        self.server, self.id, self.keys = server, table_id, keys
        self.frames, self.bytes = [{} for _ in keys], [0] * len(keys)
        self._news, self._sockets = asyncio.Event(), []

    async def open(self):
        """Each page is sent a whole frame, as after a gap."""
        loop, path = asyncio.get_running_loop(), f"/api/tables/{self.id}/live?page="
        for seat, key in enumerate(self.keys):
            socket = Socket(path, key, partial(self._hear, seat))
            await loop.create_connection(lambda made=socket: made, "127.0.0.1", self.server.port)
            self._sockets.append(socket)
        await self.until(lambda: all(self.frames))
        for seat in range(len(self.keys)):
            self._beat(seat)
        self.bytes = [0] * len(self.keys)
        return self

    def close(self):
        for socket in self._sockets:
            socket.send(_CLOSE, b"")
            socket.transport.close()

    def _hear(self, seat, message, size):
        self.bytes[seat] += size
        if message == b'"pong"':
            return
        self.frames[seat] |= (fields := from_json(message).get("fields", {}))
        if "Your turn" in fields.get("title", ""):  # A page says that it has shown the question.
            self._say_here(seat)
        self._news.set()

    def _say_here(self, seat):
        if len(self.keys) > 1 and seat < len(self._sockets):
            self._sockets[seat].send(_TEXT, b"here")

    def _beat(self, seat):
        """A page in company says every ten seconds that it is in view. One alone pings."""
        if not self._sockets[seat].transport.is_closing():
            alone = len(self.keys) == 1
            self._sockets[seat].send(_TEXT, b"ping" if alone else b"here")
            asyncio.get_running_loop().call_later(20 if alone else 10, self._beat, seat)

    async def until(self, arrived):
        async with asyncio.timeout(60):
            while not arrived():
                self._news.clear()
                await self._news.wait()

    @property
    def actor(self):
        """None once the game is over."""
        return next((seat for seat, frame in enumerate(self.frames) if frame["moves"]), None)

    async def move(self, rng):
        """Returns, with the seat and what it sent, when every page that is to hear of it has."""
        seat = self.actor
        mine = self.frames[seat]
        stamp, public = mine["stamp"], _version(mine)
        move = {"version": mine["version"], "action": rng.choice(mine["moves"])["move"]}
        answer = await self.server.ask(f"/api/tables/{self.id}/moves", self.keys[seat], move)
        self.bytes[seat] += answer.size
        await self.until(lambda: mine["stamp"] != stamp)
        if _version(mine) == public:  # A secret pass, which only the next to be asked is told of.
            await self.until(lambda: self.actor is not None)
        else:
            await self.until(lambda: all(_version(one) == _version(mine) for one in self.frames))
        return seat, move


def _version(frame):
    return frame["stamp"].partition(" ")[0]


def played(game, seed, until):
    """A match by the bots' policy, up to a decision at which `until(match)` holds."""
    match, rng = Match(game, str(seed)), guildhall.Rng(seed)
    match.deal()
    while not (match.state.is_over() or until(match)):
        match.play(match.state.policy(rng), auto=len(match.state.legal_actions()) == 1)
        match.deal()
    return match


def long_crawl(days):
    """The record of an endless hex crawl for four. Random steps make the parties roam."""
    game, rng = guildhall.load("hexcrawl", players=4, mode="endless"), guildhall.Rng(1)
    state, entries = game.new_state(), []
    while len(entries) % 200 or state.view(None)["day"] < days:
        if state.actor() == guildhall.CHANCE:
            by, action = {"by": "chance"}, state.sample_chance(rng)
        else:
            legal = state.legal_actions()
            by = {"by": state.actor()} | ({"auto": True} if len(legal) == 1 else {})
            roams = state.to_text(legal[0]).startswith("go")
            action = rng.choice(legal) if roams else state.policy(rng)
        entries.append(by | {"move": state.to_text(action)})
        state.apply(action)
    print(f"A hex crawl of {days:,} days has {len(entries):,} entries.", flush=True)
    return json.loads(Record.of(game, ()).to_json()) | {"entries": entries}
