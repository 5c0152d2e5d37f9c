"""Debian's Firefox and WebKit, which Playwright cannot drive, by the W3C's two protocols."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.support import need
from tests.tables.server import until


def _tap(x, y):
    steps = [{"type": "pointerMove", "x": x, "y": y}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _listening(command, home):
    """Runs a command that takes a `{port}`, and ends it with its children."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(
        [str(part).format(port=port) for part in command],
        env=os.environ | {"HOME": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            until(lambda: _answers(port))
            yield port
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


class Firefox:
    def __init__(self, line):
        self._line, self._numbers = line, count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
        size = {"width": 390, "height": 844}
        self._ask("browsingContext.setViewport", context=self._tab, viewport=size)

    def _ask(self, method, **params):
        self._line.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        answer = json.loads(self._line.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        code, tab = f"JSON.stringify(({expression}) ?? null)", {"context": self._tab}
        answer = self._ask("script.evaluate", expression=code, target=tab, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def tap(self, x, y):
        self._ask("input.performActions", context=self._tab, actions=_tap(x, y))


class WebKit:
    def __init__(self, client):
        self._client = client
        self._session = "/session/" + self._ask("/session", capabilities={})["sessionId"]
        self._ask(f"{self._session}/window/rect", width=1280, height=900)

    def _ask(self, path, **body):
        answer = self._client.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, url):
        self._ask(f"{self._session}/url", url=url)

    def evaluate(self, expression):
        return self._ask(f"{self._session}/execute/sync", script=f"return {expression}", args=[])

    def tap(self, x, y):
        self._ask(f"{self._session}/actions", actions=_tap(x, y))


@contextmanager
def firefox(home):
    program = need("firefox-esr", "firefox", hint="apt install firefox-esr")
    command = [program, "--headless", "--profile", home, "--remote-debugging-port={port}"]
    with (
        _listening(command, home) as port,
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as line,
    ):
        yield Firefox(line)


@contextmanager
def webkit(home):
    hint = "apt install webkit2gtk-driver xvfb xauth"
    screen = [
        need("xvfb-run", hint=hint),
        "--auto-servernum",
        "--server-args=-screen 0 1400x1000x24",
    ]
    with (
        _listening([*screen, need("WebKitWebDriver", hint=hint), "--port={port}"], home) as port,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client,
    ):
        yield WebKit(client)
