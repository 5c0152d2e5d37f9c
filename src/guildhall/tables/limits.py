"""What one client may ask of the server."""

import threading
import time
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, fields

from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.record import LONGEST_NOTE
from guildhall.tables.errors import TooMuch


@dataclass(frozen=True)
class Limits:
    """docs/hosting.md says what each one bounds."""

    body_bytes: int = 64 * 1024
    record_bytes: int = 16 * 1024 * 1024
    nesting: int = 16
    name_length: int = 40
    chat_length: int = 500
    note_length: int = LONGEST_NOTE
    writes_per_minute: int = 20_000
    chat_per_minute: int = 120
    tables_per_hour: int = 1_500
    entries_per_hour: int = 1_000_000
    picture_bytes_per_hour: int = 300_000_000
    bot_seconds_per_hour: int = 3_600
    mail_links_per_client: int = 30
    mail_links: int = 300
    unplayed_days: int = 30
    sockets_per_client: int = 1_200
    sockets: int = 5_000
    connections: int = 8_000

    @classmethod
    def read(cls, given: Mapping[str, str]) -> "Limits":
        names = [field.name for field in fields(cls)]
        for name, value in given.items():
            if name not in names:
                raise GuildhallError(f"There is no limit {name!r}. {suggest(name, names)}")
            most = LONGEST_NOTE if name == "note_length" else 10**12
            if not (value.isdecimal() and len(value) < 20 and 1 <= int(value) <= most):
                raise GuildhallError(
                    f"Limit {name} is a whole number from 1 to {most:,}, not {value!r}."
                )
        return cls(**{name: int(value) for name, value in given.items()})


class Allowance:
    """So much for each client in a period, refilled evenly."""

    def __init__(self, amount: float, seconds: float, what: str) -> None:
        self._amount, self._rate, self._what = amount, amount / seconds, what
        self._used: dict[str, tuple[float, float]] = {}
        self._tidy_at = 1024
        self._lock = threading.Lock()

    def wait(self, client: str, wanted: float = 1) -> float:
        """Seconds until the client can have this much."""
        return max(0, (self._owed(client) + wanted - self._amount) / self._rate)

    def check(self, client: str, wanted: float = 1) -> None:
        if wait := self.wait(client, wanted):
            raise TooMuch(f"Too {self._what} from your address. Try again later.", wait)

    def take(self, client: str, wanted: float = 1) -> None:
        self.check(client, wanted)
        self.charge(client, wanted)

    def charge(self, client: str, used: float) -> None:
        with self._lock:
            self._used[client] = (self._owed(client) + used, time.monotonic())
            if len(self._used) > self._tidy_at:
                self._used = {who: use for who, use in self._used.items() if self._owed(who)}
                self._tidy_at = 2 * len(self._used) + 1024

    def _owed(self, client: str) -> float:
        used, when = self._used.get(client, (0, 0))
        return max(0, used - (time.monotonic() - when) * self._rate)


_REORDERING = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def one_line(text: str, longest: int, what: str) -> str:
    """A person's text, without control characters or marks that turn their neighbours round."""
    text = "".join(
        letter
        for letter in " ".join(text.split())
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _REORDERING
    ).strip()
    if len(text) > longest:
        raise GuildhallError(f"{what} holds {longest} characters at most, not {len(text)}.")
    return text
