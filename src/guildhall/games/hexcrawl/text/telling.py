"""How the active party's deeds and rolls become events."""

from collections.abc import Sequence
from typing import Any

from guildhall.core.events import Event
from guildhall.core.text import signed
from guildhall.games.hexcrawl.pack.lore import lore_of
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.text import rolls as odds


def one_of(s: Position, phrases: Sequence[str]) -> str:
    return phrases[(s.day + s.party.number) % len(phrases)]


def say(s: Position, kind: str, text: str, card: str = "", **data: Any) -> None:
    """`tale` in the data is the same deed as the journal tells it, if the journal does."""
    about = {"party": s.party.number, "party_name": lore_of(s.game).party(s.party), **data}
    s.tell(Event(text, kind, s.seat, card, about))


def say_roll(s: Position, text: str, good: bool | None = None, tale: str = "") -> None:
    roll = odds.thrown(s)
    added = "".join(f", {label} {signed(number)}" for label, number in roll["modifiers"])
    result = f" = {roll['total']}".replace("-", "−") if added or len(roll["dice"]) > 1 else ""
    working = f"{' + '.join(map(str, roll['dice']))}{added}{result}"
    say(s, "roll", f"{text} (Rolled {working}.)", said=text, good=good, tale=tale, **roll)


def land_at(s: Position, where: int) -> str:
    return lore_of(s.game).terrains[s.world.terrain(where)].name
