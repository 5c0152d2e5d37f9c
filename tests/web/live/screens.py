"""A page at a table with no browser: it keeps its frame as static/patches.js does."""

import json
import re
import zlib
from urllib.parse import urlencode

from guildhall.drawing.art import NAMED


def unpacked(data):
    return json.loads(zlib.decompress(data) if isinstance(data, bytes) else data)


def _found(part, old):
    return old[part] if isinstance(part, int) else part


def _text(fragment):
    return "\n".join(fragment) if isinstance(fragment, list) else fragment


class Patched:
    def __init__(self, load):
        """`load` gets the JSON at an address."""
        self.number, self.fields, self.fragments, self.art, self._load = 0, {}, {}, {}, load
        self.asked_for = []

    def apply(self, patch):
        self.number += 1
        assert patch["number"] == self.number
        self.fields |= patch.get("fields", {})
        self.art |= patch.get("icons", {})
        if (sheet := self.fields["art"]) and sheet not in self.asked_for:
            self.asked_for.append(sheet)
            self.art |= self._load(sheet)
        for name, parts in patch.get("regions", {}).items():
            old = self.fragments.get(name, [])
            lines = [line for fragment in old if isinstance(fragment, list) for line in fragment]
            self.fragments[name] = [
                [_found(line, lines) for line in part]
                if isinstance(part, list)
                else _found(part, old)
                for part in parts
            ]

    def frame(self):
        """As `/tables/ID/frame` gives it."""
        regions = {
            name: NAMED.sub(lambda named: self.art[named[1]], "".join(map(_text, fragments)))
            for name, fragments in self.fragments.items()
        }
        return self.fields | {"regions": regions, "art": None}


class Screen(Patched):
    """A player's page on the test client's socket."""

    def __init__(self, player, stamp="", seat=None):
        super().__init__(lambda address: player.http.get(address).raise_for_status().json())
        query = {"page": stamp} | ({} if seat is None else {"seat": seat})
        self._socket, self.heard, self._looks = player.socket(f"?{urlencode(query)}"), [], 0

    def __enter__(self):
        self._socket.__enter__()
        self.hear()
        return self

    def __exit__(self, *error):
        self._socket.__exit__(*error)

    def hear(self):
        message = self._socket.receive()
        patch = unpacked(message.get("bytes") or message["text"])
        self.heard.append(patch)
        if "number" in patch:
            self.apply(patch)
        return patch

    def look(self, seat=None):
        """Hears all that is on its way, and then the answer."""
        self._looks += 1
        self._socket.send_json({"look": self._looks, "seat": seat})
        while self.hear().get("look") != self._looks:
            pass
        return self

    def send(self, text):
        self._socket.send_text(text)


def came_with(page):
    """The frame in a table's page, without its regions."""
    return json.loads(re.search(r'id="frame">(.*?)</script>', page, re.DOTALL)[1])
