"""The Recover Phase: death, broken Will, and the night's rest."""

from mypy_extensions import i64

from guildhall.games.hexcrawl.rules.limits import MOST_STOCK, NIGHT_HEALTH, TOWN_WILL
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import (
    ENDING_TURN,
    EXHAUSTION_ROLL,
    FALTERING,
    MOURNING,
    RECOVERING,
    WOUNDS_ROLL,
)
from guildhall.games.hexcrawl.rules.tables import HEALTH, REST, STAMINA, WILL, WITS, clamp
from guildhall.games.hexcrawl.text import road as story


def recover(s: Position) -> None:
    """Runs again after each roll and choice, until the party sleeps or is gone."""
    party = s.party
    if len(party.members) < 2:
        _perish(s)
    elif s.perils_faced < 1 and party.pools[HEALTH] == 0:
        s.perils_faced = 1
        s.throw(1, WOUNDS_ROLL)
    elif s.perils_faced < 2 and party.pools[STAMINA] == 0:
        s.perils_faced = 2
        s.throw(2, EXHAUSTION_ROLL)
    elif party.shaken:
        s.step = FALTERING
    else:
        _rest(s)


def read_peril(s: Position) -> None:
    """1 to 3 on 1d6 for wounds, and 2 or 3 on 2d6 for exhaustion."""
    fatal = s.dice_total() <= 3
    if s.log is not None:
        story.faced_peril(s, fatal)
    s.step = MOURNING if fatal else RECOVERING


def choose(s: Position, slot: i64) -> None:
    if s.log is not None:
        story.chosen(s, slot)
    if s.step == MOURNING:
        s.party.remove(slot)
    else:
        s.party.falter(slot)
        s.perils_faced = 2
    s.step = RECOVERING


def _rest(s: Position) -> None:
    party, place = s.party, s.world.place(s.party.where)
    health = party.adjust(HEALTH, clamp(NIGHT_HEALTH + s.weather.recovery + s.bonus(REST), 0, 99))
    stamina, wits = party.adjust(STAMINA, 1), party.adjust(WITS, 1)
    will = party.adjust(WILL, TOWN_WILL) if place is not None and place.town else 0
    s.step = ENDING_TURN
    if s.log is not None:
        story.rested(s, [health, stamina, will, 0, wits])


def _perish(s: Position) -> None:
    """One alone cannot keep watch. The gear stays on the hex."""
    party = s.parties.pop(s.active)
    s.active = -1
    place = s.world.alter(party.where)
    place.gear = [
        int(clamp(party.goods[good] + (place.gear[good] if place.gear else 0), 0, MOST_STOCK))
        for good in range(len(party.goods))
    ]
    s.step = ENDING_TURN
    if s.log is not None:
        story.perished(s)
