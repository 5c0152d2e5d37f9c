"""What every sentence of the log is made with."""

from collections.abc import Callable, Sequence
from typing import Any

from guildhall.core.events import Event
from guildhall.core.sentences import sentence, who
from guildhall.core.text import signed
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules.facts import Report, Roll
from guildhall.games.hexcrawl.text import rolls


class Teller:
    """Tells one fact, knowing the day and whose turn it was."""

    def __init__(self, lore: Lore, report: Report, told: list[Event]) -> None:
        self.lore, self.tell = lore, told.append
        self.day, self.seat, self._report = report.day, report.seat, report

    def of_player(self, template: str, *values: object) -> str:
        """A sentence whose first `{}` is the player."""
        return sentence(template, who(self.seat), *values)

    def one_of(self, phrases: Sequence[str], about: int = 0) -> str:
        """`about` tells apart what a party may do twice in a day."""
        return phrases[(self.day + 29 * self._report.party + about) % len(phrases)]

    def whisper(self, seat: int, kind: str, text: str, tale: str = "", **data: Any) -> None:
        """For one seat's log and journal alone."""
        self.tell(Event(text, kind, seat, data={"tale": tale, **data}, only_for=seat))

    def announce(self, kind: str, text: str, card: str = "", tale: str = "") -> None:
        """What is no party's doing. With no `tale`, the journal tells it as it stands."""
        self.tell(Event(text, kind, None, card, {"tale": tale or text, "party": None}))

    def land(self, terrain: int) -> str:
        return self.lore.terrains[terrain].name

    def say(self, kind: str, text: str, card: str = "", **data: Any) -> None:
        """`tale` in the data is the same deed as the journal tells it, if the journal does."""
        party = self._report.party
        name = self.lore.party_name(party, self._report.ready_made)
        self.tell(Event(text, kind, self.seat, card, {"party": party, "party_name": name, **data}))

    def say_roll(
        self, roll: Roll, text: str, good: bool | None = None, tale: str = "", **data: Any
    ) -> None:
        shown = rolls.shown(self.lore, roll)
        added = "".join(f", {label} {signed(int(number))}" for label, number in shown["modifiers"])
        result = f" = {shown['total']}".replace("-", "−") if added or len(roll.faces) > 1 else ""
        working = f"{' + '.join(map(str, roll.faces))}{added}{result}"
        data |= {"said": text, "good": good, "tale": tale, **shown}
        self.say("roll", text + f" (Rolled {working}.)", **data)


Wording = dict[type, Callable[[Teller, Any], None]]
