"""What encounters, loot, abilities and goods do to the active party."""

from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.exploring import explore
from guildhall.games.hexcrawl.rules.limits import MOST_PP
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.rumours import unheard
from guildhall.games.hexcrawl.rules.steps import PLANNING
from guildhall.games.hexcrawl.rules.tables import (
    BOOST,
    CHANGE_GOOD,
    CHANGE_POOL,
    GAIN_PP,
    GET_LOST,
    HEAR_RUMOUR,
    LOOK,
    SHAKE_OFF,
    Effect,
    changed,
    clamp,
)


def take(s: Position, effects: list[Effect]) -> None:
    party = s.party
    for effect in effects:
        kind, what, amount = effect.kind, effect.what, effect.amount
        if kind == CHANGE_GOOD:
            amount = party.stock(what, amount)
        elif kind == CHANGE_POOL:
            amount = party.adjust(what, amount)
        elif kind == GET_LOST:
            party.lost = not s.world.is_near_beacon(party.where)
        elif kind == HEAR_RUMOUR:
            s.sites.rumours_due += 1
        elif kind == GAIN_PP:
            party.pp = clamp(party.pp + amount, 0, MOST_PP)
        elif kind == BOOST:
            s.turn.boost = changed(s.turn.boost, what, s.turn.boost[what] + amount)
        elif kind == SHAKE_OFF:
            if not s.turn.wandering or s.turn.destination == party.where:
                continue
            s.turn.wandering = False
            s.step = PLANNING
        else:
            explore(s, s.turn.destination)
        if s.heard():
            s.report(facts.Affected(kind, what, amount, party.lost))


def would_help(s: Position, effects: list[Effect]) -> bool:
    """Whether an ability would do anything. One that would not is not offered."""
    party = s.party
    for effect in effects:
        if effect.kind == CHANGE_POOL:
            helps = effect.amount > 0 and party.pools[effect.what] < party.most[effect.what]
        elif effect.kind == SHAKE_OFF:
            helps = s.turn.wandering and s.turn.destination != party.where
        elif effect.kind == LOOK:
            helps = not s.world.is_explored(s.turn.destination)
        elif effect.kind == HEAR_RUMOUR:
            helps = unheard(s) != 0
        else:
            helps = True
        if helps:
            return True
    return False
