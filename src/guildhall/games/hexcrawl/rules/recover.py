"""The Recover Phase: death, broken Will, and the night's rest."""

from mypy_extensions import i64

from guildhall.games.hexcrawl.rules import facts, information, odds, rolls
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


def recover(s: Position) -> None:
    """Runs again after each roll and choice, until the party sleeps or is gone."""
    party = s.party
    if len(party.members) < 2:
        _perish(s)
    elif s.turn.perils_faced < 1 and party.pools[HEALTH] == 0:
        s.turn.perils_faced = 1
        s.throw(1, WOUNDS_ROLL)
    elif s.turn.perils_faced < 2 and party.pools[STAMINA] == 0:
        s.turn.perils_faced = 2
        s.throw(2, EXHAUSTION_ROLL)
    elif party.shaken:
        s.step = FALTERING
    else:
        _rest(s)


def read_peril(s: Position) -> None:
    fatal = rolls.is_fatal(s.dice.total())
    if s.heard():
        s.report(facts.FacedPeril(odds.thrown(s), fatal))
    s.step = MOURNING if fatal else RECOVERING


def choose(s: Position, slot: i64) -> None:
    if s.heard():
        member = s.party.members[slot]
        s.report(facts.Died(member) if s.step == MOURNING else facts.Faltered(member))
    if s.step == MOURNING:
        dead = s.party.members[slot]
        s.party.unburied += 2 * (dead.spent() + dead.pp) // 3
        s.party.remove(slot)
    else:
        s.party.falter(slot)
        s.turn.perils_faced = 2
    s.step = RECOVERING


def _rest(s: Position) -> None:
    party, place = s.party, s.world.place(s.party.where)
    healing = NIGHT_HEALTH + s.calendar.weather.recovery + s.bonus(REST)
    health = party.adjust(HEALTH, i64(0) if party.poisoned else clamp(healing, 0, 99))
    stamina, wits = party.adjust(STAMINA, 1), party.adjust(WITS, 1)
    will = party.adjust(WILL, TOWN_WILL) if place is not None and place.town else 0
    s.step = ENDING_TURN
    if s.heard():
        s.report(facts.Rested([health, stamina, will, 0, wits]))


def _perish(s: Position) -> None:
    """One alone cannot keep watch. The gear stays on the hex."""
    party = s.parties.pop(s.turn.active)
    s.turn.active = -1
    place = s.world.alter(party.where)
    place.gear = [
        int(clamp(party.goods[good] + (place.gear[good] if place.gear else 0), 0, MOST_STOCK))
        for good in range(len(party.goods))
    ]
    place.items = place.items + party.items
    information.put(s, information.held_by(s, party), party.where)
    s.step = ENDING_TURN
    if s.heard():
        s.report(facts.Perished(party.where))
