"""The log retold: day by day for the journal, and the last few lines for the board."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
_QUOTED = 2  # Pieces of Information in a day. More are only listed.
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
    sightings: dict[str, str] = field(default_factory=dict)  # The sentence that found a site.
    haul: Counter[int] = field(default_factory=Counter)  # Goods, which a campaign sums up.
    items: list[str] = field(default_factory=list)
    pieces: dict[str, str] = field(default_factory=dict)  # The Information that one tells of.
    toll: str = ""  # The sentence on the beast's wounds, which each round rewrites.

    def story(self, lore: Lore) -> list[tuple[str, str]]:
        """A campaign's days are fuller, so a busy one leaves out its routine."""
        if not lore.scenarios:
            return self.sentences
        left_out = {self.sightings.get(name) for name in self.sites.values()}
        left_out |= self.routine if len(self.sentences) > _BUSY else set()
        haul = [*self.items, *(lore.amount(good, number) for good, number in self.haul.items())]
        if len(self.pieces) > _QUOTED:
            left_out.update(self.pieces)
            haul = [*(f"the {name}" for name in self.pieces.values()), *haul]
        told = []
        for tale, stress in self.sentences:
            if site := self.sites.get(tale):  # It is named once, where the party goes in.
                told.append((self.sightings.get(site, f"{site}."), "strong"))
            if tale not in left_out:
                told.append((tale, stress))
        return [*told, (f"We came by {listed(haul)}.", "")] if haul else told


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
    for gains, run in groupby(log, key=lambda x: _is_gain(x) and not _is_counted(x)):
        lines = list(run)
        if gains:
            haul = listed([line["data"]["gains"] for line in lines])
            lines = [{**lines[0], "data": {**lines[0]["data"], "tale": f"We came by {haul}."}}]
        for line in lines:
            if line["kind"] == "heading":
                written.append(Day(line["data"]["day"], line["data"]["weather"]))
            elif not _is_seating(line, written):
                written = written or [Day(None, None)]
                _write(written[-1].entries, line)
                if line["kind"] in _HEADLINES:
                    written[-1].deeds.setdefault(line["kind"], line["card"])
    return written


def _is_gain(line: Line) -> bool:
    return "gains" in line["data"]


def _is_counted(line: Line) -> bool:
    return "amount" in line["data"] or "item" in line["data"]


def _is_seating(line: Line, written: list[Day]) -> bool:
    """Who came and went before anyone set out is no part of the story."""
    unbegun = len(written) == 1 and written[0].number == 1 and not written[0].entries
    return unbegun and line["kind"] in ("join", "leave")


def _write(entries: list[Entry], line: Line) -> None:
    data, kind = line["data"], line["kind"]
    stress = "strong" if kind in _MOMENTOUS else "em" if kind in ("encounter", "site") else ""
    if kind in _TABLE_TALK:
        entries.append(Entry(None, "", None, [(line["text"], stress or "em")]))
    elif "item" in data:
        _paragraph(entries, line).items.append(data["gains"])
    elif "gains" in data and "amount" in data:
        _paragraph(entries, line).haul[data["good"]] += data["amount"]
    elif tale := data.get("tale") or ("loses" in data and f"We lost {data['loses']}."):
        entry = _paragraph(entries, line)
        if data.get("toll"):
            entry.sentences = [one for one in entry.sentences if one[0] != entry.toll]
            entry.toll = tale
        if (tale, stress) not in entry.sentences:
            entry.sentences.append((tale, stress))
        if kind in ("supplies", "trade") or data.get("purpose") == "forage":
            entry.routine.add(tale)
        elif kind == "site" and tale != line["text"]:
            entry.sites[tale] = line["card"]
        elif "site" in data:
            entry.sightings[data["site"]] = tale
        elif "piece" in data:
            entry.pieces[tale] = data["piece"]


def _paragraph(entries: list[Entry], line: Line) -> Entry:
    """A party has one a day. A secret names no party, and joins its seat's."""
    data, seat = line["data"], line["seat"]
    for entry in reversed(entries):
        if seat is not None and (data.get("party", entry.party), seat) == (entry.party, entry.seat):
            return entry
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
    return list(islice(_summed(told), most))[::-1] or list(lines[-most:])


def _summed(latest_first: Iterable[Line]) -> Iterator[Line]:
    """A run of gains takes one line, so that it does not push out what won them."""
    for (gains, _), run in groupby(latest_first, key=lambda x: (_is_gain(x), x["seat"])):
        if gains:
            lines = list(run)[::-1]
            haul = listed([line["data"]["gains"] for line in lines])
            yield {**lines[0], "text": f"The party gains {haul}."}
        else:
            yield from run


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
