"""Each family's tale: the players' lines of story, gathered under the characters they befell."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from guildhall.games.gloom.pack.catalogue import Catalogue, story_line
from guildhall.games.gloom.views.view import View

Data = Mapping[str, Any]


@dataclass
class Line:
    text: str
    kind: str  # Of card: modifier, event or death.
    subject: str | int  # A character's name, or a seat for what befell a whole household.
    undone: bool = False  # It was cancelled, or fell on someone else.


def tales(catalogue: Catalogue, view: View, log: Iterable[Data]) -> list[dict[str, Any]]:
    """The families, lowest total first. A card played with no line of story tells its own."""
    about: dict[str | int, list[Line]] = defaultdict(list)
    for line in _lines(catalogue, log):
        about[line.subject].append(line)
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


def _lines(catalogue: Catalogue, log: Iterable[Data]) -> list[Line]:
    lines: list[Line] = []
    waiting: list[Line] = []  # A card, and the responses on top of it.
    for event in log:
        kind, data = event["kind"], event["data"]
        if kind == "play":
            subject = waiting[0].subject if data["depth"] else data["character"] or event["seat"]
            lines.append(Line(event["note"] or data["story"], data["type"], subject))
            waiting[data["depth"] :] = lines[-1:]
        elif kind == "cancel":
            waiting[data["depth"]].undone = True
        elif kind in ("redirect", "move"):
            card, heir = catalogue.card(data["title"]), data["character"]
            lines.append(Line(story_line(card, heir), data["type"], heir))
            if kind == "redirect":
                waiting[0].undone = True
                waiting[0] = lines[-1]
        elif kind == "removal":  # What befell them is still part of the family's tale.
            lines.append(Line(f"{data['character']} was never seen again.", "event", data["owner"]))
            for line in lines:
                if line.subject == data["character"]:
                    line.subject = data["owner"]
    return lines
