"""Each family's tale: the players' lines of story, gathered under the characters they befell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from guildhall.games.gloom.pack.catalogue import Catalogue, story_line
from guildhall.games.gloom.views.view import View

Data = Mapping[str, Any]

CHAPTER = 1000  # Events of the log. Most games are told in one.
_READ_AT_ONCE = 250


@dataclass
class Line:
    text: str
    kind: str  # Of card: modifier, event or death.
    subject: str | int  # A character's name, or a seat for what befell a whole household.
    teller: int
    undone: bool = False  # It was cancelled, or fell on someone else.


def chapters(log: Sequence[Data]) -> int:
    return max(1, -(-len(log) // CHAPTER))


def tales(
    catalogue: Catalogue, view: View, log: Sequence[Data], chapter: int = 1
) -> list[dict[str, Any]]:
    """The families, lowest total first. A card played with no line of story tells its own."""
    about: dict[str | int, list[Line]] = defaultdict(list)
    present = {one["name"] for player in view["players"] for one in player["characters"]}
    for line in _lines(catalogue, _events(log, chapter)):
        gone = isinstance(line.subject, str) and line.subject not in present  # In a later chapter.
        about[line.teller if gone else line.subject].append(line)
    families = [
        {
            "seat": seat,
            "family": catalogue.family(player["family"]),
            "score": player["score"],
            "characters": [{**c, "lines": about[c["name"]]} for c in player["characters"]],
            "lines": about[seat],
        }
        for seat, player in enumerate(view["players"])
        if player["family"]
    ]
    return sorted(families, key=lambda family: family["score"])


def _events(log: Sequence[Data], chapter: int) -> Iterator[Data]:
    """A chapter begins with a play that answers nothing, and runs on to the next chapter's."""
    start, end = (chapter - 1) * CHAPTER, chapter * CHAPTER
    begun = chapter == 1
    for first in range(start, len(log), _READ_AT_ONCE):
        for number, event in enumerate(log[first : first + _READ_AT_ONCE], first):
            opens = event["kind"] == "play" and not event["data"]["depth"]
            if number >= end and (opens or not begun):
                return
            if begun := begun or opens:
                yield event


def _lines(catalogue: Catalogue, log: Iterable[Data]) -> list[Line]:
    lines: list[Line] = []
    waiting: list[Line] = []  # A card, and the responses on top of it.
    seat = 0
    for event in log:
        kind, data = event["kind"], event["data"]
        if kind == "play":
            seat = event["seat"]
            subject = waiting[0].subject if data["depth"] else data["character"] or seat
            lines.append(Line(event["note"] or data["story"], data["type"], subject, seat))
            waiting[data["depth"] :] = lines[-1:]
        elif kind == "cancel":
            waiting[data["depth"]].undone = True
        elif kind in ("redirect", "move"):
            card, heir = catalogue.card(data["title"]), data["character"]
            lines.append(Line(story_line(card, heir), data["type"], heir, seat))
            if kind == "redirect":
                waiting[0].undone = True
                waiting[0] = lines[-1]
        elif kind == "removal":  # What befell them is still part of the family's tale.
            owner = data["owner"]
            lines.append(Line(f"{data['character']} was never seen again.", "event", owner, owner))
            for line in lines:
                if line.subject == data["character"]:
                    line.subject = owner
    return lines
