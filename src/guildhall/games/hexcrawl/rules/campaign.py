"""The parts of a position that last from turn to turn, besides the map and the parties."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.games.hexcrawl.rules.tables import Weather

NEVER: Final = 2**40  # A day that does not come.


@mypyc_attr(serializable=True)
class Calendar:
    def __init__(self, weather: Weather) -> None:
        self.day: i64 = 0
        self.weather = weather
        self.day_used = False  # Someone has taken or passed a turn today.
        self.turns: i64 = 0

    def copy(self) -> "Calendar":
        twin = Calendar(self.weather)
        twin.day, twin.day_used, twin.turns = self.day, self.day_used, self.turns
        return twin


@mypyc_attr(serializable=True)
class Guild:
    """The players' standing, and the Guild's book."""

    def __init__(self) -> None:
        self.away: i64 = 0  # A set of seats.
        self.hall_owners: i64 = 0  # Likewise.
        self.parties_formed: i64 = 0
        self.characters_made: i64 = 0

    def copy(self) -> "Guild":
        twin = Guild()
        twin.away, twin.hall_owners = self.away, self.hall_owners
        twin.parties_formed, twin.characters_made = self.parties_formed, self.characters_made
        return twin


@mypyc_attr(serializable=True)
class Sites:
    """Where the sites lie, who has heard of them, and what has been done there."""

    def __init__(self, at: vec[i64], wakes: vec[i64], rumours: vec[i64]) -> None:
        self.at = at  # Secret. 0 for a site that is not on the map.
        self.wakes = wakes  # The day from which its encounter is there.
        self.rumours = rumours  # Secret. Each seat's set of unspread rumours.
        self.hidden: i64 = 0  # How many the set-up has dealt with.
        self.unknown: i64 = 0  # The set of those on the map that are neither found nor spread.
        self.cleared: i64 = 0
        self.lit: i64 = 0
        self.rumours_due: i64 = 0
        self.beacon_rumour_due = False

    def copy(self) -> "Sites":
        twin = Sites(self.at, self.wakes, self.rumours)
        twin.hidden, twin.unknown = self.hidden, self.unknown
        twin.cleared, twin.lit = self.cleared, self.lit
        twin.rumours_due, twin.beacon_rumour_due = self.rumours_due, self.beacon_rumour_due
        return twin


@mypyc_attr(serializable=True)
class Survey:
    """What chance is adding to the map."""

    def __init__(self, markets_used: i64) -> None:
        self.charting: i64 = 0  # The hex whose neighbours are being charted, or 0.
        self.spot: i64 = 0  # The hex that chance is deciding about.
        self.markets_used = markets_used
        self.edition: i64 = 0  # How often the pack's markets have run out.

    def copy(self) -> "Survey":
        twin = Survey(self.markets_used)
        twin.charting, twin.spot, twin.edition = self.charting, self.spot, self.edition
        return twin
