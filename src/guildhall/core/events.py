"""What happened in a move, told to each seat in the words that it may hear."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

TableEvent = Literal["join", "leave", "return", "skip", "resign"]
LABELS = ("heading", "phase")  # The kinds of event that title the others, and tell no deed.


@dataclass(frozen=True)
class Event:
    text: str  # For people only. No code reads it back.
    kind: str = ""  # For styling and playback. Logs show a "heading" as one.
    seat: int | None = None  # Whose doing it is.
    card: str = ""  # The pack row that `seat` used, for the lab's counts.
    data: Mapping[str, Any] = field(default_factory=dict)  # JSON-ready.
    only_for: int | None = None
    not_for: int | None = None


def heard_by(events: Iterable[Event], seat: int | None) -> list[dict[str, Any]]:
    """The events that a seat, or a spectator, may know of, as JSON-ready data."""
    return [
        {"text": e.text, "kind": e.kind, "seat": e.seat, "card": e.card, "data": dict(e.data)}
        for e in events
        if e.only_for in (None, seat) and (seat is None or e.not_for != seat)
    ]


@dataclass(frozen=True)
class NotePrompt:
    """Invites a line of public text with a move. It is kept in the record, not the state."""

    label: str
    prefill: str = ""
    key: str = ""  # A board can look the latest note with this key up, as for a party's name.
