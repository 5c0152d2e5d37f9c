"""The log retold: day by day for the journal, and the last few lines for the board."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Any

from guildhall.core.text import listed
from guildhall.games.hexcrawl.pack.lore import Lore

Line = Mapping[str, Any]

_MOMENTOUS = (
    *("collapse", "beacon", "death", "discovery", "building", "end"),
    *("delivery", "accord", "schism", "crisis", "slain", "loss", "guard", "goal"),
)
_OF_ALL = {*_MOMENTOUS, "gift", "ask", "refusal", "trust", "stall", "store", "adjourn", "impasse"}
_TABLE_TALK = ("pass", "join", "leave", "return", "skip", "resign", "end")
# A day is named for the first of these that befell. The blank is the event's card.
_HEADLINES = {
    "slain": "The end of the {}",
    "schism": "Schism at {}",
    "accord": "Accord at {}",
    "crisis": "The {}",
    "death": "One did not wake",
    "beacon": "A Beacon is lit",
    "delivery": "A homecoming",
    "collapse": "A market falls",
    "guard": "Holding the door",
    "loss": "Cold ash",
    "building": "Something to show for it",
    "site": "{}",
}
_LATELY, _BRIEFLY = 12, 7
_BUSY = 4  # Sentences in a party's day.
_STRIDE = 64  # Lines read at once, in looking for a dawn.
_LEAF = 300  # Lines of the log that one page of the journal retells, at most.


@dataclass
class Entry:
    """One party's paragraph, or with no party a remark in the margin."""

    party: int | None
    name: str
    seat: int | None = None
    sentences: list[tuple[str, str]] = field(default_factory=list)  # Each has a stress.
    routine: set[str] = field(default_factory=set)  # The sentences on meals and markets.
    sites: dict[str, str] = field(default_factory=dict)  # The site that a sentence tells of.
    haul: Counter[int] = field(default_factory=Counter)  # Goods, which a campaign sums up.

    def story(self, lore: Lore) -> list[tuple[str, str]]:
        """A campaign's days are fuller, so a busy one leaves out its routine."""
        if not lore.scenarios:
            return self.sentences
        busy = len(self.sentences) > _BUSY
        told = [
            (f"{self.sites[tale]}. {tale}" if tale in self.sites else tale, stress)
            for tale, stress in self.sentences
            if not (busy and tale in self.routine)
        ]
        haul = listed([lore.amount(good, number) for good, number in self.haul.items()])
        return [*told, (f"We came by {haul}.", "")] if haul else told


@dataclass
class Day:
    number: int | None  # Neither is known if its dawn is on an earlier page.
    weather: int | None
    entries: list[Entry] = field(default_factory=list)
    deeds: dict[str, str] = field(default_factory=dict)  # The card of each kind's first event.

    def headline(self) -> str:
        for kind, words in _HEADLINES.items():
            if kind in self.deeds and (self.deeds[kind] or "{}" not in words):
                return words.format(self.deeds[kind])
        return ""


@dataclass
class Leaf:
    """A page of the journal: the lines from `start` up to `end`, of so many."""

    days: list[Day]
    start: int
    end: int
    length: int


def leaf(log: Sequence[Line], asked: Mapping[str, int]) -> Leaf:
    """The whole days from a `day` or a line `start`, or `before` a line, or else the latest."""
    length = len(log)
    if "day" in asked or "start" in asked:
        start = _dawn_of(log, asked["day"]) if "day" in asked else asked["start"]
        start = max(0, min(start, length - 1))
        lines = log[start : start + _LEAF]
        if start + _LEAF < length and (later := [n for n in _dawns(lines) if n]):
            lines = lines[: later[-1]]
    else:
        end = min(max(1, asked.get("before", length)), length)
        lines = log[max(0, end - _LEAF) : end]
        if end > _LEAF and (dawns := _dawns(lines)):
            lines = lines[dawns[0] :]
        start = end - len(lines)
    return Leaf(days(lines), start, start + len(lines), length)


def _dawns(lines: Sequence[Line]) -> list[int]:
    return [n for n, line in enumerate(lines) if line["kind"] == "heading"]


def _dawn_of(log: Sequence[Line], day: int) -> int:
    """The line that heads a day, or the last day's."""

    def dawn_before(line: int) -> Line | None:
        for end in range(line + 1, 0, -_STRIDE):
            lines = log[max(0, end - _STRIDE) : end]
            if dawns := _dawns(lines):
                return lines[dawns[-1]]
        return None

    def day_at(line: int) -> int:
        dawn = dawn_before(line)
        return int(dawn["data"]["day"]) if dawn else 0

    return bisect_left(range(len(log)), min(day, day_at(len(log) - 1)), key=day_at)


def days(log: Sequence[Line]) -> list[Day]:
    written: list[Day] = []
    for gains, run in groupby(
        log, key=lambda x: "gains" in x["data"] and "amount" not in x["data"]
    ):
        lines = list(run)
        if gains:
            haul = listed([line["data"]["gains"] for line in lines])
            lines = [{**lines[0], "data": {**lines[0]["data"], "tale": f"We came by {haul}."}}]
        for line in lines:
            if line["kind"] == "heading":
                written.append(Day(line["data"]["day"], line["data"]["weather"]))
            else:
                written = written or [Day(None, None)]
                _write(written[-1].entries, line)
                if line["kind"] in _HEADLINES:
                    written[-1].deeds.setdefault(line["kind"], line["card"])
    return written


def _write(entries: list[Entry], line: Line) -> None:
    data, kind = line["data"], line["kind"]
    stress = "strong" if kind in _MOMENTOUS else "em" if kind in ("encounter", "site") else ""
    if kind in _TABLE_TALK:
        entries.append(Entry(None, "", None, [(line["text"], stress or "em")]))
    elif "gains" in data and "amount" in data:
        _paragraph(entries, line).haul[data["good"]] += data["amount"]
    elif tale := data.get("tale") or ("loses" in data and f"We lost {data['loses']}."):
        entry = _paragraph(entries, line)
        if (tale, stress) not in entry.sentences:
            entry.sentences.append((tale, stress))
        if kind in ("supplies", "trade") or data.get("purpose") == "forage":
            entry.routine.add(tale)
        elif kind == "site" and tale != line["text"]:
            entry.sites[tale] = line["card"]


def _paragraph(entries: list[Entry], line: Line) -> Entry:
    """A secret names no party, and joins its seat's paragraph. One for another seat breaks none."""
    data, seat = line["data"], line["seat"]
    for entry in reversed(entries):
        if (data.get("party", entry.party), seat) == (entry.party, entry.seat):
            return entry
        if entry.party is not None or entry.seat is None:
            break
    entries.append(Entry(data.get("party"), data.get("party_name", ""), seat))
    return entries[-1]


def lately(lines: Sequence[Line], seat: int | None, my_turn: bool, brief: bool) -> list[Line]:
    """The story so far. On the viewer's own turn, others count only where it touches all."""
    told = (
        line
        for line in reversed(lines)
        if line["kind"] not in ("learn", "plan")
        and (not my_turn or line["seat"] in (seat, None) or line["kind"] in _OF_ALL)
    )
    most = _BRIEFLY if brief and not my_turn else _LATELY
    return list(islice(told, most))[::-1] or list(lines[-most:])


def meeting(lines: Sequence[Line]) -> str:
    """The line with which the latest encounter opened."""
    met = (line for line in reversed(lines) if line["kind"] in ("encounter", "site"))
    return next((str(x["data"]["tale"]).removeprefix(f"{x['card']}. ") for x in met), "")


def last_to_move(lines: Sequence[Line]) -> int | None:
    """The number of the party that last entered a hex."""
    moves = (
        line["data"]["party"]
        for line in reversed(lines)
        if line["kind"] in ("move", "camp") or line["data"].get("purpose") == "scouting"
    )
    return next(moves, None)
