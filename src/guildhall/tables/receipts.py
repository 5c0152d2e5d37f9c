"""What one request has done so far, so that its repeat need not do it again.

Each transaction of the request is a step, and saves the receipt along with its change. A repeat
runs the same code, but a step that is on the receipt only gives its result again.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field


class Answer(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


class Contents(BaseModel):
    body: str  # A digest of what was asked.
    steps: dict[str, Any] = Field(default_factory=dict)
    notes: dict[str, Any] = Field(default_factory=dict)
    answer: Answer | None = None


@dataclass
class Receipt:
    secret: str = field(repr=False)  # Made from the caller's key. It finds and opens the row.
    contents: Contents = field(repr=False)
    serial: int = 0  # How often the row has been written.
    _passed: Counter[str] = field(default_factory=Counter)

    def upcoming(self, name: str) -> str:
        return f"{name} {self._passed[name]}"

    def take(self, name: str) -> str:
        """Tells apart the steps of one name."""
        place = self.upcoming(name)
        self._passed[name] += 1
        return place


_current: ContextVar[Receipt | None] = ContextVar("receipt", default=None)


def current() -> Receipt | None:
    return _current.get()


@contextmanager
def keeping(receipt: Receipt | None) -> Iterator[None]:
    before = _current.set(receipt)
    try:
        yield
    finally:
        _current.reset(before)


def is_done(name: str) -> bool:
    """Whether an earlier sending of this request took the step that comes next."""
    receipt = current()
    return receipt is not None and receipt.upcoming(name) in receipt.contents.steps


def result_of(name: str) -> Any:
    """Pass over a step that is done."""
    receipt = current()
    assert receipt is not None
    return receipt.contents.steps[receipt.take(name)]


def notes() -> dict[str, Any]:
    """What is put here is saved with the next step, and a repeat finds it."""
    receipt = current()
    return receipt.contents.notes if receipt else {}
