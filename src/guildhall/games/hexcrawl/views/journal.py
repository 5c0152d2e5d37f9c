"""The log retold: day by day for the journal, and the last few lines for the board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from guildhall.core.text import listed

Line = Mapping[str, Any]

_MOMENTOUS = ("collapse", "beacon", "death", "discovery", "building", "end")
_TABLE_TALK = ("pass", "join", "leave", "return", "skip", "resign", "end")
_LATELY = 9


@dataclass
class Entry:
    """One party's paragraph, or with no party a remark in the margin."""

    party: int | None
    name: str
    sentences: list[tuple[str, str]] = field(default_factory=list)  # Each has a stress.


@dataclass
class Day:
    number: int
    weather: int
    entries: list[Entry] = field(default_factory=list)


def days(log: Sequence[Line]) -> list[Day]:
    written: list[Day] = []
    for gains, run in groupby(log, key=lambda line: "gains" in line["data"]):
        lines = list(run)
        if gains:
            haul = listed([line["data"]["gains"] for line in lines])
            lines = [{**lines[0], "data": {**lines[0]["data"], "tale": f"We came by {haul}."}}]
        for line in lines:
            if line["kind"] == "heading":
                written.append(Day(line["data"]["day"], line["data"]["weather"]))
            elif written:
                _write(written[-1].entries, line)
    return written


def _write(entries: list[Entry], line: Line) -> None:
    data, kind = line["data"], line["kind"]
    stress = "strong" if kind in _MOMENTOUS else "em" if kind in ("encounter", "site") else ""
    if kind in _TABLE_TALK:
        entries.append(Entry(None, "", [(line["text"], stress or "em")]))
    elif tale := data.get("tale") or ("loses" in data and f"We lost {data['loses']}."):
        if not entries or data.get("party", entries[-1].party) != entries[-1].party:
            entries.append(Entry(data.get("party"), data.get("party_name", "")))
        if (tale, stress) not in entries[-1].sentences:
            entries[-1].sentences.append((tale, stress))


def lately(recent: Sequence[Line], seat: int | None) -> list[Line]:
    """What came of the viewer's last move, and the others' great deeds since."""
    lines = [line for line in recent if line["kind"] not in ("learn", "heading", "plan")]
    own = [line for line in lines if line["seat"] == seat][-_LATELY:]
    if not own or seat is None:
        return lines[-_LATELY:]
    others = [line for line in lines if line["seat"] != seat and line["kind"] in _MOMENTOUS]
    return own + others[-3:]
