"""The parts of a position that last from turn to turn, besides the map and the parties."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.games.hexcrawl.rules.tables import Goal, Weather

NEVER: Final = 2**40  # A day that does not come.
_NONE: Final = zeros(0)

# How a campaign is lost before its days are out.
HOME_FELL: Final = 1
SCHISMS: Final = 2


@mypyc_attr(serializable=True)
class Calendar:
    def __init__(self, weather: Weather, goal: Goal, met: vec[i64]) -> None:
        self.day: i64 = 0
        self.weather = weather
        self.day_used = False  # Someone has taken or passed a turn today.
        self.turns: i64 = 0
        self.goal = goal
        self.last_day = goal.days  # 0 if there is no limit.
        self.parties: i64 = 0  # How many the goal is sized for.
        self.time_spent: i64 = 0  # Before today, of `goals.ALL_TIME`.
        self.doom: i64 = 0
        self.met = met  # How often each encounter has come up, so that its story can vary.

    def copy(self) -> "Calendar":
        twin = Calendar(self.weather, self.goal, self.met)
        twin.last_day, twin.parties = self.last_day, self.parties
        twin.time_spent, twin.doom = self.time_spent, self.doom
        twin.day, twin.day_used, twin.turns = self.day, self.day_used, self.turns
        return twin


@mypyc_attr(serializable=True)
class Lot:
    """Something for sale at the stall. It never changes."""

    def __init__(self, number: i64, seller: i64, thing: i64, count: i64, price: i64) -> None:
        self.number = number
        self.seller = seller  # A seat.
        self.thing = thing
        self.count = count
        self.price = price
        self.fair = False  # It is priced at its worth, so a stranger may buy it.


@mypyc_attr(serializable=True)
class Ask:
    """One party's request of another, by their numbers. It never changes."""

    def __init__(self, asker: i64, giver: i64, seat: i64, thing: i64, count: i64) -> None:
        self.asker = asker
        self.giver = giver
        self.seat = seat  # Who must answer.
        self.thing = thing
        self.count = count


@mypyc_attr(serializable=True)
class Commons:
    """What lies between the players. Clones share it, so `Position.share` hands out a copy."""

    def __init__(self, takings: vec[i64], holders: vec[i64]) -> None:
        self.lots: list[Lot] = []  # The oldest first.
        self.lots_made: i64 = 0
        self.takings = takings  # The Gold that waits at the stall for each seat.
        self.asks: list[Ask] = []
        self.trusting: i64 = 0  # The seats that have given standing leave.
        self.purse: i64 = 0
        self.halls: list[int] = []  # Their hexes.
        self.holders = holders  # Secret. Where each Information is, as `information` keeps it.
        self.gathered: dict[int, int] = {}  # By hex, the day from which it yields again.
        self.ledger: dict[int, vec[i64]] = {}  # As a party's own, for all of them together.
        self.slate: list[int] = []  # The hexes whose markets are owed a drink.

    def copy(self) -> "Commons":
        twin = Commons(self.takings, self.holders)
        twin.lots, twin.lots_made, twin.asks = self.lots, self.lots_made, self.asks
        twin.trusting, twin.purse, twin.halls = self.trusting, self.purse, self.halls
        twin.gathered, twin.ledger, twin.slate = self.gathered, self.ledger, self.slate
        return twin


@mypyc_attr(serializable=True)
class Guild:
    """The players' standing, and the Guild's book."""

    def __init__(self) -> None:
        self.away: i64 = 0  # A set of seats.
        self.passed: i64 = 0  # Likewise, today.
        self.hall_owners: i64 = 0  # Likewise.
        self.parties_formed: i64 = 0
        self.characters_made: i64 = 0

    def copy(self) -> "Guild":
        twin = Guild()
        twin.away, twin.passed, twin.hall_owners = self.away, self.passed, self.hall_owners
        twin.parties_formed, twin.characters_made = self.parties_formed, self.characters_made
        return twin


@mypyc_attr(serializable=True)
class Crisis:
    """The great beast."""

    def __init__(self) -> None:
        self.where: i64 = 0  # 0 while it sleeps.
        self.health: i64 = 0
        self.full_health: i64 = 0
        self.gone_since: i64 = 0  # The day on which the last one was slain, or left.
        self.lured_by: i64 = -1  # A party's number.
        self.guarded = _NONE  # The hexes that have been guarded against it.
        self.shut_until: i64 = 0  # The day on which home's market opens again.

    def copy(self) -> "Crisis":
        twin = Crisis()
        twin.where, twin.health, twin.full_health = self.where, self.health, self.full_health
        twin.gone_since, twin.lured_by = self.gone_since, self.lured_by
        twin.guarded, twin.shut_until = self.guarded, self.shut_until
        return twin


@mypyc_attr(serializable=True)
class Sites:
    """Where the sites lie, who has heard of them, and what has been done there."""

    def __init__(
        self, at: vec[i64], wakes: vec[i64], rumours: vec[i64], heard: vec[i64], spreaders: vec[i64]
    ) -> None:
        self.at = at  # Secret. 0 for a site that is not on the map.
        self.wakes = wakes  # The day from which its encounter is there.
        self.rumours = rumours  # Secret. The set of rumours that each seat holds.
        self.heard = heard  # Secret. Those, and the ones that it has told to others.
        self.spreaders = spreaders  # For a site in `spread`, the party's number.
        self.hidden: i64 = 0  # How many the set-up has dealt with.
        # The rest are sets of sites.
        self.unknown: i64 = 0  # On the map, and neither found nor spread.
        self.whispered: i64 = 0  # A rumour of it can still be held.
        self.spread: i64 = 0  # Everyone has the gains of its rumour.
        self.entered: i64 = 0
        self.adjourned: i64 = 0
        self.schisms: i64 = 0
        self.cleared: i64 = 0
        self.lit: i64 = 0
        self.rumours_due: i64 = 0
        self.quest_rumour_due = False

    def copy(self) -> "Sites":
        twin = Sites(self.at, self.wakes, self.rumours, self.heard, self.spreaders)
        twin.hidden, twin.unknown = self.hidden, self.unknown
        twin.whispered, twin.spread, twin.entered = self.whispered, self.spread, self.entered
        twin.adjourned, twin.schisms = self.adjourned, self.schisms
        twin.cleared, twin.lit = self.cleared, self.lit
        twin.rumours_due, twin.quest_rumour_due = self.rumours_due, self.quest_rumour_due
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
