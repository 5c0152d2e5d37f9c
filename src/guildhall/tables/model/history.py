"""A table's steps as they are stored, and the log that each seat reads from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json

from guildhall.core.events import LABELS, Event
from guildhall.core.match import Step, undo_point
from guildhall.core.record import Entry
from guildhall.core.sentences import Sentence, guess_seats

Heard = tuple[int | None, int | None, dict[str, Any]]  # Only for, not for, and the event.

# The tail is measured in public events, so that its start does not depend on secret passes.
_TAIL_EVENTS = 120
_TAIL_MOST_STEPS = 2000


@dataclass(frozen=True, slots=True)
class Stored:
    """A step as two texts, which take far less memory than its objects would."""

    entry: str
    told: str
    before: int  # How many public events came before it.
    final: bool  # Nothing up to here can be undone.

    @classmethod
    def of(cls, step: Step, heard: Sequence[int], covered: int | None = None) -> "Stored":
        told = [heard, step.continues, step.final, step.note_key, list(map(_stored, step.events))]
        told += [] if covered is None else [covered]
        entry = step.entry.model_dump_json(exclude_defaults=True)
        return cls(entry, to_json(told).decode(), heard[-1], step.final)

    @classmethod
    def read(cls, entry: str, told: str) -> "Stored":
        heard, _, final, *_ = from_json(told)
        return cls(entry, told, heard[-1], final)

    def heard(self) -> list[int]:
        """How many events each viewer had heard before it."""
        counts: list[int] = from_json(self.told[1 : self.told.index("]") + 1])
        return counts

    def open(self) -> tuple[Step, list[int]]:
        """The step, and how many events each viewer had heard before it."""
        heard, continues, final, note_key, events, *_ = from_json(self.told)
        entry = Entry.model_validate_json(self.entry)
        return Step(entry, list(map(_event, events)), continues, final, note_key), heard

    def glance(self) -> tuple[dict[str, Any], list[int], bool, list[Heard], int | None]:
        """What a log needs, several times faster than `open`.

        That is the entry's fields, the counts heard, whether it continues a move, its events, and
        the seat whose stand-in made this move or the one that led to this roll or draw.
        """
        heard, continues, _, _, events, *covered = from_json(self.told)
        told = list(map(_heard, events))
        return from_json(self.entry), heard, continues, told, covered[0] if covered else None


def _stored(event: Event) -> list[Any]:
    """The fields in order, then the parts of each text that names a seat. "" is the sentence."""
    texts = {**event.data, "": event.text}
    parts = {key: text.parts for key, text in texts.items() if isinstance(text, Sentence)}
    heard = [event.only_for, event.not_for]
    return [event.text, event.kind, event.seat, event.card, dict(event.data), *heard, parts]


def _heard(stored: list[Any]) -> Heard:
    text, kind, seat, card, data, only_for, not_for, *marks = stored
    data[""] = text
    if not marks:  # Version 0.1.0 kept the words alone.
        data |= {key: guess_seats(text) for key, text in data.items() if isinstance(text, str)}
    elif marks[0]:
        data |= {key: Sentence(*parts) for key, parts in marks[0].items()}
    line = {"text": data.pop(""), "kind": kind, "seat": seat, "card": card, "data": data}
    return only_for, not_for, line


def _event(stored: list[Any]) -> Event:
    only_for, not_for, line = _heard(stored)
    return Event(**line, only_for=only_for, not_for=not_for)


def count_heard(heard: Sequence[int], events: Sequence[Event]) -> list[int]:
    counts = list(heard)
    for event in events:
        if event.only_for is not None:
            counts[event.only_for] += 1
        else:
            counts = [count + (seat != event.not_for) for seat, count in enumerate(counts)]
    return counts


def surplus(tail: Sequence[Stored], public_events: int) -> int:
    """How many steps at the start of the tail need not stay in memory."""
    drop = max(0, len(tail) - _TAIL_MOST_STEPS)
    while drop + 1 < len(tail) and tail[drop + 1].before <= public_events - _TAIL_EVENTS:
        drop += 1
    return drop


@lru_cache(maxsize=256)
def _lately(stored: Stored) -> Step:
    """Each seat's frame asks about the same few steps."""
    return stored.open()[0]


def steps_to_undo(tail: Sequence[Stored], seat: int) -> int:
    """How many steps the seat's undo takes back: 0 if it may not."""
    steps: list[Step] = []
    for stored in reversed(tail):
        if stored.final:
            break
        steps.insert(0, _lately(stored))
        if not (steps[0].continues or steps[0].entry.auto):
            break
    point = undo_point(steps, seat)
    return 0 if point is None else len(steps) - point


def steps_to_take_back(tail: Sequence[Stored], seat: int) -> int:
    """How many steps lead back to before the seat's last move: 0 if a reveal or roll is nearer."""
    for count, stored in enumerate(reversed(tail), 1):
        if stored.final:
            break
        step = _lately(stored)
        if step.entry.by == seat and not (step.continues or step.entry.auto):
            return count
    return 0


def shows_a_stand_in(step: Step) -> bool:
    """A secret pass may set off anything, and a mark on that would tell who was asked."""
    entry, deeds = step.entry, (event for event in step.events if event.kind not in LABELS)
    first = next(deeds, None)
    own = first is not None and first.seat == entry.by and first.only_for is None
    return entry.stand_in and (own or not step.final)
